"""What a host runs beside the bot, to see that it works."""
