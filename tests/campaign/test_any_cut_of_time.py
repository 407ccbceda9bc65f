"""However a span of game time is cut into ticks, advances, changes of speed and restarts, a character ends the same."""

import asyncio
import json
import random
import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import Point
from bot.referee.call import Call, Caller
from bot.referee.characters import recovery, transfer
from bot.referee.referee import Referee
from bot.rules import REGISTERED
from tests.campaign.helpers import DAY


def cuts_of(span):
    """Small enough to stop part of the way, since every way of counting agrees once the character is whole."""
    seconds = st.integers(1, 12).map(lambda parts: max(span * parts // 60, 1))
    speeds = st.sampled_from([0, 0.5, 1, 2, 7, 60, DAY])
    cut = st.tuples(st.sampled_from(["tick", "advance", "restart", "look"]), seconds) | st.tuples(
        st.just("speed"), speeds
    )
    return st.lists(cut, min_size=5, max_size=14)


def points(ruleset, fighter):
    fighter, last = fighter.model_copy(), 0
    while point := ruleset.next_point(fighter, last, ruleset.house_rules()):
        yield point
        last, fighter.condition = point


def hurt(ruleset, blows):
    fighter = ruleset.create()
    fighter.name = "Pat"
    play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice(source=random.Random(0)))
    play.state.enter(fighter)
    for amount, kind in blows:
        ruleset.damage(play, fighter, amount, kind)
    return fighter


class Campaign:
    def __init__(self, path):
        self.path, self.now, self.speed, self.passed = path, 10**12, 1, 0

    async def open(self):
        self.referee = await Referee.open(self.path, lambda: self.now)

    async def do(self, operation, **options):
        return await self.referee.database.run(lambda db: operation(self.call(db), **options))

    def call(self, db):
        return Call(db, Caller(guild=1, channel=2, user=3), self.now)

    async def look(self):
        return json.loads((await self.do(transfer.export, name="Pat")).files[0].text)["condition"]

    async def cut(self, kind, amount):
        if kind == "speed":
            self.speed = amount
            await self.do(recovery.set_clock, speed=amount)
        elif kind == "advance":
            self.passed += amount * 1000
            await self.do(recovery.advance, time=f"{amount}s", reason=None)
        else:
            real = int(amount * 1000 / (self.speed or 1))
            self.now, self.passed = self.now + real, self.passed + real * self.speed
            await {"tick": partial(self.referee.tick, self.now), "restart": self.restart, "look": self.look}[kind]()

    async def restart(self):
        await self.referee.close()
        await self.open()


async def play_out(path, file, cuts):
    campaign = Campaign(path)
    await campaign.open()
    try:
        await campaign.do(transfer.import_file, content=json.dumps(file).encode())
        for cut in cuts:
            await campaign.cut(*cut)
        return campaign.passed, await campaign.look()
    finally:
        await campaign.referee.close()


@pytest.mark.parametrize("ruleset", REGISTERED, ids=lambda ruleset: ruleset.name)
@settings(max_examples=12)
@given(data=st.data())
def test_it_ends_as_if_the_span_were_uncut(ruleset, data):
    blow = st.tuples(st.integers(2, 7), st.sampled_from(ruleset.damage_kinds))
    fighter = hurt(ruleset, data.draw(st.lists(blow, min_size=1, max_size=3)))
    uncut = [Point(0, fighter.condition), *points(ruleset, fighter)]
    cuts = data.draw(cuts_of(uncut[-1].at))
    file = {"format": 1, "ruleset": ruleset.name, **fighter.model_dump(include={"name", "sheet", "condition"})}
    with tempfile.TemporaryDirectory() as folder:
        passed, condition = asyncio.run(play_out(Path(folder, "fracas.db"), file, cuts))

    assert condition == [point for point in uncut if point.at * 1000 <= passed][-1].condition.model_dump()
