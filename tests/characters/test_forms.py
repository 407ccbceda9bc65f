"""Characters made and changed with buttons and forms alone."""

import pytest

from bot.rules import RULESETS, scenarios

SHEETS = {
    "radio": ({"Weapons": "pistol +3"}, "weapons", [{"name": "pistol", "damage": 3, "kind": "piercing", "skill": 3}]),
    "drones": ({"Skills": "darts +2"}, "skills", {"darts": 2}),
    "who": ({"End": "V"}, "end", 15),
}


@pytest.mark.parametrize("ruleset", SHEETS)
async def test_a_new_character_joins_and_every_page_of_the_sheet_reads_back_unchanged(club, ruleset):
    answers, field, value = SHEETS[ruleset]
    await club.gm.does(f"{ruleset} start", scenario=next(iter(scenarios(ruleset))))
    await club.ann.click("Join")
    opened = await club.ann.click("New character")
    assert await club.refusal(club.ann.submit(opened, dict.fromkeys(answers, "??"), Name="Vera"))
    again = await club.ann.click("Try again")
    assert again.form["Name"] == "Vera"
    await club.ann.submit(again, answers)
    assert club.state().find("Vera").character
    sheet = (await club.ann.export("Vera"))["sheet"]
    assert sheet[field] == value

    for label in (await club.ann.slash("character show", name="Vera")).labels:
        await club.ann.slash("character show", name="Vera")
        before = club.dump()
        await club.ann.fill(label)
        assert club.dump() == before
    await club.gm.does("gm undo")
    assert club.sql("SELECT * FROM characters") == []


async def test_edit_changes_the_sheet_and_the_name_and_only_for_the_owner(club):
    await club.ann.does("drones character", name="Pongo", vim=1, skills="darts +2")
    button = club.ann.button("Edit")
    await club.bob.slash("roll", dice="1d6")
    assert await club.refusal(club.bob.press(club.last(), button[1]))
    opened = await club.ann.press(*button)
    await club.ann.submit(opened, Name="Bingo", Vim="3", Skills="")
    assert (await club.ann.export("Bingo"))["sheet"] == {"vim": 3, "appearance": 0, "skills": {}}
    assert "Edit" not in (await club.bob.slash("character show", name="Bingo")).labels


async def test_a_form_whose_fight_has_ended_makes_no_one(club):
    await club.gm.does("drones start")
    await club.ann.click("Join")
    opened = await club.ann.click("New character")
    await club.gm.does("fight end")
    assert "ended" in await club.refusal(club.ann.submit(opened, Name="Late"))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ready_made_sheet_can_be_typed_back(ruleset):
    for part in [part for scenario in scenarios(ruleset.name).values() for part in scenario.cast]:
        original, copy = ruleset.create(), ruleset.create()
        ruleset.edit(original, part.sheet)
        assert ruleset.as_typed(original).keys() == ruleset.form.keys()
        ruleset.edit(copy, ruleset.as_typed(original))
        assert copy.sheet == original.sheet
