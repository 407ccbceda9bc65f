"""Modules that an earlier release had, and where their contents are now. Their old paths still import."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# A name is looked for in each new module in turn.
WITHIN_THE_REFEREE = {
    "answers": ["fights.answers", "views.posts"],
    "buttons": ["controls"],
    "casting": ["fights.joining"],
    "chair": ["gm.pacing", "views.decrees", "gm.entered_dice", "gm.conditions"],
    "character": ["records.character"],
    "commit": ["play.advance"],
    "deadlines": ["fights.deadlines"],
    "fight": ["records.fight"],
    "free_roll": ["rolls.free_roll"],
    "guide": ["views.help_topics"],
    "joining": ["fights.joining", "play.entering"],
    "journal": ["records.journal"],
    "leaving": ["fights.leaving", "play.entering"],
    "lobby": ["fights.lobby"],
    "log": ["views.log", "campaign.episodes"],
    "lookup": ["records.lookup"],
    "odds": ["gm.odds"],
    "odds_worker": ["gm.odds_worker"],
    "overrides": ["gm.overrides"],
    "privacy": ["tables.privacy", "tables.places"],
    "recap": ["views.recap"],
    "recovery": ["characters.recovery"],
    "reminders": ["characters.reminders"],
    "roster": ["characters.roster"],
    "running": ["fights.running"],
    "saving": ["fights.saving"],
    "seating": ["tables.gms", "tables.rules"],
    "table": ["records.table"],
    "tickets": ["records.tickets"],
    "transfer": ["characters.transfer"],
    "undo": ["gm.undo", "controls"],
    "view": ["views.posts"],
}
HOMES = {
    **{f"bot.referee.{old}": [f"bot.referee.{new}" for new in homes] for old, homes in WITHIN_THE_REFEREE.items()},
    "bot.referee.asides": ["bot.old_names.asides"],
    "bot.rules.drones.contest": ["bot.old_names.contest", "bot.rules.drones.contests"],
}


class Moved(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in HOMES else None

    def exec_module(self, module: ModuleType) -> None:
        for home in reversed(HOMES[module.__name__]):
            contents = vars(importlib.import_module(home))
            vars(module).update({name: value for name, value in contents.items() if not name.startswith("__")})


def keep_old_paths() -> None:
    sys.meta_path.append(Moved())
