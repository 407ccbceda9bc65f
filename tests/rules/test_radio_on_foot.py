from tests.club import parts
from tests.rules.road import afoot, begin, cast, heroes, hurt, offers, order, passes, squad, vehicle
from tests.rules.script import piece, roll

PISTOL = {"weapons": "pistol +3"}


async def test_the_gunfight(club):
    vera, doc = club.ann, club.bob
    doctor = {"wounds": 6, "weapons": "pistol +1", "skills": "first aid +4"}
    await afoot(club, (vera, "Vera Lark", PISTOL), (doc, "Doc Amory", doctor), autopilot=False)
    await club.gm.does("radio gang", name="Wharf Rats", count=3, weapons="pistol")
    assert offers(await begin(club, "5 2 4")) == ["Pistol", "Take cover", "Flee", "Other", "Pass"]
    await roll(club, "", vera.click("Take cover"))
    await roll(club, "13  10 2", club.gm.click("Attack"))
    assert hurt(club, "Vera", "Doc") == [(0, 0), (3, 1)]
    assert "2 up" in (await roll(club, "11 3", doc.click("Pistol"))).public
    await roll(club, "9 1", vera.click("Pistol"))
    await roll(club, "14 6", club.gm.click("Attack"))
    assert (hurt(club, "Vera"), piece(club, "Vera").statuses) == ([(6, 1)], ())
    await roll(club, "8", doc.click("First aid: Vera"))
    await roll(club, "8", vera.click("Pistol"))
    assert "First aid: Vera Lark" not in offers(await roll(club, "", club.gm.click("Flee")))
    await roll(club, "9", doc.click("First aid: Doc"))
    await roll(club, "5  4", vera.click("Pistol"))
    assert (club.state().outcome.winner, club.state().outcome.away) == ("heroes", ["villains"])
    assert await vera.condition("Vera") == {"wounds_taken": 2, "piercing_dots": 1, "dead": False}
    assert await doc.condition("Doc") == {"wounds_taken": 1, "piercing_dots": 1, "dead": False}


async def test_the_pursued_act_as_usual_a_turn_later_and_a_knockout_cancels_a_flight(club):
    await afoot(club, (club.ann, "Vera", PISTOL), (club.bob, "Doc", {}))
    await club.gm.does("radio npc", name="Rex")
    await begin(club, "6 5 1")
    await roll(club, "", club.ann.click("Flee"))
    assert offers(await roll(club, "", club.bob.click("Flee")))[0] == "Fist"
    await club.gm.does("gm damage", target="Doc", amount=8)
    await club.gm.does("gm heal", target="Doc")
    assert (await passes(club, 1, "6")).pings == {club.bob.id}
    assert (await passes(club, 2)).pings == {club.ann.id}
    assert (club.state().pursued, club.state().outcome) == ([], None)


async def test_one_who_wakes_goes_last_and_the_dots_stay(club):
    await afoot(club, (club.ann, "Vera", PISTOL), (club.bob, "Doc", {"wounds": 3}))
    await club.gm.does("radio npc", name="Rex")
    await club.gm.does("gm damage", target="Vera", amount=1, kind="piercing")
    await club.gm.does("gm damage", target="Doc", amount=3, kind="piercing")
    assert [each for each in offers(await begin(club, "6 1")) if "aid" in each] == ["First aid: Doc"]
    await roll(club, "10", club.ann.click("First aid"))  # a failure can be tried again
    await passes(club, 1)
    await roll(club, "11", club.ann.click("First aid"))
    assert (hurt(club, "Doc"), order(club)) == ([(1, 1)], ["Vera", "Rex", "Doc"])
    assert (await passes(club, 1)).pings == {club.bob.id}


