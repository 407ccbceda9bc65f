"""Owing the channel its fight's newest message. Of a draft, only the caller is told."""

from bot.engine.lines import OPEN
from bot.engine.markup import listed, small
from bot.engine.prompts import Prompt
from bot.referee import controls
from bot.referee.messages import Control, Panel, Post
from bot.referee.records import entries
from bot.referee.records.fight import Fight
from bot.referee.views import posts, recap
from bot.referee.views.board import board
from bot.referee.views.panels import gm_button
from bot.store import fights, formats

LOBBY_NEWS = 10  # how far back in the log a lobby looks for the GM's overrides


def show(
    fight: Fight, story: list[str], fresh: list[Prompt], *, anew: bool = False, notice: Post | None = None
) -> None:
    """Post the story and the board, pinging for the `fresh` prompts.

    Without `anew`, a lobby or a change with no news rewrites the last message instead.
    """
    if fight.draft:
        show_draft(fight, story)
        return
    if fight.state.outcome:
        recap.show_again(fight, story)
        return
    shown = posts.post(fight, story, fresh)
    if notice:
        shown.story += notice.story
        shown.pings = sorted({*shown.pings, *notice.pings})
    elif not (anew or fight.state.begun):
        shown.story = []
        shown.in_place = True
        shown.takes_story = True
        shown.board += [*earlier_overrides(fight), *story]
        fight.call.headline = fight.call.headline or next(iter(story), "")
    elif not (anew or story or fresh):
        shown.in_place = True
    fight.call.post(shown)


def show_draft(fight: Fight, story: list[str]) -> None:
    if fight.state.outcome:
        fight.call.tell("The draft is put away unseen. /gm undo brings it back.")
        return
    hint = "Reveal, or /fight reveal, posts it for the players."
    reveal = Control(id=controls.make("reveal", fight.id), label="Reveal", style="go")
    add = Control(id=controls.make("add", fight.id), label="Add")
    fight.call.tell(*story, *board(fight, OPEN))
    fight.call.tell(*map(small, waiting(fight)))
    if players := [fighter.name for fighter in fight.players().values()]:
        fight.call.tell(small(f"Joining at Reveal: {listed(players)}."))
    fight.call.offered.append(Panel(hint=hint, buttons=[reveal, add, gm_button(fight)]))


def waiting(draft: Fight) -> list[str]:
    names = [f"{each.name} (round {each.round})" if each.round else each.name for each in draft.state.reserves]
    return [f"In reserve: {listed(names)}."] if names else []


def earlier_overrides(fight: Fight) -> list[str]:
    """The lobby's recent overrides. They are announcements, so the next arrival must not wipe them out."""
    rows = fights.latest_entries(fight.call.db, fight.id, LOBBY_NEWS)[:-1]
    logged = [formats.unpack(entries.Entry, row.entry) for row in rows if not row.undone]
    return [line for entry in logged if entry.kind == "override" for line in entry.public]
