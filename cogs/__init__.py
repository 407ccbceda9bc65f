"""Slash commands: options in, one referee call out. Every module here is loaded as a cog."""

# Descriptions of the options that several cogs share.
START = {
    "title": "A name for this fight",
    "scenario": "A ready scene and cast: then it is only Join and Begin",
    "autopilot": "False has you make every NPC's choice (default: True)",
    "hidden": "True shows players the NPCs' figures only as words, until the fight ends",
}
DRAFT = "True prepares the fight in private, until /fight reveal"  # not in START, which older cogs pass whole
CHARACTER = "A new name creates a character; one of yours changes only the options that you give"
JOINER = "One of your characters"
NPC_SIDE = "Their side (default: villains)"
COUNT = "How many alike, numbered from 1 (default: 1)"
REASON = "Why: it is announced and logged"
