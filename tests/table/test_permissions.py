"""Every command and every button, from every role, against what each declares."""

import json

import pytest
from discord import app_commands

from bot.chat.permissions import Who, who_may
from bot.engine.refusal import Refusal
from bot.referee.call import Caller
from bot.referee.controls import BUTTONS
from bot.referee.messages import Reply
from bot.store import formats
from tests.table.scenes import SCENES, fight_id, keep, manager

ROLES = {"Owner", "Player", "GM", "Other GM", "Manage Server"}  # Player and the two after are no GMs of this table
ADMITS = {
    Who.ANYWHERE: ROLES,
    Who.ANYONE: ROLES,
    Who.OWNER: {"Owner"},
    Who.OWNER_OR_GM: {"Owner", "GM"},
    Who.GM: {"GM"},
    Who.CLAIMANT: {"GM"},
    Who.APPOINTER: {"GM", "Manage Server"},
    Who.MANAGER: {"Manage Server"},
}
FOR_ONES_OWN = {"fight plan", "plan"}  # these name no character, so the other player uses them for Bert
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
    "any npc": {"name": "Thug"},
    "fight add": {"like": "Boss"},
    "fight import": {"file": ("ambush.toml", b'format = 1\nruleset = "who"\ntitle = "Ambush"\n')},
    "fight save": {"name": "Ambush"},
    "character show": {"name": "Jake"},
    "character export": {"name": "Jake"},
    "character delete": {"name": "Spare"},
    "character import": {"file": ("import.json", json.dumps(FILE).encode())},
    "check": {"skill": "spot", "who": "Jake"},
    "character rename": {"name": "Jake", "to": "Jacob"},
    "radio gang": {"name": "Rats"},
    "radio chase": {"quarry": "heroes"},
    "cast keep": {"who": "Boss"},
    "cast bring": {"who": "Baron"},
    "cast drop": {"who": "Baron"},
    "gm condition": {"who": "Jake", "name": "dazzled"},
    "gm reserve": {"who": "Boss"},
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
    ("check", "their-skill"),
    ("check", "against"),
    ("radio npc", "side"),
    ("drones contest", "theirs"),
    ("table rule", "name"),
    ("who hit", "attacker"),
    ("who hit", "target"),
    ("radio seat", "vehicle"),
}


def buttons(club):
    """An id for each kind that concerns Jake or Spare where it concerns anyone, and the moment for it."""
    fight, state = fight_id(club), club.state()
    jake, boss = state.find("Jake").id, state.find("Boss").id
    ((spare,),), ((prompts,),) = club.sql("SELECT max(id) FROM characters"), club.sql("SELECT prompts FROM fights")
    ticket = next((each["id"] for each in json.loads(prompts).values()), 0)
    ((step,),), now = club.sql("SELECT max(id) FROM steps"), int(club.env.now().timestamp() * 1000) - 1000
    return {
        **dict.fromkeys(["gm", "end", "keep", "choose", "back", "plan", "reveal", "hint", "add"], fight),
        **dict.fromkeys(["other", "autopilot", "gm-skip"], f"{fight}:{ticket}"),
        **dict.fromkeys(["join", "new"], f"{fight}:"),
        **dict.fromkeys(["forget-me", "forget-server"], now),
        "press": f"{fight}:{ticket}:end",
        "aim": f"{fight}:{ticket}:{boss}",
        "own": f"{fight}::{spare}",
        "ready": f"{fight}::Tamsin Rook",
        "plan-for": f"{fight}:{jake}",
        "plan-aim": f"{fight}:{jake}:act:{boss}",
        "plan-do": f"{fight}:{jake}:act:{boss}:end",
        "plan-drop": f"{fight}:{jake}:act",
        "gm-pause": f"{fight}:pause",
        "gm-form": f"{fight}:damage",
        "undo": f"{step}:2",
        "edit": f"{spare}:0",
        "delete": spare,
        **dict.fromkeys(["paste-add", "paste-edit"], f"{fight}:{next(iter(state.pasted), 0)}"),
        "paste": "any:1:",
        "scenario": "start:Ambush",
        "cast": 0,
        "stop": "clock",
        "cancel": "it",
    }


