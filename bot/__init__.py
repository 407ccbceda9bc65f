"""Fracas: a Discord bot that referees tabletop combat."""

from bot.old_names import keep_old_paths

keep_old_paths()
