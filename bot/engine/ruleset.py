"""What a ruleset supplies, and what it gets if it does not. Nothing outside a ruleset asks which one it has."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, create_model

from bot.engine import defaults, endings, healing, reserves
from bot.engine.actions import PASS, Action, Turns
from bot.engine.dice import Check
from bot.engine.healing import Point as Point
from bot.engine.lines import Board, Gauge, Line, Row
from bot.engine.prompts import Prompt
from bot.engine.skills import SkillRoll
from bot.engine.state import Answer, F, Outcome, Piece, State, Step
from bot.engine.story import Telling
from bot.engine.typed import Entry, Options
from bot.engine.upgrades import BY_MODEL, Upgrade

if TYPE_CHECKING:
    from bot.engine.play import Play

S = TypeVar("S", bound=State[Any])

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Seat(NamedTuple):
    """A place that the Join button offers."""

    key: str
    label: str
    options: dict[str, str]  # for `join`


class StatBlock(NamedTuple):
    """What was read from a pasted stat block."""

    name: str
    options: dict[str, str]  # of the ruleset's `npc` command
    unread: list[str]


@dataclass(frozen=True)
class Question(Generic[S, F]):
    """A step that needs an answer from everyone it names before it can run."""

    who: Callable[[S, Step], list[F]]
    prompt: Callable[[S, F], Prompt]
    autopilot: Callable[[S, F], Answer]
    resolve: Callable[["Play[S]", list[tuple[F, Answer]]], None]
    skip: str  # the option that /gm skip takes, and the stunned
    secret: bool = False
    gm_decides: bool = False  # asked for NPCs too, unless the GM has put them on autopilot by name
    turn: bool = True  # whether answering it is a turn, by which conditions are counted
    foresee: Callable[[S, F], None] = lambda *_: None  # makes a copy of the fight as their next turn would find it
    follow_up: Callable[[S, F, Answer], Answer | None] = lambda *_: None  # the next part of a planned turn
    for_gm: bool = False  # the GM answers it, whoever it is about. Autopilot does so only in odds and at a deadline


def remove_fighter(play: "Play[Any]", piece: Piece) -> None:
    del play.state.fighters[piece.id]


def no_skills(_: object) -> Iterable[str]:
    return []


USUAL: Any = object()  # filled in from the other parts


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[S, F]):
    """One game: a record of functions, most of which have a default. docs/adding-a-ruleset.md is the guide."""

    name: str
    title: str
    brief: str  # the rules in a few lines of Markdown, for /help
    fighter: type[F]
    state: type[S] = USUAL
    house_rules: type[BaseModel] = defaults.NoHouseRules
    upgrades: Sequence[Upgrade] = ()  # only ever added to

    # Characters
    create: Callable[[], F] = USUAL
    edit: Callable[[F, Options], None] = USUAL
    check: Callable[[F], None] = defaults.check  # refuses figures that the rules could never reach
    as_typed: Callable[[F], dict[str, str]] = defaults.as_typed  # the options of `edit` that give this sheet
    form: Mapping[str, str] = USUAL  # those options, the heart of the sheet first, each with an example
    paragraphs: Collection[str] = ()  # the options of `form` that take several lines
    read_stat_block: Callable[[str], StatBlock] | None = None
    next_point: Callable[[F, int, Any], Point | None]  # given the time of the last point, and the house rules
    # The last point up to a time, or of all. Only a game with hundreds of points needs its own.
    latest_point: Callable[[F, int, int | None, Any], Point | None] = USUAL

    # Setting up
    commands: Mapping[str, Callable[..., None]] = field(default_factory=dict)  # the play, then typed options
    join: Callable[..., None] = defaults.join  # the play, the fighter, then typed options
    seats: Callable[[S], list[Seat]] = lambda _: []
    lift: Callable[[S, Piece], S] = USUAL  # a fight that holds only a copy of the piece, which is first in it
    # Brings the piece on from such a fight, given a side, a vehicle and, as keywords, a reserve's `placing`.
    bring: Callable[Concatenate["Play[S]", S, str, str | None, ...], Piece] = reserves.bring_fighter

    # Scenario files, the shelf and copies
    shelf: dict[str, Entry] = field(default_factory=dict)  # by name. The registry fills it from shelf.toml
    option_names: Mapping[str, str] = field(default_factory=dict)  # as Discord shows it, and the parameter
    lists: Sequence[str] = ()  # options that a file shows as a list of texts, and a command takes between semicolons
    placing: Sequence[str] = ()  # options and fields that say where one stands. A copy does not take them
    write: Callable[[S, Piece], Entry] = USUAL  # the command that makes this piece as it now is
    write_scene: Callable[[S], list[Entry]] = USUAL  # all the commands of a set-up, in order
    added_together: Callable[[F, F], bool] = lambda *_: True  # whether two like NPCs may be written with one count
    fill_in: Callable[[S, Entry], Entry] = lambda _, entry: entry  # adds the defaults that depend on who is here

    # A round: either `actions`, or its own steps and questions
    initiative: Callable[["Play[S]", F], Check] | None = None
    actions: Sequence[Action[F]] = ()
    round: Sequence[Step] = USUAL
    steps: Mapping[str, Callable[["Play[S]", Step], None]] = USUAL
    questions: Mapping[str, Question[S, F]] = USUAL
    skill_roll: SkillRoll[F] | None = None
    skills: Callable[[F], Iterable[str]] = no_skills  # what is suggested as a skill; by default, the roll's
    outcome: Callable[[S], Outcome | None] = endings.outcome
    settle: Callable[["Play[S]"], None] = lambda _: None  # consequences of a change made from outside the round
    take_up: Callable[["Play[S]", str], None] = lambda *_: None  # sets the scene for one of an outcome's sequels

    # The GM's overrides
    damage_kinds: Sequence[str] = ("ordinary",)  # the default first
    damage: Callable[["Play[S]", Any, int, str], None]
    heal: Callable[["Play[S]", Any, int | None], None]
    fields: Callable[[Piece], list[str]] = defaults.fields
    set: Callable[["Play[S]", Piece, str, str], None] = defaults.set_field
    remove: Callable[["Play[S]", Piece], None] = remove_fighter

    # Wording
    tell: Callable[[Any], Telling] = str  # one event
    narrate: Callable[[S, list[Any]], Iterable[Telling]] | None = None  # or all of a change's, to join some up
    health: Callable[[F], Gauge | list[Gauge]] | None = None
    row: Callable[[F, Any], Row] = USUAL  # a character's condition, given the house rules; `health` is enough
    board: Callable[[S], Board] = USUAL
    describe: Callable[[F, Any], list[str]] = defaults.describe  # a character's sheet
    describe_piece: Callable[[S, Piece], list[str]] = USUAL  # for the GM
    caveats: Callable[[S], Iterable[str]] = lambda _: []  # what the odds of this fight assume

    # The ? button
    explain: Callable[[S, F, Prompt], Iterable[str | Line]] = lambda *_: []  # each choice, and why one is missing
    legend: Callable[[S], Iterable[str]] = lambda _: []  # what this board's own figures and marks mean

    def __post_init__(self) -> None:
        if self.row is USUAL and not self.health:
            raise TypeError(f"The {self.name} ruleset needs `health`, or a `row` of its own")
        if self.questions is USUAL and not self.actions:
            raise TypeError(f"The {self.name} ruleset needs `actions`, or `round`, `steps` and `questions` of its own")
        self._fill_in_defaults()
        object.__setattr__(self, "commands", {"npc": defaults.add_npc, **self.commands})
        if self.skill_roll and self.skills is no_skills:
            object.__setattr__(self, "skills", self.skill_roll.skills)
        BY_MODEL[self.state] = BY_MODEL[self.fighter] = self.upgrades

    def _fill_in_defaults(self) -> None:
        """Supply each part that was left out and that depends on the others."""
        turns = Turns(self.initiative, self.actions, self.skill_roll)
        missing: dict[str, Callable[[], object]] = {
            "state": lambda: create_model("Fight", __base__=state_of(self.fighter), rules=(self.house_rules, ...)),
            "create": lambda: partial(defaults.create, self),
            "edit": lambda: partial(defaults.edit, self),
            "form": lambda: self.as_typed(self.create()) if self.edit_is_usual else {},
            "latest_point": lambda: partial(healing.latest_point, self),
            "lift": lambda: reserves.lift_fighter,
            "write": lambda: partial(defaults.write, self),
            "write_scene": lambda: partial(defaults.write_scene, self),
            "round": lambda: (Step("initiative"),),
            "steps": lambda: {"initiative": turns.order},
            "questions": lambda: {"turn": Question(turns.who, turns.prompt, turns.autopilot, turns.resolve, PASS)},
            "row": lambda: partial(defaults.row, self),
            "board": lambda: partial(defaults.board, self),
            "describe_piece": lambda: partial(defaults.describe_piece, self),
        }
        for part, default in missing.items():
            if getattr(self, part) is USUAL:
                object.__setattr__(self, part, default())

    @cached_property
    def sheet_options(self) -> list[str]:
        """The names of the options that `edit` takes."""
        return [*{**self.as_typed(self.create()), **self.form}]

    @property
    def edit_is_usual(self) -> bool:
        """Whether `edit` is the default one, whose options are known to be the sheet's fields."""
        return isinstance(self.edit, partial) and self.edit.func is defaults.edit


def state_of(fighter: Any) -> Any:
    return State[fighter]


AnyRuleset = Ruleset[Any, Any]