async def test_vehicles_and_people_on_foot_attack_each_other(club):
    await heroes(club, "Ada", weapons="none")
    await club.gm.does("radio npc", name="Rex", wounds=20)
    await begin(club, "6 5 1")
    shown = await roll(club, "6  15  18", club.ann.click("Reckless"))
    assert offers(shown) == ["Ram", "Other", "Pass"]  # no fist out of a vehicle, and no first aid from the wheel
    await roll(club, "13 1", club.ann.click("Ram"))
    await roll(club, "12 1", club.bob.click("Pistol"))
    assert hurt(club, "Rex") == [(2 * (3 + 1), 1)]  # reckless counts, and position does not
    await roll(club, "10 1  15 18", club.gm.click("Fist"))
    assert piece(club, "Car").armour == 10 - 1  # the ram cost nothing


async def test_autopilot_picks_the_weakest_on_foot_before_any_vehicle_and_a_gang_one_enemy_a_head(club):
    await heroes(club, autopilot=True, car={"size": "light"})
    for name, wounds in [("Ada", 9), ("Ben", 7), ("Cy", 9)]:
        await club.bob.does("radio character", name=name, wounds=wounds)
        await club.bob.does("radio join", character=name, vehicle="on foot")
    await club.gm.does("radio npc", name="Rex", weapons="club")
    await club.gm.does("radio gang", name="Mob", count=4, pool=8, weapons="club, grenade")
    await club.gm.does("gm damage", target="Mob", amount=3)  # 5 of 8 fills three heads
    await club.gm.does("gm condition", who="Ada", name="cover")
    await begin(club, "4 3 2 1 6 5")
    await roll(club, "6  15 10   10 1   10 1  10 1  10 1", club.ann.click("Standard"))
    assert (piece(club, "Car").armour, hurt(club, "Ada", "Ben", "Cy")) == (1, [(4, 0), (2 + 4, 0), (0, 0)])


async def test_after_a_crash_on_land_a_squad_fights_on_as_a_gang(club):
    await heroes(club)
    await squad(club, count=2, crew=2, pool=24, weapons="knife")
    await begin(club, "6 2 1")
    await club.gm.does("gm damage", target="Bikers 1", amount=5)
    await club.gm.does("gm damage", target="Bikers 2", amount=5)
    await roll(club, "1 6", club.gm.click("Fight on foot"))
    gang = piece(club, "Bikers")
    assert (gang.heads, gang.wounds_left, gang.standing(8), gang.sheet.weapons[0].name) == (4, 8, 2, "knife")
    assert order(club) == ["Bikers", "Jake"]


async def test_there_is_no_fighting_on_after_a_crash_at_sea_or_with_no_one_awake(club):
    for van, rex in [({"medium": "water"}, {}), ({}, {"wounds": 4})]:
        await cast(club, van=van, rex=rex, wounds=9 + len(van))
        await begin(club)
        assert "Fight on foot" not in (await club.gm.does("gm damage", target="Van", amount=10)).labels


async def test_join_goes_on_foot_rather_than_take_the_villains_car_unasked(club):
    await club.gm.does("radio start")
    await vehicle(club.gm, "Van", side="villains")
    await club.ann.does("radio character", name="Jake")
    offer = await club.ann.click("Join")
    assert [option["label"] for menu in parts(offer.messages[0], 3) for option in menu["options"]] == [
        *("On foot (heroes)", "Van: driver (villains)", "Van: passenger (villains)")
    ]
    await club.ann.click("Jake")
    assert (piece(club, "Jake").side, piece(club, "Jake").on_foot) == ("heroes", True)


async def test_a_crowd_on_autopilot_plays_its_round_in_two_halves(club):
    await club.gm.does("radio start")
    for number in range(40):
        await club.gm.slash("radio npc", name=f"Tough {number}", side=("heroes", "villains")[number % 2], wounds=99)
    await club.dice(*[1] * 40, *[2] * 160)  # initiative, then four phases of misses
    await club.gm.click("Begin")
    assert len(club.dice_left()) == 40  # the pause comes once 125 have been rolled, which misses reach in phase 3
    assert "Next round" in (await club.gm.click("Play on")).labels
    assert (club.state().round, club.dice_left()) == (1, [])
