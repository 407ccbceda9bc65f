from tests.rules.script import asked, names, piece, roll, told
from tests.rules.skirmish import cast, endurance


async def test_initiative_is_dex_after_armour_then_players_then_joining_order(club):
    await club.gm.does("who start", autopilot=False)
    await club.gm.does("who npc", name="Knight", dex="VI", armour="plate")
    await club.gm.does("who npc", name="Guard", count=2)
    await club.gm.does("who npc", name="Raston", dex="11")
    await club.ann.does("who character", name="Leela")
    await club.ann.does("who join", character="Leela")
    assert "Raston → Leela → Guard 1–2 → Knight" in (await roll(club, "", club.gm.click("Begin"))).public


async def test_a_turn_ends_by_itself_when_nothing_more_can_be_bought(club):
    await cast(club, opening="short")
    await club.ann.click("Close in")
    assert names(await roll(club, "12", club.ann.click("Punch"))) == ["Back off", "Take cover", "End turn"]
    await club.ann.click("Back off")
    assert asked(club) == ["Guard"]


async def test_one_with_few_ap_spends_them_all_and_one_with_none_cannot_act(club):
    await cast(club, {"dex": "I", "armour": "plate", "shield": "metal"}, dex="I", armour="plate")
    assert piece(club, "Leela").ap == 1
    await roll(club, "12", club.ann.click("Punch"))
    assert (club.state().round, asked(club)) == (2, ["Leela"])


async def test_range_sets_the_difficulty_and_the_reach_and_beyond_extreme_is_flight(club):
    opening = await cast(club, dex="30", weapons="dagger VII, pistol IV, bow IV, rifle IV")
    assert names(opening) == [
        "Dagger",
        "Pistol",
        "Bow",
        "Rifle",
        "Punch",
        "Back off",
        "Take cover",
        "Other",
        "End turn",
    ]
    assert "Rifle · 83%" in opening.labels
    for weapons, rifle in [("Pistol Bow Rifle", 72), ("Pistol Bow Rifle", 58), ("Bow Rifle", 42), ("Rifle", 28)]:
        shown = await club.ann.click("Back off")
        assert names(shown) == [*weapons.split(), "Close in", "Back off", "Take cover", "Other", "End turn"]
        assert f"Rifle · {rifle}%" in shown.labels
    assert piece(club, "Leela").position == -4
    ending = await club.ann.click("Back off")
    assert club.state().outcome.away == ["heroes"]
    assert "The heroes get away" in ending.public
    assert "Victory" not in ending.public


async def test_other_sides_open_at_the_range_and_a_latecomer_stands_with_their_side(club):
    await cast(club, {}, {"name": "Dalek", "side": "daleks"}, opening="long")
    await club.ann.click("Close in")
    await club.bob.does("who character", name="K9", dex="30")
    await club.bob.does("who join", character="K9")
    assert [piece(club, name).position for name in ("Leela", "K9", "Guard", "Dalek")] == [1, 1, 3, 3]
    await club.ann.click("End turn")
    await club.gm.click("End turn")
    assert "K9 → Leela → Guard → Dalek" in (await club.gm.click("End turn")).public


async def test_the_opening_range_holds_when_the_first_side_leaves_and_another_comes(club):
    await club.gm.does("who start", range="long")
    await club.ann.does("who character", name="Leela")
    await club.ann.does("who join", character="Leela", side="Sevateem")
    await club.gm.does("who npc", name="Guard")
    await club.ann.does("fight leave")
    await club.ann.does("who join", character="Leela")
    assert abs(piece(club, "Leela").position - piece(club, "Guard").position) == 3


async def test_other_tests_the_level_given_or_iv_against_iv(club):
    await cast(club)
    assert "I to VII" in await club.ann.refused("fight act", description="Sonic", skill="VIII")
    tried = await roll(club, "9", club.ann.slash("fight act", description="Sonic", skill="vi"))
    assert "it works!\n-# 9, needs 9 (7 +6 skill −4 difficulty)" in told(tried)
    assert "fails.\n-# 8, needs 7 (7 +4 skill −4 difficulty)" in told(await roll(club, "8", club.ann.fill("Other")))


async def test_autopilot_closes_in_attacks_and_keeps_a_dodge(club):
    await cast(club, {"weapons": "dagger V"}, opening="medium", autopilot=True)
    shown = await roll(club, "12", club.ann.click("End turn"))  # two steps, and the last 3 AP on a first attack
    assert (piece(club, "Guard").position, piece(club, "Guard").ap) == (0, 0)
    assert shown.public.count("closes in") == 1
    await roll(club, "12", club.ann.click("End turn"))
    assert piece(club, "Guard").ap == 4


async def test_autopilot_takes_the_nearest_then_the_weakest_with_the_first_weapon_that_reaches(club):
    allies = {"name": "Weak", "end": "5", "side": "heroes"}, {"name": "Far", "end": "1", "side": "heroes"}
    await cast(club, {"weapons": "punch VII, dagger, pistol, blaster"}, *allies, opening="short")
    await club.gm.does("gm set", target="Far", field="position", value="-1")
    await club.gm.does("fight autopilot", who="Guard", on=True)
    await roll(club, "2  1 3  2", club.ann.click("End turn"))  # a pistol can roll 3, and a blaster cannot
    assert endurance(club, "Weak") == (4, 4)


async def test_npcs_appear_at_their_range_from_the_foremost_hero(club):
    await club.gm.does("who start", range="short", autopilot=False)
    await club.gm.does("who npc", name="Sniper", range="long")
    await club.ann.does("who character", name="Leela", dex="30")
    await club.ann.does("who join", character="Leela")
    await club.gm.does("who npc", name="K9", side="heroes")
    await club.gm.click("Begin")
    await club.ann.click("Close in")
    await club.gm.does("who npc", name="Guard", count=2, range="point-blank")
    await club.gm.does("who npc", name="Guard", count=2)
    places = {each.name: abs(each.position - piece(club, "K9").position) for each in club.state().fighters.values()}
    assert places == {"K9": 0, "Leela": 1, "Guard 1": 1, "Guard 2": 1, "Sniper": 3, "Guard 3": 3, "Guard 4": 3}


async def test_no_one_is_up_while_the_next_round_waits(club):
    await club.gm.does("who start")
    for side in ("heroes", "villains"):
        await club.gm.does("who npc", name=side.title(), side=side, armour="9d6")
    shown = await club.gm.click("Begin")
    assert "Next round" in shown.labels
    assert "turn" not in shown.public and "▶️" not in shown.public
