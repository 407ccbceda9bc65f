"""The radio cast, through real commands: Jake in a Car, and Rex, whom the GM plays by hand, in a Van."""

from tests.rules.script import piece, roll


async def vehicle(person, name, size="medium", **options):
    return await person.does("radio vehicle", name=name, **{"class": size}, **options)


async def squad(club, name="Bikers", size="light", **options):
    return await club.gm.does("radio squad", name=name, **{"class": size}, **options)


async def heroes(club, *passengers, autopilot=False, car=None, **jake):
    """Jake has drive +2 and pistol +3. Bob's passengers have 4 wounds and pistol +2."""
    await club.gm.does("radio start", autopilot=autopilot)
    await vehicle(club.ann, "Car", **car or {})
    await club.ann.does("radio character", name="Jake", **{"drive": 2, "weapons": "pistol +3"} | jake)
    await club.ann.does("radio join", character="Jake")
    for name in passengers:
        await club.bob.does("radio character", name=name, wounds=4, weapons="pistol +2")
        await club.bob.does("radio join", character=name, vehicle="Car")


async def cast(club, *passengers, van=None, rex=None, **options):
    await heroes(club, *passengers, **options)
    await vehicle(club.gm, "Van", side="villains", **van or {})
    await club.gm.does("radio npc", name="Rex", vehicle="Van", **{"weapons": "pistol"} if rex is None else rex)


async def begin(club, initiative="6 1"):
    return await roll(club, initiative, club.gm.click("Begin"))


async def drive(club, dice="6  15 15  10 10", jake="Standard", foe="Standard", under="Rex"):
    """By default there is no obstacle, both pass the manoeuvre, and their positions are level."""
    await club.ann.click(jake, under="Jake")
    return await roll(club, dice, club.gm.click(foe, under=under))


async def passes(club, times, dice=""):
    """The dice are those that follow the last of them."""
    for _ in range(times - 1):
        await club.gm.click("Pass")
    return await roll(club, dice, club.gm.click("Pass"))


async def afoot(club, *people, autopilot=False):
    """Each is a player, a name and a sheet. They join in that order, on foot."""
    await club.gm.does("radio start", autopilot=autopilot)
    for player, name, sheet in people:
        await player.does("radio character", name=name, **sheet)
        await player.does("radio join", character=name)


def offers(result):
    """The prompts' own buttons, without their chances."""
    names = [label.split(" · ")[0] for label in result.labels]
    return [name for name in names if name not in ("Plan ahead", "Join", "GM", "Autopilot")]


def order(club):
    return [slot.name for slot in club.state().initiative]


def hurt(club, *people):
    """Each one's wounds and piercing dots."""
    conditions = [piece(club, name).condition for name in people]
    return [(each.wounds_taken, each.piercing_dots) for each in conditions]


def places(club, *movers):
    return [club.state().chase.places[piece(club, name).id] for name in movers]
