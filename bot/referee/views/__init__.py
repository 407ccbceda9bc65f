"""Records as messages and files."""
