from tests.rules.script import refusals
from tests.rules.skirmish import cast


async def test_a_sheet_is_read_as_people_type_it(club):
    for number, (sheet, shown) in enumerate(
        [
            ({"str": "vii", "end": " 14 ", "dex": "+21"}, "STR 28 (VII) · END 14 (IV) · DEX 21 (VI)"),
            ({"weapons": "Longsword iv; Dagger (V), bow: 3"}, "long sword IV: 5d6 +4 STR, DDF −2\n• dagger V"),
            ({"weapons": "Longsword level IV 6d6"}, "long sword IV: 6d6 +4 STR, DDF −2"),
            ({"weapons": "gun 8D6 V, ddf −3, reach point blank"}, "gun V: 8d6, DDF −3, to point-blank range"),
            ({"armour": "Chainmail", "shield": "Wooden"}, "chain, which stops 3d6\nWears wood shield"),
            ({"armour": "leather armor"}, "Wears leather, which stops 1d6"),
            ({"armour": "space suit 3d6"}, "stops 3d6\nArmour costs 3 levels"),
            ({"shield": "metal 4d6"}, "stops 4d6\nArmour costs 1 level"),
            ({"armour": "5d6, penalty 1"}, "stops 5d6\nArmour costs 1 level"),
        ]
    ):
        assert shown in (await club.ann.does("who character", name=f"Extra {number}", **sheet)).private


async def test_a_bad_sheet_is_refused(club):
    cases = [
        ({"str": "0"}, "from 1 to 30"),
        ({"end": "31"}, "from 1 to 30"),
        ({"dex": "VIII"}, "I to VII"),
        ({"suit": "8"}, "I to VII"),
        ({"weapons": "dagger VIII"}, "I to VII"),
        ({"weapons": "phaser V"}, "give its dice"),
        ({"weapons": "gun V 1000d6"}, "from 1 to 30"),
        ({"weapons": "gun V 8d6 2d6"}, "two sets of dice"),
        ({"armour": "plate, chain"}, "One suit"),
        ({"armour": "plate AND chain"}, "One suit"),
        ({"armour": "plate 4d6 chain 3d6"}, "two sets of dice"),
        ({"armour": "metal shield"}, "no armour called"),
        ({"shield": "metal, wood"}, "one shield"),
    ]
    await refusals(club.ann, "who character", {"name": "Leela"}, cases)


async def test_a_bad_hit_is_refused(club):
    await cast(club, opening="long", weapons="dagger V, rifle")
    blow = {"attacker": "Leela", "target": "Guard", "weapon": "rifle"}
    cases = [
        ({"weapon": "dagger"}, "out of reach"),
        ({"weapon": "pistol"}, "out of reach"),
        ({"weapon": "phaser"}, "no weapon called"),
        ({"target": "Leela"}, "both attacker and target"),
        ({"target": "Nobody"}, "no one here called"),
    ]
    await refusals(club.gm, "who hit", blow, cases)
    assert "GM" in await club.ann.refused("who hit", **blow)
    message, rifle = club.ann.button("Rifle")
    assert "out of reach" in await club.refusal(club.ann.press(message, rifle.replace("rifle", "dagger")))
    await club.bob.does("who character", name="K9")
    assert "no field" in await club.gm.refused("gm set", target="K9", field="position", value="1")
