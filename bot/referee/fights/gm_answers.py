"""The prompts that only the GM gets: Begin, Next round, a sequel, a ruling, and a request to leave."""

from typing import Any

from bot.engine import conditions
from bot.engine.markup import bold
from bot.engine.pieces import COVER, SURRENDERED, Piece, Status
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, State
from bot.referee.fights import running
from bot.referee.messages import Form, Reply
from bot.referee.play.advance import play_on
from bot.referee.play.entering import depart
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views import ticking
from bot.referee.views.decrees import decree, whom


def answer_as_gm(fight: Fight, prompt: Prompt, key: str) -> Reply:
    prompt.option(key, 0)
    kind, _, subject = prompt.key.partition(":")
    if kind == tickets.RULING and key == tickets.SURRENDER and fight.call.caller.form is None:
        return Reply(form=surrender_form(fight, fight.state.fighters[int(subject)]))
    del fight.tickets[prompt.key]
    if kind == tickets.BEGIN:
        running.begin(fight)
    elif kind == tickets.SEQUEL:
        running.take_up(fight, key)
    elif kind == tickets.NEXT_ROUND:
        running.wake(fight)
        if not fight.state.agenda:
            fight.state.pressed = True
        play_on(fight, prompt.options[0].label, "press")
    elif kind == tickets.RULING:
        rule(fight, fight.state.fighters[int(subject)], key)
    else:
        let_leave(fight, fight.state.fighters[int(subject)], agreed=key == "yes")
    return Reply()


def rule(fight: Fight, fighter: Fighter, ruling: str) -> None:
    """Carry out the GM's ruling on what a fighter tried, and play on."""
    state = fight.state
    state.rulings = [each for each in state.rulings if each != fighter.id]
    if ruling == tickets.CONTINUE:
        play_on(fight, f"Continue after {fighter.name}'s attempt", "press")
    elif ruling == tickets.SURRENDER:
        surrender(fight, fighter)
    else:
        conditions.give(state, fighter, Status(name=ruling))
        now = "in cover" if ruling == COVER else ruling
        fight.play.emit(decree(f"rules that {bold(fighter.name)} is {now}", None))
        play_on(fight, f"the ruling that {fighter.name} is {now}", "override")


def can_surrender(state: State[Any]) -> list[Piece]:
    """Everyone still fighting, with a squad as one."""
    return [*{(bearer := state.bearer(each)).id: bearer for each in state.standing()}.values()]


def surrender_form(fight: Fight, talker: Fighter) -> Form:
    pieces = can_surrender(fight.state)
    enemies = [piece.id for piece in pieces if piece.side != talker.side]
    return ticking.form("Who surrenders?", "Who", pieces, enemies)


def surrender(fight: Fight, talker: Fighter) -> None:
    state = fight.state
    ticked = ticking.ticked(fight.call.caller.form or {})
    pieces = [piece for piece in can_surrender(state) if piece.id in ticked]
    if not pieces:
        raise Refusal("No one is ticked who is still fighting. Tick whoever gives up, or press Continue.")
    for piece in pieces:
        conditions.give(state, piece, Status(name=SURRENDERED))
    gives_up = "surrenders" if len(pieces) == 1 and isinstance(pieces[0], Fighter) else "surrender"
    fight.play.emit(decree(f"rules that {whom(pieces)} {gives_up}", None))
    play_on(fight, f"the surrender after {talker.name}'s attempt", "override")


def let_leave(fight: Fight, fighter: Fighter, *, agreed: bool) -> None:
    if agreed:
        depart(fight, fighter)
    else:
        fight.state.setup.leaving.remove(fighter.id)
        fight.play.emit(f"The GM keeps {bold(fighter.name)} in the fight.")
    play_on(fight, f"the answer to {fighter.name}'s asking to leave")
