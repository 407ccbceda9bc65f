"""Rolls that take no turn and change no one."""
