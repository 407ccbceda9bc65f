"""A table's episodes: its running fights, and the last 25 that have ended."""

from collections import Counter
from contextlib import suppress

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.records.fight import Fight
from bot.store import episodes, fights
from bot.store.episodes import EpisodeRow
from bot.store.fights import FightRow

KEPT = 25
LONGEST_NAME = 80  # autocomplete takes 100 characters, and a title may have 200


def record(fight: Fight) -> None:
    """List a fight that has just become public among its table's episodes."""
    call = fight.call
    row = fight.row
    EpisodeRow(
        id=row.id,
        guild_id=row.guild_id,
        table_id=row.table_id,
        channel_id=row.channel_id,
        private=call.caller.private,
        ruleset=row.ruleset,
        title=fight.state.setup.title,
        ended_at=call.now,
    ).put(call.db)


def shelve(call: Call, last: FightRow) -> None:
    """Clear the channel for its next fight. Of the last, the log is kept, and the snapshot until another is shelved."""
    if not (episode := episodes.get(call.db, last.id)):  # a draft that was never revealed
        discard(call, last)
        return
    episode.title = title_of(call, episode)
    episode.private = call.caller.private
    if episode.ended is None:  # an earlier release's
        episode.ended = call.table.game_time(last.active_at)
    episode.put(call.db)
    episodes.keep_snapshot(call.db, last.channel_id, last.id, last.snapshot)
    episodes.keep_only_log(call.db, last.id)
    kept = {each.id for each in episodes.finished(call.db, last.table_id, KEPT)}
    for each in episodes.shelved(call.db, last.table_id):
        if each.id not in kept:
            episodes.discard(call.db, each.guild_id, each.id)


def fight_before(call: Call) -> Fight | None:
    """The ended fight that this channel's present one took the place of, if it can be read."""
    if not (kept := episodes.kept_snapshot(call.db, call.caller.channel)):
        return None
    fight, snapshot = kept
    episode = episodes.get(call.db, fight)
    if not episode or episode.table_id != call.table.id:
        return None
    row = FightRow(
        id=fight,
        guild_id=episode.guild_id,
        channel_id=episode.channel_id,
        table_id=episode.table_id,
        gm_id=None,
        ruleset=episode.ruleset,
        running=False,
        snapshot=snapshot,
    )
    with suppress(Refusal):  # damaged, or its ruleset is not installed
        return Fight(call, row)
    return None


def save(fight: Fight) -> None:
    """Store a fight, even one that `fight_before` gave."""
    fight.save()
    if not fights.get(fight.call.db, fight.id):
        episodes.keep_snapshot(fight.call.db, fight.row.channel_id, fight.id, fight.row.snapshot)


def discard(call: Call, row: FightRow) -> None:
    episodes.discard(call.db, row.guild_id, row.id)


def title_of(call: Call, episode: EpisodeRow) -> str:
    if not episode.title and (row := fights.get(call.db, episode.id)):
        with suppress(Refusal):  # damaged, or its ruleset is not installed
            return Fight(call, row).state.setup.title
    return episode.title or f"A {episode.ruleset} fight"


def visible(call: Call) -> list[EpisodeRow]:
    """The episodes that the caller may see, newest first. A private thread's are seen only there, or by a GM."""
    table = call.table.id
    channel = call.caller.channel
    rows = [*episodes.running(call.db, table, KEPT), *episodes.finished(call.db, table, KEPT)]
    return [row for row in rows if not row.private or row.channel_id == channel or is_gm(call)]


def named(call: Call) -> dict[str, EpisodeRow]:
    """The visible episodes by title. Those that share one are numbered from the oldest."""
    titled = [(title_of(call, row)[:LONGEST_NAME].strip(), row) for row in visible(call)]
    times = Counter(typed.key(title) for title, _ in titled)
    seen = Counter[str]()
    names = {}
    for title, row in sorted(titled, key=lambda each: each[1].id):
        seen[key := typed.key(title)] += 1
        name = title if times[key] == 1 else f"{title} #{seen[key]}"
        while name in names:  # a title may itself end in such a number
            name += "+"
        names[name] = row
    return dict(reversed(names.items()))


def find(call: Call, name: str) -> EpisodeRow:
    """Find an episode. A whole title means the newest fight that had it."""
    options = named(call)
    for row in options.values():
        if typed.key(title_of(call, row)) == typed.key(typed.clean(name)) and name not in options:
            return row
    return typed.pick(name, options, "episode at this table", f"A table keeps the logs of its last {KEPT} fights.")
