"""Fracas: a Discord bot that referees tabletop combat."""
