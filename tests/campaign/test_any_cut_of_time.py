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
from bot.referee import recovery, transfer
from bot.referee.call import Call, Caller
from bot.referee.referee import Referee
from bot.rules import REGISTERED
from tests.campaign.helpers import DAY, HOUR, MINUTE

# Round figures land exactly on due points, where an off-by-one would show.
SECONDS = st.builds(int.__mul__, st.integers(1, 30), st.sampled_from([1, 599, 30 * MINUTE, HOUR, 6 * HOUR]))
CUTS = st.one_of(
    st.tuples(st.sampled_from(["tick", "advance", "restart", "look"]), SECONDS),
    st.tuples(st.just("speed"), st.sampled_from([0, 0.5, 1, 2, 7, 60, DAY])),
)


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
@settings(max_examples=40)
@given(data=st.data(), cuts=st.lists(CUTS, min_size=3, max_size=12))
def test_it_ends_as_if_the_span_were_uncut(ruleset, data, cuts):
    blow = st.tuples(st.integers(2, 7), st.sampled_from(ruleset.damage_kinds))
    fighter = hurt(ruleset, data.draw(st.lists(blow, min_size=1, max_size=3)))
    file = {"format": 1, "ruleset": ruleset.name, **fighter.model_dump(include={"name", "sheet", "condition"})}
    with tempfile.TemporaryDirectory() as folder:
        passed, condition = asyncio.run(play_out(Path(folder, "fracas.db"), file, cuts))

    last = 0
    while (point := ruleset.next_point(fighter, last, ruleset.house_rules())) and point.at * 1000 <= passed:
        last, fighter.condition = point
    assert condition == fighter.condition.model_dump()
