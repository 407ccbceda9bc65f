"""Taking notes for the recap as a fight is played: how everyone stood after each round, and who did what to whom.

It watches the step loop and the board, so a ruleset has nothing to do for it. Simulations use a plain `Play`.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.engine.board import Board, Row, is_felled
from bot.engine.dice import Check, Dice, Term
from bot.engine.pieces import Fighter, Piece
from bot.engine.play import Authority, Play
from bot.engine.prompts import Prompt
from bot.engine.ruleset import AnyRuleset
from bot.engine.sentences import Feat
from bot.engine.state import Answer, State, Step

LONG_SHOT = 0.25  # at this chance or less, a hit is worth retelling


class Deed(NamedTuple):
    """Stored format. Pieces go by their ids."""

    kind: Literal["fall", "rescue", "long shot", "feat"]
    who: int  # 0 for a fall that was no one's doing
    whom: int = 0
    words: str = ""  # what they were rescued from, the shot's chance, or the feat


class Reading(BaseModel):
    """Stored format: how everyone stood at one moment, and what had just happened."""

    round: int
    left: dict[int, int]  # by piece, its first gauge
    full: dict[int, int]  # and that gauge's top, which the GM may change
    down: list[int]
    conditions: list[int] = Field(default_factory=list)  # the bearer of each
    deeds: list[Deed] = Field(default_factory=list)
    ruling: str = ""  # as the table heard it, if nothing else has happened since the last reading


def reading_of(board: Board, state: State[Any]) -> Reading:
    left = {}
    full = {}
    down = []
    conditions = []
    for row in board.rows:
        piece = row.piece
        if row.gauges:
            left[piece.id] = row.gauges[0].left
            full[piece.id] = row.gauges[0].full
        if row.down and is_felled(row, state.rules):
            down.append(piece.id)
        if piece.statuses:
            conditions += [piece.id] * len(piece.statuses)
    return Reading(round=state.round, left=left, full=full, down=down, conditions=conditions, deeds=[])


class Headcount(NamedTuple):
    """Enough to tell that someone has fallen or got up, at a fraction of a board's cost."""

    fallen: dict[int, str]  # by fighter, why they cannot fight
    in_fight: list[int]

    def had_on_its_feet(self, piece: Piece) -> bool:
        return not self.fallen.get(piece.id, "absent") if isinstance(piece, Fighter) else piece.id in self.in_fight


class Aim(NamedTuple):
    """Someone went for a piece, to hurt it or to help it."""

    who: int
    at: int


class Shot(NamedTuple):
    aim: Aim
    chance: float
    share: float  # what the target had left beforehand


