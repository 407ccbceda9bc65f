"""Overrides, conditions, undo and odds."""
