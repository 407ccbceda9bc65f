"""Measurements of the real process. docs/performance.md has the command and the method."""
