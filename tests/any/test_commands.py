"""What the other games have, through real commands and buttons."""

import json
import re

from bot.rules import scenarios
from bot.rules.any import ANY

DAGGER = "Dagger: d20+5 vs AC for 1d4+3"
HOUND = """\
Ash Hound
Medium beast, unaligned
Armor Class 13 (natural armor)
Hit Points 19 (3d8 + 6)
Speed 40 ft.
STR DEX CON INT WIS CHA
15 (+2) 14 (+2) 14 (+2) 3 (-4) 12 (+1) 6 (-2)
Smoulder. The hound sheds dim light.
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage."""


async def duel(club, hers=DAGGER, hidden=False, **orc):
    """Ann's Wren is first."""
    await club.gm.does("any start", hidden=hidden)
    await club.gm.does("any npc", **{"name": "Orc", "hp": "40", "initiative": "1", "stats": "AC 13"} | orc)
    await club.ann.does("any character", name="Wren", hp=12, initiative="20", stats="AC 14, DEX +3", moves=hers)
    await club.ann.does("any join", character="Wren")
    return await club.gm.click("Begin")


def harm(club, *names):
    return [club.state().find(name).harm for name in names]


async def test_buttons_give_chance_and_damage_with_the_best_first_and_other_takes_advantage(club):
    begun = await duel(club, f"{DAGGER}; Sword: d20+5 vs AC for 1d8+3; Spot: d100 <= 60")
    assert begun.labels[:5] == ["Sword · 65% · 7.5 dmg", "Dagger · 65% · 5.5 dmg", "End turn", "Delay", "Other"]
    assert "so no button: Spot" in (await club.ann.click("?")).private
    opened = await club.ann.click("Other")
    assert list(opened.form) == ["What", "Move", "Adjust"]
    assert "adv, dis" in await club.refusal(club.ann.submit(opened, Move="Sword", Adjust="twice"))
    await club.dice(2, 8, 6)
    await club.ann.fill("Other", Move="sword", Adjust="adv")
    assert (harm(club, "Orc"), club.dice_left()) == ([9], [])


async def test_an_area_move_is_aimed_in_a_form_and_can_be_planned(club):
    await duel(club, "Blast: for 3, area; Mend: heals 2, area", count=3)
    await club.ann.fill("Blast", Targets=["Orc 1", "Orc 3"])
    await club.gm.does("gm damage", target="Wren", amount=5)
    await club.ann.click("Plan ahead")
    await club.ann.fill("Blast", Targets=["Orc 2"])
    for _ in range(3):
        await club.gm.click("End turn")
    assert harm(club, "Orc 1", "Orc 2", "Orc 3") == [3, 3, 3]
    await club.gm.does("gm skip")
    await club.gm.does("gm skip")
    await club.gm.does("gm skip")
    await club.ann.fill("Other", Move="Rock: for 1", On=["Orc 3"])
    assert harm(club, "Orc 1", "Orc 2", "Orc 3") == [3, 3, 4]


async def test_only_the_gm_says_hit_or_miss_and_a_deadline_makes_it_a_miss(club):
    await duel(club, stats="none")
    assert "AC is missing for Orc" in (await club.gm.slash("fight odds")).private
    await club.dice(12, 4)
    assert "17" in (await club.ann.click("Dagger")).public
    await club.refusal(club.ann.click("Hit"))
    await club.restart()
    await club.gm.click("Hit")
    assert harm(club, "Orc") == [7]
    await club.gm.click("End turn")
    await club.gm.does("gm deadline", time="1 minute")
    await club.ann.click("Dagger")
    await club.wait(31)
    await club.wait(31)
    assert (harm(club, "Orc"), club.state().attack) == ([7], None)


async def test_a_hidden_fight_shows_no_figure_of_an_npc(club):
    orc = {"hp": "777", "stats": "AC 61, armour 53, DEX +47", "initiative": "-39"}
    orc["moves"] = "Spit: d20+71 vs AC for 1, DEX 83 halves"
    seen = await duel(club, "Dart: d20+90 vs AC for 100, DEX 99 halves", hidden=True, **orc)
    await club.dice(5, 1, 6, 9)
    texts = [seen.public, *seen.labels, (await club.ann.click("?")).private, (await club.ann.click("Dart")).public]
    assert harm(club, "Orc", "Wren") == [47, 1]
    shown = re.sub(r"<@\d+>", "", " ".join(texts))
    assert not re.search(r"%|777|730|61|53|47|48|39|71|77|83", shown), shown
    assert "= 95" in shown


