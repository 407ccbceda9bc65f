"""What every fight holds, whatever its rules. Field names and step names are stored format."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from bot.engine import limits, typed
from bot.engine.dice import Term, add_up, chance_at_least
from bot.engine.pieces import COVER, HIDDEN
from bot.engine.pieces import HEROES as HEROES
from bot.engine.pieces import VILLAINS as VILLAINS
from bot.engine.pieces import Exact as Exact
from bot.engine.pieces import Fighter as Fighter
from bot.engine.pieces import Modifier as Modifier
from bot.engine.pieces import Piece as Piece
from bot.engine.refusal import Refusal

Rulings = Literal["asked", "always", "never"]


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
    waits: bool = False  # for the GM's ruling, once it is rolled
    planned: bool = False
    targets: tuple[int, ...] = ()  # for an option that is aimed at several
    adjust: str = ""  # what Other changes about the roll, such as "adv"


class ReadyMade(BaseModel):
    """A character that a scenario offers to whoever presses Join."""

    name: str
    about: str = ""  # who they are, in a plain line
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
    rulings: Rulings = "asked"  # when play waits for the GM
    draft: bool = False
    recurring: list[str] = []  # the names that a scenario takes from the table's cast, where it has them
    invited: dict[int, dict[str, str]] = {}  # characters that join a draft at Reveal, with the options of `join`


class Reserve(BaseModel):
    """Someone waiting in the wings, with their crew."""

    name: str
    side: str
    round: int = 0  # 0 waits until the GM brings them
    vehicle: str | None = None
    scenes: list[dict[str, Any]]  # each a fight that holds one of them alone


class Outcome(BaseModel):
    winner: str = ""
    summary: str
    sequel: str = ""  # the label of a button that takes the fight up again
    sequels: dict[str, str] = {}  # more of them: the key that `Ruleset.take_up` is given, and its label
    away: list[str] = []  # the sides that got away


F = TypeVar("F", bound=Fighter)
P = TypeVar("P", bound=Piece)


class State(BaseModel, Generic[F]):
    COVER: ClassVar[int] = -2  # to attacks at someone in cover

    setup: Setup = Field(default_factory=Setup)
    rules: Any
    fighters: dict[int, F] = {}  # in joining order
    last_id: int = 0
    begun: bool = False
    round: int = 0
    agenda: list[Step] = []
    answers: dict[str, Answer] = {}  # given, and not yet revealed
    pressed: bool = False  # whether a person has answered this round
    outcome: Outcome | None = None
    rulings: list[int] = []  # the fighters over whom play waits for the GM
    plans: dict[str, Answer] = {}  # keyed as answers are
    reserves: list[Reserve] = []
    told: dict[str, int] = Field(default_factory=dict)  # how often each set of wordings has been used
    fight_id: int = Field(0, exclude=True)  # so that two fights start at different wordings. It is never stored

    def pieces(self) -> Iterator[Piece]:
        return iter(self.fighters.values())

    def members(self, piece: Piece) -> list[F]:
        """The fighters that an order about this piece is meant for."""
        return [self.fighters[piece.id]]

    def named_crew(self, piece: Piece) -> list[F]:
        """The NPCs who go with it into reserve or the cast, and are kept under their own names. Its driver is first."""
        return []

    def carrier(self, piece: Piece) -> Piece | None:
        """The vehicle that it is aboard."""
        return None

    def bearer(self, fighter: F) -> Piece:
        """Whose wounds theirs are: their own, or a squad's."""
        return fighter

    def condition_takers(self, piece: Piece) -> list[Piece]:
        """Who takes a condition that is given to this piece."""
        return [piece]

    def timed_by(self, fighter: F) -> list[Piece]:
        """The pieces whose conditions are counted in this fighter's turns."""
        return [fighter]

    def is_in(self, fighter: F) -> bool:
        return not (fighter.fate or fighter.fallen(self.rules))

    def standing(self) -> list[F]:
        return [each for each in self.fighters.values() if self.is_in(each)]

    def enemies(self, fighter: F) -> list[F]:
        return [each for each in self.fighters.values() if each.side != fighter.side and self.is_in(each)]

    def targets(self, fighter: F) -> list[F]:
        """The enemies that can be aimed at. There may be none while the fight goes on."""
        return [each for each in self.enemies(fighter) if not (each.statuses and each.has(HIDDEN))]

    def allies(self, fighter: F) -> list[F]:
        """Those of their side who are still here: the fallen too, and they themselves."""
        return [each for each in self.fighters.values() if each.side == fighter.side and not each.fate]

    def contenders(self) -> Iterable[Piece]:
        """All that a side fights with, in the fight or out of it."""
        return self.fighters.values()

    def in_fight(self) -> Iterable[Piece]:
        """The pieces that keep their sides in the fight."""
        return filter(self.is_in, self.fighters.values())

    def terms_at(self, target: Piece, *, area: bool = False) -> list[Term]:
        """What the target's conditions add to an attack at it."""
        terms = [(status.name, status.against) for status in target.statuses if status.against]
        if self.COVER and not area and target.has_plain_cover:
            terms.append((COVER, self.COVER))
        return terms

    def terms(self, fighter: F, terms: Iterable[Term], at: Piece | None = None, *, area: bool = False) -> list[Term]:
        """The rules' own terms for a roll, with every modifier and condition that bears on it."""
        return [*terms, *fighter.gm_terms(), *(self.terms_at(at, area=area) if at and at.statuses else ())]

    def chance(
        self, fighter: F, count: int, sides: int, terms: Iterable[Term], needs: int, at: Piece | None = None
    ) -> float:
        """That `Play.check` reaches `needs`."""
        return chance_at_least(count, sides, needs - add_up(self.terms(fighter, terms, at)))

    def change_side(self, piece: Piece, side: str) -> None:
        piece.side = side

    def rename(self, piece: Piece, name: str) -> None:
        self.require_free(name, piece)
        piece.name = name

    def rest(self) -> None:
        """Whatever comes back by itself between one fight and the next, for those kept in the cast."""

    def leave_to_autopilot(self) -> None:
        """For odds. What has been chosen in secret must not show through them."""
        self.answers, self.plans, self.rulings, self.setup.rulings = {}, {}, [], "never"
        self.setup.autopilot = True
        self.told = {}
        for fighter in self.fighters.values():
            fighter.autopilot, fighter.wounded = True, False
        for scene in [scene for reserve in self.reserves for scene in reserve.scenes]:
            for stored in scene["fighters"].values():
                stored["autopilot"] = True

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

    def require_free(self, name: str, own: Piece | None = None) -> None:
        if any(typed.key(other.name) == typed.key(name) for other in self.pieces() if other is not own):
            raise Refusal(f"This fight already has one called {name}. Use another name.")

    def place(self, piece: P) -> P:
        self.require_free(piece.name)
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
        if count == 1:
            return [name]
        last = self.last_number(name)
        return [f"{name} {last + n}" for n in range(1, count + 1)]

    def last_number(self, name: str) -> int:
        """Of the pieces here that are numbered after that name."""
        pattern = re.compile(re.escape(typed.key(name)) + " ([0-9]{1,6})")
        found = (pattern.fullmatch(typed.key(piece.name)) for piece in self.pieces())
        return max((int(match[1]) for match in found if match), default=0)


def last_side(standing: Iterable[str]) -> Outcome | None:
    """Given the side of each who is still in the fight. It is asked before every step, so it stops when it can."""
    winner = ""
    for side in standing:
        if winner and side != winner:
            return None
        winner = side
    summary = f"Victory to {winner}, who hold the field." if winner else "No side is left: it is a draw."
    return Outcome(winner=winner, summary=summary)
