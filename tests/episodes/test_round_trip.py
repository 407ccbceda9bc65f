"""Export, import and start give the same fight, and the same file again."""

import random
import tomllib
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.engine import conditions, reserves
from bot.engine.dice import Dice
from bot.engine.pieces import Status
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.scenario import empty_fight
from bot.engine.state import ReadyMade
from bot.referee.scenarios import jobs
from bot.referee.scenarios.saved import Saved
from bot.rules import RULESETS, read_shipped, scenarios
from tests.episodes.helpers import ROOT, scene

NAMES = [
    "Boss",
    "Zoë",
    'Jake "Ace" O\'Neil',
    "@everyone",
    "a\\b # c",
    "Thug",
    "Agent 7",
    "x" * 32,
    "「鬼」",
    "none",
    "12",
]
SIDES = [None, None, "heroes", "The Law"]
ARMS = [None, "pistol", "rifle +4, knife -1", "ray gun 4 area +2"]
CHASSIS = {
    "size": ["light", "car", "huge", "biplane"],
    "mounted": [None, "machine gun", "gun 1 piercing, gun 1 piercing"],
    "medium": [None, "air"],
}
COUNT = {"count": [1, 1, 2, 3]}
COMMANDS = {
    "radio": [
        ("vehicle", CHASSIS),
        ("npc", {"skill": [-2, 5], "wounds": [None, 12], "weapons": ARMS, "skills": [None, "run +3"]}),
        ("npc", {"weapons": ARMS}),
        ("squad", CHASSIS | COUNT | {"crew": [1, 2, 3], "pool": [None, 30], "weapons": ARMS}),
        ("gang", COUNT | {"skill": [0, 3], "weapons": ARMS}),
    ],
    "drones": [
        ("npc", COUNT | {"vim": [-3, 4], "skills": [None, "boxing +1"], "weapon": [None, "sabre", "No 9 iron 3/2"]}),
    ],
    "who": [
        (
            "npc",
            COUNT
            | {"end": [None, "VI", "13"], "weapons": [None, "laser IV, gun V 8d6+2 ddf -3 reach long"]}
            | {"armour": [None, "spacesuit", "hide 2d6 penalty 1"], "distance": [None, None, "long"]},
        ),
    ],
    "any": [
        (
            "npc",
            COUNT
            | {
                "hp": [None, 30, "3d8+2"],
                "stats": [None, "AC 12, armour d4"],
                "notes": [None, 'Says "no"; twice\nor more'],
            }
            | {"moves": ["Axe: for d8", "Bite: d20+4 vs AC for 1d6, and prone; Mend: heals 1d4"]},
        ),
    ],
    "d20": [("npc", COUNT | {"hp": [None, 30], "attack": [-1, 6], "skills": [None, "stealth +4"]})],
}
VALUES = {
    "weapons": "club",
    "weapon": "handbag",
    "stunts": "wheelie +2",
    "suit": "IV",
    "shield": "wood",
    "factor": "7/4",
}
PARTS = {"radio": {"drive": 3}, "drones": {"vim": 2}, "who": {"dex": "V"}, "any": {"moves": "Jab: for d6"}, "d20": {}}


@pytest.fixture
def d20(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "d20")
    from fracas_d20 import D20

    monkeypatch.setitem(RULESETS, "d20", D20)
    return D20


def one_change(play, chance):
    """Something that a GM could type while setting up."""
    ruleset, state = play.ruleset, play.state
    # What a file cannot hold is tested apart: a squad's own vehicles and henchmen are left alone here.
    pieces = [piece for piece in state.pieces() if ruleset.name != "radio" or state.squad_of(piece) in (None, piece)]
    piece = chance.choice(pieces) if pieces else None
    deed = chance.choice(["add", "add", "add", "set", "set", "damage", "condition", "reserve", "remove", "own"])
    if deed == "add" or not piece:
        command, options = chance.choice(COMMANDS[ruleset.name])
        given = {option: chance.choice(values) for option, values in options.items()}
        ruleset.commands[command](play, name=chance.choice(NAMES), side=chance.choice(SIDES), **given)
    elif deed == "set":
        field = chance.choice(ruleset.fields(piece))
        ruleset.set(play, piece, field, VALUES.get(field, str(chance.randint(1, 6))))
    elif deed == "damage":
        ruleset.damage(play, piece, chance.randint(1, 3), chance.choice(ruleset.damage_kinds))
    elif deed == "condition":
        status = Status(name=chance.choice(["hidden", "cover", "phase 2"]), turns=chance.choice([0, 2]))
        conditions.give(state, piece, status.model_copy(update={"against": chance.choice([0, 2])}))
    elif deed == "reserve" and not any(each.fallen(state.rules) for each in state.members(piece)):
        reserves.withdraw(play, piece, chance.choice([0, 2, 3]))
    elif deed == "remove" and piece.name not in [each.vehicle for each in state.reserves]:
        ruleset.remove(play, piece)
    elif ruleset.name == "radio":
        ruleset.commands["seat"](play, piece.name, chance.choice(pieces).name, chance.choice([None, "driver"]))
        ruleset.commands["obstacle"](play, 'A "hay" cart', chance.randint(-2, 2))
    elif ruleset.name == "who":
        ruleset.commands["range"](play, chance.choice(["short", "extreme"]))


