"""The article's examples, with its own dice."""

from tests.rules.script import roll
from tests.rules.skirmish import cast, endurance, hit


async def test_the_duel(club):
    await club.gm.does("who start")
    await club.ann.does("who character", name="Savage", str="IV", end="V", weapons="dagger V")
    await club.bob.does("who character", name="Artist", str="iv", end="v", weapons="Martial Kick v")
    await club.ann.does("who join", character="Savage")
    await club.bob.does("who join", character="Artist", side="villains")
    await club.gm.click("Begin")
    assert "for 17." in (await roll(club, "7 12  12", club.ann.click("Dagger"))).public
    assert endurance(club, "Artist") == (13, 13)
    await club.ann.click("End turn")
    kick = await roll(club, "7 12  12  8", club.bob.click("Martial kick"))
    assert "for 21 (5 real)." in kick.public
    assert "END save" in kick.public
    assert endurance(club, "Savage") == (25, 9)
    assert not (await club.ann.condition("Savage"))["unconscious"]


async def test_blows_of_seven_and_five_do_two_real_points(club):
    await cast(club, str="I")
    await roll(club, "5", hit(club, "punch"))
    await roll(club, "3", hit(club, "punch"))
    assert endurance(club) == (60 - 2, 60 - 12)


async def test_armour_costs_dex_and_action_points(club):
    for number, (sheet, score, ap) in enumerate(
        [
            ({"dex": "IV", "armour": "chain"}, 3, 5),
            ({"dex": "III", "armour": "plate"}, 1, 3),
            ({"dex": "I", "armour": "plate", "shield": "metal"}, 1, 0),
            ({"dex": "I", "armour": "spacesuit", "shield": "metal"}, 1, 0),
            ({"dex": "V", "armour": "spacesuit", "suit": "II"}, 3, 5),
            ({"dex": "V", "armour": "spacesuit", "suit": "III"}, 6, 6),
            ({"dex": "14", "shield": "metal"}, 6, 6),
        ]
    ):
        made = await club.ann.does("who character", name=f"Knight {number}", **sheet)
        assert f"DEX is {score} (" in made.private
        assert f"leaving {ap} AP" in made.private
    await club.ann.does("who character", name="Archer", dex="14", armour="leather", shield="wood")
    assert "\n8 AP" in (await club.ann.slash("character show", name="Archer")).private
