"""The lobby, joining, turns and deadlines."""
