"""GMs, house rules and privacy."""
