"""Checked on commands and never in stored models, so that tightening one cannot lock an old fight out."""

NAME = 32
TEXT = 200
LIST = 20
ENTERED_DICE = 200
PEOPLE = 40
CHARACTERS = 50
SCENARIOS = 50
FILE_BYTES = 64 * 1024
FILE_NESTING = 10
ROLL_DICE = 1000
ROLL_NESTING = 20
AMOUNT = 999
MODIFIER = 20
ROUNDS = 100
YEARS = 10
SHORTEST_DEADLINE = 20
CLOCK_SPEED = 86400
UNDO_STEPS = 50
CONDITIONS = 5  # on one piece
ROLLS_AT_A_STRETCH = 125  # keeps a crowd on autopilot from holding up other servers

# Past these, a ruleset has a loop that never ends.
STEPS = 5000
ROLLS = 20_000
HEALING_POINTS = 2000
