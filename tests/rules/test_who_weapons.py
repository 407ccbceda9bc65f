from tests.rules.script import roll, told
from tests.rules.skirmish import cast, endurance, hit, house_rule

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


async def blow(club, dice, weapon, **options):
    shown = await roll(club, dice, hit(club, weapon, **options))
    await club.gm.does("gm heal", target="Guard")
    return told(shown)


async def test_the_table_of_weapons(club):
    weapons = ", ".join(f"{name} II" for name in CONTACT | RANGED)
    made = await club.ann.does("who character", name="Leela", str="VI", weapons=weapons)
    assert [line for line in made.private.splitlines() if line.startswith("•") and "punch" not in line] == [
        f"• {name} II: {numbers}" for name, numbers in (CONTACT | RANGED).items() if name != "punch"
    ]
    assert f"punch II: {CONTACT['punch']}" in made.private


async def test_armour_lowers_the_skill_that_is_added_but_not_a_strength_weapons(club):
    await cast(club, dex="VI", armour="chain", weapons="dagger V, medium sword V, kick II")
    assert "for 10.\n-# 2d6 7 +3 skill" in await blow(club, "7", "dagger")
    assert "2d6 7 +4 STR +1 skill" in await blow(club, "7", "kick")
    assert "4d6 7 +4 STR" in await blow(club, "7", "medium")
    assert "(7 +5 skill −4 difficulty)" in (await roll(club, "12", club.ann.click("Medium sword"))).public


async def test_a_laser_rolls_on_table_a_as_a_projectile_and_a_blaster_as_energy(club):
    await cast(club, weapons="laser V")
    for face, laser, blaster in [(2, 3, 5), (3, 5, 7), (5, 5, 7), (6, 7, 9)]:
        assert f"{laser}d6 10" in await blow(club, f"{face} 10", "laser")
        assert f"{blaster}d6 10" in await blow(club, f"{face} 10", "blaster")


async def test_the_two_options_for_ranged_weapons(club):
    await house_rule(club, "who.ranged_die", "off")
    await house_rule(club, "who.ranged_adds", "on")
    await cast(club, opening="short", weapons="bow V")
    assert "for 15.\n-# 3d6 10 +5 skill" in await blow(club, "10", "bow")
    await club.gm.does("gm set", target="Guard", field="position", value="2")
    assert "for 10.\n-# 3d6 10" in await blow(club, "10", "bow")


async def test_a_tables_own_numbers_gain_no_die_and_skip_table_a(club):
    weapons = "gun V 8d6 ddf -3, laser III 5d6, cutlass IV 2d8+1 strength"
    await cast(club, {"armour": "5d6 penalty 1"}, weapons=weapons)
    assert "8d6 30" in await blow(club, "30 5", "gun")
    assert "5d6 30" in await blow(club, "30 5", "laser")
    assert "for 16.\n-# 2d8 16 +1 cutlass +4 STR" in await blow(club, "16 5", "cutlass")
    shot = await roll(club, "7 12  40 30", club.ann.click("Gun"))
    assert "dodge 12, needs 2" in told(shot)  # 7 + 3 DEX - 3 DDF - 5 skill
    assert endurance(club) == (50, 50)
