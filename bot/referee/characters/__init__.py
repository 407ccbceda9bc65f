"""A player's roster, files, healing and reminders."""
