"""A ruleset's changes to what it stores. They travel with it, and are applied on every read."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.engine.refusal import Refusal
from bot.engine.state import State


class Upgrade(NamedTuple):
    """One change to what a ruleset stores. Each function alters the stored data in place."""

    fighter: Callable[[dict[str, Any]], None] = lambda _: None  # in fights, on the roster and in character files
    state: Callable[[dict[str, Any]], None] = lambda _: None


BY_MODEL: dict[type[BaseModel], Sequence[Upgrade]] = {}  # each ruleset's, under its fighter and its state


def revision(model: type[BaseModel]) -> int:
    """How many upgrades its ruleset has declared so far."""
    return len(BY_MODEL.get(model, ()))


def bring_up_to_date(model: type[BaseModel], data: dict[str, Any], stored_revision: int) -> None:
    """Apply to a stored fight or fighter the upgrades that were declared after it was saved."""
    if stored_revision > revision(model):
        raise Refusal("That was saved by a newer version of its rules, and is untouched. Ask the host to upgrade them.")
    for upgrade in BY_MODEL.get(model, ())[stored_revision:]:
        if issubclass(model, State):
            upgrade_fight(upgrade, data)
        else:
            upgrade.fighter(data)


def upgrade_fight(upgrade: Upgrade, data: dict[str, Any]) -> None:
    upgrade.state(data)
    for fighter in data["fighters"].values():
        upgrade.fighter(fighter)
    for reserve in data.get("reserves", []):
        for scene in reserve["scenes"]:
            upgrade_fight(upgrade, scene)
