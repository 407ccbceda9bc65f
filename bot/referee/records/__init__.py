"""What a call loads and saves."""
