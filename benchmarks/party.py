"""A GM and a player who fight one scenario over and over in their channel, going only by what they are shown."""

import asyncio
import copy
import json
import random
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.rig import Rig, walk
from bot.chat.render import STORY
from bot.rules import RULESETS, scenarios

SCENARIOS = [(ruleset, title) for ruleset in RULESETS for title in scenarios(ruleset)]
ROLL = re.compile("🎲 [0-9+]+")
STALLED = 30  # seconds


@dataclass
class Press:
    answer: float  # seconds to the first answer
    message: float | None  # and to the new message, if it brought one
    calls: list[str]


class Party:
    def __init__(self, rig: Rig) -> None:
        self.rig, self.random = rig, random.Random(rig.places)
        self.ruleset, self.scenario = SCENARIOS[rig.places % len(SCENARIOS)]
        self.gm, self.player = rig.place()
        self.channel = self.gm.channel
        self.cast = [part.name for part in scenarios(self.ruleset)[self.scenario].cast]
        self.answered: set[str] = set()
        self.choices = 0
        self.fights = 0
        self.running = False
        self.faults: list[str] = []

    async def insist(self, action: Callable[[], Awaitable[Any]]) -> Any:
        """Tries again when there is no answer, as a person would."""
        rig = self.rig
        for _ in range(50):
            await rig.up.wait()
            attempt, killed = asyncio.ensure_future(action()), asyncio.ensure_future(rig.down.wait())
            await asyncio.wait([attempt, killed], return_when=asyncio.FIRST_COMPLETED)
            killed.cancel()
            if not attempt.cancel() and (reply := attempt.result()).latency is not None:
                rig.forget(reply)
                return reply
        raise TimeoutError("the bot never answered")

    async def click(self, user: Any, message: Any, button: dict[str, Any]) -> Any:
        data, seen = {"component_type": 2, "id": button["id"], "custom_id": button["custom_id"]}, copy.copy(message)
        return await self.insist(lambda: self.rig.table.interact(user, 3, data, seen))

    def newest(self) -> Any:
        return next((message for message in reversed(self.channel.messages.values()) if not message.only_for), None)

    def prompt(self) -> tuple[Any, list[dict[str, Any]]] | None:
        """Who must act on the newest message, and their buttons."""
        heading, found = "", dict[str, tuple[Any, list[dict[str, Any]]]]()
        for part in walk(newest.data if (newest := self.newest()) else {}):
            heading = part.get("content", heading)
            if part.get("custom_id", "").startswith("press:") and part["custom_id"].split(":")[2] not in self.answered:
                user = self.player if self.player.id in heading else self.gm
                found.setdefault(part["custom_id"].split(":")[2], (user, []))[1].append(part)
        return next(iter(found.values()), None)

    def is_over(self) -> bool:
        return bool((newest := self.newest()) and newest.files)

    async def until(self, condition: Callable[[], object]) -> None:
        posted = self.rig.posted[self.channel.id]
        async with asyncio.timeout(STALLED):
            while not condition():
                posted.clear()
                await posted.wait()

    async def start(self) -> None:
        for name in self.cast * bool(self.fights):
            await self.insist(partial(self.gm.slash, "gm heal", target=name))
        self.channel.messages.clear()
        self.answered, self.choices = set(), 0
        await self.insist(partial(self.gm.slash, f"{self.ruleset} start", scenario=self.scenario))
        await self.until(self.prompt)
        for _ in self.cast:
            await self.join(self.newest())
        self.running = True
        await self.press()  # Begin

    async def restart(self) -> None:
        while not self.running:
            await self.start()

    async def join(self, lobby: Any) -> None:
        offer = (await self.click(self.player, lobby, buttons(lobby)[0])).original
        await self.click(self.player, offer, buttons(offer)[0])
        await self.until(lambda: self.newest() is not lobby)

    async def press(self) -> Press:
        """Attacks where it can. Returns once the next prompt, or the recap, is up."""
        await self.restart()
        user, options = self.prompt() or (None, [])
        message, began = self.newest(), time.perf_counter()
        button = self.random.choice([each for each in options if each["style"] == 1] or options[:1])
        reply = await self.click(user, message, button)
        self.answered.add(button["custom_id"].split(":")[2])
        self.choices += button["label"] not in ("Begin", "Next round")
        await self.until(lambda: self.is_over() or self.prompt())
        if self.is_over():
            self.audit()
        arrived = self.rig.posted_at[self.channel.id] - began if self.newest() is not message else None
        return Press(reply.latency, arrived, reply.calls)

    def audit(self) -> None:
        """The log must hold each press once, and exactly the rolls that the channel was shown."""
        self.running, self.fights = False, self.fights + 1
        entries = next(json.loads(text) for name, text in self.newest().files.items() if name.endswith("json"))[
            "entries"
        ]
        logged = sum(choice["by"] != "autopilot" for entry in entries for choice in entry["choices"])
        if logged != self.choices:
            self.faults.append(f"{self.choices} presses were made and {logged} logged")
        public = [message for message in self.channel.messages.values() if not message.only_for]
        shown = [part["content"] for message in public for part in walk(message.data) if part["id"] == STORY]
        if ROLL.findall("\n".join(shown)) != ROLL.findall("\n".join(line for e in entries for line in e["lines"])):
            self.faults.append("the rolls shown are not the rolls logged")

    async def finish(self) -> list[Press]:
        presses = []
        while self.running:
            presses.append(await self.press())
        return presses


def buttons(message: Any) -> list[dict[str, Any]]:
    return [part for part in walk(message.data) if part["type"] == 2]


async def seated(rig: Rig, count: int) -> list[Party]:
    parties = [Party(rig) for _ in range(count)]
    for start in range(0, count, 20):
        await asyncio.gather(*(party.start() for party in parties[start : start + 20]))
    return parties


async def paced(parties: list[Party], rate: int, done: Callable[[int], bool]) -> list[Press]:
    """Presses at a steady rate, whether or not the last has been answered."""
    idle, tasks, began = list(parties), list[asyncio.Task[Press]](), time.perf_counter()

    async def one(party: Party) -> Press:
        press = await party.press()
        idle.append(party)
        return press

    while not done(len(tasks)):
        await asyncio.sleep(max(began + len(tasks) / rate - time.perf_counter(), 0.001))
        if idle:
            tasks.append(asyncio.create_task(one(idle.pop(0))))
    return list(await asyncio.gather(*tasks))
