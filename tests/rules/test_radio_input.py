from tests.rules.road import begin, cast, squad, vehicle
from tests.rules.script import refusals


async def test_a_sheet_is_read_as_people_type_it(club):
    weapons = "Pistol+3; KNIFE, ray gun 4 Area −2, machine-gun (+1), sling +2 (2 clubbing),"
    made = await club.ann.does("radio character", name="Jake", weapons=weapons, stunts="wheelie: 3; skid (-1)")
    assert "Wounds 8 · drive +1 · bail +1 · gunnery +1" in made.private
    assert (
        "pistol +3 (3 piercing), knife +1 (3 piercing), ray gun −2 (4 area), machine gun +1 (3 piercing), "
        "sling +2 (2 clubbing)"
    ) in made.private
    assert "wheelie +3, skid −1" in made.private


async def test_the_listed_weapons(club):
    await club.ann.does("radio character", name="Jake", weapons="cannon, fist, rifle, sword, club, grenade")
    weapons = (await club.ann.export("Jake"))["sheet"]["weapons"]
    assert [f"{each['damage']} {each['kind']}" for each in weapons] == [
        *("4 area", "1 clubbing", "3 piercing", "3 piercing", "2 clubbing", "4 area")
    ]


async def test_a_bad_sheet_is_refused(club):
    cases = [
        ({"weapons": "pistl +3"}, "Did you mean pistol"),
        ({"weapons": "ray gun 4"}, "damage and kind"),
        ({"weapons": "ray gun 0 area"}, "from 1 to 20"),
        ({"weapons": "pistol +3 ray gun 4 area"}, "comma between weapons"),
        ({"weapons": "gun +2"}, "Did you mean machine gun"),
        ({"weapons": "pistol .5"}, "no weapon called"),
        ({"skills": "drive +3"}, "set under drive"),
        ({"weapons": "pistol", "skills": "Pistol +3"}, "set under weapons"),
        ({"weapons": "pistol, Pistol +2"}, "twice"),
        ({"weapons": ",".join(f"gun{n} 1 area" for n in range(21))}, "20 or fewer"),
        ({"stunts": "wheelie"}, "a name and a bonus"),
        ({"wounds": 0}, "from 1 to"),
        ({"drive": 10**9}, "drive cannot be"),
        ({"name": "J" * 33}, "32 or fewer"),
    ]
    await refusals(club.ann, "radio character", {"name": "Jake"}, cases)


async def test_a_bad_scene_is_refused(club):
    assert "/radio start" in await club.gm.refused("radio vehicle", name="Bus", **{"class": "light"})
    await cast(club)
    assert "already running" in await club.gm.refused("radio start")
    vehicles = [
        ({"class": "enormous"}, "light, medium, heavy or huge"),
        ({"mounted": "cannon, fist"}, "At least 1 must be left"),
        ({"mounted": "cannon +2"}, "gunnery"),
        ({"name": "CAR"}, "already has one called"),
        ({"side": "villains"}, "GM"),
    ]
    await refusals(club.ann, "radio vehicle", {"name": "Bus", "class": "Light"}, vehicles)
    squads = [({"count": 19}, "20 vehicles"), ({"count": 13, "crew": 3}, "40 people"), ({"pool": 0}, "pool cannot be")]
    await refusals(club.gm, "radio squad", {"name": "Mob", "class": "light"}, squads)
    gangs = [({"count": 0}, "count cannot be"), ({"count": 41}, "to 40"), ({"pool": 0}, "pool cannot be")]
    await refusals(club.gm, "radio gang", {"name": "Mob"}, gangs)
    await refusals(
        club.gm, "radio chase", {"quarry": "heroes"}, [({"lead": 6}, "1 to 5"), ({"quarry": "x"}, "no side")]
    )
    await club.bob.does("radio character", name="Ada")
    await club.bob.does("drones character", name="Pingo")
    joins = [
        ({"vehicle": "Tank"}, "no vehicle"),
        ({"vehicle": "Car", "seat": "driver"}, "Jake already drives"),
        ({"vehicle": "Car", "side": "police"}, "Leave side out"),
        ({"vehicle": "on foot", "seat": "driver"}, "leave seat out"),
        ({"character": "Jake"}, "no character of yours"),
        ({"character": "Pingo"}, "a drones character"),
    ]
    await refusals(club.bob, "radio join", {"character": "Ada"}, joins)
    assert "GM" in await club.ann.refused("radio seat", who="Jake", vehicle="Van")
    assert "200" in await club.gm.refused("radio obstacle", description="x" * 201)
    await begin(club)
    assert "GM" in await club.ann.refused("radio vehicle", name="Bus", **{"class": "light"})
    assert "Jake" in await club.refusal(club.bob.click("Standard", under="Jake"))


async def test_an_empty_vehicle_is_no_side(club):
    await club.gm.does("radio start")
    await vehicle(club.gm, "Car")
    await squad(club)
    assert "two sides" in await club.gm.refused("fight begin")
