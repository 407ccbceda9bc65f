"""Delivering the outbox: in order within a channel, side by side across channels, and at least once."""

import asyncio
import logging
from collections.abc import Iterable
from itertools import islice

from bot.chat.attachments import Attachments
from bot.chat.backoff import Hold
from bot.chat.courier_tools import CourierTools
from bot.chat.delivery import UNATTACHED, Delivery
from bot.chat.illustrating import illustrate
from bot.chat.mentions import Mentions
from bot.chat.messenger import Messenger
from bot.chat.request_budget import A_SERVER, Spent
from bot.chat.tidier import Tidier
from bot.chat.trouble import FORUM, UNKNOWN_CHANNEL, cause_of, code_of, is_refusal
from bot.chat.trouble import TROUBLE as TROUBLE
from bot.referee.mailroom import Address, Letter, Owed, Unavailable
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

SHELF_LIFE = 3 * 86400  # seconds, after which a message that Discord will not take is dropped
NONCE_LIFE = 60  # seconds for which Discord surely knows a message that is sent again; it promises "a few minutes"


class Courier:
    """Each channel, and each user's DMs, is a lane. A lane has a task only while it has letters to deliver."""

    def __init__(self, messenger: Messenger, referee: Referee, attachments: Attachments, mentions: Mentions) -> None:
        self.referee = referee
        self.mailroom = referee.mailroom
        self.tools = CourierTools(messenger, referee.mailroom, attachments, mentions, referee.clock)
        self.started_at = referee.clock()
        self.tidier = Tidier(self.tools)
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self.unasked: set[int] = set()  # the lanes that no one is waiting on
        self.holds: dict[int, Hold] = {}
        self.deliveries: dict[int, Delivery] = {}  # begun, and not yet struck off

    def expect(self, owed: Owed, channel: int) -> None:
        """Hear what a command in this channel has just left to deliver."""
        if owed.letter and channel not in self.tasks and channel not in self.holds:  # or it finds the letter itself
            self.begin(owed.letter)
        elif owed.new_board and channel in self.deliveries:
            self.deliveries[channel].make_way()

    def begin(self, letter: Letter) -> None:
        delivery = Delivery(self.tools, letter, self.is_unasked)
        # The last run may have posted it anew. Sending it again finds that message; an edit would leave two boards.
        if letter.row.made_at < self.started_at:
            delivery.give_up_rewriting()
        if letter.overtaken:
            delivery.make_way()
        self.deliveries[letter.row.lane] = delivery

    def deliver(self, lane: int) -> asyncio.Task[None]:
        """Start on a lane that someone is waiting on. The task ends when the lane is empty or held up."""
        self.unasked.discard(lane)
        if lane not in self.tasks:
            self.tasks[lane] = asyncio.create_task(self.run(lane))
        return self.tasks[lane]

    def hurry(self, lanes: Iterable[int]) -> None:
        """Start on the first few of these lanes at once. The sweeps take the rest."""
        for lane in islice(lanes, A_SERVER):
            self.deliver(lane)

    async def sweep(self) -> None:
        """Start on whatever no press is delivering: reminders, retries, and what a crash left behind."""
        await self.mailroom.save_retired_if_quiet()  # first, so that a failure to write takes no lane with it
        lanes = await self.mailroom.lanes()
        for kept in (self.holds, self.deliveries):
            for lane in kept.keys() - lanes.keys() - self.tasks.keys():
                del kept[lane]
        now = self.referee.clock()
        held = {lane for lane, hold in self.holds.items() if hold.is_in_force(now)}
        ready = {lane: guild for lane, guild in lanes.items() if lane not in held and lane not in self.tasks}
        self.tools.budget.renew()
        for lane in self.tools.budget.choose(ready):
            self.deliver(lane)
            self.unasked.add(lane)
        await self.make_way_for_new_boards()
        await self.tidier.sweep()

    async def make_way_for_new_boards(self) -> None:
        """Stop waiting for any edit that holds up a timer's board. A command's board is heard of in `expect`."""
        for delivery in [each for each in self.deliveries.values() if each.may_rewrite]:
            if await self.mailroom.is_overtaken(delivery.letter):
                delivery.make_way()

    def release(self, guild: int, channel: int = 0) -> None:
        """Try again what was refused in a server where the bot's access has changed: that channel first."""
        held = [lane for lane, hold in self.holds.items() if hold.guild == guild]
        for lane in held:
            self.holds[lane].lift()
        self.hurry(sorted(held, key=lambda lane: lane != channel))
        self.tidier.release(guild)

    def is_unasked(self, lane: int) -> bool:
        return lane in self.unasked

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
        letter = await self.strike_off(last) if last and last.done else await self.mailroom.collect(lane, None)
        if not letter:
            self.deliveries.pop(lane, None)
        elif not last or last.letter.row != letter.row:
            self.begin(letter)
        return self.deliveries.get(lane)

    async def strike_off(self, delivery: Delivery) -> Letter | None:
        """Save that it is delivered, start on what follows from that, and return the lane's next letter."""
        row = delivery.letter.row
        with self.tools.edits.remembering(*(board.id for board in delivery.replaced())):
            letter = await self.mailroom.collect(row.lane, delivery.letter)
            for board in delivery.replaced():  # not sooner: only a board that is saved as replaced can be struck off
                self.tidier.take_over(Address(row.guild_id, row.lane, board.id), board.story)
        if delivery.sent:
            self.tidier.release(row.guild_id, row.lane)  # a channel that takes messages again may take edits too
            self.look_for_copies(delivery)
            self.add_pictures(delivery)
        return letter

    def look_for_copies(self, delivery: Delivery) -> None:
        """A board that has waited long may have gone out before, just ahead of a crash or of a lost reply."""
        row = delivery.letter.row
        if delivery.letter.posted and self.referee.clock() - row.made_at > NONCE_LIFE * 1000:
            after = max((board.id for board in delivery.old), default=0)
            self.tools.start_errand(self.tidier.find_copies(row.guild_id, row.lane, delivery.sent, after))

    def add_pictures(self, delivery: Delivery) -> None:
        row = delivery.letter.row
        newest = delivery.sent[-1]
        if delivery.post.pictures and UNATTACHED not in newest.page.story:
            address = Address(row.guild_id, row.lane, newest.id)
            self.tools.start_errand(illustrate(self.tools, address, newest, delivery.post, self.settled))

    async def settled(self, address: Address) -> None:
        """Wait until nothing is being delivered to the message's channel, and it is not being retired."""
        if address.channel in self.tasks:
            await asyncio.wait([self.tasks[address.channel]])
        await self.tidier.finished_with(address)

    async def attempt(self, delivery: Delivery) -> bool:
        """Try to deliver it, and say whether the lane can move on."""
        delivery.tried = True
        try:
            await delivery.attempt()
        except Spent:
            raise
        except TROUBLE as error:
            if not await self.divert(delivery.letter, error):
                row = delivery.letter.row
                self.hold(row.lane, row.guild_id, cause_of(error), refused=is_refusal(error))
                await self.mailroom.expire(row.lane, self.referee.clock() - SHELF_LIFE * 1000)
                return False
        except Exception:
            log.exception("A message for %s cannot be drawn, and is dropped", delivery.letter.row.lane)
        delivery.done = True
        return True

    async def divert(self, letter: Letter, error: Exception) -> bool:
        """Deal with a letter that its lane will never take, and say whether this is one."""
        row = letter.row
        if letter.direct and is_refusal(error):
            await self.mailroom.forward(letter, [row.channel_id] if row.channel_id else [], row.channel_id)
        elif code_of(error) == FORUM:
            await self.mailroom.forward(letter, [*filter(None, letter.post.pings)], None)
            await self.referee.no_messages(row.guild_id, row.lane)
        elif code_of(error) == UNKNOWN_CHANNEL:
            await self.referee.channel_gone(row.guild_id, row.lane)
        else:
            return False
        return True

    def hold(self, lane: int, guild: int, cause: str, *, refused: bool) -> None:
        hold = self.holds.setdefault(lane, Hold(guild))
        hold.guild = guild
        wait = hold.lengthen(self.referee.clock(), refused=refused)
        log.warning("Cannot post to %s in server %s (%s); trying again in %s s", lane, guild, cause, wait)

    async def close(self) -> None:
        """Give what is under way a moment. What does not get out stays saved for the next start."""
        for work in (self.tasks, self.tidier.tasks):
            if work:
                await asyncio.wait(work.values(), timeout=1)
        for task in [*self.tasks.values(), *self.tools.errands]:
            task.cancel()
        self.tools.edits.cancel()
        await self.mailroom.save_retired()
