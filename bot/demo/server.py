"""The demo's server: a GM, a player, a few directions, and a scenario waiting for them."""

from simcord import ChannelHandle, Env, MemberActor

# Piercing wounds are the slowest to heal, at one a week: this makes that 14 seconds.
SPEED = 43200

TOPIC = "You are both Player and GM: change with “Viewing as”, above."
DIRECTIONS = """\
1. As **Player**, press **Join** and pick a character.
2. Set **Viewing as**, at the top of the page, to **GM** and press **Begin**. The GM may press anyone's buttons.
3. After the fight, wait: a game day passes in two seconds here, and a wounded player is told as they heal.
4. For another scenario, as GM: `/fight end`, then `/radio start`, `/drones start` or `/who start` with a `scenario`.
"""


async def set_up(env: Env) -> tuple[ChannelHandle, tuple[MemberActor, ...]]:
    """The channel, and whom the user may be. The page opens as the first."""
    guild = env.create_guild("Fracas demo")
    channel = guild.create_text_channel("table", topic=TOPIC)
    player, gm, guide = (guild.add_member(env.create_user(name)) for name in ("Player", "GM", "Guide"))
    await gm.slash(channel, "table gm", user=gm)
    await gm.slash(channel, "recovery clock", speed=SPEED)
    await guide.send(channel, DIRECTIONS)
    await gm.slash(channel, "radio start", scenario="The Coast Road")
    return channel, (player, gm)
