from tests.rules.script import names, piece, roll
from tests.rules.skirmish import cast


async def test_initiative_is_dex_after_armour_then_players_then_joining_order(club):
    await club.gm.does("who start", autopilot=False)
    await club.gm.does("who npc", name="Knight", dex="VI", armour="plate")
    await club.gm.does("who npc", name="Guard", count=2)
    await club.gm.does("who npc", name="Raston", dex="11")
    await club.ann.does("who character", name="Leela")
    await club.ann.does("who join", character="Leela")
    assert "Raston → Leela → Guard 1 → Guard 2 → Knight" in (await roll(club, "", club.gm.click("Begin"))).public


async def test_a_turn_ends_by_itself_when_nothing_more_can_be_bought(club):
    await cast(club, opening="short")
    await club.ann.click("Close in")
    assert names(await roll(club, "12", club.ann.click("Punch"))) == ["Back off", "End turn"]
    assert "Guard's turn" in (await club.ann.click("Back off")).public


async def test_one_with_few_ap_spends_them_all_and_one_with_none_cannot_act(club):
    await cast(club, {"dex": "I", "armour": "plate", "shield": "metal"}, dex="I", armour="plate")
    assert piece(club, "Leela").ap == 1
    shown = await roll(club, "12", club.ann.click("Punch"))
    assert "Round 2" in shown.public
    assert "Leela's turn" in shown.public


async def test_range_sets_the_difficulty_and_the_reach_and_beyond_extreme_is_flight(club):
    opening = await cast(club, dex="30", weapons="dagger VII, pistol IV, bow IV, rifle IV")
    assert names(opening) == ["Dagger", "Pistol", "Bow", "Rifle", "Punch", "Back off", "Other", "End turn"]
    assert "Rifle · 83%" in opening.labels
    for weapons, rifle in [("Pistol Bow Rifle", 72), ("Pistol Bow Rifle", 58), ("Bow Rifle", 42), ("Rifle", 28)]:
        shown = await club.ann.click("Back off")
        assert names(shown) == [*weapons.split(), "Close in", "Back off", "Other", "End turn"]
        assert f"Rifle · {rifle}%" in shown.labels
    assert piece(club, "Leela").position == -4
    assert "Victory to villains" in (await club.ann.click("Back off")).public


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
    assert "Range: long" in (await club.ann.does("who join", character="Leela")).public


async def test_other_tests_the_level_given_or_iv_against_iv(club):
    await cast(club)
    assert "I to VII" in await club.ann.refused("fight act", description="Sonic", skill="VIII")
    tried = await roll(club, "9", club.ann.slash("fight act", description="Sonic", skill="vi"))
    assert "needs 9 or less (7 +6 skill −4 difficulty), passes" in tried.public
    assert (
        "needs 7 or less (7 +4 skill −4 difficulty), fails" in (await roll(club, "8", club.ann.click("Other"))).public
    )


async def test_autopilot_closes_in_attacks_and_keeps_a_dodge(club):
    await cast(club, {"weapons": "dagger V"}, opening="medium", autopilot=True)
    shown = await roll(club, "12", club.ann.click("End turn"))  # two steps, and the last 3 AP on a first attack
    assert (shown.public.count("closes in"), piece(club, "Guard").ap) == (2, 0)
    await roll(club, "12", club.ann.click("End turn"))
    assert piece(club, "Guard").ap == 4


async def test_autopilot_takes_the_nearest_then_the_weakest_with_the_first_weapon_that_reaches(club):
    allies = {"name": "Weak", "end": "5", "side": "heroes"}, {"name": "Far", "end": "1", "side": "heroes"}
    await cast(club, {"weapons": "punch VII, dagger, pistol, blaster"}, *allies, opening="short")
    await club.gm.does("gm set", target="Far", field="position", value="-1")
    await club.gm.does("fight autopilot", who="Guard", on=True)
    assert "Guard attacks Weak with pistol" in (await roll(club, "12", club.ann.click("End turn"))).public
