"""A fight's odds, from a worker."""

import contextlib
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.simulation import Odds
from bot.referee.call import Call
from bot.referee.gm.odds_report import report
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.records.character import readable
from bot.referee.records.fight import Fight
from bot.workers.pool import Pool

log = logging.getLogger(__name__)
WORKERS, PATIENCE = 2, 30


@dataclass
class Request:
    ruleset: str
    state: str


def prepare(call: Call) -> Request:
    """Whatever it does to the fight is done to this call's own copy, which is never saved."""
    fight = Fight.running(call)
    play = Play(fight.ruleset, fight.state, Dice())
    if fight.draft:
        assume_party(fight, play)
    if not fight.state.begun:
        play.begin()
    return Request(fight.ruleset.name, fight.state.model_dump_json())


def assume_party(fight: Fight, play: Play[Any]) -> None:
    """Those listed in the draft, or else the last fight's. One who could not join is left out."""
    invited = play.state.setup.invited
    for character in readable(fight.call, fight.invited() or groups.last_party(fight.call)):
        if character.ruleset is play.ruleset:
            with contextlib.suppress(Refusal):
                for each in (play.rehearsal(), play):
                    play.ruleset.join(
                        each, character.fighter.model_copy(deep=True), **invited.get(character.row.id, {})
                    )


class Bookmaker(Pool):
    def __init__(self) -> None:
        super().__init__("bot.referee.gm.odds_worker:reckon", most=WORKERS, patience=PATIENCE)
        self.busy: set[int] = set()  # servers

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
            return report(Odds.model_validate_json(await self.ask(f"{request.ruleset} {request.state}")))
        except (OSError, ValueError) as error:
            log.warning("The odds worker gave no answer: %s", type(error).__name__)
            raise Refusal("The odds could not be worked out this time. The fight is untouched: ask again.") from None
