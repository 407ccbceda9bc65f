"""The Drones cast, through real commands: Fred, and NPCs whom the GM plays by hand."""


async def cast(club, *npcs, weapon="fist", autopilot=False, **fred):
    await club.gm.does("drones start", autopilot=autopilot)
    await club.ann.does("drones character", name="Fred", **fred)
    await club.ann.does("drones join", character="Fred", weapon=weapon)
    for npc in npcs or [{"name": "Bill"}]:
        await club.gm.does("drones npc", **npc)
    return await club.gm.click("Begin")
