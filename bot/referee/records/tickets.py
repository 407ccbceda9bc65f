"""Open prompts, each under an id that is never reused.

That one fact settles double clicks, two drivers at once, and old buttons after an undo.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from bot.engine import plans
from bot.engine.markup import bold
from bot.engine.pieces import COVER, HIDDEN, STUNNED
from bot.engine.play import BREATHER, Play
from bot.engine.prompts import Option, Prompt
from bot.engine.state import Fighter, Outcome, State
from bot.store import fights
from bot.store.fights import FightRow

# The kinds of prompt that only the GM gets. Each begins its prompt's key.
BEGIN = "begin"
NEXT_ROUND = "next"
SEQUEL = "sequel"
LEAVE = "leave"
RULING = "ruling"

# Answers to a ruling, beside the conditions that it can give
CONTINUE = "continue"
SURRENDER = "surrender"


@dataclass
class Ticket:
    """What is kept about an open prompt, outside undo. One with no id is the clock of a turn still to come."""

    id: int
    opened_at: int
    target: int = 0
    nudged: bool = False


TICKETS = TypeAdapter(dict[str, Ticket])


def open_prompts(play: Play[Any]) -> list[Prompt]:
    """The rules' prompts, and those that only the GM gets."""
    state = play.state
    if state.outcome:
        return sequels(state.outcome)
    if not state.begun:
        return [Prompt("GM", "", [Option(BEGIN, "Begin")], key=BEGIN)]
    prompts = play.prompts()
    if state.rulings:
        prompts += [ruling(state, state.fighters[each]) for each in dict.fromkeys(state.rulings)]
    elif not state.agenda:
        option = Option(NEXT_ROUND, "Next round", main=True)
        prompts.append(Prompt("GM", "that round played itself", [option], key=f"{NEXT_ROUND}:{state.round}"))
    elif state.agenda[0].name == BREATHER:
        key = f"{NEXT_ROUND}:{state.round}:{len(state.agenda)}"
        prompts.append(Prompt("GM", "there is more of this round", [Option(NEXT_ROUND, "Play on", main=True)], key=key))
    for fighter in filter(None, map(state.fighters.get, state.setup.leaving)):
        options = [Option("yes", "Yes, they may leave"), Option("no", "No")]
        prompts.append(Prompt("GM", f"{fighter.name} asks to leave", options, key=f"{LEAVE}:{fighter.id}"))
    return prompts


def sequels(outcome: Outcome) -> list[Prompt]:
    """The GM's prompt to take an ended fight up again, if its ending allows that."""
    labels = {SEQUEL: outcome.sequel} | outcome.sequels
    options = [Option(key, label) for key, label in labels.items() if label]
    question = "does it go on?" if outcome.sequels else "once it is played out"
    return [Prompt("GM", question, options, key=SEQUEL)] if options else []


def ruling(state: State[Any], fighter: Fighter) -> Prompt:
    """The GM's prompt to rule on what a fighter has just tried."""
    options = [Option(CONTINUE, "Continue", main=True)]
    if state.is_in(fighter):
        options += [Option(name, name.title()) for name in (HIDDEN, COVER) if not fighter.has(name)]
    options.append(Option(SURRENDER, "Surrender"))
    return Prompt("GM", f"what follows for {bold(fighter.name)}?", options, key=f"{RULING}:{fighter.id}")


def outlasts_pause(prompt: Prompt) -> bool:
    return prompt.key.startswith(f"{LEAVE}:")


def is_ruling(prompt: Prompt) -> bool:
    return prompt.key.startswith(f"{RULING}:")


def is_timed(prompt: Prompt) -> bool:
    """Whether a deadline applies to it."""
    return prompt.about is not None or is_ruling(prompt)


def coming_up(play: Play[Any], prompts: list[Prompt]) -> list[Fighter]:
    """The players' characters whose turns follow in this phase, and so share its deadline. None without a deadline."""
    state = play.state
    asked = {prompt.fighter.id for prompt in prompts if prompt.fighter}
    if not (state.setup.deadline and asked):
        return []
    players = [each for each in plans.upcoming(play) if each.character and each.id not in asked]
    return [each for each in players if state.is_in(each) and not (each.autopilot or each.away or each.has(STUNNED))]


def unplanned(play: Play[Any], fighters: list[Fighter]) -> list[Fighter]:
    """Those of them who have no plan. One who has is off the clock, and gets the full time if it falls through."""
    turns = [name for name, question in play.ruleset.questions.items() if question.turn]
    return [each for each in fighters if not any(plans.key(name, each) in play.state.plans for name in turns)]


def coming_turn_key(state: State[Any], fighter: Fighter) -> str:
    """The key of the ticket that times a turn which is still to come."""
    return f"soon:{state.round}:{fighter.id}"


def issue(
    row: FightRow, state: State[Any], held: dict[str, Ticket], prompts: list[Prompt], coming: list[Fighter], now: int
) -> dict[str, Ticket]:
    """The tickets to hold from now on. A prompt that was open keeps its own, and a new one gets a new id."""
    issued = {key: held.get(key) or Ticket(0, now) for key in (coming_turn_key(state, each) for each in coming)}
    for prompt in prompts:
        if prompt.key in held:
            issued[prompt.key] = held[prompt.key]
            continue
        row.last_prompt = fights.after(row.last_prompt)
        clock = (prompt.fighter and held.get(coming_turn_key(state, prompt.fighter))) or Ticket(0, now)
        issued[prompt.key] = Ticket(row.last_prompt, clock.opened_at, nudged=clock.nudged)
    return issued


def due_at(ticket: Ticket, deadline: int) -> int:
    """When the timer must next look at it: half time for the nudge, and then the deadline."""
    return ticket.opened_at + deadline * (1000 if ticket.nudged else 500)
