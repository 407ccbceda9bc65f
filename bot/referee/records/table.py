"""A table: a channel with its threads, its GMs, its house rules and its game clock."""

import json
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Rulings
from bot.store import characters
from bot.store.rows import Db
from bot.store.tables import REAL_TIME, TableRow


class TableRules(BaseModel):
    rulings: Rulings = Field(
        default="asked", description="When play waits for the GM's ruling. asked: after a player's Other with words"
    )


class EveryGame(NamedTuple):
    """Stands where a ruleset would, for the house rules that belong to none."""

    name: str = ""
    house_rules: type[BaseModel] = TableRules


Rulebook = AnyRuleset | EveryGame


def read_rules(stored: str, ruleset: Rulebook) -> Any:
    """One game's house rules, from all that a table has stored. One that the game has since dropped is passed over."""
    model = ruleset.house_rules
    rules = json.loads(stored).get(ruleset.name, {})
    return model.model_validate({name: value for name, value in rules.items() if name in model.model_fields})


@lru_cache(maxsize=64)  # every press asks, and most tables have the same rules
def rulings_of(stored: str) -> Rulings:
    rules: TableRules = read_rules(stored, EveryGame())
    return rules.rulings


class Table:
    def __init__(self, db: Db, row: TableRow) -> None:
        self.db = db
        self.row = row
        self.id = row.id

    @cached_property
    def gms(self) -> list[int]:
        return list(json.loads(self.row.gms))

    def set_gms(self, gms: list[int]) -> None:
        self.gms = gms
        self.row.gms = json.dumps(gms)
        self.row.put(self.db)

    def house_rules(self, ruleset: Rulebook) -> Any:
        return read_rules(self.row.rules, ruleset)

    def set_house_rule(self, ruleset: Rulebook, name: str, value: object) -> None:
        rules = json.loads(self.row.rules)
        rules.setdefault(ruleset.name, {})[name] = value
        self.row.rules = json.dumps(rules)
        self.row.put(self.db)

    @property
    def rulings(self) -> Rulings:
        return rulings_of(self.row.rules)

    # The clock is in whole milliseconds, so that how a span is cut up never changes what falls due in it.

    def game_time(self, now: int) -> int:
        return self.row.set_to + (now - self.row.set_at) * self.row.speed // 1000

    def real_time(self, game: int) -> int | None:
        """When the clock will show that time: never, while it is stopped."""
        row = self.row
        if game <= row.set_to:
            return row.set_at
        if not row.speed:
            return None
        return row.set_at - (row.set_to - game) * 1000 // row.speed  # rounded up

    def set_speed(self, speed: int, now: int) -> None:
        self.row.set_to = self.game_time(now)
        self.row.set_at = now
        self.row.speed = speed
        self.row.put(self.db)
        characters.reschedule(self.db, self.row)

    def describe_clock(self) -> str:
        if not self.row.speed:
            return "The game clock is stopped."
        speed = f"{self.row.speed / REAL_TIME:.8g}"
        hours = "hour" if speed == "1" else "hours"
        return f"The game clock runs at speed {speed}: {speed} game {hours} to a real hour."
