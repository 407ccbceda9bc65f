"""The cast of most Doctor Who tests: Leela, who goes first, and a Guard whom the GM plays by hand."""

from tests.rules.script import piece


async def cast(club, *npcs, opening="point-blank", autopilot=False, **leela):
    """Unless a test says otherwise both have STR IV and DEX IV (7 AP), and the Guard has END 30 (60 OP END)."""
    await club.gm.does("who start", autopilot=autopilot, range=opening)
    await club.ann.does("who character", name="Leela", **leela)
    await club.ann.does("who join", character="Leela")
    for npc in npcs or [{}]:
        await club.gm.does("who npc", **{"name": "Guard", "end": "30"} | npc)
    return await club.gm.click("Begin")


async def house_rule(club, name, value):
    await club.gm.slash("table gm", user=club.gm.member)
    await club.gm.does("table rule", name=name, value=value)


def hit(club, weapon, **options):
    return club.gm.slash("who hit", attacker="Leela", target="Guard", weapon=weapon, **options)


def endurance(club, name="Guard"):
    """MAX, then CURR."""
    condition = piece(club, name).condition
    return condition.max_op_end, condition.curr_op_end
