"""A small fight for tests that are about something else."""


async def begin(club, gm=None, player=None, name="Pingo"):
    """Feathers do no damage, so it goes on for as long as anyone presses Strike."""
    gm, player = gm or club.gm, player or club.ann
    await gm.slash("drones start")
    await gm.slash("drones npc", name="Bore", weapon="feather 1/100")
    await player.slash("drones character", name=name)
    await player.slash("drones join", character=name, weapon="feather 1/100")
    return await gm.slash("fight begin")
