"""The prompts that only the GM gets: Begin, Next round, a sequel, a ruling, and a request to leave."""

from bot.engine.markup import bold
from bot.engine.pieces import COVER, Status
from bot.engine.prompts import Prompt
from bot.engine.state import Fighter
from bot.referee.fights import running
from bot.referee.messages import Reply
from bot.referee.play.advance import play_on
from bot.referee.play.entering import depart
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree


def answer_as_gm(fight: Fight, prompt: Prompt, key: str) -> Reply:
    prompt.option(key, 0)
    del fight.tickets[prompt.key]
    kind, _, subject = prompt.key.partition(":")
    if kind == tickets.BEGIN:
        running.begin(fight)
    elif kind == tickets.SEQUEL:
        running.take_up(fight, key)
    elif kind == tickets.NEXT_ROUND:
        running.wake(fight)
        fight.state.pressed |= not fight.state.agenda
        play_on(fight, prompt.options[0].label, "press")
    elif kind == tickets.RULING:
        rule(fight, fight.state.fighters[int(subject)], key)
    else:
        let_leave(fight, fight.state.fighters[int(subject)], agreed=key == "yes")
    return Reply()


def rule(fight: Fight, fighter: Fighter, ruling: str) -> None:
    state = fight.state
    state.rulings = [each for each in state.rulings if each != fighter.id]
    if ruling == tickets.CONTINUE:
        play_on(fight, f"Continue after {fighter.name}'s attempt", "press")
        return
    for piece in state.condition_takers(fighter):
        piece.gain(Status(name=ruling))
    now = "in cover" if ruling == COVER else ruling
    fight.play.emit(decree(f"rules that {bold(fighter.name)} is {now}", None))
    play_on(fight, f"the ruling that {fighter.name} is {now}", "override")


def let_leave(fight: Fight, fighter: Fighter, *, agreed: bool) -> None:
    if agreed:
        depart(fight, fighter)
    else:
        fight.state.setup.leaving.remove(fighter.id)
        fight.play.emit(f"The GM keeps {bold(fighter.name)} in the fight.")
    play_on(fight, f"the answer to {fighter.name}'s asking to leave")
