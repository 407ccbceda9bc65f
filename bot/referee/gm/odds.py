"""A fight's odds, from a worker process that lives for one answer."""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from bot.engine import limits
from bot.engine.dice import Dice
from bot.engine.markup import bar, bold, heading, small
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.simulation import Odds
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.records.fight import Fight

log = logging.getLogger(__name__)
WORKERS, PATIENCE = 2, 30
HOME = Path(__file__).parents[3]  # `python -m` looks in its working folder first, where a host may keep another bot.py


@dataclass
class Request:
    ruleset: str
    state: str


def prepare(call: Call) -> Request:
    fight = Fight.running(call)
    if not fight.state.begun:
        Play(fight.ruleset, fight.state, Dice()).begin()  # on this call's own copy, which is never saved
    return Request(fight.ruleset.name, fight.state.model_dump_json())


class Bookmaker:
    def __init__(self) -> None:
        self.busy: set[int] = set()
        self.working: set[asyncio.subprocess.Process] = set()
        self.workers = asyncio.Semaphore(WORKERS)

    @contextlib.contextmanager
    def turn_of(self, guild: int) -> Iterator[None]:
        if guild in self.busy:
            raise Refusal("I am already working out odds for this server, one at a time. Ask again in a few seconds.")
        self.busy.add(guild)
        try:
            yield
        finally:
            self.busy.remove(guild)

    async def odds(self, request: Request) -> Reply:
        try:
            async with self.workers:
                return report(Odds.model_validate_json(await self.work(request)))
        except (OSError, ValueError) as error:
            log.warning("The odds worker gave no answer: %s", type(error).__name__)
            raise Refusal("The odds could not be worked out this time. The fight is untouched: ask again.") from None

    async def work(self, request: Request) -> bytes:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.referee.gm.odds_worker", request.ruleset),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
            cwd=HOME,
            start_new_session=True,  # so that Ctrl-C reaches only the bot, which then ends it
        )
        self.working.add(worker)
        try:
            async with asyncio.timeout(PATIENCE):
                return (await worker.communicate(request.state.encode()))[0]
        finally:
            self.working.remove(worker)
            if worker.returncode is None:
                worker.kill()
                await worker.wait()

    def close(self) -> None:
        for worker in self.working:
            with contextlib.suppress(ProcessLookupError):
                worker.kill()


def report(odds: Odds) -> Reply:
    def share(count: int) -> str:
        """A small risk of death must not read as none."""
        part = count / odds.fights
        return f"{bar(part)} {'under 1%' if 0 < part < 0.01 else 'over 99%' if 0.99 < part < 1 else f'{part:.0%}'}"

    def line(name: str, count: int) -> str:
        """The margin is around the figure shown, so it covers the rounding too."""
        part = count / odds.fights
        shown = round(part, 2)
        return f"{bar(part, 10)} {shown:.0%} ±{odds.margin(count) + abs(shown - part):.1%} {name}"

    lines = [heading("Odds"), *(line(bold(side), wins) for side, wins in odds.wins.most_common() if side)]
    if odds.wins[""]:
        lines.append(line("no winner", odds.wins[""]))
    if odds.endless:
        lines.append(line(f"never ends (still going after {limits.ROUNDS} rounds)", odds.endless))
    if ended := odds.rounds.total():
        so_far = dict(zip(sorted(odds.rounds), accumulate(n for _, n in sorted(odds.rounds.items())), strict=True))
        low, middle, high = (next(r for r, n in so_far.items() if n >= ended * part) for part in (0.1, 0.5, 0.9))
        lines.append(f"Likely to end in round {middle}{f' (mostly {low} to {high})' * (low < high)}.")
    for risk in odds.risks.values():
        risks = {"wounded": risk.wounded, "out": risk.fallen, "death": risk.dead}
        lines += [bold(risk.name), *(small(f"{share(count)} {what}") for what, count in risks.items())]
    return Reply([*lines, small(f"From {odds.fights:,} fights, all on autopilot. Margins are at 95% confidence.")])
