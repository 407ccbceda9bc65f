"""The demo's server: a few directions, and a scenario waiting for someone who is both its GM and a player."""

from typing import NamedTuple

from simcord import ChannelHandle, Env, MemberActor

SPEED = 43200  # a game day in two seconds: bruises mend at once, and serious wounds within minutes

TOPIC = "You are the GM, and may play too. To be a plain player, change “Viewing as”, above."
DIRECTIONS = """\
Press **Join**, pick a character, and press **Begin**. Then **Strike** until it is over, and wait to heal: a game day \
passes in two seconds here. For another game, paste one of these:
`/radio start scenario:The Coast Road`
`/who start scenario:Corridor Nine`
`/any start scenario:The Toll Bridge`
"""


class Server(NamedTuple):
    channel: ChannelHandle
    viewers: tuple[MemberActor, ...]  # whom the user may be; the page opens as the first
    guide: MemberActor


async def set_up(env: Env) -> Server:
    guild = env.create_guild("Fracas demo")
    channel = guild.create_text_channel("table", topic=TOPIC)
    gm, player, guide = (guild.add_member(env.create_user(name)) for name in ("GM", "Player", "Guide"))
    await gm.slash(channel, "table gm", user=gm)
    await gm.slash(channel, "recovery clock", speed=SPEED)
    env.backend.messages[channel.id].clear()  # none of that is news to a visitor
    await guide.send(channel, DIRECTIONS)
    await gm.slash(channel, "drones start", scenario="Boat Race Night")
    messages = env.backend.messages[channel.id]
    for private in [message for message in messages.values() if message.is_ephemeral]:
        del messages[private.id]  # the answer to a command that the visitor never typed
    return Server(channel, (gm, player), guide)
