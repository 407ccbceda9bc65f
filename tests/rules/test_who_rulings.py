"""Checks, conditions, first aid and plans, by the Who rules."""

from tests.rules.script import asked, names, piece, roll, told
from tests.rules.skirmish import cast, endurance

K9 = {"name": "K9", "side": "heroes", "end": "V", "dex": "1"}


def conditions(club, name):
    return [status.name for status in piece(club, name).statuses]


async def test_a_check_is_a_test_of_any_level_on_the_sheet(club):
    sheet = {"str": "VI", "dex": "V", "armour": "chain", "weapons": "dagger V, club V", "skills": "medicine VI"}
    await cast(club, {"skills": "medicine II", "str": "V"}, **sheet)
    for options, needs in [
        ({"skill": "Medicine"}, 7 + 6 - 4),
        ({"skill": "strength"}, 7 + 6 - 4),
        ({"skill": "dex"}, 7 + 3 - 4),
        ({"skill": "dagger"}, 7 + 3 - 4),
        ({"skill": "club", "modifier": -2}, 7 + 5 - 4 - 2),
        ({"skill": "mend"}, 7 + 1 - 4),
        ({"skill": "yodelling VII"}, 7 + 7 - 4),
        ({"skill": "medicine", "against": "Guard"}, 7 + 6 - 2),
        ({"skill": "medicine", "against": "Guard", "their-skill": "str"}, 7 + 6 - 5),
    ]:
        assert f"7, needs {needs} " in told(shown := await roll(club, "7", club.ann.slash("check", **options)))
        assert ("✅" in shown.public) == (needs >= 7)
    for skill, cause in [("medecine", "Did you mean medicine"), ("+2", "I to VII"), ("law +2", "I to VII")]:
        assert cause in await club.ann.refused("check", skill=skill)


async def test_cover_costs_two_ap_and_lasts_until_a_hit_or_a_step(club):
    await cast(club, {"weapons": "pistol IV", "dex": "9"}, opening="short", armour="30d6")
    assert "Take cover" not in names(await club.ann.click("Take cover"))
    assert piece(club, "Leela").ap == 5
    assert "Pistol · 42%" in (await club.ann.click("End turn")).labels  # 7 + 4 - 3 - 2 is 6 or less
    await roll(club, "7", club.gm.click("Pistol"))
    assert conditions(club, "Leela") == ["cover"]
    await roll(club, "6 12  1 3  30", club.gm.click("Pistol"))
    assert (conditions(club, "Leela"), endurance(club, "Leela")) == ([], (20, 20))

    await club.ann.click("Take cover")
    await club.ann.click("Back off")
    assert conditions(club, "Leela") == []
    await club.gm.does("gm condition", who="Leela", name="cover", turns=2)
    await club.ann.click("Back off")
    assert conditions(club, "Leela") == ["cover"]


async def test_the_hidden_are_not_shot_at_until_they_attack_and_the_stunned_only_defend(club):
    await cast(club, {"weapons": "laser V", "dex": "9"}, K9, autopilot=True, dex="30")
    await club.gm.does("gm condition", who="Leela, K9", name="hidden")
    await roll(club, "12", club.ann.click("Punch"))
    assert (conditions(club, "Leela"), conditions(club, "K9")) == ([], ["hidden"])
    await club.gm.does("gm condition", who="Guard", name="stunned")
    await roll(club, "3 2", club.ann.click("Punch"))
    await club.gm.does("gm condition", who="K9", name="stunned")
    await roll(club, "", club.ann.click("End turn"))
    assert (club.state().round, conditions(club, "Guard"), endurance(club)) == (2, [], (60, 60))

    await club.gm.does("gm condition", who="Guard", name="hidden")
    assert names(await club.gm.slash("fight status")) == ["Back off", "Take cover", "Other", "End turn"]
    await club.ann.click("Back off")
    await club.gm.does("gm condition", who="Leela", name="hidden")
    await club.gm.does("gm condition", who="Guard", name="hidden", remove=True)
    await club.gm.does("gm condition", who="K9", name="stunned")
    await roll(club, "", club.ann.click("End turn"))
    assert club.state().outcome.away == ["heroes"]


async def test_first_aid_is_medicine_against_three_once_for_each_patient(club):
    await cast(club, {}, K9, K9 | {"name": "Adric"}, dex="30", skills="Medicine IV")
    assert not [name for name in names(await club.gm.does("gm damage", target="K9", amount=3)) if "aid" in name]
    await roll(club, "", club.gm.slash("gm damage", target="K9", amount=30, kind="temporary"))
    shown = await club.gm.does("gm damage", target="Adric", amount=40)
    assert [label for label in shown.labels if "aid" in label] == ["First aid: Adric · 72%", "First aid: K9 · 72%"]

    await roll(club, "9", club.ann.click("First aid: K9"))
    assert (endurance(club, "K9"), piece(club, "Leela").ap) == ((27, 6), 11)
    assert "First aid: K9" not in names(await roll(club, "8 2", club.ann.click("First aid: K9")))
    assert (endurance(club, "K9"), piece(club, "K9").fallen(None)) == ((27, 8), "")
    await roll(club, "8", club.ann.click("First aid: Adric"))
    assert (endurance(club, "Adric"), piece(club, "Adric").fallen(None)) == ((1, 1), "unconscious")

    await club.gm.does("gm damage", target="Leela", amount=4, kind="unarmed")
    await roll(club, "2 12", club.ann.click("First aid: Leela"))
    assert endurance(club, "Leela") == (19, 19)


async def test_first_aid_needs_point_blank(club):
    await cast(club, {}, K9, dex="30")
    assert "First aid: K9" in names(await club.gm.does("gm damage", target="K9", amount=3, kind="temporary"))
    assert "First aid: K9" not in names(await club.ann.click("Back off"))


async def test_a_planned_attack_is_a_whole_turn_that_keeps_a_dodge(club):
    await cast(club, {"dex": "30"}, dex="21", weapons="dagger V")
    await club.ann.click("Plan ahead")
    await club.ann.click("Dagger")
    await roll(club, "12 12", club.gm.press(*club.gm.button("End turn")))
    assert (club.state().round, asked(club), piece(club, "Leela").ap) == (2, ["Guard"], 11 - 6)
