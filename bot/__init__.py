"""Fracas: a Discord bot that referees tabletop combat."""

from bot.moves import keep_old_paths

keep_old_paths()
