"""Reading and writing scenario files. A small one is done on the spot, and any other by a worker."""

import logging
from collections.abc import Callable

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.markup import bold, few, listed, small
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.scenario import Scenario, file, writing
from bot.engine.scenario.staging import LIGHT, Stage, TooHeavy
from bot.referee.scenarios.saved import Saved
from bot.rules import RULESETS
from bot.store import formats
from bot.workers.pool import Pool

log = logging.getLogger(__name__)

SMALL_FILE = 6 * 1024  # bytes
SMALL_SET_UP = 24 * 1024
HEAVIEST = 1_000_000  # a worker's allowance: see `Stage`
LARGEST_FIGHT = 300 * 1024  # bytes as stored, before compression. Starting it takes time in proportion.
TOO_MUCH = (
    "That is more than a scenario can hold, which is about 600 people with plain sheets, crews included. "
    "Put fewer in it, in reserve above all, or give them shorter sheets."
)


class Export(BaseModel):
    """What to write: a stored fight, or else a script."""

    ruleset: str
    saved: Saved | None = None
    script: Scenario | None = None
    notes: list[str] = []  # for the answer


class Answer(BaseModel):
    refusal: str = ""
    ruleset: str = ""
    title: str = ""
    lines: list[str] = []
    saved: Saved | None = None  # of an import
    text: str = ""  # of an export


Job = Callable[[bytes, int], Answer]


async def import_file(workers: Pool, content: bytes, server: int) -> Answer:
    return await run(workers, read_file, content, server, is_small=len(content) <= SMALL_FILE)


async def export_file(workers: Pool, export: Export, server: int) -> Answer:
    request = export.model_dump_json().encode()
    return await run(workers, write_file, request, server, is_small=len(request) <= SMALL_SET_UP)


async def run(workers: Pool, job: Job, request: bytes, server: int, *, is_small: bool) -> Answer:
    if is_small:
        try:
            return job(request, LIGHT)
        except TooHeavy:
            pass
    try:
        reply = await workers.run(f"{__name__}:{job.__name__}_in_worker", request, server=server)
    except OSError as error:
        log.warning("The worker gave no answer about a scenario file: %s", type(error).__name__)
        raise Refusal("That file could not be worked on this time, and nothing was changed. Try again.") from None
    answer = Answer.model_validate_json(reply)
    if answer.refusal:
        raise Refusal(answer.refusal)
    return answer


def read_file_in_worker(request: bytes) -> bytes:
    return in_worker(read_file, request)


def write_file_in_worker(request: bytes) -> bytes:
    return in_worker(write_file, request)


def in_worker(job: Job, request: bytes) -> bytes:
    try:
        answer = job(request, HEAVIEST)
    except Refusal as refusal:
        answer = Answer(refusal=str(refusal))
    except TooHeavy:
        answer = Answer(refusal=TOO_MUCH)
    return answer.model_dump_json().encode()


def read_file(content: bytes, allowance: int) -> Answer:
    scenario = file.read(file.parse(content), RULESETS)
    stage = scenario.try_out(RULESETS[scenario.ruleset], allowance)
    rolls_afresh = bool(stage.rolled) and stage.spent <= LIGHT
    saved = Saved.of(stage.play.state, scenario if rolls_afresh else None)
    require_room(saved)
    lines = contents(stage)
    if stage.rolled and not rolls_afresh:
        lines.append(small("It is too large to roll its dice at each start, so they have been rolled once, now."))
    return Answer(ruleset=scenario.ruleset, title=scenario.title, lines=lines, saved=saved)


def require_room(saved: Saved) -> None:
    if len(saved.fight.encode()) > LARGEST_FIGHT:
        raise Refusal(TOO_MUCH)


def contents(stage: Stage) -> list[str]:
    """What a scenario holds, for its GM."""
    state = stage.play.state
    setup = stage.play.state.setup
    sides: dict[str, list[str]] = {}
    for piece in stage.on_board:
        sides.setdefault(piece.side, []).append(piece.name)
    waiting: dict[str, list[str]] = {}
    for reserve in sorted(state.reserves, key=lambda reserve: reserve.round):
        until = f" until round {reserve.round}" if reserve.round else ""
        waiting.setdefault(f"In reserve{until}", []).append(reserve.name)
    lists = {
        "Parts": [part.name for part in setup.cast],
        **{f"For {side}": names for side, names in sides.items()},
        **waiting,
        "Recurring": setup.recurring,
    }
    lines = [f"{bold(setup.title)} · {stage.ruleset.title}", *setup.story.splitlines()]
    lines += [f"{label}: {few(names, 12)}" for label, names in lists.items() if names]
    flags = {"hidden figures": setup.hidden, "the GM makes the NPCs' choices": not setup.autopilot}
    raised = [flag for flag, is_raised in flags.items() if is_raised]
    return [*lines, small(" · ".join(raised))] if raised else lines


def write_file(request: bytes, allowance: int) -> Answer:
    export = Export.model_validate_json(request)
    ruleset = RULESETS[export.ruleset]
    script = export.saved.script if export.saved else export.script
    if script:
        stage = script.try_out(ruleset, allowance)
        written = writing.write(stage.play, allowance, rolled=stage)
    else:
        assert export.saved
        require_room(export.saved)
        try:
            state = export.saved.state(ruleset)
        except formats.Damaged:
            raise Refusal("That scenario's record is damaged. Delete it with /fight save delete.") from None
        written = writing.write(Play(ruleset, state, Dice()), allowance)
    text = file.write(written.scenario, ruleset)
    lines = []
    if written.left_out:
        more = len(written.left_out) - 20
        named = [*written.left_out[:20], f"{more} more"] if more > 0 else written.left_out
        lines.append(f"A file cannot hold {listed(named)}.")
    return Answer(ruleset=ruleset.name, title=written.scenario.title, lines=lines, text=text)
