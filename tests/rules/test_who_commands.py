"""Doctor Who through real commands and buttons: a whole fight, sheets, checks, plans, and the stored character."""

from tests.rules.script import asked, piece, refusals, roll, told
from tests.rules.skirmish import cast, hit

# The dice rolled once the article has had its way, the adds of STR VI and skill II, and the DDF.
CONTACT = {
    "dagger": "2d6 +2 skill, DDF 0",
    "light sword": "2d6 +2 skill, DDF −1",
    "short sword": "3d6 +6 STR, DDF −1",
    "medium sword": "4d6 +6 STR, DDF −2",
    "long sword": "5d6 +6 STR, DDF −2",
    "club": "3d6 +6 STR, DDF 0",
    "axe": "4d6 +6 STR, DDF −1",
    "mace": "4d6 +6 STR, DDF −1",
    "spear": "4d6 +6 STR, DDF −1",
    "martial kick": "3d6 +6 STR +2 skill, DDF 0",
    "martial strike": "2d6 +6 STR +2 skill, DDF 0",
    "kick": "2d6 +6 STR +2 skill, DDF 0",
    "punch": "1d6 +6 STR +2 skill, DDF 0",
}
RANGED = {
    "bow": "4d6, DDF −1, to long range",
    "pistol": "Table A projectile + 1d6, DDF −3, to medium range",
    "rifle": "Table A projectile + 1d6, DDF −3, to extreme range",
    "laser": "Table A projectile + 1d6, DDF −4, to extreme range",
    "blaster": "Table A energy + 1d6, DDF −3, to long range",
    "stunner": "6d6, DDF −3, to medium range",
}


async def test_the_articles_duel_to_the_end(club):
    savage, artist = club.ann, club.bob
    await club.gm.does("who start")
    await savage.does("who character", name="Savage", str="IV", end="V", weapons="dagger V")
    await artist.does("who character", name="Artist", str="iv", end="v", weapons="Martial Kick v")
    await savage.does("who join", character="Savage")
    await artist.does("who join", character="Artist", side="villains")
    await club.gm.click("Begin")
    await roll(club, "7 12  12", savage.click("Dagger"))
    await savage.click("End turn")
    await roll(club, "7 12  12  8", artist.click("Martial kick"))
    assert not (await savage.condition("Savage"))["unconscious"]

    await artist.click("End turn")
    await roll(club, "7 12  2", savage.click("Dagger"))  # 2 + 5 takes the Artist from 13 to UNC THRESH
    assert club.state().outcome.winner == "heroes"
    for player, name, left in [(savage, "Savage", (25, 9, False)), (artist, "Artist", (6, 6, True))]:
        stored = await player.condition(name)
        assert (stored["max_op_end"], stored["curr_op_end"], stored["unconscious"]) == left


async def test_the_table_of_weapons(club):
    weapons = ", ".join(f"{name} II" for name in CONTACT | RANGED)
    made = await club.ann.does("who character", name="Leela", str="VI", weapons=weapons)
    assert [line for line in made.private.splitlines() if line.startswith("•") and "punch" not in line] == [
        f"• {name} II: {numbers}" for name, numbers in (CONTACT | RANGED).items() if name != "punch"
    ]
    assert f"punch II: {CONTACT['punch']}" in made.private


async def test_a_hit_needs_no_fight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("who character", name="Leela", weapons="dagger V")
    await club.bob.does("who character", name="Guard", end="V")
    await roll(club, "12", hit(club, "dagger"))
    assert (await club.bob.condition("Guard"))["max_op_end"] == 13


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


async def test_a_planned_attack_is_a_whole_turn_that_keeps_a_dodge(club):
    await cast(club, {"dex": "30"}, dex="21", weapons="dagger V")
    await club.ann.click("Plan ahead")
    await club.ann.click("Dagger")
    await roll(club, "12 12", club.gm.press(*club.gm.button("End turn")))
    assert (club.state().round, asked(club), piece(club, "Leela").ap) == (2, ["Guard"], 11 - 6)


async def test_no_one_is_up_while_the_next_round_waits(club):
    await club.gm.does("who start")
    for side in ("heroes", "villains"):
        await club.gm.does("who npc", name=side.title(), side=side, armour="9d6")
    shown = await club.gm.click("Begin")
    assert "Next round" in shown.labels
    assert "turn" not in shown.public and "▶️" not in shown.public


async def test_a_figure_that_the_rules_could_not_reach_is_refused(club):
    await cast(club, {"end": "V"}, {"name": "Other"})
    await club.gm.does("gm damage", target="Guard", amount=32)
    cases = [
        ({"field": "dead", "value": "false"}, "still be dying"),
        ({"field": "curr_op_end", "value": "5"}, "never above"),
        ({"field": "ap", "value": "8"}, "from 0 to 7"),
    ]
    await refusals(club.gm, "gm set", {"target": "Guard"}, cases)
