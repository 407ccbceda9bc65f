"""Random campaigns, against a ledger kept by the rules: no wound, dent or name is ever lost or doubled."""

import copy
import os
import random
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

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
from bot.referee.tables import rules
from bot.rules import RULESETS
from bot.store import files
from bot.store.rows import savepoint

TABLE, THREAD, GM, PLAYER = 10, 11, 1, 2
NAMES = ["Baron", "Otto", "Vera", "Jake", "Smith, J.", "Lola", "Max"]
ARMOUR = 15
SEEDS = range(int(os.environ.get("CAMPAIGNS", "3")))  # of each game. CAMPAIGNS=100 tries many more


class Game(NamedTuple):
    sheet: dict
    wounds: Callable  # reads them from a fighter
    most: int  # that someone can take and stay standing
    healed: int  # in a day


GAMES = {
    "radio": Game({"wounds": 20}, lambda each: each.condition.wounds_taken, 14, 1),
    # Five points take 5 + 4 + 3 + 2 + 1 hours.
    "drones": Game({}, lambda each: -each.condition.vim, 5, 5),
    # END IV gets 4 back a day, of 20.
    "who": Game({"end": "10"}, lambda each: 20 - each.condition.max_op_end, 9, 4),
    # The table's house rule is a point a day.
    "any": Game({"hp": 20}, lambda each: each.condition.damage, 14, 1),
}


@dataclass
class Account:
    """Wounds heal with time, and a dent never does."""

    name: str
    harm: int = 0
    unhealed: int = 0  # the harm, but for what time alone has healed since the last fight
    is_vehicle: bool = False


def identity(named):
    return ("character", named.character) if named.is_player else ("cast", named.kept)


class Campaign:
    def __init__(self, game, seed):
        self.ruleset = RULESETS[game]
        self.game = GAMES[game]
        self.rng = random.Random(f"{game} {seed}")
        self.db = sqlite3.connect(":memory:", isolation_level=None)
        for script in files.migrations():
            self.db.executescript(script)
        self.now = 10**12
        self.ledger = {}
        self.done = set()
        self.undoable = []  # the ledger before each of the latest steps, all in one channel
        self.undo_channel = TABLE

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
        rules.set_rule(self.call(), "any.heals", "1")
        aboard = {}
        if self.ruleset.name == "radio":
            self.arrange(TABLE, "vehicle", "Mercedes", "heavy", side="villains")
            keeping.keep_named(self.call(), "Mercedes")
            aboard = {"vehicle": "Mercedes"}
        for name in ("Baron", "Otto"):
            self.arrange(TABLE, "npc", name, **aboard, **self.game.sheet)
        keeping.keep_named(self.call(), "Baron, Otto")
        for name in ("Jake", "Baron"):
            roster.write(self.call(user=PLAYER), self.ruleset, name, **self.game.sheet)
        for named in directory.here(self.call()).labelled.values():
            if identity(named)[1]:
                self.ledger[identity(named)] = Account(named.name, is_vehicle=named.name == "Mercedes")

    def arrange(self, channel, command, *args, **options):
        lobby.arrange(self.call(channel), self.ruleset, self.ruleset.commands[command], *args, **options)

    def start(self, channel, *, draft):
        """Two extras wait for the GM's choices, so that no one ever strikes a blow."""
        lobby.start(self.call(channel), self.ruleset, None, None, False, None, draft=draft)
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
        self.arrange(channel, "npc", name, **self.game.sheet)
        keeping.keep_named(self.call(channel), name)
        self.ledger[identity(directory.here(self.call(channel)).find(name))] = Account(name)

    def override(self, call, named, account, amount):
        account.harm += amount
        account.unhealed += amount
        if account.harm < 0 or account.unhealed > self.game.most:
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
                account.harm = max(account.harm - self.game.healed, 0)
                account.unhealed = max(account.unhealed - self.game.healed * by_the_gm, 0)

    def follow_on(self, call):
        row = row_here(call)
        is_over = row and not row.running and not row.draft and self.ruleset.name == "radio"
        if not is_over or not (fight := Fight(call, row)).state.begun:
            raise Refusal("There is no fight to take up.")
        held = self.held()
        running.take_up(fight, "foot")
        for key in self.held() - held:
            self.ledger[key].harm = self.ledger[key].unhealed

    def step(self):
        rng = self.rng
        if rng.random() < 0.05 * len(self.undoable):
            return self.undo()
        what = rng.choice(
            ["start", "draft", "reveal", "end", "reserve", "remove", "keep", "rename", "heal", "wait", "advance"]
            + ["begin", "follow on", "hurt", "bring", "bring"] * 2
        )
        channel = rng.choice([TABLE, TABLE, THREAD])
        named = rng.choice(self.everyone(channel))
        before, held = copy.deepcopy(self.ledger), self.held()
        newest = self.newest_step()
        try:
            with savepoint(self.db):
                self.act(what, channel, named)
        except Refusal:
            self.ledger = before
            return f"refused: {what}"
        self.done.add(what)
        for key in held ^ self.held():  # a fight takes their wounds as they are, and leaves them so
            self.ledger[key].unhealed = self.ledger[key].harm
        self.note_step(what, channel, before, newest)
        return f"{what} {named.label} in {channel}"

    def newest_step(self):
        return self.db.execute("SELECT max(id) FROM steps").fetchone()

    def note_step(self, what, channel, before, newest):
        is_one_step = what not in ("start", "draft", "keep", "reveal", "wait") and newest != self.newest_step()
        if not is_one_step or channel != self.undo_channel:
            self.undoable = []
        if is_one_step:
            self.undoable.append(before)
            self.undo_channel = channel

    def undo(self):
        """Take back any number of the latest steps, as the button that confirms it would."""
        count = self.rng.randint(1, len(self.undoable))
        call = self.call(self.undo_channel)
        undo.undo(call, undo.reachable(call, count), None)
        self.ledger = self.undoable[-count]
        del self.undoable[-count:]
        self.done.add("undo")
        return f"undo {count} in {self.undo_channel}"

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
                assert (ARMOUR - piece.armour if account.is_vehicle else self.game.wounds(piece)) == account.harm
                assert named.name.startswith(account.name)
        if self.rng.random() < 0.3:
            channel = self.rng.choice([TABLE, THREAD])
            self.audit_names(channel, self.rng.choice(self.everyone(channel)))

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
@pytest.mark.parametrize("game", GAMES)
def test_no_wound_dent_or_name_is_lost_and_a_name_means_one_person(game, seed):
    campaign = Campaign(game, seed)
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
