"""After any presses and overrides, undoing n steps gives the state of n steps before."""

import random
from collections import namedtuple

import pytest

from bot.rules import RULESETS, scenarios
from tests.club import parts
from tests.table import scenes

ACTIONS = 32
OVERRIDES = (
    ["damage"] * 3 + ["set", "condition", "cast"] * 2 + ["heal", "modifier", "remove", "autopilot"] + ["other"] * 5
)
CAST = ["cast keep", "cast keep", "cast bring", "cast drop", "gm reserve"]
VALUES = ["0", "1", "3", "-2", "true", "false"]
Step = namedtuple("Step", "before in_fight secret_round")


def world(club):
    return scenes.world(club) | {"cast": club.sql("SELECT * FROM cast_members ORDER BY id")}


class Evening:
    """Knows no ruleset: it presses what is shown, and types what autocomplete offers."""

    def __init__(self, club, ruleset, seed):
        self.club, self.ruleset, self.rng = club, ruleset, random.Random(seed)
        self.history = []

    async def pick(self, command, option, **filled):
        return self.rng.choice(await self.club.gm.suggestions(command, option, **filled) or ["no one"])

    async def override(self):
        gm, rng = self.club.gm, self.rng
        match rng.choice(OVERRIDES):
            case "damage":
                await gm.slash("gm damage", target=await self.pick("gm damage", "target"), amount=rng.randint(1, 12))
            case "heal":
                await gm.slash("gm heal", target=await self.pick("gm heal", "target"))
            case "set":
                target = await self.pick("gm set", "target")
                field = await self.pick("gm set", "field", target=target)
                await gm.slash("gm set", target=target, field=field, value=rng.choice(VALUES))
            case "modifier":
                await gm.slash("gm modifier", who=await self.pick("gm modifier", "who"), amount=2, reason="luck")
            case "condition":
                who, name = await self.pick("gm condition", "who"), await self.pick("gm condition", "name")
                await gm.slash("gm condition", who=who, name=name)
            case "cast":
                command = rng.choice(CAST)
                await gm.slash(command, who=await self.pick(command, "who"))
            case "remove":
                await gm.slash("gm remove", who=await self.pick("gm remove", "who"))
            case "autopilot":
                await gm.slash("fight autopilot", who=await self.pick("fight autopilot", "who"), on=rng.random() < 0.3)
            case _:
                dice = " ".join(str(rng.randint(2, 6)) for _ in range(8))
                command, options = rng.choice(
                    [
                        *[("gm dice", {"results": dice}), ("recovery advance", {"time": "30h"})] * 2,
                        *[(each, {}) for each in ("gm skip", "gm pause", "fight lock", "fight end", "recovery reset")],
                        ("gm deadline", {"time": "1h"}),
                    ]
                )
                await gm.slash(command, **options)

    async def press(self):
        club = self.club
        if club.state().setup.paused:
            return await club.gm.slash("gm resume")
        await club.gm.slash("fight status")
        controls = [each["custom_id"] for each in parts(club.last(), 2) if each["custom_id"].startswith("press")]
        return await club.gm.press(club.last(), self.rng.choice(controls)) if controls else await self.override()

    async def step(self, action):
        club = self.club
        before, newest = world(club), club.sql("SELECT max(id) FROM steps")
        state = club.state()
        await action
        if club.sql("SELECT max(id) FROM steps") == newest:
            assert world(club) == before
            return
        ((label, in_fight),) = club.sql("SELECT label, snapshot IS NOT NULL FROM steps ORDER BY id DESC LIMIT 1")
        secret = state.round if "secret choices" in label else None
        last = next((each for each in reversed(self.history) if each.in_fight), None)
        if secret and last and last.secret_round == secret:
            self.history = [each for each in self.history if each is not last]
            before["fights"] = last.before["fights"]
        self.history.append(Step(before, in_fight, secret))

    async def undo(self, count):
        club, fights = self.club, world(self.club)["fights"]
        result = await club.gm.slash("gm undo", steps=count)
        if count > 1:
            result = await club.gm.click(f"Undo {count} steps")
        assert "Took back" in result.private, result.private
        undone, self.history = self.history[-count:], self.history[:-count]
        if first := next((each for each in undone if each.in_fight), None):
            fights = first.before["fights"]
            if first.secret_round:  # all of that round's choices are reopened, those from before an override too
                fights[0][1]["answers"] = {}
        assert world(club) == undone[0].before | {"fights": fights}


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate(RULESETS)))
async def test_undoing_n_steps_gives_the_state_of_n_steps_before(club, source, ruleset, seed):
    source.seed(seed)
    evening, titles = Evening(club, ruleset, seed), list(scenarios(ruleset))
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("recovery clock", speed=0)  # so that the only healing is that of the steps
    await club.gm.does(f"{ruleset} start", scenario=titles[seed % len(titles)], autopilot=bool(seed % 2))
    for player in (club.ann, club.bob):
        offer = await player.click("Join")
        await evening.step(player.click(offer.labels[0]))
    await evening.step(club.gm.click("Begin"))
    for _ in range(ACTIONS):
        roll, over = evening.rng.random(), club.state().outcome
        if len(evening.history) > 3 and roll < (0.3 if over else 0.1):
            await evening.undo(evening.rng.randint(1, min(len(evening.history) - 3, 4)))
        else:
            await evening.step(evening.override() if over or roll < 0.45 else evening.press())
    await club.restart()
    while evening.history:
        await evening.undo(evening.rng.randint(1, min(len(evening.history), 6)))
    assert "nothing here to take back" in await club.gm.refused("gm undo")
