"""The registry. A new ruleset is a package here, a line below and a cog."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.rules.drones import DRONES
from bot.rules.radio import RADIO
from bot.rules.who import WHO

REGISTERED: list[AnyRuleset] = [RADIO, DRONES, WHO]
RULESETS = {ruleset.name: ruleset for ruleset in REGISTERED}


@cache
def scenarios(ruleset: str) -> dict[str, Scenario]:
    """By title, from the TOML files in the ruleset's `scenarios` folder."""
    paths = sorted((files(__name__) / ruleset / "scenarios").iterdir(), key=lambda path: path.name)
    found = [Scenario.model_validate(tomllib.loads(path.read_text("utf-8"))) for path in paths]
    return {scenario.title: scenario for scenario in found}
