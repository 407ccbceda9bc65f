"""/character export and import."""

import json
import unicodedata

import pytest

from tests.campaign.helpers import DAY, as_file, claim, clubbed, elsewhere, scuffle, wounds

SHEETS = {
    "radio": ({"wounds": 7, "drive": 2, "weapons": "pistol +3, ray gun 4 area", "stunts": "wheelie +3"}, "piercing"),
    "drones": ({"vim": 2, "appearance": -1, "skills": "boxing +1"}, "serious"),
    "who": ({"end": "V", "weapons": "dagger V, gun V 8d6 ddf -3", "shield": "wood shield", "suit": "III"}, "unarmed"),
}
ZOE = {
    "format": 1,
    "ruleset": "radio",
    "name": "Zoë",
    "sheet": {
        "wounds": 7,
        "drive": 2,
        "bail": 0,
        "gunnery": 1,
        "weapons": [{"name": "épée", "damage": 2, "kind": "piercing", "skill": 3}],
        "stunts": {"volte-façe": 1},
        "skills": {"lockpicking": 4},
    },
    "condition": {"wounds_taken": 3, "piercing_dots": 1, "dead": False},
}
TEXT = json.dumps(ZOE, indent=2, ensure_ascii=False)


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new).encode()


SAVED = [
    TEXT.encode("utf-8-sig"),
    TEXT.replace("\n", "\r\n").encode(),
    TEXT.encode("utf-16"),
    TEXT.encode("utf-16-be"),
    unicodedata.normalize("NFD", TEXT).encode(),
    json.dumps(ZOE, sort_keys=True).encode(),
    edited('"piercing"', '" piercing "'),
    edited('"wounds": 7', '"wounds": "7"'),
]
REFUSED = [
    (TEXT.encode()[:-30], "cut short"),
    (b"", "cut short"),
    (TEXT.encode("cp1252"), "Save it as UTF-8"),
    (TEXT.encode() + b" " * 65536, "64 KB"),
    (b"[" * 11 + b"]" * 11, "nested too deeply"),
    (b"[" * 60000, "nested too deeply"),
    (b"[]", "not a character"),
    (edited('"format": 1', '"format": 2'), "newer"),
    (edited('"format": 1', '"format": 0'), "format cannot be 0"),
    (edited('"radio"', '"chess"'), "no ruleset called “chess”"),
    (edited("Zoë", "Z" * 33), "32 or fewer"),
    (edited('"wounds": 7', '"wounds": 0'), "wounds cannot be 0"),
    (edited('"wounds": 7', '"wounds": ' + "9" * 5000), "thousands of digits"),
    (edited('"wounds": 7', '"wounds": NaN'), "“sheet.wounds” is wrong"),
    (edited('"wounds": 7', '"wound": 7'), "“sheet.wound” is not one that I know"),
    (edited('"wounds_taken": 3', '"wounds_taken": 8'), "wounds_taken cannot be 8"),
    (edited('"wounds_taken": 3,', ""), "“condition.wounds_taken” is missing"),
    (edited('"wounds_taken": 3', '"wounds_taken": 3, "wounds_taken": 1'), "“wounds_taken” twice"),
    (edited('"piercing_dots": 1', '"piercing_dots": 4'), "piercing_dots"),
    (edited('"piercing"', '"sharp"'), "“sheet.weapons.0.kind” is wrong"),
]


@pytest.mark.parametrize("ruleset", SHEETS)
async def test_an_export_is_the_same_character_on_another_server_and_heals_there(club, ruleset):
    sheet, kind = SHEETS[ruleset]
    await claim(club.gm)
    await club.ann.does(f"{ruleset} character", name="Zoë", **sheet)
    whole = await club.ann.condition("Zoë")
    await club.gm.does("gm damage", target="Zoë", amount=5, kind=kind)
    (file,) = club.files(await club.ann.slash("character export", name="Zoë")).items()
    assert json.loads(file[1])["condition"] != whole

    (abroad,) = elsewhere(club, club.bob)
    assert "imports Zoë" in (await abroad.does("character import", file=file)).public
    assert await abroad.export("Zoë") == json.loads(file[1])
    await club.wait(30 * DAY)
    assert await abroad.condition("Zoë") == whole


async def test_a_file_reads_the_same_however_an_editor_saved_it(club):
    for content in SAVED:
        await club.ann.does("character import", file=as_file(content, "Copy of zoe (1).TXT"))
        assert await club.ann.export("Zoë") == ZOE, content
        await club.ann.does("character delete", name="Zoë")


async def test_a_bad_file_a_name_in_use_and_the_fifty_first_character_are_refused(club):
    for content, cause in REFUSED:
        assert cause in await club.ann.refused("character import", file=as_file(content))
    await clubbed(club, club.ann, "ZOË", 5)
    assert "will not overwrite" in await club.ann.refused("character import", file=as_file(ZOE))
    for number in range(49):
        await club.ann.slash("drones character", name=f"Drone {number}")
    assert "50 characters" in await club.ann.refused("character import", file=as_file(ZOE | {"name": "Jo"}))
    assert await wounds(club.ann, "Zoë") == 5


async def test_the_owner_and_the_gm_export_the_wounds_of_the_running_fight(club):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("gm damage", target="Pongo", amount=2)
    assert (await club.ann.condition("Pongo"))["vim"] == (await club.gm.condition("Pongo"))["vim"] == -2
    assert "Only they or their table's GM" in await club.bob.refused("character export", name="Pongo")
