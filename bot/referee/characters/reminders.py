"""Telling players that their characters have healed: one summary a channel, by each player's own choice."""

from typing import Literal, NamedTuple

from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, channel_link, mention, small
from bot.engine.ruleset import DAY, MINUTE
from bot.referee.call import Call
from bot.referee.messages import Post, Reply
from bot.referee.records.character import readable
from bot.store import characters
from bot.store.characters import PlayerRow

When = Literal["daily", "every", "whole", "off"]
Where = Literal["channel", "dm"]
MOST_LISTED = 25
MOST_TOLD = 100  # at once: Discord pings no more in one message
DAILY = (DAY - MINUTE) * 1000  # the slack keeps a point that comes every 24 hours from missing by a tick
MEANINGS = {
    "daily": "of progress at most once a day, and when whole",
    "every": "of every point",
    "whole": "only when whole",
}


class Healed(NamedTuple):
    character: int
    player: PlayerRow  # its owner
    is_wanted: bool  # whether they want to be told now


def choose(call: Call, when: When, where: Where | None) -> Reply:
    player = characters.player(call.db, call.caller.guild, call.caller.user)
    player.reminders = when
    player.by_dm = where == "dm"
    player.put(call.db)
    if when == "off":
        return Reply(["No reminders in this server. Your characters still heal."])
    return Reply([f"You will be told {MEANINGS[when]}, {'by DM' if player.by_dm else 'in the channel'}."])


def wants(player: PlayerRow, now: int, *, whole: bool) -> bool:
    if player.reminders == "daily":
        return whole or now - player.reminded_at >= DAILY
    return player.reminders == "every" or (player.reminders == "whole" and whole)


def news(call: Call, character_id: int) -> list[str]:
    row = characters.get(call.db, character_id)
    assert row
    if not (character := next(readable(call, [row]), None)):
        return []
    if not character.fighter.harm:
        return [f"💚 {bold(row.name)} is whole again. {mention(row.owner_id)}"]
    first, *rest = character.board_lines()
    return [f"🩹 {first} {mention(row.owner_id)}", *rest, small(capital(character.outlook()))]


def tell(call: Call, channel: int | None, headline: str = "") -> None:
    """Send a channel's reminders. Under a GM's headline all who healed are listed, pinged or not."""
    most = MOST_TOLD if channel else MOST_LISTED
    healed = recently_healed(call, channel, most)
    wanted = [each for each in healed if each.is_wanted]
    by_dm = [each for each in wanted if each.player.by_dm or not channel]
    send_dms(call, channel, by_dm)

    pinged = [each for each in wanted if each not in by_dm]
    listed = healed if headline else pinged
    story = [*filter(None, [headline]), *summary(call, listed, pinged)]
    if story:
        guild = listed[0].player.guild_id if listed else call.caller.guild
        pings = sorted({each.player.user_id for each in pinged})
        call.send(guild, channel, Post(story=story, pings=pings, plain=True))

    for each in wanted:
        each.player.reminded_at = call.now
        each.player.put(call.db)
    characters.mark_told(call.db, channel, most)


def recently_healed(call: Call, channel: int | None, most: int) -> list[Healed]:
    found = []
    for character, guild, owner, whole in characters.untold(call.db, channel, most):
        player = characters.player(call.db, guild, owner)
        found.append(Healed(character, player, wants(player, call.now, whole=bool(whole))))
    return found


def send_dms(call: Call, channel: int | None, healed: list[Healed]) -> None:
    for (guild, owner), theirs in grouped(healed, lambda each: (each.player.guild_id, each.player.user_id)).items():
        if story := summary(call, theirs, theirs):
            where = [small(f"At the table in {channel_link(channel)}.")] if channel else []
            call.send(guild, channel, Post(story=[*story, *where], pings=[owner], plain=True), dm=owner)


def summary(call: Call, healed: list[Healed], pinged: list[Healed]) -> list[str]:
    """Write one reminder, of those who have healed."""
    story = [line for each in healed[:MOST_LISTED] for line in news(call, each.character)]
    if rest := healed[MOST_LISTED:]:
        owners = dict.fromkeys(each.player.user_id for each in rest if each in pinged)
        mentions = " ".join(map(mention, owners))
        story.append(f"{len(rest)} more have healed too. /recovery status shows your own. {mentions}".strip())
    return story
