"""Skipping, removing and pausing."""

from bot.engine import reserves
from bot.engine.lines import Line
from bot.engine.refusal import Refusal
from bot.engine.state import Answer
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, in_this_fight
from bot.referee.people.groups import Picker, members
from bot.referee.play.advance import play_on
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree, whom
from bot.referee.views.posts import whose_turn


def skip(call: Call, who: str | None, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    if fight.state.rulings and not who:
        return play_past_ruling(fight, reason)
    pieces = groups.in_fight(fight, who, people=True) if who else fight.state.fighters.values()
    named = {fighter.id for piece in pieces for fighter in members(fight, piece)}
    prompts = [prompt for prompt in fight.prompts if (about := prompt.fighter or prompt.about) and about.id in named]
    if not prompts or not (question := fight.play.question):
        raise Refusal(f"There is no choice of {'theirs' if who else 'anyone’s'} to skip. {whose_turn(fight)}")
    names = groups.names(prompt.fighter or prompt.about or prompt for prompt in prompts)
    fight.play.emit(decree(f"skips {names}", reason))
    for prompt in prompts:
        fight.play.answer(prompt, Answer(question.skip, by="skip"))
        del fight.tickets[prompt.key]
    play_on(fight, f"/gm skip of {names}", "override")
    return Reply()


def play_past_ruling(fight: Fight, reason: str | None) -> Reply:
    """Let play go on without a ruling, as the Continue button does."""
    fight.state.rulings = []
    fight.play.emit(decree("lets play continue", reason))
    play_on(fight, "Continue", "override")
    return Reply()


def removal_picker(fight: Fight) -> Picker:
    return Picker(Directory(fight.call, fight), in_this_fight)


def remove(call: Call, who: str, reason: str | None) -> Reply:
    """Take some out of the fight. The table hears nothing of those who were in reserve."""
    fight = Fight.running(call)
    named = removal_picker(fight).pick(who)
    pieces = [each.piece for each in named if not each.placed.reserve]
    if pieces:
        fight.play.emit(decree(f"removes {whom(pieces)}", reason))
    for piece in pieces:
        if any(each is piece for each in fight.state.pieces()):  # or it went with one named before
            fight.ruleset.remove(fight.play, piece)
    for placed in sorted((each.placed for each in named), key=lambda placed: -placed.index):
        if placed.reserve and placed.index:
            reserves.strike_off(fight.play, placed.reserve, placed.index)
        elif placed.reserve:
            fight.state.reserves.remove(placed.reserve)
    told = f"/gm remove of {groups.names(pieces)}" if pieces else ""
    play_on(fight, Line(f"/gm remove of {groups.names(named)}", instead=told), "override")
    return Reply([f"Removed {groups.names(named)}."])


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
        if fight.state.rulings:
            return play_past_ruling(fight, reason)
        raise Refusal("The fight is not paused. /fight status posts its buttons again.")
    fight.state.setup.paused = False
    fight.play.emit(decree("resumes the fight", reason))
    play_on(fight, "/gm resume", "override", reminding=True)
    return Reply()
