"""Showing the players a fight that was prepared in private."""

from bot.engine.markup import heading
from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Post, Reply
from bot.referee.play import party as cast_party
from bot.referee.play.advance import play_on
from bot.referee.records import episodes
from bot.referee.records.fight import Fight
from bot.store import fights, steps


def reveal_here(call: Call) -> Reply:
    return reveal(Fight.running(call))


@button("reveal", NUMBER, Who.GM, shown_as="Reveal")
def pressed(call: Call, fight_id: str) -> Reply:
    return reveal(Fight.of_button(call, fight_id))


def reveal(fight: Fight) -> Reply:
    """The fight starts afresh from here, so that neither its log nor an undo can tell how it was prepared."""
    call, row, setup = fight.call, fight.row, fight.state.setup
    if not fight.draft:
        raise Refusal("This fight is not a draft: everyone can see it already. /fight status posts it again.")
    fights.clear_log(call.db, fight.id)
    steps.trim(call.db, row.channel_id, 0)
    setup.draft, row.snapshot, row.last_entry = False, b"", 0
    fight.play.emit(f"{heading(setup.title)}\n{setup.story}")
    episodes.record(fight)
    notice = Post()
    if party := cast_party.join_invited(fight):
        notice = Post(story=[cast_party.notice(fight, party)], pings=[each.owner_id for each in party])
    play_on(fight, "the start", notice=notice)
    return Reply([f"{setup.title} is posted, and players can join."])
