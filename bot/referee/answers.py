"""Answering prompts, by button or by command."""

from bot.engine import typed
from bot.engine.markup import bold, listed
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Answer
from bot.referee import running, tickets, view
from bot.referee.call import Call
from bot.referee.commit import commit
from bot.referee.fight import Fight
from bot.referee.leaving import depart
from bot.referee.messages import Reply


def whose_turn(fight: Fight) -> str:
    state, names = fight.state, [prompt.name for prompt in fight.prompts]
    if state.outcome:
        return "The fight has ended since. /fight log tells the story."
    if state.setup.paused:
        return "The fight is paused. The GM can carry on with /gm resume."
    stage = f"It is now round {state.round}" if state.round else "The fight is being set up"
    waiting = listed(names[:5] + ["others"] * (len(names) > 5))
    return f"{stage}, waiting for {waiting}. /fight status posts the current buttons."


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


def press(fight: Fight, ticket: int, key: str) -> Reply:
    if not (prompt := prompt_for(fight, ticket)):
        return stale(fight, ticket)
    authorise(fight, prompt)
    if prompt.fighter:
        reply = answer(fight, prompt, key)
    else:
        prompt.option(key, 0)
        del fight.tickets[prompt.key]
        reply = answer_as_gm(fight, prompt, key)
    reply.live = {each.id for each in fight.tickets.values()}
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
        commit(fight, "Next round", "press")
    else:
        fighter = fight.state.fighters[int(subject)]
        if key == "yes":
            depart(fight, fighter)
        else:
            fight.state.setup.leaving.remove(fighter.id)
            fight.play.emit(f"The GM keeps {bold(fighter.name)} in the fight.")
        commit(fight, f"the answer to {fighter.name}'s asking to leave")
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
        commit(fight, f"round {round_now}'s secret choices", "press", secret_round=round_now)
    else:
        commit(fight, f"{prompt.name}'s {option.label}", "press")
    aimed = "".join(f" → {each.piece.name}" for each in prompt.targets if each.piece.id == target)
    waiting = prompt.secret and fight.state.round == round_now and fight.state.answers
    return Reply([f"✓ {prompt.name}: {option.label}{aimed}.{' It stays secret until all are in.' * bool(waiting)}"])


def aim(fight: Fight, ticket: int, target: int) -> Reply:
    if not (prompt := prompt_for(fight, ticket)):
        return stale(fight, ticket)
    authorise(fight, prompt)
    if not (chosen := next((each.piece for each in prompt.targets if each.piece.id == target), None)):
        raise Refusal("That target is no longer there to aim at. /fight status posts the current menu.")
    fight.tickets[prompt.key].target = target
    fight.save_tickets()
    if prompt.secret:  # redrawing the public message would give the target away
        return Reply([f"🎯 {prompt.name} is aiming at {chosen.name}."], [view.panel(fight, prompt, private=True)])
    return Reply([], view.panels(fight), redraw=True)


def own_prompts(fight: Fight) -> list[Prompt]:
    """A GM with none of their own gets everyone's."""
    prompts = [prompt for prompt in fight.prompts if fight.rights.controls(prompt.fighter)]
    return [prompt for prompt in prompts if fight.rights.is_theirs(prompt.fighter)] or prompts


def choose(fight: Fight) -> Reply:
    fight.require_unpaused()
    if not (prompts := own_prompts(fight)):
        if not fight.state.outcome and running.absent(fight):
            return running.come_back(fight)
        raise Refusal(f"You have nothing to choose just now. {whose_turn(fight)}")
    return Reply([], [view.panel(fight, prompt, private=True) for prompt in prompts])


def act(call: Call, description: str, skill: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    words, skill = typed.prose(description, "description"), typed.name(skill, "skill") if skill else ""
    for prompt in own_prompts(fight):
        if any(option.key == OTHER for option in prompt.options):
            return answer(fight, prompt, OTHER, words, skill)
    raise Refusal(f"It is not your moment to take an action. {whose_turn(fight)}")
