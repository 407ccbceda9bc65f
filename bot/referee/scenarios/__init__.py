"""Scenarios: the server's saved ones, their files, the shelf and copies."""
