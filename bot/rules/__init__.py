"""The registry: our own rulesets, and any that an installed package offers under `fracas.rulesets`."""

import logging
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.engine.ruleset import AnyRuleset, Ruleset
from bot.engine.scenario import Scenario, empty_fight, file
from bot.engine.scenario.staging import Stage
from bot.rules.any import ANY
from bot.rules.drones import DRONES
from bot.rules.radio import RADIO
from bot.rules.who import WHO

log = logging.getLogger(__name__)

REGISTERED: list[AnyRuleset] = [RADIO, DRONES, WHO, ANY]
RULESETS = {ruleset.name: ruleset for ruleset in REGISTERED}
PACKAGES: dict[str, str] = {}  # by ruleset, the distribution that brought it
MODULES: dict[str, str] = {}  # and the Python package that holds its scenarios and its `cog`


def register_installed() -> None:
    """Register the rulesets of installed packages. A broken one is left out, so that the other games can be played."""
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
        RULESETS[ruleset.name] = ruleset
        PACKAGES[ruleset.name] = package
        MODULES[ruleset.name] = point.module


def home(ruleset: str) -> Traversable:
    """The folder that holds a ruleset's shelf and scenarios."""
    return files(MODULES[ruleset]) if ruleset in MODULES else files(__name__) / ruleset


def stock_shelf(ruleset: AnyRuleset) -> None:
    """Fill a ruleset's shelf from its shelf.toml, if it has one."""
    path = home(ruleset.name) / "shelf.toml"
    if not path.is_file():
        return
    try:
        entries = file.tables(file.parse(path.read_bytes()), "scene", file.MOST_ENTRIES)
        shelf = {entry["name"]: entry for entry in entries}
        if ruleset.name in PACKAGES:  # the tests try ours, which spares every worker the time
            for entry in entries:
                stage = Stage(empty_fight(ruleset))
                stage.run(stage.from_shelf(entry))
    except Exception as error:
        log.error("The %s shelf is left out: %r", ruleset.name, error)
    else:
        ruleset.shelf.update(shelf)


@cache
def scenarios(ruleset: str) -> dict[str, Scenario]:
    """By title, from the TOML files in the ruleset's `scenarios` folder, if it has one."""
    folder = home(ruleset) / "scenarios"
    if not folder.is_dir():
        return {}
    found = {}
    for path in sorted(folder.iterdir(), key=str):
        if path.name.endswith(".toml") and not path.name.startswith("."):
            try:
                scenario = read_shipped(RULESETS[ruleset], path.read_bytes())
            except Exception as error:
                log.error("The %s scenario in %s is left out: %r", ruleset, path.name, error)
            else:
                found[scenario.title] = scenario
    return found


def read_shipped(ruleset: AnyRuleset, content: bytes) -> Scenario:
    """A file with no `format` is in the earlier form, which only packages may use."""
    data = file.parse(content)
    scenario = file.read(data, {ruleset.name: ruleset}) if "format" in data else Scenario.model_validate(data)
    scenario.ruleset = ruleset.name
    scenario.try_out(ruleset)
    return scenario


register_installed()
for each in REGISTERED:
    stock_shelf(each)
