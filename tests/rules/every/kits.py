"""What the suite needs of each ruleset. A new one adds a module like these, and a line here."""

import pytest

from bot.rules import REGISTERED
from tests.rules.every import any_game, drones, radio, who

KITS = {"radio": radio, "drones": drones, "who": who, "any": any_game}

every_ruleset = pytest.mark.parametrize("ruleset", REGISTERED, ids=lambda ruleset: ruleset.name)
