"""Every command in the tree, from every role, against the table in the manual."""

import json
import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.engine.refusal import Refusal
from bot.referee.messages import Reply
from tests.table.scenes import SCENES, keep, manager

MANUAL = Path(__file__).parents[2] / "docs" / "permissions.md"
FILE = {"format": 1, "ruleset": "drones", "name": "Import", "sheet": {}}
FILE["condition"] = {"vim": 0, "appearance": 0, "serious": False}

# What to type. A command that needs options and is not here fails the test.
OPTIONS = {
    "roll": {"dice": "1d6"},
    **{f"{ruleset} character": {"name": "Newcomer"} for ruleset in SCENES},
    **{f"{ruleset} join": {"character": "Spare"} for ruleset in SCENES},
    "radio vehicle": {"name": "Bus", "class": "huge"},
    "radio npc": {"name": "Thug", "vehicle": "Lorry"},
    "radio squad": {"name": "Gang", "class": "huge"},
    "radio obstacle": {"description": "A cow"},
    "radio seat": {"who": "Jake", "vehicle": "Sidecar"},
    "drones npc": {"name": "Thug"},
    "drones grab": {"weapon": "umbrella", "who": "Jake"},
    "drones contest": {"ours": "Jake", "theirs": "0"},
    "drones serious": {"character": "Jake", "serious": False},
    "who npc": {"name": "Thug"},
    "who hit": {"attacker": "Jake", "target": "Boss", "weapon": "punch"},
    "fight act": {"description": "Shout"},
    "fight leave": {"character": "Jake"},
    "fight autopilot": {"who": "Jake", "on": True},
    "fight save": {"name": "Ambush"},
    "character show": {"name": "Jake"},
    "character export": {"name": "Jake"},
    "character delete": {"name": "Spare"},
    "character import": {"file": ("import.json", json.dumps(FILE).encode())},
    "gm damage": {"target": "Jake", "amount": 1},
    "gm heal": {"target": "Spare"},
    "gm set": {"target": "Jake", "field": "dex", "value": "9"},
    "gm modifier": {"who": "Jake", "amount": 1, "reason": "luck"},
    "gm dice": {"results": "7"},
    "gm remove": {"who": "Jake"},
    "gm deadline": {"time": "1h"},
    "recovery status": {"character": "Jake"},
    "recovery advance": {"time": "1h"},
    "recovery clock": {"speed": 2},
    "recovery reminders": {"when": "off"},
    "table rule": {"name": "drones.out_at", "value": "-5"},
}
# These options are one half of a pair, so another value needs the other half changed too.
PAIRED = {
    ("gm set", "field"),
    ("drones contest", "theirs"),
    ("table rule", "name"),
    ("who hit", "attacker"),
    ("who hit", "target"),
    ("radio seat", "vehicle"),
}


def manual():
    section = MANUAL.read_text("utf-8").split("| Command | Owner")[1].split("\n\n")[0]
    head, _, *rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in section.splitlines()]
    roles = ["Owner", *head[1:]]
    return {name: dict(zip(roles, row[1:], strict=True)) for row in rows for name in re.findall("`/(.+?)`", row[0])}


def commands(club):
    return {
        each.qualified_name: each for each in club.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    }


