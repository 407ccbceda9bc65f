import asyncio
import pkgutil
import random
import re
import sys
from collections import Counter
from types import SimpleNamespace

import icepool
import pytest

from bot.engine.markup import plain
from bot.engine.pieces import SLIPPED_AWAY, Status
from bot.engine.simulation import Odds, Risk, Simulation
from bot.referee.gm import odds_worker
from bot.referee.gm.odds_report import report
from bot.rules import RULESETS
from bot.workers.pool import Pool
from tests.campaign.helpers import elsewhere, scuffle


def exchange(ours, theirs, hurt):
    """The Drones' rule, with cricket bats: the loser takes the difference, and is out at −7."""
    if min(ours, theirs) <= -7:
        return ours, theirs, hurt

    def land(margin):
        return max(ours + min(margin, 0), -7), max(theirs - max(margin, 0), -7), hurt or margin < 0

    return (icepool.d10 + ours - icepool.d10 - theirs).map(land)


@pytest.fixture
def quick(monkeypatch):
    """A few seeded fights in this process, for the tests that are not about the worker."""

    monkeypatch.setattr(odds_worker, "PLENTY", 10)
    monkeypatch.setattr(odds_worker, "random", SimpleNamespace(Random=lambda: random.Random(1)))

    async def call(_pool, function, request):
        return pkgutil.resolve_name(function)(request)

    monkeypatch.setattr(Pool, "call", call)


async def test_they_agree_with_the_exact_answer_within_their_margin(club):
    await club.gm.does("drones start")
    await club.ann.does("drones character", name="Pongo", vim=1)
    await club.ann.does("drones join", character="Pongo", weapon="cricket bat")
    await club.gm.does("drones npc", name="Oates", weapon="cricket bat")
    await club.gm.does("fight begin")
    simulation = Simulation(RULESETS["drones"], club.state(), random.Random(1))
    for _ in range(3000):
        simulation.play_once()

    exact, found = icepool.Die([(1, 0, False)]).map(exchange, star=True, repeat="inf"), simulation.odds
    (risk,) = found.risks.values()
    for count, event in [
        (found.wins["heroes"], lambda end: end[1] == -7),
        (risk.fallen, lambda end: end[0] == -7),
        (risk.wounded, lambda end: end[2]),
    ]:
        chance = exact.map(event, star=False).probability(True)
        assert abs(count / 3000 - chance) <= found.margin(count) < 0.02


async def test_they_are_private_and_leave_the_fight_and_entered_dice_alone(club):
    await scuffle(club, club.ann, "Pongo", begin=False)
    await club.dice(10, 1)
    assert "Only this table's GM" in await club.ann.refused("fight odds")
    answer = await club.gm.refused("fight odds")  # the same promise: nothing posted, and nothing changed
    chances = [int(re.search(rf"(\d+)% ±[\d.]+% {side}", answer)[1]) for side in ("heroes", "villains")]
    assert all(25 < chance < 75 for chance in chances)  # an even fight
    assert re.search(r"Likely to end in round \d+.*Pongo.*wounded.*death.*From [\d,]+ fights", answer, re.DOTALL)
    assert club.dice_left() == [10, 1]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_scenario_has_odds_before_anyone_joins(club, quick, ruleset):
    for scenario in await club.gm.suggestions(f"{ruleset} start", "scenario"):
        await club.gm.does(f"{ruleset} start", scenario=scenario)
        assert "From 10 fights" in (await club.gm.slash("fight odds")).private
        await club.gm.does("fight end")
    assert club.sql("SELECT ruleset FROM fights") == [(ruleset,)]


async def test_a_secret_choice_does_not_show_through(club, quick):
    await scuffle(club, club.ann, "Pongo", autopilot=False)
    before = (await club.gm.slash("fight odds")).private
    await club.ann.click("Yield", under="Pongo")
    assert (await club.gm.slash("fight odds")).private == before


async def test_one_side_is_refused(club):
    await club.gm.does("drones start")
    await club.gm.does("drones npc", name="Oates")
    assert "two sides" in await club.gm.refused("fight odds")


