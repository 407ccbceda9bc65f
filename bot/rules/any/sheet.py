"""A character of any game: six fields, held as they are typed. Field names are stored format."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.engine import limits, typed
from bot.engine.markup import listed
from bot.engine.pieces import Exact, Fighter
from bot.engine.refusal import Refusal
from bot.notation.formulas import Formula
from bot.rules.any import formulas, moves, stats
from bot.rules.any.moves import Move
from bot.rules.any.stats import Stat

MOST_ACTIONS = 5
LONGEST_NOTES = 4000
LONGEST_MOVES = 4000  # all that a form's box holds
MOST_TERMS = 200  # in all the moves together, which bounds the time that checking them takes


class HouseRules(BaseModel):
    initiative: Literal["once", "each round"] = Field(default="once", description="When initiative is rolled")
    criticals: bool = Field(
        default=True, description="In a vs test on one d20, a 1 misses, and a 20 hits and rolls the damage dice again"
    )
    heals: int = Field(
        default=0, ge=0, le=limits.AMOUNT, description="Hit points that come back by themselves, each time"
    )
    heals_every: int = Field(
        default=24, ge=1, le=limits.AMOUNT, description="Game hours between one healing and the next"
    )


class Sheet(Exact):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    hp: int = 10
    initiative: str = "d20"
    actions: int = 1
    stats: str = ""
    moves: tuple[str, ...] = ()
    notes: str = ""

    def stat(self, name: str) -> Stat | None:
        return stats.find(self.stats, name)

    def move_names(self) -> list[str]:
        return [moves.name_and_rest(text)[0] for text in self.moves]

    def move(self, name: str) -> Move | None:
        """The move of that name. No other is read, since a fight may hold hundreds."""
        wanted = typed.key(name)
        for text in self.moves:
            if typed.key(moves.name_and_rest(text)[0]) == wanted:
                return moves.outline(text)
        return None


class Wounds(Exact):
    damage: int = 0


class Character(Fighter):
    BELONGINGS = ("rolls_with",)

    sheet: Sheet
    condition: Wounds
    initiative: int | None = None  # as rolled in this fight
    rolls_with: str = ""  # NPCs added together share one roll for initiative, under the name of the first
    used: int = 0  # actions, in this turn
    delayed: bool = False  # in this round

    @property
    def harm(self) -> int:
        return self.condition.damage

    @property
    def hp_left(self) -> int:
        return self.sheet.hp - self.condition.damage

    def fallen(self, rules: Any) -> str:
        return "down" if self.condition.damage >= self.sheet.hp else ""

    def refit(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.hurt(0)

    def hurt(self, amount: int) -> None:
        """Take damage, which stops at `hp`. A negative amount heals."""
        self.condition = Wounds(damage=min(max(self.condition.damage + amount, 0), self.sheet.hp))


def create() -> Character:
    return Character(sheet=Sheet(), condition=Wounds())


def edit(character: Character, options: typed.Options) -> None:
    character.refit(changed(character.sheet, options))


def changed(sheet: Sheet, options: typed.Options) -> Sheet:
    """The sheet with these options as typed. One that is empty or “none” goes back to its default."""
    changes = {}
    for option, text in typed.given(options).items():
        if option not in READERS:
            raise Refusal(f"There is no field called {typed.quoted(option)}. Use {listed(READERS, 'or')}.")
        is_empty = typed.clean(text[:50]).lower() in ("", "none") and not text[50:].strip()
        changes[option] = Sheet.model_fields[option].default if is_empty else READERS[option](text)
    return sheet.model_copy(update=changes)


def read_dice(text: str, option: str, most_dice: int, example: str) -> Formula:
    try:
        return formulas.amount(typed.clean(text), most_dice)
    except Refusal as refusal:
        raise Refusal(f"{option} must be a number or dice, such as {example}. {refusal}") from None


def read_initiative(text: str) -> str:
    if re.fullmatch(r"\+ ?[0-9]+", typed.signs(typed.clean(text))):
        raise Refusal(f"initiative {typed.quoted(text)} could be a bonus or a fixed number. Type d20+3, say, or 3.")
    return read_dice(text, "initiative", formulas.MOST_DICE_EACH, "d20+2").text


def read_moves(text: str) -> tuple[str, ...]:
    entries = [entry for entry in re.split(r"[;\r\n]", text) if entry.strip()]
    if len(entries) > limits.LIST:
        raise Refusal(f"That is {len(entries)} moves. Cut them to {limits.LIST} or fewer.")
    found = []
    terms = 0
    for move in map(moves.read, entries):
        found.append(move)
        for formula in move.formulas:
            terms += formula.size
            formula.forget()
        if terms > MOST_TERMS:
            raise Refusal(f"Those moves have over {MOST_TERMS} dice terms and numbers in all. Add some numbers up.")
    if (length := len("\n".join(move.text for move in found))) > LONGEST_MOVES:
        raise Refusal(f"Those moves are {length} characters long in all. Shorten them to {LONGEST_MOVES} or fewer.")
    names = [typed.key(move.name) for move in found]
    if twice := next((move.name for move in found if names.count(typed.key(move.name)) > 1), None):
        raise Refusal(f"Two moves are called {typed.quoted(twice)}. Give each its own name.")
    return tuple(move.text for move in found)


READERS: dict[str, Any] = {
    "hp": lambda text: typed.number(text, "hp", 1, limits.AMOUNT),
    "initiative": read_initiative,
    "actions": lambda text: typed.number(text, "actions", 1, MOST_ACTIONS),
    "stats": lambda text: ", ".join(map(str, stats.read(text))),
    "moves": read_moves,
    "notes": lambda text: typed.prose(text, "text of the notes", LONGEST_NOTES),
}


def as_typed(character: Character) -> dict[str, str]:
    sheet = character.sheet
    return {
        "hp": str(sheet.hp),
        "initiative": sheet.initiative,
        "actions": str(sheet.actions),
        "stats": sheet.stats or "none",
        "moves": "\n".join(sheet.moves) or "none",
        "notes": sheet.notes or "none",
    }


def check(character: Character) -> None:
    """Hold an imported character to all that a typed one is held to."""
    character.sheet = changed(Sheet(), as_typed(character))
    typed.within(character.condition.damage, "damage", 0, character.sheet.hp)


def describe(character: Character, _: object = None) -> list[str]:
    """The sheet as it is shown, which can be pasted back."""
    sheet = character.sheet
    lines = [f"HP {sheet.hp} · Initiative {sheet.initiative} · Actions {sheet.actions}"]
    if sheet.stats:
        lines.append(f"Stats: {sheet.stats}")
    lines += sheet.moves
    if sheet.notes:
        lines.append(f"Notes: {sheet.notes}")
    return lines


def warm_up() -> None:
    """Read a sheet, so that the first press after a restart does not wait for some forty patterns to be compiled."""
    move = "Jab: d20e20kh1 + 2 vs AC for (d4, d6)kh1 fire + 2d6 cold, DEX 9 halves, and prone 1"
    changed(Sheet(), {"hp": "9", "stats": "AC 9, 1 DEX, armour d4", "moves": f"{move}; Spot: d100 <= 9"})
