"""Skipping, removing and pausing."""

from bot.engine.lines import Line
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Piece, Reserve
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.naming import members
from bot.referee.play.advance import play_on
from bot.referee.records import lookup
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree, whom
from bot.referee.views.posts import whose_turn
from bot.store.characters import CharacterRow


def skip(call: Call, who: str | None, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    if fight.state.rulings and not who:
        return play_past_ruling(fight, reason)
    pieces = groups.in_fight(fight, who, people=True) if who else fight.state.fighters.values()
    named = {fighter.id for piece in pieces for fighter in members(fight, piece)}
    prompts = [prompt for prompt in fight.prompts if prompt.fighter and prompt.fighter.id in named]
    if not prompts or not (question := fight.play.question):
        raise Refusal(f"There is no choice of {'theirs' if who else 'anyone’s'} to skip. {whose_turn(fight)}")
    names = groups.names(prompts)
    fight.play.emit(decree(f"skips {names}", reason))
    for prompt in prompts:
        fight.play.answer(prompt, Answer(question.skip, by="skip"))
        del fight.tickets[prompt.key]
    play_on(fight, f"/gm skip of {names}", "override")
    return Reply()


def play_past_ruling(fight: Fight, reason: str | None) -> Reply:
    """What the Continue button does."""
    fight.state.rulings = []
    fight.play.emit(decree("lets play continue", reason))
    play_on(fight, "Continue", "override")
    return Reply()


def off_stage(fight: Fight) -> dict[str, Reserve | CharacterRow]:
    """Reserves, and the characters listed in a draft."""
    return {**lookup.by_name(fight.invited()), **{each.name: each for each in fight.state.reserves}}


def remove(call: Call, who: str, reason: str | None) -> Reply:
    fight = Fight.running(call)
    state, sides = fight.state, groups.of_fight(fight, people=False)
    options: dict[str, Piece | Reserve | CharacterRow] = {**off_stage(fight), **{p.name: p for p in state.pieces()}}
    named = groups.pick(who, options, "one in this fight", sides)
    if pieces := [each for each in named if isinstance(each, Piece)]:
        fight.play.emit(decree(f"removes {whom(pieces)}", reason))
    for each in named:
        if isinstance(each, Reserve):
            state.reserves.remove(each)
        elif isinstance(each, CharacterRow):
            del state.setup.invited[each.id]
        elif any(piece is each for piece in state.pieces()):  # or it went with one named before
            fight.ruleset.remove(fight.play, each)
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
