"""Begin, under the GM's private answers, since the lobby's own button soon scrolls out of sight."""

from bot.referee import controls
from bot.referee.access import is_gm
from bot.referee.messages import Control, Panel
from bot.referee.records import tickets
from bot.referee.records.fight import Fight


def offer_begin(fight: Fight) -> None:
    """Add Begin to a GM's answer in a lobby. Call it after playing on. A draft has Reveal instead."""
    ticket = fight.tickets.get(tickets.BEGIN)
    if ticket and is_gm(fight.call) and not (fight.state.begun or fight.draft):
        control = controls.make("press", fight.id, ticket.id, tickets.BEGIN)
        panel = Panel(buttons=[Control(id=control, label="Begin", style="go")])
        if panel not in fight.call.offered:
            fight.call.offered.append(panel)
