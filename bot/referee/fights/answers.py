"""Answering prompts, by button or by command."""

from collections.abc import Callable

from bot.engine import typed
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Answer
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.fights import improvising, running
from bot.referee.fights.gm_answers import answer_as_gm
from bot.referee.messages import Reply
from bot.referee.play.advance import play_on
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views import ticking
from bot.referee.views.choices import in_words
from bot.referee.views.panels import as_seen, panel, panels
from bot.referee.views.posts import whose_turn


def prompt_for(fight: Fight, ticket: int) -> Prompt | None:
    """The open prompt that holds that ticket."""
    for prompt in fight.prompts:
        if (held := fight.tickets.get(prompt.key)) and held.id == ticket:
            return prompt
    return None


def authorise(fight: Fight, prompt: Prompt) -> None:
    """Refuse a caller whose prompt it is not, and anyone while the fight is paused."""
    if prompt.fighter and prompt.fighter.character:
        fight.rights.require_control(prompt.fighter)
    else:
        fight.rights.require_gm(f"act for {prompt.name}" if prompt.fighter else "press that")
    if not tickets.outlasts_pause(prompt):
        fight.require_unpaused()


def stale(fight: Fight, ticket: int = 0) -> Reply:
    """Refuse an old button, unless its presser missed a deadline: for them it is the natural way back."""
    missed = 0 < ticket <= fight.row.last_prompt and fight.call.caller.form is None
    if missed and not fight.state.outcome and running.absent(fight):
        return running.come_back(fight)
    raise Refusal(f"That button is old: that choice is already made, or play has moved on. {whose_turn(fight)}")


def on_prompt(call: Call, fight_id: str, ticket: str, respond: Callable[[Fight, Prompt], Reply]) -> Reply:
    """Respond to one of a prompt's controls, if the prompt is still open and is the caller's to answer."""
    fight = Fight.of_button(call, fight_id, even_if_over=True)
    if not (prompt := prompt_for(fight, int(ticket))):
        return stale(fight, int(ticket))
    authorise(fight, prompt)
    return respond(fight, prompt)


def answered(fight: Fight, reply: Reply) -> Reply:
    """Finish the reply to a choice. One who is choosing in private is given their next choice there too."""
    reply.live = {each.id for each in fight.tickets.values() if each.id}
    if fight.call.caller.in_private:
        theirs = [prompt for prompt in fight.prompts if prompt.fighter and fight.rights.is_theirs(prompt.fighter)]
        reply.panels = [panel(fight, prompt, private=True) for prompt in theirs]
    return reply


@button("press", f"{NUMBER}:{NUMBER}:(.+)", Who.OWNER_OR_GM, shown_as="A prompt's buttons")
def press(call: Call, fight_id: str, ticket: str, key: str) -> Reply:
    def respond(fight: Fight, prompt: Prompt) -> Reply:
        if not prompt.about:
            reply = answer_as_gm(fight, prompt, key)
            return reply if reply.form or fight.call.caller.in_private else answered(fight, reply)
        choice = choice_of(fight, prompt, key)
        if form := ticking.targets_form(fight, prompt.option(key, choice.target)):
            return Reply(form=form)
        if key == OTHER and prompt.fighter:
            choice = improvising.attempt(fight, prompt.fighter, choice)
        return answered(fight, answer(fight, prompt, choice))

    return on_prompt(call, fight_id, ticket, respond)


@button("other", f"{NUMBER}:{NUMBER}", Who.OWNER_OR_GM, shown_as="Other")
def other(call: Call, fight_id: str, ticket: str) -> Reply:
    def respond(fight: Fight, prompt: Prompt) -> Reply:
        choice = choice_of(fight, prompt, OTHER)
        assert prompt.fighter
        if call.caller.form is None:
            return Reply(form=improvising.form(fight, prompt.fighter))
        return answered(fight, answer(fight, prompt, improvising.submitted(fight, prompt.fighter, choice)))

    return on_prompt(call, fight_id, ticket, respond)


