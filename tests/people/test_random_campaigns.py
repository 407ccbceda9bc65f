"""Random campaigns, against a ledger kept by the rules: no wound, dent or name is ever lost or doubled."""

import copy
import os
import random
import sqlite3
from contextlib import suppress
from dataclasses import dataclass

import pytest

from bot.engine.refusal import Refusal
from bot.engine.ruleset import DAY
from bot.referee.call import Call, Caller
from bot.referee.campaign import bringing, cast_list, keeping, reserving
from bot.referee.characters import recovery, roster
from bot.referee.fights import drafts, lobby, running
from bot.referee.gm import overrides, pacing, targets, undo
from bot.referee.people import directory
from bot.referee.people.groups import Picker
from bot.referee.records.fight import Fight, row_here
from bot.referee.rolls import checks
from bot.rules import RULESETS
from bot.store import files
from bot.store.rows import savepoint

RADIO = RULESETS["radio"]
TABLE, THREAD, GM, PLAYER = 10, 11, 1, 2
NAMES = ["Baron", "Otto", "Vera", "Jake", "Smith, J.", "Lola", "Max"]
WOUNDS, ARMOUR = 20, 15
# These two reach a follow-on fight after time has healed, and a change in a draft. CAMPAIGNS=200 tries many more.
SEEDS = range(int(os.environ["CAMPAIGNS"])) if "CAMPAIGNS" in os.environ else (2, 5)


@dataclass
class Account:
    """A radio wound heals in a day, and a dent never does."""

    name: str
    harm: int = 0
    unhealed: int = 0  # the harm, but for what time alone has healed since the last fight or override
    is_vehicle: bool = False


def identity(named):
    return ("character", named.character) if named.is_player else ("cast", named.kept)


