"""The ruleset that a stored record names, which may be from a package that has since been uninstalled."""

from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.rules import PACKAGES, RULESETS
from bot.store import meta
from bot.store.rows import Db


class Uninstalled(Refusal):
    """Whatever needs the ruleset is left untouched."""


def note_packages(db: Db) -> None:
    for name, package in PACKAGES.items():
        meta.put(db, f"package of {name}", package)


def ruleset_named(db: Db, name: str) -> AnyRuleset:
    if name not in RULESETS:
        package = meta.get(db, f"package of {name}") or f"with the {name} rules"
        raise Uninstalled(
            f"That needs the package {package}, which is not installed. All of it is kept as it was. "
            "Ask the host to install the package again."
        )
    return RULESETS[name]
