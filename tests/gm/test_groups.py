"""Naming several at once, rolling for them, and changing a side or a name."""

import random

import pytest

from bot.engine.refusal import Refusal
from bot.referee.call import Call, Caller
from bot.referee.people import groups
from bot.referee.people.directory import Directory, Named, Place
from tests.table.scenes import begun, drones, radio, who, world

NAMES = ["Jake", "Jakeman", "Waiter 1", "Waiter 2", "Waiter 10", "Head Waiter", "Smith, J.", "Party", "Every Man"]


def pick(text):
    directory = Directory(Call(None, Caller(), 0), None)
    directory.npcs = [Named(None, name, Place.CAST, "drones") for name in NAMES]
    directory.characters = []
    directory.search_the_server = lambda _: None
    picker = groups.Picker(directory)
    picker.groups = {"party": directory.npcs[:1], "heroes": directory.npcs[:2], "nobody": []}
    return [each.name for each in picker.pick(text)]


def vim(club):
    """Of those who are hurt."""
    return {each.name: each.condition.vim for each in club.state().fighters.values() if each.harm}


def piece(club, name):
    return next(each for each in club.state().pieces() if each.name == name)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("waiter 2 , jake,", ["Waiter 2", "Jake"]),
        ("EVERY waiter", ["Waiter 1", "Waiter 2", "Waiter 10"]),
        ("Jakeman, heroes, Jake", ["Jakeman", "Jake"]),
        ("Jake, Smith, J., Head", ["Jake", "Smith, J.", "Head Waiter"]),
        ("party", ["Party"]),
        ("every man", ["Every Man"]),
    ],
)
def test_a_list_means_each_once_in_order_and_an_exact_name_wins(text, meant):
    assert pick(text) == meant


@pytest.mark.parametrize("text", ["", " , ", "Jake, Waiter 3", "Waiter", "every Cook", "nobody", "hero", "Jake," * 60])
def test_a_list_with_any_doubt_in_it_is_refused(text):
    with pytest.raises(Refusal):
        pick(text)


def test_any_list_of_whole_names_means_just_those():
    rng = random.Random(1)
    for _ in range(200):
        names = rng.sample(NAMES, rng.randint(1, len(NAMES)))
        assert pick(rng.choice([",", ", ", " , "]).join(names)) == names


async def test_a_group_is_one_roll_one_message_one_step_and_all_or_nothing(club):
    await drones(club)
    await club.gm.does("drones npc", name="Waiter", count=10)
    await club.gm.does("gm remove", who="Waiter 1")
    await club.gm.click("Begin")
    await club.dice(2)
    before = world(club)
    for options in (
        {"target": "Waiter 1", "amount": 1},
        {"target": "Jake, Cook", "dice": "1d4"},
        {"target": "Jake", "amount": 1, "dice": "1d4"},
        {"target": "Jake"},
        {"target": "Jake", "dice": "1d"},
        {"target": "Jake", "dice": "1d4+999"},
    ):
        await club.gm.refused("gm damage", **options)
    assert "Jake, every Waiter" in await club.gm.suggestions("gm damage", "target", "Jake, ev")

    result = await club.gm.does("gm damage", target="party, every Waiter", dice="1d4+1")
    assert len(result.posts) == 1
    assert vim(club) == dict.fromkeys(["Jake", "Bert", *(f"Waiter {n}" for n in range(2, 11))], -3)
    await club.gm.does("gm undo")
    assert world(club) == before

    await club.gm.does("gm damage", target="heroes", amount=3)
    await club.gm.does("gm heal", target="party", dice="1d4-2")  # which comes to nothing, and not to “in full”
    assert vim(club) == {"Jake": -3, "Bert": -3}
    await club.gm.does("gm remove", who="every Waiter")
    assert [each.name for each in club.state().pieces()] == ["Jake", "Bert", "Boss"]

    await club.gm.does("fight end")
    await club.gm.does("drones start")
    await club.gm.does("gm heal", target="party", amount=1)
    assert [(await club.ann.condition("Jake"))["vim"], (await club.bob.condition("Bert"))["vim"]] == [-2, -2]


async def test_a_side_is_hurt_as_people_and_a_pool_takes_it_once(club):
    await radio(club)
    await club.gm.does("radio squad", name="Bikers", count=2, crew=2, pool=12, **{"class": "light"})
    await club.gm.click("Begin")
    await club.gm.does("gm damage", target="villains", amount=2)
    lorry = piece(club, "Lorry")
    assert (piece(club, "Bikers").pool, piece(club, "Boss").condition.wounds_taken) == (10, 2)
    assert lorry.armour == lorry.full_armour

    await club.gm.does("gm damage", target="every Bikers", amount=1)
    assert piece(club, "Bikers").pool == 10
    await club.gm.does("gm heal", target="villains", amount=1)
    bike = piece(club, "Bikers 2")
    assert (piece(club, "Bikers").pool, bike.armour) == (11, bike.full_armour)

    await club.gm.does("gm damage", target="Jake", amount=3)
    await club.gm.does("gm set", target="party", field="wounds", value="6")
    assert (piece(club, "Jake").sheet.wounds, piece(club, "Jake").condition.wounds_taken) == (6, 3)
    assert piece(club, "Bert").sheet.wounds == 6
    await club.gm.refused("gm set", target="Lorry, Jake", field="armour", value="1")

    await club.gm.does("gm remove", who="villains")
    assert {each.side for each in club.state().pieces()} == {"heroes"}
    assert club.state().outcome.winner == "heroes"


async def test_a_name_and_a_side_can_change_and_change_back(club):
    await begun(club, who)
    await club.ann.does("who character", name="Spare")
    before = world(club)
    for target, field, value in (
        ("party", "name", "Twins"),
        ("Boss", "name", "jake"),
        ("Jake", "name", "Spare"),
        ("Boss", "side", "Villains"),
        ("Spare", "side", "villains"),
    ):
        await club.gm.refused("gm set", target=target, field=field, value=value)
    assert {"side", "name"} <= {*await club.gm.suggestions("gm set", "field", target="Boss")}

    await club.gm.does("gm set", target="Boss", field="name", value="The Master")
    await club.gm.does("gm set", target="Jake", field="name", value="Jacob")
    await club.gm.does("gm set", target="Spare", field="name", value="Heir")
    await club.gm.does("gm set", target="Master", field="side", value="Heroes")
    assert club.state().outcome.winner == "heroes"
    assert club.sql("SELECT name FROM characters ORDER BY id") == [("Jacob",), ("Bert",), ("Heir",)]

    await club.gm.slash("gm undo", steps=4)
    await club.gm.click("Undo 4 steps")
    assert world(club) == before
    assert club.sql("SELECT name FROM characters ORDER BY id") == [("Jake",), ("Bert",), ("Spare",)]
