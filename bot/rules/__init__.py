"""The registry: our own rulesets, and any that an installed package offers under `fracas.rulesets`."""

import logging
import tomllib
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files

from bot.engine.ruleset import AnyRuleset, Ruleset
from bot.engine.scenario import Scenario
from bot.rules.drones import DRONES
from bot.rules.radio import RADIO
from bot.rules.who import WHO

log = logging.getLogger(__name__)

REGISTERED: list[AnyRuleset] = [RADIO, DRONES, WHO]
RULESETS = {ruleset.name: ruleset for ruleset in REGISTERED}
PACKAGES: dict[str, str] = {}  # by ruleset, the distribution that brought it
MODULES: dict[str, str] = {}  # and the Python package that holds its scenarios and its `cog`


def register_installed() -> None:
    """One broken package must not keep the other games from their tables."""
    for point in entry_points(group="fracas.rulesets"):
        package = point.dist.name if point.dist else point.module
        try:
            ruleset = point.load()
        except Exception:
            log.exception("The ruleset in %s cannot be loaded, and is left out", package)
            continue
        if not isinstance(ruleset, Ruleset) or ruleset.name in RULESETS:
            log.error("%s in %s is not a Ruleset with a name of its own, and is left out", point.value, package)
            continue
        REGISTERED.append(ruleset)
        RULESETS[ruleset.name], PACKAGES[ruleset.name], MODULES[ruleset.name] = ruleset, package, point.module


@cache
def scenarios(ruleset: str) -> dict[str, Scenario]:
    """By title, from the TOML files in the ruleset's `scenarios` folder, if it has one."""
    home = files(MODULES[ruleset]) if ruleset in MODULES else files(__name__) / ruleset
    if not (folder := home / "scenarios").is_dir():
        return {}
    found = {}
    for path in sorted(folder.iterdir(), key=str):
        if path.name.endswith(".toml") and not path.name.startswith("."):
            try:
                scenario = Scenario.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
                scenario.try_out(RULESETS[ruleset])
            except Exception as error:
                log.error("The %s scenario in %s is left out: %r", ruleset, path.name, error)
            else:
                found[scenario.title] = scenario
    return found


register_installed()
