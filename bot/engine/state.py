"""What every fight holds, whatever its rules. Field names and step names are stored format."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from bot.engine import limits, typed
from bot.engine.dice import Term
from bot.engine.refusal import Refusal

HEROES, VILLAINS = "heroes", "villains"


class Exact(BaseModel):
    """For what users import: a misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid")


class Step(NamedTuple):
    name: str
    who: int = 0
    target: int = 0


class Answer(NamedTuple):
    option: str
    target: int = 0
    words: str = ""
    skill: str = ""
    by: Literal["player", "gm", "skip", "autopilot"] = "autopilot"


class Modifier(BaseModel):
    reason: str
    amount: int
    last_round: int


class Piece(BaseModel):
    """Anything on the board that the GM can name."""

    id: int = 0
    name: str = ""
    side: str = HEROES


class Fighter(Piece):
    """Someone who makes choices. A character outside a fight is one too, with no id."""

    sheet: Any
    condition: Any
    character: int = 0  # 0 for an NPC. Users' ids never enter a snapshot.
    understudy: bool = False  # a ready-made character that no player has taken
    autopilot: bool | None = None  # None follows the fight's setting
    away: bool = False  # missed a deadline
    from_round: int = 0
    wounded: bool = False  # since joining, which restarts the wait to heal
    modifiers: tuple[Modifier, ...] = ()

    @property
    @abstractmethod
    def harm(self) -> int:
        """How far from whole: 0 when unhurt, and larger after any wound."""

    @property
    def dead(self) -> bool:
        return False

    @abstractmethod
    def fallen(self, rules: Any) -> str:
        """Why this one cannot fight, in a word or two. Empty for one who can."""

    @abstractmethod
    def refit(self, sheet: Any) -> None:
        """Takes a new sheet and keeps the wounds."""

    def gm_terms(self) -> list[Term]:
        return [(modifier.reason, modifier.amount) for modifier in self.modifiers]


class ReadyMade(BaseModel):
    name: str
    sheet: dict[str, str | int]  # as typed in the ruleset's `character` command
    join: dict[str, str] = {}


class Setup(BaseModel):
    """How the GM runs this fight."""

    title: str = ""
    story: str = ""
    cast: list[ReadyMade] = []
    autopilot: bool = True
    hidden: bool = False
    locked: bool = False
    paused: bool = False
    deadline: int = 0  # seconds
    leaving: list[int] = []  # fighters waiting for the GM's yes


class Outcome(BaseModel):
    winner: str = ""
    summary: str
    sequel: str = ""  # the label of a button that takes the fight up again


F = TypeVar("F", bound=Fighter)
P = TypeVar("P", bound=Piece)


class State(BaseModel, Generic[F]):
    setup: Setup = Setup()
    rules: Any
    fighters: dict[int, F] = {}  # in joining order
    last_id: int = 0
    begun: bool = False
    round: int = 0
    agenda: list[Step] = []
    answers: dict[str, Answer] = {}  # given, and not yet revealed
    pressed: bool = False  # whether a person has answered this round
    outcome: Outcome | None = None

    def pieces(self) -> Iterator[Piece]:
        return iter(self.fighters.values())

    def members(self, piece: Piece) -> list[F]:
        """The fighters that an order about this piece is meant for."""
        return [self.fighters[piece.id]]

    def is_npc(self, piece: Piece) -> bool:
        return not (isinstance(piece, Fighter) and piece.character)

    def find(self, name: str) -> Piece:
        return typed.pick(name, {piece.name: piece for piece in self.pieces()}, "one in this fight")

    def free_parts(self, cast: list[ReadyMade]) -> list[ReadyMade]:
        """A player who already owns a Dot takes her part as Dot 2."""
        names = [piece.name for piece in self.pieces()]
        names += [re.sub(" [0-9]+$", "", fighter.name) for fighter in self.fighters.values() if fighter.character]
        taken = set(map(typed.key, names))
        return [part for part in cast if typed.key(part.name) not in taken]

    def side(self, text: str | None, default: str) -> str:
        """A side already here, however it is typed, or a new one."""
        text = typed.name(text or default, "side")
        sides = {HEROES, VILLAINS, *(piece.side for piece in self.pieces())}
        return next((side for side in sides if typed.key(side) == typed.key(text)), text)

    def place(self, piece: P) -> P:
        if any(typed.key(other.name) == typed.key(piece.name) for other in self.pieces()):
            raise Refusal(f"This fight already has one called {piece.name}. Use another name.")
        self.last_id += 1
        piece.id = self.last_id
        return piece

    def enter(self, fighter: F) -> F:
        if len(self.fighters) >= limits.PEOPLE:
            raise Refusal(f"A fight holds at most {limits.PEOPLE} people. Add fewer, or make room with /gm remove.")
        if why := fighter.fallen(self.rules):
            raise Refusal(f"{fighter.name} is {why} and cannot join a fight. Bring someone who is fit, or ask the GM.")
        fighter.from_round = self.round + 1
        self.fighters[self.place(fighter).id] = fighter
        return fighter

    def numbered(self, name: str, count: int) -> list[str]:
        name, count = typed.name(name), typed.within(count, "count", 1, limits.PEOPLE)
        return [name] if count == 1 else [f"{name} {n}" for n in range(1, count + 1)]


def last_side(standing: Iterable[str]) -> Outcome | None:
    """Given the side of each who is still in the fight. It is asked before every step, so it stops when it can."""
    winner = ""
    for side in standing:
        if winner and side != winner:
            return None
        winner = side
    summary = f"Victory to {winner}, who hold the field." if winner else "No side is left: it is a draw."
    return Outcome(winner=winner, summary=summary)
