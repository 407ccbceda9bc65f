"""The limits on what users can pile up.

They are checked on commands and never in stored models, so that tightening one cannot lock an old fight out.
"""

NAME = 32  # characters
TEXT = 200  # characters
LIST = 20  # entries, such as skills on a sheet
ENTERED_DICE = 200
PEOPLE = 40  # in one fight
CHARACTERS = 50  # of one player in one server
SCENARIOS = 50  # saved in one server
FILE_BYTES = 64 * 1024
FILE_NESTING = 10
ROLL_DICE = 1000
ROLL_NESTING = 20
AMOUNT = 999
MODIFIER = 20
ROUNDS = 100
YEARS = 10
SHORTEST_DEADLINE = 20  # seconds
CLOCK_SPEED = 86400
UNDO_STEPS = 50
CONDITIONS = 10  # on one piece, modifiers included
ROLLS_AT_A_STRETCH = 125  # keeps a crowd on autopilot from holding up other servers

# Past these, a ruleset has a loop that never ends.
STEPS = 5000
ROLLS = 20_000
HEALING_POINTS = 2000
