"""Delivering the outbox: in order within a channel, side by side across channels, and at least once."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from bot.chat.delivery import Delivery
from bot.chat.edits import Edits
from bot.chat.pace import A_SERVER, Pace, Spent
from bot.chat.trouble import FORUM, UNKNOWN_CHANNEL, cause_of, code_of, is_refusal
from bot.chat.trouble import TROUBLE as TROUBLE
from bot.referee.mailroom import Letter, Unavailable
from bot.referee.referee import Referee

if TYPE_CHECKING:
    from bot.chat.client import Fracas

log = logging.getLogger(__name__)

AFTER_FAILURE = (1, 2, 4, 8, 15, 30, 60)  # seconds
AFTER_REFUSAL = (5, 30, 300, 3600, 6 * 3600)  # sparing, since Discord bars an address that earns too many 403s
SHELF_LIFE = 3 * 86400


@dataclass
class Hold:
    guild: int
    refused: bool
    attempts: int
    since: int
    until: int


class Courier:
    def __init__(self, client: "Fracas", referee: Referee) -> None:
        self.client, self.referee, self.mailroom = client, referee, referee.mailroom
        self.pace, self.edits = Pace(), Edits()
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self.illustrating: set[asyncio.Task[None]] = set()
        self.unasked: set[int] = set()  # the lanes that no one is waiting on
        self.holds: dict[int, Hold] = {}
        self.deliveries: dict[int, Delivery] = {}  # begun, and not yet struck off

    def expect(self, letter: Letter) -> None:
        """Fresh from its transaction. A lane that is at work, or held up, finds its letters for itself."""
        if (lane := letter.row.lane) not in self.tasks and lane not in self.holds:
            self.deliveries[lane] = Delivery(self, letter)

    def deliver(self, lane: int) -> asyncio.Task[None]:
        self.unasked.discard(lane)
        if lane not in self.tasks:
            self.tasks[lane] = asyncio.create_task(self.run(lane))
        return self.tasks[lane]

    def hurry(self, lanes: Iterable[int]) -> None:
        """A few go at once, and the sweeps take the rest."""
        for lane in islice(lanes, A_SERVER):
            self.deliver(lane)

    async def sweep(self, now: int) -> None:
        """Starts on whatever no press is delivering: reminders, retries, and what a crash left behind."""
        lanes = await self.mailroom.lanes()
        for kept in (self.holds, self.deliveries):
            for lane in kept.keys() - lanes.keys() - self.tasks.keys():
                del kept[lane]
        held = {lane for lane, hold in self.holds.items() if hold.since <= now < hold.until}
        ready = {lane: guild for lane, guild in lanes.items() if lane not in held and lane not in self.tasks}
        self.pace.renew()
        for lane in self.pace.choose(ready):
            self.deliver(lane)
            self.unasked.add(lane)

    def release(self, guild: int, channel: int = 0) -> None:
        """The bot's access has changed there, so what was refused is worth another try: that channel first."""
        held = [lane for lane, hold in self.holds.items() if hold.guild == guild]
        for lane in held:
            self.holds[lane].until = 0
        self.hurry(sorted(held, key=lambda lane: lane != channel))

    async def idle(self, lane: int) -> None:
        if lane in self.tasks:
            await asyncio.wait([self.tasks[lane]])

    def is_refused(self, lane: int) -> bool:
        return lane in self.holds and self.holds[lane].refused

    async def run(self, lane: int) -> None:
        try:
            while delivery := await self.next_in(lane):
                if not await self.attempt(delivery):
                    return
                self.holds.pop(lane, None)
            self.holds.pop(lane, None)
        except Spent:
            pass
        except Unavailable as error:
            self.hold(lane, 0, str(error), refused=False)
        finally:
            del self.tasks[lane]
            self.unasked.discard(lane)

    async def next_in(self, lane: int) -> Delivery | None:
        last = self.deliveries.get(lane)
        if last and not last.tried:
            await asyncio.sleep(0)  # the answer to the press goes first
            return last
        letter = await self.mailroom.collect(lane, last.letter if last and last.done else None)
        if last and last.done:
            self.illustrate(last)
        if not letter:
            self.deliveries.pop(lane, None)
        elif not last or last.letter.row != letter.row:
            self.deliveries[lane] = Delivery(self, letter)
        return self.deliveries.get(lane)

    def illustrate(self, delivery: Delivery) -> None:
        if delivery.sent and delivery.post.pictures:
            task = asyncio.create_task(delivery.illustrate())
            self.illustrating.add(task)
            task.add_done_callback(self.illustrating.discard)

    async def attempt(self, delivery: Delivery) -> bool:
        """Whether the lane can move on."""
        letter, row = delivery.letter, delivery.letter.row
        delivery.tried = True
        try:
            await delivery.attempt()
        except Spent:
            raise
        except TROUBLE as error:
            if letter.direct and is_refusal(error):
                await self.mailroom.forward(letter, [row.channel_id] if row.channel_id else [], row.channel_id)
            elif code_of(error) == FORUM:
                await self.mailroom.forward(letter, [*filter(None, letter.post.pings)], None)
                await self.referee.no_messages(row.guild_id, row.lane)
            elif code_of(error) == UNKNOWN_CHANNEL:
                await self.referee.channel_gone(row.guild_id, row.lane)
            else:
                self.hold(row.lane, row.guild_id, cause_of(error), refused=is_refusal(error))
                await self.mailroom.expire(row.lane, self.referee.clock() - SHELF_LIFE * 1000)
                return False
        except Exception:
            log.exception("A message for %s cannot be drawn, and is dropped", row.lane)
        delivery.done = True
        return True

    def hold(self, lane: int, guild: int, cause: str, *, refused: bool) -> None:
        last, now = self.holds.get(lane), self.referee.clock()
        attempts = last.attempts if last and last.refused == refused else 0
        waits = AFTER_REFUSAL if refused else AFTER_FAILURE
        wait = waits[min(attempts, len(waits) - 1)]
        self.holds[lane] = Hold(guild, refused, attempts + 1, now, now + wait * 1000)
        log.warning("Cannot post to %s in server %s (%s); trying again in %s s", lane, guild, cause, wait)

    async def close(self) -> None:
        """What does not get out in a moment stays in the outbox for the next start."""
        if self.tasks:
            await asyncio.wait(self.tasks.values(), timeout=1)
        for task in [*self.tasks.values(), *self.illustrating]:
            task.cancel()