@button("autopilot", f"{NUMBER}:{NUMBER}", Who.GM, shown_as="Autopilot, on the GM's driving prompt")
def leave_to_autopilot(call: Call, fight_id: str, ticket: str) -> Reply:
    def respond(fight: Fight, prompt: Prompt) -> Reply:
        if not prompt.fighter:
            raise Refusal("Autopilot cannot answer that. Use its own buttons.")
        crew = fight.state.members(fight.state.bearer(prompt.fighter))
        running.set_autopilot(fight, prompt.name, crew, on=True)
        return answered(fight, Reply([f"Autopilot plays {prompt.name} until you turn it off with /fight autopilot."]))

    return on_prompt(call, fight_id, ticket, respond)


def offers(prompt: Prompt, key: str) -> bool:
    return any(option.key == key for option in prompt.options)


def choice_of(fight: Fight, prompt: Prompt, key: str) -> Answer:
    """The answer that the option with that key gives, at the target that the prompt's menu is on."""
    if not offers(prompt, key) and offers(as_seen(fight.play, prompt, Veil(fight.state)), key):
        left = OPEN.say(prompt.question)
        raise Refusal(f"{prompt.name} cannot afford that, with {left}. Choose in private shows what is left to do.")
    return prompt.choose(key, fight.tickets[prompt.key].target, ticking.targets_ticked(fight))


def answer(fight: Fight, prompt: Prompt, choice: Answer) -> Reply:
    """Give the prompt that answer, and play on from it."""
    del fight.tickets[prompt.key]
    label = prompt.option(choice.option, choice.target).label
    said = f"{bold(prompt.name)}: {in_words(fight.state, prompt, choice)}."
    is_own = prompt.fighter and fight.rights.owns(prompt.fighter)
    running.wake(fight)
    fight.play.answer(prompt, choice._replace(by="player" if is_own else "gm"))
    if not prompt.secret:
        play_on(fight, f"{prompt.name}'s {label}", "press")
        return Reply([said])
    round_now = fight.state.round
    entry = play_on(fight, f"round {round_now}'s secret choices", "press", secret_round=round_now)
    if not entry.choices:
        said += " It stays secret until all are in."
    return Reply([said])


@button("aim", f"{NUMBER}:{NUMBER}:{NUMBER}", Who.OWNER_OR_GM, shown_as="Target")
def aim(call: Call, fight_id: str, ticket: str, target: str) -> Reply:
    def respond(fight: Fight, prompt: Prompt) -> Reply:
        if not (chosen := next((each.piece for each in prompt.targets if each.piece.id == int(target)), None)):
            raise Refusal("That target is no longer there to aim at. /fight status posts the current menu.")
        fight.tickets[prompt.key].target = chosen.id
        fight.save_tickets()
        if prompt.secret or call.caller.in_private:  # redrawing the public message would give a secret target away
            return Reply([f"🎯 {prompt.name} is aiming at {chosen.name}."], [panel(fight, prompt, private=True)])
        return Reply([], panels(fight), redraw=True)

    return on_prompt(call, fight_id, ticket, respond)


def own_prompts(fight: Fight) -> list[Prompt]:
    """The open prompts that the caller answers. A GM with none of their own gets everyone's."""
    prompts = [prompt for prompt in fight.prompts if fight.rights.controls(prompt.fighter)]
    return [prompt for prompt in prompts if fight.rights.is_theirs(prompt.fighter)] or prompts


@button("choose", NUMBER, Who.OWNER_OR_GM, shown_as="Choose")
def choose(call: Call, fight_id: str) -> Reply:
    """Show the caller their prompts in private."""
    fight = Fight.of_button(call, fight_id)
    fight.require_unpaused()
    if not (prompts := own_prompts(fight)):
        if running.absent(fight):
            return running.come_back(fight)
        raise Refusal(f"You have nothing to choose just now. {whose_turn(fight)}")
    return Reply([], [panel(fight, prompt, private=True) for prompt in prompts])


def act(call: Call, description: str, skill: str | None, adjust: str | None = None) -> Reply:
    """/fight act: answer the caller's prompt with Other."""
    fight = Fight.under_way(call)
    fight.require_unpaused()
    words = typed.prose(description, "description")
    for prompt in own_prompts(fight):
        if prompt.fighter and offers(prompt, OTHER):
            choice = choice_of(fight, prompt, OTHER)
            choice = improvising.attempt(fight, prompt.fighter, choice, words, skill or "", adjust=adjust or "")
            return answer(fight, prompt, choice)
    raise Refusal(f"It is not your moment to take an action. {whose_turn(fight)}")
