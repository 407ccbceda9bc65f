"""Modules that an earlier release had, and where their contents are now. Their old paths still import."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Within `bot.referee`, but for the adapters in this package. A name is looked for in each new module in turn.
MOVES = {
    "answers": ["fights.answers", "views.posts"],
    "asides": ["bot.moves.asides"],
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
ROOT = "bot.referee."


class Moved(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith(ROOT) and name.removeprefix(ROOT) in MOVES else None

    def exec_module(self, module: ModuleType) -> None:
        for home in reversed(MOVES[module.__name__.removeprefix(ROOT)]):
            contents = vars(importlib.import_module(home if home.startswith(__name__) else ROOT + home))
            vars(module).update({name: value for name, value in contents.items() if not name.startswith("__")})


def keep_old_paths() -> None:
    sys.meta_path.append(Moved())
