"""Telling players that their characters have healed: one summary a channel, by each player's own choice."""

from collections import defaultdict
from typing import Literal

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
    first, *rest = character.condition()
    return [f"🩹 {first} {mention(row.owner_id)}", *rest, small(capital(character.outlook()))]


def tell(call: Call, channel: int | None, headline: str = "") -> None:
    """Send a channel's reminders. Under a GM's headline all who healed are listed, pinged or not."""
    players: dict[tuple[int, int], PlayerRow] = {}
    told: dict[tuple[int, int], PlayerRow] = {}
    listing: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)  # by server, and whom to DM or 0
    if headline:
        listing[call.caller.guild, 0] = []
    for character, guild, owner, whole in characters.untold(call.db, channel, MOST_TOLD if channel else MOST_LISTED):
        if (guild, owner) not in players:
            players[guild, owner] = characters.player(call.db, guild, owner)
        player = players[guild, owner]
        if wanted := wants(player, call.now, whole=bool(whole)):
            told[guild, owner] = player
            listing[guild, owner if player.by_dm or not channel else 0].append((character, owner))
        if headline and (player.by_dm or not wanted):
            listing[guild, 0].append((character, 0))

    for (guild, dm), entries in listing.items():
        story = summary(call, entries)
        if headline and not dm:
            story.insert(0, headline)
        if story and dm and channel:
            story.append(small(f"At the table in {channel_link(channel)}."))
        if story:
            pings = sorted({owner for _, owner in entries} - {0})
            call.send(guild, channel, Post(story=story, pings=pings, plain=True), dm=dm)
    for player in told.values():
        player.reminded_at = call.now
        player.put(call.db)
    characters.mark_told(call.db, channel, MOST_TOLD if channel else MOST_LISTED)


def summary(call: Call, entries: list[tuple[int, int]]) -> list[str]:
    """Write one reminder. Each entry is a character, with its owner if they are to be pinged."""
    story = [line for character, _ in entries[:MOST_LISTED] for line in news(call, character)]
    if rest := entries[MOST_LISTED:]:
        owners = " ".join(mention(owner) for owner in dict.fromkeys(owner for _, owner in rest) if owner)
        story.append(f"{len(rest)} more have healed too. /recovery status shows your own. {owners}".strip())
    return story