class Chronicle(Play[Any]):
    """A play that keeps `readings` for its entry in the log."""

    def __init__(self, ruleset: AnyRuleset, state: State[Any], dice: Dice, authority: Authority | None = None) -> None:
        super().__init__(ruleset, state, dice, authority)
        self.readings: list[Reading] = []
        self.before_play: Reading | None = None  # after a change from outside the round, and before what it set off
        self.headcount: Headcount | None = None  # as of the last step
        self.attacks: list[Aim] = []  # rolled in this step
        self.long_shot: Shot | None = None  # chosen, and not yet rolled

    def read(self) -> Reading:
        self.readings.append(reading_of(self.ruleset.board(self.state), self.state))
        return self.readings[-1]

    def note_ruling(self, words: str) -> None:
        """Put what changed before play went on down to the GM."""
        has_run = self.headcount is not None
        if reading := self.before_play if has_run else self.read():
            reading.ruling = words

    def count_heads(self) -> Headcount:
        state = self.state
        rules = state.rules
        fallen = {key: fighter.fallen(rules) for key, fighter in state.fighters.items()}
        return Headcount(fallen, [piece.id for piece in state.in_fight()])

    def share_of(self, piece: int) -> float:
        return next((row.share for row in self.ruleset.board(self.state).rows if row.piece.id == piece), 0)

    # Where it listens in

    def answer(self, prompt: Prompt, answer: Answer) -> None:
        super().answer(prompt, answer)
        option = prompt.option(answer.option, answer.target)
        if not (prompt.fighter and option.aims) or prompt.secret or self.state.setup.hidden:
            return
        chance = option.chance_against(answer.target)
        if chance is not None and chance <= LONG_SHOT:
            self.long_shot = Shot(Aim(prompt.fighter.id, answer.target), chance, self.share_of(answer.target))

    def check(
        self,
        who: Fighter,
        count: int,
        sides: int,
        why: str,
        terms: Iterable[Term] = (),
        at: Piece | None = None,
        *,
        area: bool = False,
    ) -> Check:
        if at:
            self.attacks.append(Aim(who.id, at.id))
        return super().check(who, count, sides, why, terms, at, area=area)

    def run(self) -> None:
        if self.events:
            self.before_play = self.read()
        self.headcount = self.count_heads()
        super().run()

    def new_round(self) -> None:
        self.read()
        super().new_round()

    def take_step(self) -> bool:
        step = self.state.agenda[0] if self.state.agenda else None
        events_before = len(self.events)
        choices_before = len(self.choices)
        self.attacks.clear()
        taken = super().take_step()
        if len(self.events) > events_before:
            self.look_back(step, self.events[events_before:], self.choices[choices_before:])
        return taken

    # What it makes of a step

    def look_back(self, step: Step | None, events: list[object], choices: list[tuple[Fighter, Answer]]) -> None:
        """Take a reading if the step that has just been taken is worth retelling."""
        deeds = [self.feat(feat) for event in events if (feat := getattr(event, "feat", None))]
        if self.long_shot and choices:
            deeds += self.shot_landed(self.long_shot)
            self.long_shot = None
        before = self.headcount
        self.headcount = self.count_heads()
        if not before or (before == self.headcount and not deeds):
            return
        board = self.ruleset.board(self.state)
        aims = [*self.attacks, *aims_of(step, choices)]
        reading = reading_of(board, self.state)
        reading.deeds = [*deeds, *self.falls(board.rows, before, aims), *self.rescues(before, aims)]
        self.readings.append(reading)

    def feat(self, feat: Feat) -> Deed:
        return Deed("feat", self.known_as(feat.who.id), words=feat.did)

    def shot_landed(self, shot: Shot) -> Iterator[Deed]:
        if self.share_of(shot.aim.at) < shot.share:
            yield Deed("long shot", self.known_as(shot.aim.who), shot.aim.at, f"{max(shot.chance, 0.01):.0%}")

    def falls(self, rows: list[Row], before: Headcount, aims: list[Aim]) -> Iterator[Deed]:
        for row in rows:
            if row.down and row.gauges and before.had_on_its_feet(row.piece) and is_felled(row, self.state.rules):
                yield Deed("fall", self.culprit(row.piece, aims), row.piece.id)

    def culprit(self, victim: Piece, aims: list[Aim]) -> int:
        """The one enemy who went for them, or else for their side, as for the car that they were in. 0 if unclear."""
        sides = {piece.id: piece.side for piece in self.state.pieces()}
        hostile = [aim for aim in aims if sides.get(aim.at) == victim.side != sides.get(aim.who, victim.side)]
        direct = [aim for aim in hostile if aim.at == victim.id]
        suspects = {self.known_as(aim.who) for aim in direct or hostile}
        return suspects.pop() if len(suspects) == 1 else 0

    def rescues(self, before: Headcount, aims: list[Aim]) -> Iterator[Deed]:
        """One of the fallen is on their feet again, or in less danger, after an ally's help."""
        fighters = self.state.fighters
        for aim in dict.fromkeys(aims):
            helper = fighters.get(aim.who)
            patient = fighters.get(aim.at)
            was = before.fallen.get(aim.at)
            if not (helper and patient and was) or helper.side != patient.side or patient.dead:
                continue
            if patient.fallen(self.state.rules) != was:
                yield Deed("rescue", helper.id, patient.id, was)

    def known_as(self, piece: int) -> int:
        """A henchman's deeds are his squad's."""
        fighter = self.state.fighters.get(piece)
        return self.state.bearer(fighter).id if fighter else piece


def aims_of(step: Step | None, choices: list[tuple[Fighter, Answer]]) -> Iterator[Aim]:
    """Whom each answer was aimed at. A step of two fighters that asks nothing is an exchange, which either may win."""
    for fighter, answer in choices:
        yield from (Aim(fighter.id, target) for target in (answer.target, *answer.targets) if target)
    if step and step.who and step.target:
        yield Aim(step.who, step.target)
        if not choices:
            yield Aim(step.target, step.who)
