"""A ruleset and its cog as release 0.1.0 had them written: every part given, old paths, and no permissions declared."""

import pytest
from discord import app_commands
from discord.ext import commands
from pydantic import BaseModel

from bot import rules
from bot.chat.exchange import Interaction, respond
from bot.engine.dice import check
from bot.engine.lines import Board, Gauge, Row, by_side
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Point, Question, Ruleset
from bot.engine.state import Answer, Exact, Fighter, State, Step, last_side
from bot.referee import joining, lobby, roster
from cogs import START


class Nothing(Exact):
    pass


class Bruises(Exact):
    count: int = 0


class Boxer(Fighter):
    sheet: Nothing
    condition: Bruises

    @property
    def harm(self):
        return self.condition.count

    def fallen(self, rules):
        return "down" if self.harm >= 3 else ""

    def refit(self, sheet):
        self.sheet = sheet


class Rules(BaseModel):
    pass


class Bout(State[Boxer]):
    rules: Rules


def create():
    return Boxer(sheet=Nothing(), condition=Bruises())


def join(play, boxer):
    boxer.side = boxer.name
    play.state.enter(boxer)


def jab(play, answers):
    for boxer, _ in answers:
        if check(play.roll(1, 6, "jab", boxer.id), boxer.gm_terms()).total >= 5:
            next(each for each in play.state.fighters.values() if each is not boxer).condition.count += 1


def row(boxer, _):
    return Row(boxer, [Gauge("", 3 - boxer.harm, 3)])


JAB = Question(
    lambda state, step: [*state.fighters.values()],
    lambda state, boxer: Prompt(boxer.name, "well?", [Option("jab", "Jab")]),
    lambda *_: Answer("jab"),
    jab,
    "jab",
)
BOXING = Ruleset(
    name="boxing",
    title="Boxing",
    brief="Jab.",
    state=Bout,
    fighter=Boxer,
    house_rules=Rules,
    create=create,
    edit=lambda *_: None,
    check=lambda _: None,
    next_point=lambda boxer, last, _: Point(last + 60, Bruises()) if boxer.harm else None,
    commands={},
    join=join,
    round=[Step("jab")],
    steps={},
    questions={"jab": JAB},
    outcome=lambda state: last_side(each.side for each in state.fighters.values() if each.harm < 3),
    damage_kinds=["blow"],
    damage=lambda *_: None,
    heal=lambda *_: None,
    fields=lambda _: [],
    set=lambda *_: None,
    tell=str,
    board=lambda state: Board("", [], by_side([row(each, None) for each in state.fighters.values()])),
    row=row,
    describe=lambda *_: ["A boxer"],
)


class Boxing(commands.GroupCog, name="boxing", description="Boxing"):
    @app_commands.command(description="Start")
    @app_commands.describe(**START)
    async def start(
        self,
        interaction: Interaction,
        title: str | None,
        scenario: str | None,
        autopilot: bool | None,
        hidden: bool | None,
    ):
        await respond(interaction, lobby.start, BOXING, title, scenario, autopilot, hidden)

    @app_commands.command(description="Create")
    async def character(self, interaction: Interaction, name: str):
        await respond(interaction, roster.write, BOXING, name)

    @app_commands.command(description="Join")
    async def join(self, interaction: Interaction, character: str):
        await respond(interaction, joining.join, BOXING, character)

    @app_commands.command(description="Another game has an open command of this name")
    async def contest(self, interaction: Interaction):
        await respond(interaction, lobby.arrange, BOXING, lambda play: play.emit("Ding!"))


@pytest.fixture
async def ring(club, monkeypatch):
    monkeypatch.setitem(rules.RULESETS, "boxing", BOXING)
    await club.bot.add_cog(Boxing())
    await club.bot.tree.sync()
    await club.gm.does("boxing start")
    for player, name in ((club.ann, "Ali"), (club.bob, "Joe")):
        await player.does("boxing character", name=name)
        await player.does("boxing join", character=name)


async def test_it_plays_and_only_its_three_usual_commands_are_open(club, ring):
    assert "Only this table's GM" in await club.ann.refused("boxing contest")
    assert "New character" in (await club.gm.click("Join")).labels  # it has no scenarios folder
    await club.gm.click("Begin")
    await club.gm.does("gm condition", who="Ali", name="inspired", own=1)
    await club.dice(4, 4)
    await club.ann.click("Jab", under="Ali")
    await club.bob.click("Jab", under="Joe")
    assert [(each.harm, each.wounded) for each in club.state().fighters.values()] == [(0, False), (1, True)]


@pytest.mark.errors_expected
@pytest.mark.parametrize("loop", ["steps", "rolls", "healing"])
async def test_a_runaway_loop_fails_alone_and_changes_nothing(club, ring, monkeypatch, loop):
    def roll_for_ever(play, _):
        while True:
            play.roll(1, 6, "again")

    parts = vars(BOXING)
    if loop == "healing":
        await club.gm.does("gm remove", who="Ali")
        club.sql("""UPDATE characters SET record = replace(record, '"count":0', '"count":1')""")
        monkeypatch.setitem(parts, "next_point", lambda boxer, last, _: Point(last + 60, boxer.condition))
        assert "went wrong" in await club.ann.refused("recovery status")
    else:
        step = roll_for_ever if loop == "rolls" else lambda play, step: play.next(step)
        monkeypatch.setitem(parts, "steps", {"again": step})
        monkeypatch.setitem(parts, "round", [Step("again")])
        assert "went wrong" in await club.gm.refused("fight begin")
    assert (await club.gm.slash("roll", dice="1d1")).posts
