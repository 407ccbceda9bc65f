"""Skipping, removing and pausing."""

from bot.engine.markup import bold, listed
from bot.engine.refusal import Refusal
from bot.engine.state import Answer
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.changes.naming import members
from bot.referee.changes.playing import play_on
from bot.referee.messages import Reply
from bot.referee.records.fight import Fight
from bot.referee.views.posts import whose_turn


def skip(call: Call, who: str | None, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    named = members(fight, fight.state.find(who)) if who else fight.state.fighters.values()
    prompts = [prompt for prompt in fight.prompts if any(prompt.fighter is fighter for fighter in named)]
    if not prompts or not (question := fight.play.question):
        raise Refusal(f"There is no choice of {'theirs' if who else 'anyone’s'} to skip. {whose_turn(fight)}")
    names = listed(prompt.name for prompt in prompts[:5]) + " and the rest" * (len(prompts) > 5)
    fight.play.emit(decree(f"skips {names}", reason))
    for prompt in prompts:
        fight.play.answer(prompt, Answer(question.skip, by="skip"))
        del fight.tickets[prompt.key]
    play_on(fight, f"/gm skip of {names}", "override")
    return Reply()


def remove(call: Call, who: str, reason: str | None) -> Reply:
    fight = Fight.running(call)
    piece = fight.state.find(who)
    fight.play.emit(decree(f"removes {bold(piece.name)}", reason))
    fight.ruleset.remove(fight.play, piece)
    play_on(fight, f"/gm remove of {piece.name}", "override")
    return Reply()


def pause(call: Call, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    fight.state.setup.paused = True
    fight.play.emit(decree("pauses the fight", reason))
    play_on(fight, "/gm pause", "override")
    return Reply()


def resume(call: Call, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    if not fight.state.setup.paused:
        raise Refusal("The fight is not paused. /fight status posts its buttons again.")
    fight.state.setup.paused = False
    fight.play.emit(decree("resumes the fight", reason))
    play_on(fight, "/gm resume", "override", reminding=True)
    return Reply()