async def test_a_check_takes_a_move_or_a_signed_stat(club):
    await duel(club, "Spot: d100 <= 60; Stealth: d20+7; Axe (d8)", moves="Spot: d100 <= 30")
    for dice, options, expected in [
        ([62], {"skill": "spot", "modifier": 2}, "✅"),
        ([61], {"skill": "spot"}, "❌"),
        ([10], {"skill": "DEX"}, "13"),
        ([10], {"skill": "DEX +2"}, "12"),
        ([10], {"skill": "stealth"}, "17"),
        ([50, 10], {"skill": "Spot", "against": "Orc"}, "❌"),
        ([50, 31], {"skill": "Spot", "against": "Orc"}, "✅"),
        ([10, 12], {"skill": "DEX", "against": "Orc"}, "✅"),
    ]:
        await club.dice(*dice)
        first_line = (await club.ann.slash("check", **options)).public.split("\n")[0]
        assert expected in first_line, options
        assert expected in "✅❌" or not re.search("✅|❌", first_line)
        assert club.dice_left() == []
    assert "no test" in await club.ann.refused("check", skill="Axe")
    assert "no move or signed stat" in await club.ann.refused("check", skill="juggling")


async def test_a_character_is_made_by_the_form_and_goes_through_a_file(club):
    await club.gm.does("any start")
    await club.ann.click("Join")
    answers = {"Name": "Wren", "Hp": "12", "Stats": "15 AC", "Moves": f"{DAGGER}\nAxe (d8)"}
    await club.ann.fill("New character", answers)
    await club.gm.does("gm damage", target="Wren", amount=30)
    await club.gm.does("fight end")
    file = await club.ann.export("Wren")
    sheet = {"hp": 12, "initiative": "d20", "actions": 1, "stats": "AC 15", "moves": [DAGGER, "Axe (d8)"], "notes": ""}
    assert (file["sheet"], file["condition"]) == (sheet, {"damage": 12})
    await club.bob.does("character import", file=("wren.json", json.dumps(file).encode()))
    assert await club.bob.export("Wren") == file
    file["sheet"]["moves"].append("Bad: d20 for d6")
    assert "nothing to beat" in await club.gm.refused("character import", file=("a.json", json.dumps(file).encode()))


async def test_characters_and_the_cast_heal_by_the_house_rule(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="any.heals", value="5")
    await duel(club)
    await club.gm.does("gm damage", target="Orc", amount=12)
    await club.gm.does("cast keep", who="Orc")
    await club.gm.does("gm damage", target="Wren", amount=12)
    await club.gm.does("recovery advance", time="2 days")
    assert await club.ann.condition("Wren") == {"damage": 2}
    await club.gm.does("any start")
    await club.gm.does("cast bring", who="Orc")
    assert harm(club, "Orc") == [2]
    await club.gm.does("gm set", target="Wren", field="initiative", value="3")
    await club.ann.does("any join", character="Wren")
    assert [each.initiative for each in club.state().fighters.values()] == [None, None]
    assert club.state().find("Wren").sheet.initiative == "3"


async def test_a_pasted_block_is_shown_mended_and_added_once_even_after_a_restart(club):
    await club.gm.does("any start")
    assert "GM" in await club.ann.refused("any paste")
    shown = await club.gm.submit(await club.gm.slash("any paste", count=2, side="Wild: things"), {"Stat block": HOUND})
    understood, _, unread = shown.private.partition("Not read")
    assert "HP 19 · Initiative d20+2" in understood
    assert "Smoulder" in unread
    assert (shown.public, shown.labels, club.state().fighters) == ("", ["Add", "Edit"], {})
    opened = await club.gm.click("Edit")
    mended = opened.form["Stat block"].replace("HP 19", "HP 25").replace("\nNotes:", "\nHowl: and shaken\nNotes:")
    await club.gm.submit(opened, {"Stat block": mended})
    add = club.gm.button("Add")
    await club.restart()
    await club.gm.press(*add)
    assert "old" in await club.refusal(club.gm.press(*add))
    hounds = list(club.state().fighters.values())
    assert [(each.name, each.side, each.sheet.hp) for each in hounds] == [
        ("Ash Hound 1", "Wild: things", 25),
        ("Ash Hound 2", "Wild: things", 25),
    ]
    assert hounds[0].sheet.move_names() == ["Bite", "Howl"]
    assert "Smoulder" in hounds[0].sheet.notes


async def test_a_set_up_keeps_its_shared_and_set_initiative_through_a_file(club):
    await club.gm.does("any start")
    await club.gm.does("any npc", name="Rat", count=2, moves="Bite (d4); Gnaw (d2)")
    await club.gm.does("any npc", name="Orc", count=2)
    await club.gm.does("gm set", target="Orc 2", field="hp", value="7")
    await club.gm.does("gm set", target="Orc 1", field="initiative", value="12")
    before = club.state().fighters
    ((name, content),) = club.files(await club.gm.slash("fight export")).items()
    await club.gm.does("fight end")
    await club.gm.does("fight import", file=(name, content), name="Again")
    await club.gm.does("any start", scenario="Again")
    assert club.state().fighters == before


def test_both_scenarios_load_and_every_part_and_foe_says_what_it_is():
    assert sorted(scenarios("any")) == ["The Lighthouse", "The Toll Bridge"]
    assert all(part.about for scenario in scenarios("any").values() for part in scenario.cast)
    assert len([entry for entry in ANY.shelf.values() if entry["about"]]) == 10
