"""The Doctor Who cast, through real commands: Leela, who goes first, and a Guard whom the GM plays by hand."""


async def cast(club, *npcs, opening="point-blank", autopilot=False, **leela):
    """Unless a test says otherwise both have STR IV and DEX IV (7 AP), and the Guard has END 30 (60 OP END)."""
    await club.gm.does("who start", autopilot=autopilot, range=opening)
    await club.ann.does("who character", name="Leela", **leela)
    await club.ann.does("who join", character="Leela")
    for npc in npcs or [{}]:
        await club.gm.does("who npc", **{"name": "Guard", "end": "30"} | npc)
    return await club.gm.click("Begin")


def hit(club, weapon, **options):
    return club.gm.slash("who hit", attacker="Leela", target="Guard", weapon=weapon, **options)