def random_set_up(ruleset, seed):
    chance = random.Random(seed)
    state = empty_fight(ruleset).state
    state.setup.title = chance.choice(NAMES)
    state.setup.story = chance.choice(["", 'She said """no""".\n[[scene]]'])
    state.setup.hidden = chance.random() < 0.5
    state.setup.cast = [ReadyMade(name="Dot", about="quick", sheet=PARTS[ruleset.name])]
    for _ in range(chance.randint(1, 12)):
        play = Play(ruleset, state.model_copy(deep=True), Dice(source=chance))
        with suppress(Refusal):
            one_change(play, chance)
            state = play.state
    return state


def export(ruleset, saved):
    return jobs.write_file(jobs.Export(ruleset=ruleset.name, saved=saved).model_dump_json().encode(), jobs.HEAVIEST)


def imported(text):
    return jobs.read_file(text.encode(), jobs.HEAVIEST).saved


def as_played(ruleset, state):
    """All that a table would see of three rounds with the same dice."""
    play = Play(ruleset, state, Dice(source=random.Random(1)))
    seen = [state.setup.title, state.setup.story, state.setup.hidden]
    seen += sorted((piece.name, piece.side, ruleset.describe_piece(state, piece)) for piece in state.pieces())
    seen += [(each.name, each.side, each.round) for each in state.reserves]
    with suppress(Refusal):  # it may have one side only
        play.begin()
        state.leave_to_autopilot()
        for _ in range(3):
            state.pressed = True
            play.run()
    seen += [(roll.why, roll.total, roll.terms) for roll in play.dice.rolls]
    return seen + sorted((each.name, each.condition.model_dump_json()) for each in state.fighters.values())


@pytest.mark.parametrize("name", COMMANDS)
def test_export_import_and_start_give_the_same_fight_and_the_same_file(name, d20):
    ruleset = RULESETS[name]
    whole = 0
    for seed in range(60):
        state = random_set_up(ruleset, seed)
        file = export(ruleset, Saved.of(state))
        saved = imported(file.text)
        again = export(ruleset, saved)
        assert (again.text, again.lines) == (file.text, []), seed
        if not file.lines:
            assert as_played(ruleset, saved.state(ruleset)) == as_played(ruleset, state), seed
            whole += 1
    assert whole >= 57, "few set-ups should have anything that a file cannot hold"


@pytest.mark.parametrize("name", RULESETS)
def test_every_shipped_scenario_and_all_the_shelf_export_whole(name):
    ruleset = RULESETS[name]
    assert len(ruleset.shelf) >= 10
    assert all(20 < len(entry["about"]) <= 100 for entry in ruleset.shelf.values())
    shelf = scene(name, *(f'command = "add", like = "{each}"' for each in ruleset.shelf))
    staged = [Saved.of(each.try_out(ruleset).play.state, each) for each in scenarios(name).values()]
    for saved in [imported(shelf), *staged]:
        file = export(ruleset, saved)
        assert not file.lines
        assert export(ruleset, imported(file.text)).text == file.text
    assert all(part.about for each in scenarios(name).values() for part in each.cast)


def test_hit_points_that_are_dice_stay_dice():
    saved = imported(scene("any", 'command = "npc", name = "Orc", hp = "2d8+2", count = 3, round = 2'))
    (entry,) = tomllib.loads(export(RULESETS["any"], saved).text)["scene"]
    assert (entry["name"], entry["hp"], entry["count"], entry["round"]) == ("Orc", "2d8+2", 3, 2)


def test_what_a_file_cannot_hold_is_named():
    radio = RULESETS["radio"]
    play = empty_fight(radio)
    radio.commands["squad"](play, "Saloons", "medium", count=2)
    radio.commands["npc"](play, "Boss")
    play.state.find("Saloons 2").armour = 4
    play.state.find("Boss").gain_modifier("inspired", 2, 1)
    play.state.setup.deadline = 60
    (said,) = export(radio, Saved.of(play.state)).lines
    assert all(each in said for each in ("Saloons 2's armour", "Boss's modifiers", "the deadline"))


def test_a_ruleset_whose_sheet_cannot_be_typed_back_refuses_export(d20, monkeypatch):
    forgetful = replace(d20, as_typed=lambda hero: {"hp": str(hero.sheet.hp)})
    forgetful = replace(forgetful, write=lambda state, piece: {"command": "npc", "name": piece.name})
    forgetful = replace(forgetful, write_scene=lambda state: [forgetful.write(state, each) for each in state.pieces()])
    monkeypatch.setitem(RULESETS, "d20", forgetful)
    play = empty_fight(forgetful)
    forgetful.commands["npc"](play, "Orc", attack=9)
    with pytest.raises(Refusal, match=r"cannot be written.*Orc the same attack"):
        export(forgetful, Saved.of(play.state))


def test_a_packages_file_in_the_earlier_form_still_loads():
    earlier = b'title = "T"\nstory = ""\ncast = []\nscene = [{ command = "vehicle", name = "Van", size = "heavy" }]'
    radio = RULESETS["radio"]
    assert read_shipped(radio, earlier).try_out(radio).play.state.find("Van").armour == 15
