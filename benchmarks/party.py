"""A GM and a player who fight one scenario over and over in their channel, going only by what they are shown."""

import asyncio
import copy
import random
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from benchmarks.rig import Json, Rig, walk
from bot.chat.render import BOARD, STORY
from bot.engine.markup import plain
from bot.referee.records import tickets
from bot.referee.records.entries import Entry
from bot.rules import RULESETS, scenarios
from bot.rules.any import moves
from bot.rules.any.prompts import MOVE
from bot.store import formats
from wire import Message, Reply, User


class Scenario(NamedTuple):
    ruleset: str
    title: str


SCENARIOS = [Scenario(ruleset, title) for ruleset in RULESETS for title in scenarios(ruleset)]
ROLL = re.compile(r"🎲[0-9+]+|d[0-9]+\S* \([^)]*\)")  # as the rules show one, and as typed dice do
STALLED = 30  # seconds
NO_CHOICES = (tickets.BEGIN, tickets.NEXT_ROUND, tickets.CONTINUE)  # options that the log does not count as choices
AREA_MOVES = {
    MOVE + move.name
    for scenario in scenarios("any").values()
    for part in scenario.cast
    for move in map(moves.read, re.split("[;\\n]", str(part.sheet["moves"])))
    if move.area
}
MAIN = 1  # the style of a prompt's main buttons


@dataclass
class Press:
    answer: float  # seconds to the first answer
    message: float | None  # and to the new message, if it brought one
    calls: list[str]


class Party:
    """They know a button by its id and its style, never by its words."""

    uses_forms = False  # a bot that is pressed flat out is too slow to open one

    def __init__(self, rig: Rig, scenario: Scenario | None = None) -> None:
        self.rig = rig
        self.random = random.Random(rig.places)
        self.ruleset, self.scenario = scenario or SCENARIOS[rig.places % len(SCENARIOS)]
        self.gm, self.player = rig.place()
        self.channel = self.gm.channel
        self.parts = len(scenarios(self.ruleset)[self.scenario].cast)
        self.fights = 0  # played to their end
        self.faults: list[str] = []
        # Of the fight in hand
        self.running = False
        self.since = 0.0
        self.answered: set[str] = set()  # tickets
        self.choices = 0
        self.plans = 0

    async def insist(self, action: Callable[[], Awaitable[Reply]]) -> Reply:
        """Do something, and again for as long as there is no answer, as a person would."""
        rig = self.rig
        for _ in range(50):
            await rig.up.wait()
            attempt = asyncio.ensure_future(action())
            killed = asyncio.ensure_future(rig.down.wait())
            await asyncio.wait([attempt, killed], return_when=asyncio.FIRST_COMPLETED)
            killed.cancel()
            if not attempt.cancel() and (reply := attempt.result()).latency is not None:
                rig.forget(reply)
                return reply
        raise TimeoutError("the bot never answered")

    async def order(self, command: str, **options: Any) -> Reply:
        return await self.insist(partial(self.gm.slash, command, **options))

    async def click(self, user: User, message: Message, button: Json) -> Reply:
        data = {"component_type": 2, "id": button["id"], "custom_id": button["custom_id"]}
        seen = copy.copy(message)
        return await self.insist(lambda: self.rig.table.interact(user, 3, data, seen))

    def public(self) -> list[Message]:
        return [message for message in self.channel.messages.values() if not message.only_for]

    def boards(self) -> list[Message]:
        return [message for message in self.public() if any(part["id"] == BOARD for part in walk(message.data))]

    def newest(self) -> Any:
        return next((message for message in reversed(self.channel.messages.values()) if not message.only_for), None)

    def prompt(self) -> tuple[User, list[Json]] | None:
        """Who must act on the newest message, and their buttons."""
        heading = ""
        found: dict[str, tuple[User, list[Json]]] = {}  # by ticket
        for part in walk(newest.data if (newest := self.newest()) else {}):
            heading = part.get("content", heading)
            if part.get("custom_id", "").startswith(("press:", "other:")) and ticket(part) not in self.answered:
                user = self.player if self.player.id in heading else self.gm
                found.setdefault(ticket(part), (user, []))[1].append(part)
        return next(iter(found.values()), None)

    def is_over(self) -> bool:
        """Whether the newest message is a recap, which alone has the story as a file."""
        files = newest.files if (newest := self.newest()) else {}
        return any(name.endswith(".md") for name in files)

    def has_picture(self) -> bool:
        return any(name.endswith(".png") for name in self.newest().files)

    async def until(self, condition: Callable[[], object]) -> None:
        changed = self.rig.changed[self.channel.id]
        while not condition():
            changed.clear()
            process = self.rig.table.process
            try:
                async with asyncio.timeout(STALLED):
                    await changed.wait()
            except TimeoutError:
                if process is self.rig.table.process and self.rig.up.is_set():  # it had all that time to itself
                    raise TimeoutError(f"{self.scenario} stalled at: {self.gm.transcript()[-500:]}") from None

    async def start(self) -> None:
        if self.fights:
            await self.order("gm heal", target="party")
        await self.open_lobby()
        await self.until(lambda: self.prompt() and not self.is_over())
        for message in list(self.channel.messages.values()):
            if message is not self.newest() and message not in self.boards():
                del self.channel.messages[message.id]
        self.since = self.newest().created
        self.answered = set()
        self.choices = self.plans = 0
        for _ in range(self.parts):
            await self.join()
        self.running = True
        await self.press()  # Begin

    async def open_lobby(self) -> None:
        await self.order(f"{self.ruleset} start", scenario=self.scenario)

    async def restart(self) -> None:
        while not self.running:
            await self.start()

    async def join(self) -> None:
        lobby = self.newest()
        before = lobby.data
        offer = (await self.click(self.player, lobby, buttons(lobby, "join")[0])).original
        if offer and (parts := buttons(offer, "own") + buttons(offer, "ready")):
            await self.click(self.player, offer, parts[0])
            await self.until(lambda: self.newest().data is not before)

    async def choose(self, user: User, message: Message, options: list[Json]) -> tuple[Json, Reply]:
        """Press one of the main buttons, or else the first."""
        presses = [each for each in options if each["custom_id"].startswith("press:")]
        if not self.uses_forms:
            presses = [each for each in presses if option(each) not in AREA_MOVES]
        button = self.random.choice([each for each in presses if each["style"] == MAIN] or presses[:1])
        reply = await self.click(user, message, button)
        if reply.modal:  # an area move asks whom, with everyone ticked
            await self.submit(user)
        return button, reply

    async def submit(self, user: User, **boxes: str) -> Reply:
        """Send the form that this user has open."""
        key = user.id, self.channel.id
        form = self.rig.table.modals[key]

        async def attempt() -> Reply:
            self.rig.table.modals[key] = form  # Discord's client keeps a form open until it is answered
            return await user.submit_modal(boxes)

        return await self.insist(attempt)

    async def press(self) -> Press:
        """Answer one prompt, and wait until the next one or the recap is up."""
        await self.restart()
        prompt = self.prompt()
        assert prompt
        user, options = prompt
        message = self.newest()
        began = time.perf_counter()
        button, reply = await self.choose(user, message, options)
        self.answered.add(ticket(button))
        if option(button) not in NO_CHOICES:
            self.choices += 1
        await self.until(lambda: self.is_over() or self.prompt())
        arrived = self.newest().created - began if self.newest() is not message else None
        if self.is_over():
            self.audit(self.log_of(button))
        return Press(reply.latency or 0, arrived, reply.calls)

    def log_of(self, button: Json) -> list[Entry]:
        """The stored log of this button's fight. Asking the bot for it would add to the load that is measured."""
        fight = int(button["custom_id"].split(":")[1])
        rows = self.rig.sql("SELECT entry FROM log WHERE fight_id = ? ORDER BY number", fight)
        return [formats.unpack(Entry, packed) for (packed,) in rows]

    def audit(self, entries: list[Entry]) -> None:
        """Check that the log holds each press once, and exactly the rolls that the channel was shown."""
        self.running = False
        self.fights += 1
        logged = sum(by not in ("autopilot", "skip") for entry in entries for *_, by in entry.choices)
        if logged < self.choices or (logged > self.choices and not self.plans):
            self.faults.append(f"{self.scenario}: {self.choices} presses were made and {logged} logged")
        since = [message for message in self.public() if message.created >= self.since]
        shown = [part["content"] for message in since for part in walk(message.data) if part["id"] == STORY]
        rolls = rolls_in([plain(line) for entry in entries for line in entry.lines])
        if rolls_in(shown) != rolls:
            self.faults.append(f"{self.scenario}: the rolls shown are not the rolls logged")
        if not rolls and any(entry.rolls for entry in entries):
            self.faults.append(f"{self.scenario}: dice were rolled, and the audit finds none in the story")

    def audit_boards(self) -> None:
        """Check that the channel has one board. Call it after `Rig.tidied`."""
        if (count := len(self.boards())) != 1:
            self.faults.append(f"{self.scenario}: the channel has {count} boards")

    async def finish(self) -> list[Press]:
        presses = []
        while self.running:
            presses.append(await self.press())
        return presses


