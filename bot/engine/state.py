"""What every fight holds, whatever its rules. Field names and step names are stored format."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from bot.engine import limits, numbering, typed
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
    invited: dict[int, dict[str, str]] = {}  # in an earlier release's draft: characters, with the options of `join`
    yet_to_act: list[int] = []  # characters who have had no turn, and so can still take a new sheet


class Reserve(BaseModel):
    """An NPC, or a vehicle with its crew, that waits off the board."""

    name: str
    side: str
    round: int = 0  # 0 waits until the GM brings them
    vehicle: str | None = None
    scenes: list[dict[str, Any]]  # each a fight that holds one of them alone
    placing: dict[str, dict[str, str]] = {}  # by name: the seat or range that a scenario gave any of them
    held_up: str = ""  # why they could not arrive in their round
    gm_knows: bool = False  # of that
    dm_sent: bool = False  # to tell them, though it may not have got through

    @property
    def cast_count(self) -> int:
        return sum(1 for scene in self.scenes for _ in cast_ids(scene))


def cast_ids(scene: dict[str, Any]) -> Iterator[int]:
    """The ids in the cast of those in a stored scene, found without the cost of loading it."""
    tables = (each for each in scene.values() if isinstance(each, dict))
    pieces = (piece for table in tables for piece in table.values() if isinstance(piece, dict))
    return (piece["kept"] for piece in pieces if piece.get("kept"))


class Pasted(BaseModel):
    """A stat block that has been read, and waits for the GM to press Add."""

    name: str
    options: dict[str, str]  # of the ruleset's `npc` command
    count: int
    side: str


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
    pasted: dict[int, Pasted] = Field(default_factory=dict)  # by the number in their buttons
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
        """The chance that `Play.check` reaches `needs`."""
        return chance_at_least(count, sides, needs - add_up(self.terms(fighter, terms, at)))

    def change_side(self, piece: Piece, side: str) -> None:
        piece.side = side

    def rename(self, piece: Piece, name: str) -> None:
        self.require_free(name, piece)
        for reserve in self.reserves:
            if reserve.vehicle == piece.name:
                reserve.vehicle = name
        piece.name = name

    def rest(self) -> None:
        """Refill whatever comes back by itself between one fight and the next, for those kept in the cast."""

    def forget_the_departed(self) -> None:
        """Drop the rulings, plans and unrevealed answers of those who are no longer here."""
        self.rulings = [each for each in self.rulings if each in self.fighters]
        if self.plans or self.answers:
            here = set(map(str, self.fighters))
            self.plans = {slot: plan for slot, plan in self.plans.items() if slot.rpartition(":")[2] in here}
            self.answers = {slot: said for slot, said in self.answers.items() if slot.rpartition(":")[2] in here}

    def leave_to_autopilot(self) -> None:
        """Hand every choice to autopilot, for odds. What has been chosen in secret must not show through them."""
        self.answers = {}
        self.plans = {}
        self.rulings = []
        self.setup.rulings = "never"
        self.setup.autopilot = True
        self.told = {}
        for fighter in self.fighters.values():
            fighter.autopilot = True
            fighter.wounded = False
        for scene in [scene for reserve in self.reserves for scene in reserve.scenes]:
            for stored in scene["fighters"].values():
                stored["autopilot"] = True

    def is_npc(self, piece: Piece) -> bool:
        return not (isinstance(piece, Fighter) and piece.character)

    def find(self, name: str) -> Piece:
        return typed.pick(name, {piece.name: piece for piece in self.pieces()}, "one in this fight")

    def free_parts(self, cast: list[ReadyMade]) -> list[ReadyMade]:
        """The ready-made characters whom no one here is playing. One who owns a Dot already plays her as Dot 2."""
        names = [piece.name for piece in self.pieces()]
        names += [numbering.stem_of(fighter.name) for fighter in self.fighters.values() if fighter.character]
        taken = set(map(typed.key, names))
        return [part for part in cast if typed.key(part.name) not in taken]

    def side(self, text: str | None, default: str) -> str:
        """A side already here, however it is typed, or a new one."""
        text = typed.name(text or default, "side")
        sides = {HEROES, VILLAINS, *(piece.side for piece in self.pieces())}
        return next((side for side in sides if typed.key(side) == typed.key(text)), text)

    def has_name(self, name: str) -> bool:
        return any(typed.key(piece.name) == typed.key(name) for piece in self.pieces())

    def next_name(self, name: str) -> str:
        """The name for another of that name: Baron 2 after Baron, and Waiter 4 after Waiter 3."""
        stem = numbering.stem_of(name)
        return f"{stem} {max(self.last_number(stem), 1) + 1}"

    def require_room(self, people: int) -> None:
        if len(self.fighters) + people > limits.PEOPLE:
            raise Refusal(f"A fight holds at most {limits.PEOPLE} people. Add fewer, or make room with /gm remove.")

    def require_free(self, name: str, own: Piece | None = None) -> None:
        key = typed.key(name)
        if any(typed.key(other.name) == key for other in self.pieces() if other is not own):
            raise Refusal(f"This fight already has one called {name}. Use another name.")

    def place(self, piece: P) -> P:
        """Give a new piece its id, if its name is free."""
        self.require_free(piece.name)
        self.last_id += 1
        piece.id = self.last_id
        return piece

    def enter(self, fighter: F) -> F:
        """Add a fighter, who acts from the next round."""
        self.require_room(1)
        if why := fighter.fallen(self.rules):
            raise Refusal(
                f"{fighter.name} is {why} and cannot join a fight until time or the GM's /gm heal mends that."
            )
        fighter.from_round = self.round + 1
        self.fighters[self.place(fighter).id] = fighter
        return fighter

    def numbered(self, name: str, count: int) -> list[str]:
        """Names for that many newcomers alike, numbered on from any who are here."""
        name = typed.name(name)
        typed.within(count, "count", 1, limits.PEOPLE)
        if count == 1:
            return [name]
        last = self.last_number(name)
        return [f"{name} {last + n}" for n in range(1, count + 1)]

    def last_number(self, name: str) -> int:
        """The highest number among the pieces here that are numbered after that name, or 0."""
        return numbering.last_number(name, (piece.name for piece in self.pieces()))


def last_side(standing: Iterable[str]) -> Outcome | None:
    """The outcome if at most one side is left, given the side of each who is still in the fight."""
    winner = ""
    for side in standing:
        if winner and side != winner:
            return None
        winner = side
    summary = f"Victory to {winner}." if winner else "No side is left: it is a draw."
    return Outcome(winner=winner, summary=summary)
