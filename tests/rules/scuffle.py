"""The cast of most Drones tests: Fred, and NPCs whom the GM plays by hand."""

from tests.rules.script import piece, roll


async def cast(club, *npcs, weapon="fist", autopilot=False, **fred):
    await club.gm.does("drones start", autopilot=autopilot)
    await club.ann.does("drones character", name="Fred", **fred)
    await club.ann.does("drones join", character="Fred", weapon=weapon)
    for npc in npcs or [{"name": "Bill"}]:
        await club.gm.does("drones npc", **npc)
    return await club.gm.click("Begin")


async def round_of(club, dice, **choices):
    *first, (name, choice) = choices.items()
    for each, label in first:
        await choose(club, each, label)
    return await roll(club, dice, choose(club, name, choice))


def choose(club, name, label):
    return club.gm.fill(label, under=name) if label == "Other" else club.gm.click(label, under=name)


def winner(club):
    return (outcome := club.state().outcome) and outcome.winner


def scores(club, name):
    condition = piece(club, name).condition
    return condition.vim, condition.appearance