class Campaign:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        for script in files.migrations():
            self.db.executescript(script)
        self.now = 10**12
        self.ledger = {}
        self.done = set()

    def call(self, channel=TABLE, user=GM):
        return Call(self.db, Caller(1, channel, TABLE if channel == THREAD else 0, user), self.now, "test")

    def held(self):
        query = """SELECT 'character', id FROM characters WHERE fight_id
        UNION SELECT 'cast', id FROM cast_members WHERE fight_id"""
        return set(self.db.execute(query))

    def everyone(self, channel):
        found = directory.here(self.call(channel)).labelled.values()
        return [named for named in found if identity(named) in self.ledger]

    def open(self):
        self.start(TABLE, draft=False)
        self.arrange(TABLE, "vehicle", "Mercedes", "heavy", side="villains")
        for name in ("Baron", "Otto"):
            self.arrange(TABLE, "npc", name, vehicle="Mercedes", wounds=WOUNDS)
        keeping.keep_named(self.call(), "Mercedes, Baron, Otto")
        for name in ("Jake", "Baron"):
            roster.write(self.call(user=PLAYER), RADIO, name, wounds=WOUNDS)
        for named in directory.here(self.call()).labelled.values():
            if identity(named)[1]:
                self.ledger[identity(named)] = Account(named.name, is_vehicle=named.name == "Mercedes")

    def arrange(self, channel, command, *args, **options):
        lobby.arrange(self.call(channel), RADIO, RADIO.commands[command], *args, **options)

    def start(self, channel, *, draft):
        """Two extras wait for the GM's choices, so that no one ever strikes a blow."""
        lobby.start(self.call(channel), RADIO, None, None, False, None, draft=draft)
        self.arrange(channel, "npc", "Friend", side="heroes")
        self.arrange(channel, "npc", "Foe")

    def act(self, what, channel, named):
        call, account, rng = self.call(channel), self.ledger[identity(named)], self.rng
        held = self.held()
        if what in ("start", "draft"):
            self.start(channel, draft=what == "draft")
        elif what == "reveal":
            drafts.reveal_here(call)
        elif what == "begin":
            running.begin_here(call)
        elif what == "end":
            running.end(call)
        elif what == "bring":
            bringing.bring(call, named.label, None, None, rng.choice([None, None, 50]))
        elif what == "reserve":
            reserving.reserve(call, named.label)
        elif what == "remove":
            pacing.remove(call, named.label, None)
        elif what == "keep":
            self.keep_another(channel)
        elif what == "rename":
            account.name = rng.choice(NAMES)
            if account.name == named.name:
                raise Refusal("It has that name.")
            overrides.set_field(call, named.label, "name", account.name, None)
        elif what in ("hurt", "heal"):
            self.override(call, named, account, 2 if what == "hurt" else -1)
        elif what in ("wait", "advance"):
            self.pass_a_day(call, held, by_the_gm=what == "advance")
        elif what == "follow on":
            self.follow_on(call)

    def keep_another(self, channel):
        name = f"Spy {'ABCDEFGH'[len(self.ledger) % 8]}"
        if len(self.ledger) >= 8:
            raise Refusal("That is enough.")
        self.arrange(channel, "npc", name, wounds=WOUNDS)
        keeping.keep_named(self.call(channel), name)
        self.ledger[identity(directory.here(self.call(channel)).find(name))] = Account(name)

    def override(self, call, named, account, amount):
        account.harm = account.unhealed = account.harm + amount
        if not 0 <= account.harm < ARMOUR:
            raise Refusal("No one is to fall.")
        if account.is_vehicle:
            overrides.set_field(call, named.label, "armour", str(ARMOUR - account.harm), None)
        elif amount > 0:
            overrides.damage(call, named.label, amount, None, None)
        else:
            overrides.heal(call, named.label, -amount, None)

    def pass_a_day(self, call, held, *, by_the_gm):
        if by_the_gm:
            recovery.advance(call, "1 day", None)
        else:
            self.now += DAY * 1000
        for key, account in self.ledger.items():
            if key not in held and not account.is_vehicle:
                account.harm = max(account.harm - 1, 0)
                account.unhealed = max(account.unhealed - by_the_gm, 0)

    def follow_on(self, call):
        row = row_here(call)
        if not row or row.running or row.draft or not (fight := Fight(call, row)).state.begun:
            raise Refusal("There is no fight to take up.")
        held = self.held()
        running.take_up(fight, "foot")
        for key in self.held() - held:
            self.ledger[key].harm = self.ledger[key].unhealed

    def step(self):
        rng = self.rng
        what = rng.choice(
            ["start", "draft", "reveal", "end", "reserve", "remove", "keep", "rename", "heal", "wait", "advance"]
            + ["begin", "follow on", "hurt", "bring", "bring"] * 2
        )
        channel = rng.choice([TABLE, TABLE, THREAD])
        named = rng.choice(self.everyone(channel))
        before, held = copy.deepcopy(self.ledger), self.held()
        newest = self.db.execute("SELECT max(id) FROM steps").fetchone()
        try:
            with savepoint(self.db):
                self.act(what, channel, named)
        except Refusal:
            self.ledger = before
            return f"refused: {what}"
        self.done.add(what)
        for key in held ^ self.held():  # a fight takes their wounds as they are, and leaves them so
            self.ledger[key].unhealed = self.ledger[key].harm
        is_one_step = what not in ("start", "draft", "keep", "reveal", "wait")
        if is_one_step and newest != self.db.execute("SELECT max(id) FROM steps").fetchone() and rng.random() < 0.2:
            undo.ask(self.call(channel), 1, None)
            self.done.add("undo")
            self.ledger = before
            return f"undone: {what} {named.label} in {channel}"
        return f"{what} {named.label} in {channel}"

    def audit(self):
        stored = self.db.execute(
            "SELECT 'character', id, name FROM characters UNION SELECT 'cast', id, name FROM cast_members"
        )
        assert {(kind, key): name for kind, key, name in stored} == {k: each.name for k, each in self.ledger.items()}
        for channel in (TABLE, THREAD):
            everyone = self.everyone(channel)
            assert sorted(map(identity, everyone)) == sorted(self.ledger)
            for named in everyone:
                account, piece = self.ledger[identity(named)], named.piece
                assert (ARMOUR - piece.armour if account.is_vehicle else piece.condition.wounds_taken) == account.harm
                assert named.name.startswith(account.name)
            self.audit_names(channel, self.rng.choice(everyone))

    def audit_names(self, channel, named):
        """Each command finds that one by its label, or refuses. It offers the label just when it would take it."""
        call = self.call(channel)
        pickers = [
            targets.picker(call),
            cast_list.picker(call),
            checks.picker(directory.here(call)),
            Picker(directory.here(call), roster.can_be_shown),
        ]
        if fight := Fight.find(call):
            pickers += [
                make(fight) for make in (bringing.picker, keeping.picker, reserving.picker, pacing.removal_picker)
            ]
        for picker in pickers:
            found = []
            with suppress(Refusal):
                found = [identity(each) for each in picker.pick(named.label)]
            offered = named.label in [each.value for each in picker.offer()]
            assert found == ([identity(named)] if offered else [])


@pytest.mark.parametrize("seed", SEEDS)
def test_no_wound_dent_or_name_is_lost_and_a_name_means_one_person(seed):
    campaign = Campaign(seed)
    campaign.open()
    history = []
    for _ in range(100):
        history.append(campaign.step())
        if not history[-1].startswith("refused"):
            try:
                campaign.audit()
            except AssertionError as error:
                error.add_note("\n".join(each for each in history if not each.startswith("refused")))
                raise
    assert len(campaign.done) >= 6
