"""/fight log: the story of this channel's fight, or of one of the table's episodes."""

from bot.engine.lines import Veil
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.records import episodes
from bot.referee.records.fight import Fight, row_here
from bot.referee.views import log
from bot.store import fights
from bot.store.episodes import EpisodeRow, in_channel


def show(call: Call, episode: str | None = None) -> Reply:
    if episode:
        return of_episode(call, episodes.find(call, episode))
    if (row := row_here(call)) and (row.running or not row.draft):
        return of_fight(Fight(call, row))
    if earlier := in_channel(call.db, call.caller.channel):
        return of_episode(call, earlier[0])
    raise Refusal("There has been no fight in this channel, so there is no log. /help shows how to start one.")


def of_episode(call: Call, episode: EpisodeRow) -> Reply:
    if row := fights.get(call.db, episode.id):
        return of_fight(Fight(call, row))
    return files(call, episode.id, episode.ruleset, episode.title, veiled=False)


def of_fight(fight: Fight) -> Reply:
    veiled = Veil(fight.state).is_hiding and not is_gm(fight.call)
    return files(fight.call, fight.id, fight.ruleset.name, fight.state.setup.title, veiled=veiled)


def files(call: Call, fight: int, ruleset: str, title: str, *, veiled: bool) -> Reply:
    return Reply([f"The log of {title}."], log=log.book(call.db, fight, ruleset, title, veiled=veiled))