def rolls_in(lines: list[str]) -> list[list[str]]:
    """The figures of each roll, without their markup."""
    return [re.findall("[0-9]+", roll) for line in lines for roll in ROLL.findall(line)]


def ticket(button: Json) -> str:
    return str(button["custom_id"].split(":")[2])


def option(button: Json) -> str:
    """The key of the option that a prompt's button stands for. Other has none."""
    return ":".join(button["custom_id"].split(":")[3:])


def buttons(message: Message, kind: str = "") -> list[Json]:
    found = [part for part in walk(message.data) if part["type"] == 2]
    return [each for each in found if kind in ("", each["custom_id"].partition(":")[0])]


async def seated(rig: Rig, count: int, kind: type[Party] = Party) -> list[Party]:
    """So many parties, each at the first prompt of a fight."""
    parties = [kind(rig) for _ in range(count)]
    for start in range(0, count, 20):
        await asyncio.gather(*(party.start() for party in parties[start : start + 20]))
    return parties


async def paced(parties: list[Party], rate: int, done: Callable[[int], bool]) -> list[Press]:
    """Press so many times a second, whether or not the last has been answered, until `done(presses so far)`."""
    idle = list(parties)
    tasks: list[asyncio.Task[Press]] = []
    began = time.perf_counter()

    async def one(party: Party) -> Press:
        press = await party.press()
        idle.append(party)
        return press

    while not done(len(tasks)):
        await asyncio.sleep(max(began + len(tasks) / rate - time.perf_counter(), 0.001))
        if idle:
            tasks.append(asyncio.create_task(one(idle.pop(0))))
    return list(await asyncio.gather(*tasks))
