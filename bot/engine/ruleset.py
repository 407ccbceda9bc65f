"""All that a ruleset must supply. Nothing outside a ruleset asks which one it has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from bot.engine.lines import Board, Line, Row
from bot.engine.prompts import Prompt
from bot.engine.state import Answer, F, Outcome, Piece, State, Step
from bot.engine.typed import Options

if TYPE_CHECKING:
    from bot.engine.play import Play

S = TypeVar("S", bound=State[Any])

MINUTE, HOUR, DAY = 60, 3600, 86400


class Seat(NamedTuple):
    """A place that the Join button offers."""

    key: str
    label: str
    options: dict[str, str]  # for `join`


class Point(NamedTuple):
    """One step of healing."""

    at: int  # seconds of game time since the last wound
    condition: Any


@dataclass(frozen=True)
class Question(Generic[S, F]):
    """A step that needs an answer from everyone it names before it can run."""

    who: Callable[[S, Step], list[F]]
    prompt: Callable[[S, F], Prompt]
    autopilot: Callable[[S, F], Answer]
    resolve: Callable[["Play[S]", list[tuple[F, Answer]]], None]
    skip: str  # the option that /gm skip takes
    secret: bool = False
    gm_decides: bool = False  # asked for NPCs too, unless the GM has put them on autopilot by name


def remove_fighter(play: "Play[Any]", piece: Piece) -> None:
    del play.state.fighters[piece.id]


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S, F]):
    name: str
    title: str
    brief: str  # the rules in a few lines of Markdown, for /help
    state: type[S]
    fighter: type[F]
    house_rules: type[BaseModel]

    # Characters
    create: Callable[[], F]
    edit: Callable[[F, Options], None]
    check: Callable[[F], None]  # refuses figures that the rules could never reach
    next_point: Callable[[F, int, Any], Point | None]  # given the time of the last point, and the house rules

    # Setting up
    commands: Mapping[str, Callable[..., None]]  # what a scenario may use; each takes the play, then typed options
    join: Callable[..., None]  # the play, the fighter, then typed options
    seats: Callable[[S], list[Seat]] = lambda _: []

    # A round
    round: Sequence[Step]
    steps: Mapping[str, Callable[["Play[S]", Step], None]]
    questions: Mapping[str, Question[S, F]]
    skills: Callable[[F], Iterable[str]] = lambda _: []  # what /fight act suggests
    outcome: Callable[[S], Outcome | None]
    settle: Callable[["Play[S]"], None] = lambda _: None  # consequences of a change made from outside the round

    # The GM's overrides
    damage_kinds: Sequence[str]  # the default first
    damage: Callable[["Play[S]", Piece, int, str], None]
    heal: Callable[["Play[S]", Piece, int | None], None]
    fields: Callable[[Piece], list[str]]
    set: Callable[["Play[S]", Piece, str, str], None]
    remove: Callable[["Play[S]", Piece], None] = remove_fighter

    # Wording
    tell: Callable[[Any], str | Line]
    board: Callable[[S], Board]
    row: Callable[[F, Any], Row]  # a character's condition, given the house rules
    describe: Callable[[F, Any], list[str]]  # a character's sheet


AnyRuleset = Ruleset[Any, Any]
