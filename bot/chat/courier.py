"""Delivering the outbox: in order within a channel, side by side across channels, and at least once."""

import asyncio
import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import aiohttp
import discord

from bot.chat import render
from bot.chat.pages import Page, paginate
from bot.referee.mailroom import Letter, Unavailable
from bot.referee.referee import Referee

log = logging.getLogger(__name__)

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, DMS_TOO_FAST, CLOSED_THREAD, AUTOMOD = 10003, 40003, (50083, 160005), 200000
AFTER_FAILURE = (1, 2, 4, 8, 15, 30, 60)  # seconds
AFTER_REFUSAL = (5, 30, 300, 3600, 6 * 3600)  # sparing, since Discord bars an address that earns too many 403s
SHELF_LIFE = 3 * 86400
SWEEP = 60  # lanes a tick, which leaves presses their share of the 50 requests a second that Discord allows


@dataclass
class Hold:
    guild: int = 0
    attempts: int = 0
    until: int = 0
    refused: bool = False


class Courier:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.client, self.referee, self.mailroom = client, referee, referee.mailroom
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self.holds: dict[int, Hold] = {}
        self.delivered: dict[int, list[str]] = {}  # not yet struck off
        self.progress: dict[int, tuple[str, int]] = {}  # the pages already sent of each lane's oldest letter

    def deliver(self, lane: int) -> asyncio.Task[None]:
        if lane not in self.tasks:
            self.tasks[lane] = asyncio.create_task(self.run(lane))
        return self.tasks[lane]

    async def sweep(self, now: int) -> None:
        """Starts on whatever no press is delivering: reminders, retries, and what a crash left behind."""
        lanes = await self.mailroom.lanes()
        self.holds = {lane: self.holds[lane] for lane in lanes if lane in self.holds}
        ready = (lane for lane in lanes if lane not in self.holds or self.holds[lane].until <= now)
        for lane in islice((lane for lane in ready if lane not in self.tasks), SWEEP):
            self.deliver(lane)

    def release(self, guild: int) -> None:
        """Permissions have changed there, so what was refused is worth another try."""
        for lane in [lane for lane, hold in self.holds.items() if hold.guild == guild]:
            self.deliver(lane)

    def is_refused(self, lane: int) -> bool:
        return lane in self.holds and self.holds[lane].refused

    async def run(self, lane: int) -> None:
        try:
            while letters := await self.mailroom.collect(lane, self.delivered.get(lane, [])):
                self.delivered[lane] = []
                for letter in letters:
                    if not await self.attempt(letter):
                        await self.mailroom.collect(lane, self.delivered[lane])
                        del self.delivered[lane]
                        return
                    self.delivered[lane].append(letter.nonce)
            self.delivered.pop(lane, None)
            self.holds.pop(lane, None)
        except Unavailable as error:
            self.hold(lane, 0, error, refused=False)
        finally:
            del self.tasks[lane]

    async def attempt(self, letter: Letter) -> bool:
        """Whether the lane can move on."""
        try:
            await self.send(letter)
        except TROUBLE as error:
            status, code = getattr(error, "status", 500), getattr(error, "code", 0)
            refused = status in (400, 403, 404) and code != DMS_TOO_FAST
            if letter.direct and refused:
                await self.mailroom.divert(letter)
            elif code == UNKNOWN_CHANNEL:
                await self.referee.channel_gone(letter.guild, letter.lane)
                return False
            else:
                self.hold(letter.lane, letter.guild, error, refused=refused)
                await self.mailroom.expire(letter.lane, self.referee.clock() - SHELF_LIFE * 1000)
                return False
        except Exception:
            log.exception("A message for %s cannot be drawn, and is dropped", letter.lane)
        self.progress.pop(letter.lane, None)
        return True

    def hold(self, lane: int, guild: int, error: Exception, *, refused: bool) -> None:
        hold, waits = self.holds.setdefault(lane, Hold()), AFTER_REFUSAL if refused else AFTER_FAILURE
        hold.guild = guild or hold.guild
        wait = waits[min(hold.attempts if hold.refused == refused else 0, len(waits) - 1)]
        hold.attempts = hold.attempts + 1 if hold.refused == refused else 1
        hold.until, hold.refused = self.referee.clock() + wait * 1000, refused
        cause = error if isinstance(error, discord.HTTPException | Unavailable) else type(error).__name__
        log.warning("Cannot post to %s in server %s (%s); trying again in %s s", lane, guild, cause, wait)

    async def send(self, letter: Letter) -> None:
        place: discord.abc.Messageable = self.client.get_partial_messageable(letter.lane)
        if letter.direct:
            place = await self.client.create_dm(discord.Object(letter.lane))
        nonce, done = self.progress.get(letter.lane, ("", 0))
        pings = discord.AllowedMentions(users=[discord.Object(user) for user in letter.post.pings if user])
        for number, page in enumerate(paginate(letter.post)):
            if nonce != letter.nonce or number >= done:
                await self.send_page(place, page, f"{letter.nonce}{number}", pings)
                self.progress[letter.lane] = letter.nonce, number + 1

    async def send_page(
        self, place: discord.abc.Messageable, page: Page, nonce: str, pings: discord.AllowedMentions
    ) -> None:
        """A message that Discord will never take must not block those behind it."""
        for form in plainer(page):
            try:
                await place.send(view=render.Drawn(form), files=render.files(form), nonce=nonce, allowed_mentions=pings)
            except discord.HTTPException as error:
                if not is_rejection(error) and not (error.status == 403 and form.files):
                    raise
                log.warning("Discord rejected a message (%s); trying a plainer one", error)
            else:
                return

    async def close(self) -> None:
        """What does not get out in a moment stays in the outbox for the next start."""
        if self.tasks:
            _, slow = await asyncio.wait(self.tasks.values(), timeout=1)
            for task in slow:
                task.cancel()


def is_rejection(error: discord.HTTPException) -> bool:
    """Of the message itself, rather than of the place or the moment."""
    return error.code == AUTOMOD or (error.status in (400, 413) and error.code not in (*CLOSED_THREAD, DMS_TOO_FAST))


def plainer(page: Page) -> Iterator[Page]:
    yield page
    if page.files:
        note = "-# The log could not be attached; I may lack Attach Files here. /fight log has it."
        yield (page := replace(page, files=[], story=[*page.story, note]))
    rejected = ["-# Discord rejected a message of mine. /fight log tells what happened; /fight status, who is up."]
    if page.board or page.blocks:
        yield replace(page, story=rejected if page.story else [])
    yield Page(story=rejected)