async def test_one_request_runs_at_a_time_in_each_server(club, quick, monkeypatch):
    (abroad,) = elsewhere(club, club.gm)
    await scuffle(club, club.ann, "Pongo")
    await abroad.does("drones start")
    for side in ("eggs", "beans"):
        await abroad.does("drones npc", name=side, side=side)
    gate, work = asyncio.Event(), Pool.call

    async def held(*request):
        monkeypatch.setattr(Pool, "call", work)
        await club.env.external_wait(gate.wait(), reason="the test holds the worker")
        return await work(*request)

    monkeypatch.setattr(Pool, "call", held)
    first = await club.gm.member.slash(club.channel, "fight odds")
    assert first.deferred
    assert "already working" in await club.gm.refused("fight odds")
    assert "From 10 fights" in (await abroad.slash("fight odds")).private
    gate.set()
    assert "From 10 fights" in (await club.watch(club.env.settle())).private
    assert "From 10 fights" in (await club.gm.slash("fight odds")).private


async def test_a_fight_that_never_ends_is_reported(club, quick):
    await club.gm.does("drones start")
    for side in ("eggs", "beans"):
        await club.gm.does("drones npc", name=side, side=side, weapon="feather 1/100")
    assert re.search(r"100% ±\S+ never ends", (await club.gm.slash("fight odds")).private)


@pytest.mark.parametrize(
    "script",
    ["import os; os._exit(9)", "print('\\0\\0\\0\\1{')", "import time; time.sleep(60)"],
    ids=["dies", "babbles", "hangs"],
)
async def test_a_failed_worker_costs_one_answer(club, monkeypatch, request, script):
    spawn, workers = asyncio.create_subprocess_exec, []

    async def broken(*_, **options):
        workers.append(await spawn(sys.executable, "-S", "-c", script, **options))
        return workers[0]

    await scuffle(club, club.ann, "Pongo")
    monkeypatch.setattr(asyncio, "create_subprocess_exec", broken)
    monkeypatch.setattr(club.bot.pools[0], "patience", 0 if "sleep" in script else 30)
    assert "ask again" in await club.gm.refused("fight odds")
    await asyncio.wait_for(workers[0].wait(), 10)
    request.getfixturevalue("quick")
    assert "From 10 fights" in (await club.gm.slash("fight odds")).private


def test_rounding_hides_neither_a_small_risk_nor_part_of_the_margin():
    risks = {1: Risk(name="Pongo", wounded=998, dead=2)}
    found = Odds(fights=1000, wins=Counter(heroes=504, villains=496), risks=risks)
    text = plain("\n".join(report(found).lines))
    assert "50% ±3.5% heroes" in text  # 1.96 × √(¼ / 1000) is 3.1%, and 0.4% was rounded away
    assert "over 99% wounded · 0% out · under 1% death" in text
    assert "rough" not in text.lower()


def test_the_endings_add_up_to_a_hundred_and_few_fights_are_called_rough():
    found = Odds(fights=3, wins=Counter(heroes=1, villains=1), getaways=Counter(heroes=1), rounds=Counter({2: 3}))
    text = plain("\n".join(report(found).lines))
    endings = re.findall(r"(\d+)% ±\S+ (.+)", text)
    assert [words for _, words in endings] == ["heroes win", "villains win", "heroes get away"]
    assert sorted(int(percent) for percent, _ in endings) == [33, 33, 34]
    assert "rough" in text


async def test_getting_away_is_not_losing(club):
    await scuffle(club, club.ann, "Pongo")
    state = club.state()
    state.find("Pongo").gain(Status(name=SLIPPED_AWAY))
    simulation = Simulation(RULESETS["drones"], state, random.Random(1))
    simulation.play_once()
    assert (simulation.odds.getaways, simulation.odds.wins.total()) == ({"heroes": 1}, 0)


async def test_a_draft_assumes_the_last_fights_party(club, quick):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("fight end")
    await club.gm.does("drones start", draft=True)
    await club.gm.does("drones npc", name="Oates")
    assert re.search("Pongo\n.*wounded", await club.gm.refused("fight odds"))
