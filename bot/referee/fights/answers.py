"""Answering prompts, by button or by command."""

from bot.engine import typed
from bot.engine.markup import bold
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Answer
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.changes.entering import depart
from bot.referee.changes.playing import play_on
from bot.referee.controls import NUMBER, button
from bot.referee.fights import running
from bot.referee.messages import Reply
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.panels import panel, panels
from bot.referee.views.posts import whose_turn


def prompt_for(fight: Fight, ticket: int) -> Prompt | None:
    return next(
        (prompt for prompt in fight.prompts if (held := fight.tickets.get(prompt.key)) and held.id == ticket), None
    )


def authorise(fight: Fight, prompt: Prompt) -> None:
    if prompt.fighter and prompt.fighter.character:
        fight.rights.require_control(prompt.fighter)
    else:
        fight.rights.require_gm(f"act for {prompt.name}" if prompt.fighter else "press that")
    if not tickets.outlasts_pause(prompt):
        fight.require_unpaused()


def stale(fight: Fight, ticket: int = 0) -> Reply:
    """For one who missed a deadline, pressing the button that they missed is the natural way back."""
    if 0 < ticket <= fight.row.last_prompt and not fight.state.outcome and running.absent(fight):
        return running.come_back(fight)
    raise Refusal(f"That button is old: that choice is already made, or play has moved on. {whose_turn(fight)}")


@button("press", f"{NUMBER}:{NUMBER}:(.+)", Who.OWNER_OR_GM, shown_as="A prompt's buttons")
def press(call: Call, fight_id: str, ticket: str, key: str) -> Reply:
    fight = Fight.of_button(call, fight_id, even_if_over=True)
    if not (prompt := prompt_for(fight, int(ticket))):
        return stale(fight, int(ticket))
    authorise(fight, prompt)
    if prompt.fighter:
        reply = answer(fight, prompt, key)
    else:
        prompt.option(key, 0)
        del fight.tickets[prompt.key]
        reply = answer_as_gm(fight, prompt, key)
    reply.live = {each.id for each in fight.tickets.values()}
    if call.caller.in_private and fight.state.answers and not fight.state.outcome:  # their next secret choice, if any
        theirs = [prompt for prompt in fight.prompts if fight.rights.is_theirs(prompt.fighter)]
        reply.panels = [panel(fight, prompt, private=True) for prompt in theirs]
    return reply


def answer_as_gm(fight: Fight, prompt: Prompt, key: str) -> Reply:
    kind, _, subject = prompt.key.partition(":")
    if kind == tickets.BEGIN:
        running.begin(fight)
    elif kind == tickets.SEQUEL:
        running.take_up(fight)
    elif kind == tickets.NEXT_ROUND:
        running.wake(fight)
        fight.state.pressed = True
        play_on(fight, "Next round", "press")
    else:
        fighter = fight.state.fighters[int(subject)]
        if key == "yes":
            depart(fight, fighter)
        else:
            fight.state.setup.leaving.remove(fighter.id)
            fight.play.emit(f"The GM keeps {bold(fighter.name)} in the fight.")
        play_on(fight, f"the answer to {fighter.name}'s asking to leave")
    return Reply()


def answer(fight: Fight, prompt: Prompt, key: str, words: str = "", skill: str = "") -> Reply:
    assert prompt.fighter
    target = prompt.aim(fight.tickets.pop(prompt.key).target)
    option, round_now = prompt.option(key, target), fight.state.round
    target = 0 if option.aims is None else target
    running.wake(fight)
    fight.play.answer(
        prompt, Answer(key, target, words, skill, "player" if fight.rights.owns(prompt.fighter) else "gm")
    )
    if prompt.secret:
        play_on(fight, f"round {round_now}'s secret choices", "press", secret_round=round_now)
    else:
        play_on(fight, f"{prompt.name}'s {option.label}", "press")
    aimed = "".join(f" → {each.piece.name}" for each in prompt.targets if each.piece.id == target)
    waiting = prompt.secret and fight.state.round == round_now and fight.state.answers
    return Reply([f"✓ {prompt.name}: {option.label}{aimed}.{' It stays secret until all are in.' * bool(waiting)}"])


@button("aim", f"{NUMBER}:{NUMBER}:{NUMBER}", Who.OWNER_OR_GM, shown_as="Target")
def aim(call: Call, fight_id: str, ticket: str, target_id: str) -> Reply:
    fight, target = Fight.of_button(call, fight_id, even_if_over=True), int(target_id)
    if not (prompt := prompt_for(fight, int(ticket))):
        return stale(fight, int(ticket))
    authorise(fight, prompt)
    if not (chosen := next((each.piece for each in prompt.targets if each.piece.id == target), None)):
        raise Refusal("That target is no longer there to aim at. /fight status posts the current menu.")
    fight.tickets[prompt.key].target = target
    fight.save_tickets()
    if prompt.secret:  # redrawing the public message would give the target away
        return Reply([f"🎯 {prompt.name} is aiming at {chosen.name}."], [panel(fight, prompt, private=True)])
    return Reply([], panels(fight), redraw=True)


def own_prompts(fight: Fight) -> list[Prompt]:
    """A GM with none of their own gets everyone's."""
    prompts = [prompt for prompt in fight.prompts if fight.rights.controls(prompt.fighter)]
    return [prompt for prompt in prompts if fight.rights.is_theirs(prompt.fighter)] or prompts


@button("choose", NUMBER, Who.OWNER_OR_GM, shown_as="Choose")
def choose(call: Call, fight_id: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    fight.require_unpaused()
    if not (prompts := own_prompts(fight)):
        if not fight.state.outcome and running.absent(fight):
            return running.come_back(fight)
        raise Refusal(f"You have nothing to choose just now. {whose_turn(fight)}")
    return Reply([], [panel(fight, prompt, private=True) for prompt in prompts])


def act(call: Call, description: str, skill: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    words, skill = typed.prose(description, "description"), typed.name(skill, "skill") if skill else ""
    for prompt in own_prompts(fight):
        if any(option.key == OTHER for option in prompt.options):
            return answer(fight, prompt, OTHER, words, skill)
    raise Refusal(f"It is not your moment to take an action. {whose_turn(fight)}")
