"""Open prompts, each under an id that is never reused.

That one fact settles double clicks, two drivers at once, and old buttons after an undo.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from bot.engine.play import Play
from bot.engine.prompts import Option, Prompt
from bot.store import fights
from bot.store.fights import FightRow

BEGIN, NEXT_ROUND, SEQUEL, LEAVE = "begin", "next", "sequel", "leave"


@dataclass
class Ticket:
    """What is kept about an open prompt, outside undo."""

    id: int
    opened_at: int
    target: int = 0
    nudged: bool = False


TICKETS = TypeAdapter(dict[str, Ticket])


def open_prompts(play: Play[Any]) -> list[Prompt]:
    """The rules' prompts, and those that only the GM gets."""
    state = play.state
    if state.outcome:
        sequel = Option(SEQUEL, state.outcome.sequel)
        return [Prompt("GM", "once it is played out", [sequel], key=SEQUEL)] if sequel.label else []
    if not state.begun:
        return [Prompt("GM", "", [Option(BEGIN, "Begin")], key=BEGIN)]
    prompts = play.prompts()
    if not state.agenda:
        option = Option(NEXT_ROUND, "Next round", main=True)
        prompts.append(Prompt("GM", "that round played itself", [option], key=f"{NEXT_ROUND}:{state.round}"))
    for fighter in filter(None, map(state.fighters.get, state.setup.leaving)):
        options = [Option("yes", "Yes, they may leave"), Option("no", "No")]
        prompts.append(Prompt("GM", f"{fighter.name} asks to leave", options, key=f"{LEAVE}:{fighter.id}"))
    return prompts


def outlasts_pause(prompt: Prompt) -> bool:
    return prompt.key.startswith(f"{LEAVE}:")


def is_timed(prompt: Prompt) -> bool:
    return prompt.fighter is not None


def issue(row: FightRow, tickets: dict[str, Ticket], prompts: list[Prompt], now: int) -> dict[str, Ticket]:
    issued = {}
    for prompt in prompts:
        if prompt.key not in tickets:
            row.last_prompt = fights.after(row.last_prompt)
        issued[prompt.key] = tickets.get(prompt.key) or Ticket(row.last_prompt, now)
    return issued


def due_at(ticket: Ticket, deadline: int) -> int:
    """The nudge at half time, then the deadline."""
    return ticket.opened_at + deadline * (1000 if ticket.nudged else 500)