class Trial:
    """One of each role, and for each command a moment at which it makes sense."""

    async def prepare(self, club, monkeypatch):
        self.club, self.moments, self.refusals = club, {}, []
        elsewhere = club.person("rival", club.guild.create_text_channel("elsewhere"))
        self.roles = {
            "Owner": club.ann,
            "Player": club.bob,
            "GM": club.gm,
            "Other GM": elsewhere.at(club.channel),
            "Manage Server": manager(club),
            "Outsider": club.person("outsider", club.env.create_guild("Other").create_text_channel("table")),
        }
        await elsewhere.does("table gm", user=elsewhere.member)
        await club.gm.does("table gm", user=club.gm.member)
        blank = self.moments["start"] = keep(club)
        for ruleset, scene in SCENES.items():
            blank()
            await scene(club)
            await club.ann.does(f"{ruleset} character", name="Spare")
            await club.gm.does("gm damage", target="Spare", amount=1)
            if ruleset == "radio":
                await club.gm.does("radio vehicle", name="Sidecar", **{"class": "light"})
            self.moments[ruleset] = self.moments["begin"] = keep(club)
        await club.gm.click("Begin")
        self.moments["Jake's turn"] = keep(club)
        await club.gm.does("gm pause")
        self.moments["resume"] = keep(club)
        self.listen(monkeypatch)

    def listen(self, monkeypatch):
        """A command that only reads leaves no other sign of whether it was refused."""
        handle = self.club.bot.referee.handle

        async def heard(*args):
            try:
                return await handle(*args)
            except Refusal as refusal:
                self.refusals.append(refusal)
                raise

        async def no_simulation(_):
            return Reply()

        monkeypatch.setattr(self.club.bot.referee, "handle", heard)
        monkeypatch.setattr(self.club.bot.bookmaker, "odds", no_simulation)

    def set_scene(self, command):
        moment = next((word for word in reversed(command.split()) if word in self.moments), "Jake's turn")
        self.moments[moment]()

    def options(self, command, person):
        return {"user": person.member} if command == "table gm" and person is not self.club.gm else self.usual(command)

    def usual(self, command):
        return {"user": self.club.bob.member} if command == "table gm" else OPTIONS.get(command, {})

    async def attempt(self, command, person, **changes):
        self.refusals.clear()
        result = await person.slash(command, **self.options(command, person) | changes)
        return not self.refusals, result


@pytest.fixture
async def trial(club, monkeypatch):
    made = Trial()
    await made.prepare(club, monkeypatch)
    return made


def rows_of(club):
    return {name: [row for row in rows if club.guild.id in row] for name, rows in club.dump().items()}


async def test_every_command_gives_every_role_what_the_manual_says(club, trial):
    expected = manual()
    assert expected.keys() == commands(club).keys()
    found = {}
    for command in expected:
        for role, person in trial.roles.items():
            trial.set_scene(command)
            before = rows_of(club)
            accepted, result = await trial.attempt(command, person)
            found.setdefault(command, {})[role] = "no" if not accepted else "there" if role == "Outsider" else "yes"
            if not accepted:
                assert result.private and not result.posts, (command, role)
            if not accepted or role == "Outsider":
                assert rows_of(club) == before, (command, role)
                assert all(post.channel_id != club.channel.id for post in result.posts), (command, role)
    assert found == expected


async def test_autocomplete_follows_the_same_table_and_offers_what_is_accepted(club, trial):
    expected, tried, wrong = manual(), 0, []
    for name, command in commands(club).items():
        allowed = expected[name]
        for option in [each.display_name for each in command.parameters if each.autocomplete]:
            trial.set_scene(name)
            filled = {key: value for key, value in trial.usual(name).items() if key != option}
            for role in [role for role, verdict in allowed.items() if verdict == "no"]:
                offered = set(await trial.roles[role].suggestions(name, option, **filled))
                assert not (offered if allowed["Owner"] == "no" else offered & {"Jake", "Spare"}), (name, option, role)
            if (name, option) in PAIRED:
                continue
            person = trial.roles["Owner" if allowed["Owner"] == "yes" else "GM"]
            offered = await person.suggestions(name, option, **filled)
            for value in dict.fromkeys(offered[:1] + offered[-1:]):
                trial.set_scene(name)
                accepted, result = await trial.attempt(name, person, **{option: value})
                tried += 1
                wrong += [(name, option, value, result.private)] * (not accepted)
    assert tried > 50
    assert not wrong


async def test_in_a_dm_only_three_commands_work(club, trial):
    works = []
    for name in commands(club).keys() - {"table gm"}:  # which cannot be given a member in a DM
        trial.refusals.clear()
        result = await club.watch(club.ann.member.user.slash(name, **trial.usual(name)))
        works += [name] * (not trial.refusals)
        assert name in works or "not in DMs" in result.private
    assert sorted(works) == ["forget-me", "help", "roll"]