def admitted(name, who):
    return ADMITS[who] | ({"Player"} if name in FOR_ONES_OWN else set())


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
            await club.gm.does(f"{ruleset} start")
            await club.gm.does(f"{ruleset} npc", name="Baron")
            await club.gm.does("cast keep", who="Baron")
            await club.gm.does("fight end")
            await scene(club)
            await club.ann.does(f"{ruleset} character", name="Spare")
            await club.gm.does("gm damage", target="Spare", amount=1)
            if ruleset == "radio":
                await club.gm.does("radio vehicle", name="Sidecar", **{"class": "light"})
            self.moments[ruleset] = self.moments["begin"] = keep(club)
        await club.gm.click("Begin")
        self.moments["Jake's turn"] = keep(club)
        for names, action in (
            (["resume"], lambda: club.gm.does("gm pause")),
            (["undo"], lambda: club.gm.slash("gm undo", steps=2)),
            (["plan", "plan-for", "plan-aim", "plan-do", "plan-drop"], self.bosss_turn),
            (["back"], self.deadline_missed),
            (["autopilot"], self.driving),
            (["reveal"], self.draft),
            (["paste", "paste-add", "paste-edit"], self.pasted),
            (["scenario"], self.saved),
        ):
            self.moments["Jake's turn"]()
            await action()
            self.moments |= dict.fromkeys(names, keep(club))
        self.listen(monkeypatch)

    async def bosss_turn(self):
        await self.club.gm.does("who npc", name="Thug", dex="30")
        await self.club.gm.does("fight autopilot", who="Thug", on=False)
        for _ in range(2):
            await self.club.gm.does("gm skip")

    async def deadline_missed(self):
        state = self.club.state()
        state.find("Jake").away = state.find("Boss").away = True
        self.club.sql("UPDATE fights SET snapshot = ?", formats.pack(state))

    async def driving(self):
        self.moments["radio"]()
        await self.club.gm.does("fight begin")
        for name in ("Jake", "Bert"):
            await self.club.gm.does("gm skip", who=name)

    async def draft(self):
        await self.club.gm.does("fight end")
        await self.club.gm.does("who start", draft=True)
        await self.club.gm.does("who npc", name="Jake")
        await self.club.gm.does("who npc", name="Boss")

    async def pasted(self):
        self.moments["any"]()
        await self.club.gm.submit(await self.club.gm.slash("any paste"), {"Stat block": "Rat\n2 HP, bite (d4)"})

    async def saved(self):
        await self.club.gm.does("fight save", name="Ambush")
        await self.club.gm.does("fight end")

    def listen(self, monkeypatch):
        """A command that only reads leaves no other sign of whether it was refused."""
        handle = self.club.bot.referee.handle

        async def heard(*args):
            try:
                return await handle(*args)
            except Refusal as refusal:
                self.refusals.append(refusal)
                raise

        async def no_simulation(*_):
            return Reply()

        monkeypatch.setattr(self.club.bot.referee, "handle", heard)
        monkeypatch.setattr("bot.referee.gm.odds_pool.work_out", no_simulation)

    def set_scene(self, command):
        if command == "fight autopilot":
            command = ""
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


async def try_every_role(club, trial, name, attempt):
    """Those who are let through. A refusal, and whatever someone does in another server, leave this one alone."""
    through = set()
    for role, person in trial.roles.items():
        trial.set_scene(name)
        before = rows_of(club)
        accepted, result = await attempt(name, person)
        if not accepted:
            assert result.private and not result.posts, (name, role)
        if not accepted or role == "Outsider":
            assert rows_of(club) == before, (name, role)
            assert all(post.channel_id != club.channel.id for post in result.posts), (name, role)
        elif accepted:
            through.add(role)
    return through


async def test_every_command_admits_whom_it_declares(club, trial):
    expected = {name: admitted(name, who_may(command)) for name, command in commands(club).items()}
    assert all(Who in command.extras for command in commands(club).values())
    assert {name: await try_every_role(club, trial, name, trial.attempt) for name in expected} == expected


async def test_every_button_admits_whom_it_declares(club, trial):
    outsider = trial.roles["Outsider"]
    await outsider.slash("roll", dice="1d6")  # for a message to press

    async def press(kind, person):
        trial.refusals.clear()
        result = await person.press(club.last(person.channel), f"{kind}:{buttons(club)[kind]}")
        return not trial.refusals, result

    expected = {kind: admitted(kind, button.who) for kind, button in BUTTONS.items()}
    assert {kind: await try_every_role(club, trial, kind, press) for kind in expected} == expected


async def test_autocomplete_follows_its_command_and_offers_what_is_accepted(club, trial):
    tried, wrong = 0, []
    for name, command in commands(club).items():
        allowed = admitted(name, who_may(command))
        for option in [each.display_name for each in command.parameters if each.autocomplete]:
            trial.set_scene(name)
            filled = {key: value for key, value in trial.usual(name).items() if key != option}
            for role in {"Player", "Other GM"} - allowed:
                offered = set(await trial.roles[role].suggestions(name, option, **filled))
                secret = offered if "Owner" not in allowed else offered & {"Jake", "Spare", "Baron"}
                assert not secret or (name, option) == ("check", "against"), (name, option, role)
            if (name, option) in PAIRED:
                continue
            person = trial.roles["Owner" if "Owner" in allowed else "GM"]
            offered = await person.suggestions(name, option, **filled)
            for value in dict.fromkeys(offered[:1] + offered[-1:]):
                trial.set_scene(name)
                accepted, result = await trial.attempt(name, person, **{option: value})
                tried += 1
                wrong += [(name, option, value, result.private)] * (not accepted)
    assert tried > 50
    assert not wrong


async def test_only_three_commands_are_offered_in_a_dm(club):
    offered = [each.name for each in club.bot.tree.get_commands() if 1 in each.to_dict(club.bot.tree)["contexts"]]
    assert sorted(offered) == ["forget-me", "help", "roll"]
    with pytest.raises(Refusal, match="not in DMs"):
        await club.bot.referee.handle(Caller(user=club.ann.id), "fight status", lambda _: None, Who.ANYONE)
