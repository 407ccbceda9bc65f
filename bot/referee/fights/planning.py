"""Plan ahead: a player's next choice, made in private. A plan is no step and leaves no trace until it is played."""

from bot.engine import plans
from bot.engine.lines import Veil
from bot.engine.markup import bold, small
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Fighter
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.fights import improvising, running
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records.fight import Fight
from bot.referee.views import ticking
from bot.referee.views.choices import choices, in_words
from bot.referee.views.panels import panel

SLOT = f"{NUMBER}:{NUMBER}:([^:]+)"  # the fight, the fighter and the question
TOO_LATE = "That cannot be planned just now, so nothing was changed."


def plan_here(call: Call) -> Reply:
    return open_first(Fight.under_way(call))


@button("plan", NUMBER, Who.OWNER, shown_as="Plan ahead")
def pressed(call: Call, fight_id: str) -> Reply:
    return open_first(Fight.of_button(call, fight_id))


@button("plan-for", f"{NUMBER}:{NUMBER}", Who.OWNER, shown_as="Character, under Plan ahead")
def switch(call: Call, fight_id: str, fighter_id: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    return planner(fight, own_fighter(fight, fighter_id))


@button("plan-aim", f"{SLOT}:{NUMBER}", Who.OWNER, shown_as="Target, under Plan ahead")
def aim(call: Call, fight_id: str, fighter_id: str, question: str, target_id: str) -> Reply:
    """Move the planner's Target menu. A plan already made follows it, where it can."""
    fight = Fight.of_button(call, fight_id)
    target = int(target_id)
    fighter = own_fighter(fight, fighter_id)
    if not (prompt := plans.plannable(fight.play, fighter).get(question)):
        return planner(fight, fighter, TOO_LATE)
    plan = fight.state.plans.get(prompt.key)
    if plan and any(each.key == plan.option and target in (each.aims or ()) for each in prompt.options):
        fight.state.plans[prompt.key] = plan._replace(target=target)
        fight.save()
    return planner(fight, fighter, aimed={question: target})


@button("plan-do", f"{SLOT}:{NUMBER}:(.+)", Who.OWNER, shown_as="A choice, under Plan ahead")
def make(call: Call, fight_id: str, fighter_id: str, question: str, target: str, key: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    fighter = own_fighter(fight, fighter_id)
    if not (prompt := plans.plannable(fight.play, fighter).get(question)):
        return planner(fight, fighter, TOO_LATE)
    plan = prompt.choose(key, int(target), ticking.targets_ticked(fight))._replace(by="player")
    if form := ticking.targets_form(fight, prompt.option(key, plan.target)):
        return Reply(form=form)
    if key == OTHER:
        if call.caller.form is None:
            return Reply(form=improvising.form(fight, fighter))
        plan = improvising.submitted(fight, fighter, plan)
    fight.state.plans[prompt.key] = plan
    if running.absent(fight):
        return come_back_with(fight, fighter, prompt, plan)
    fight.save()
    return planner(fight, fighter)


def come_back_with(fight: Fight, fighter: Fighter, prompt: Prompt, plan: Answer) -> Reply:
    """Take a planner who missed a deadline off autopilot. That lets play go on, so their plan may be played at once."""
    planned = in_words(fight.state, prompt, plan)
    running.come_back(fight)
    if any(who is fighter and answer.planned for who, answer in fight.play.choices):
        return Reply([f"You are back from autopilot, and your plan has been played: {bold(planned)}."])
    if fight.state.outcome or not fight.state.is_in(fighter):
        return Reply([f"You are back from autopilot, but the fight was over for {fighter.name} before their turn."])
    return planner(fight, fighter, "You are back from autopilot.")


@button("plan-drop", SLOT, Who.OWNER, shown_as="Clear plan")
def drop(call: Call, fight_id: str, fighter_id: str, question: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    fighter = own_fighter(fight, fighter_id)
    if not fight.state.plans.pop(plans.key(question, fighter), None):
        return planner(fight, fighter, "That plan has been played or cleared already.")
    fight.save()
    return planner(fight, fighter)


def planners(fight: Fight) -> list[Fighter]:
    """The caller's characters who can plan, or a refusal if there are none."""
    mine = [each for each in fight.players().values() if fight.rights.owns(each) and fight.state.is_in(each)]
    if not (mine and fight.state.begun):
        raise Refusal("Plan ahead is for players with a character who is still fighting. Press Join to bring one.")
    return mine


def own_fighter(fight: Fight, fighter_id: str) -> Fighter:
    if not (found := [each for each in planners(fight) if each.id == int(fighter_id)]):
        raise Refusal("That is not a character of yours who is still fighting. Press Plan ahead again.")
    return found[0]


def open_first(fight: Fight) -> Reply:
    """Open the planner on the first of the caller's characters who is not being asked now."""
    mine = planners(fight)
    asked = [prompt.fighter for prompt in fight.prompts]
    return planner(fight, next((each for each in mine if each not in asked), mine[0]))


def planner(fight: Fight, fighter: Fighter, news: str = "", aimed: dict[str, int] | None = None) -> Reply:
    """The private planner: what they are asked now, if anything, and then each choice that they can make ahead."""
    lines = [news] if news else []
    shown = []
    if not fight.state.setup.paused:
        shown = [panel(fight, prompt, private=True) for prompt in fight.prompts if prompt.fighter is fighter]
    if shown:
        lines.append(f"{bold(fighter.name)} is being asked now.")
    for question, prompt in plans.plannable(fight.play, fighter).items():
        shown.append(plan_panel(fight, fighter, question, prompt, (aimed or {}).get(question, 0)))
    if not shown:
        lines.append(f"{bold(fighter.name)} has no choice to plan as things stand.")
    if len(mine := planners(fight)) > 1:
        menu = [
            Control(id=controls.make("plan-for", fight.id, each.id), label=each.name, chosen=each is fighter)
            for each in mine
        ]
        shown.append(Panel(menu_title="Character", menu=menu))
    return Reply(lines, shown)


def plan_panel(fight: Fight, fighter: Fighter, question: str, prompt: Prompt, aimed: int) -> Panel:
    plan = fight.state.plans.get(prompt.key)
    veil = Veil(fight.state)
    slot = (fight.id, fighter.id, question)
    target = prompt.aim(aimed or (plan.target if plan else 0))
    shown = choices(
        prompt,
        veil,
        target,
        press=lambda key: controls.make("plan-do", *slot, target, key),
        aim=lambda piece: controls.make("plan-aim", *slot, piece),
    )
    shown.heading = f"{bold(prompt.name)} · next time: {veil.say(prompt.question)}"
    if plan:
        shown.heading += f"\n📝 Planned: {bold(in_words(fight.state, prompt, plan))}"
        shown.buttons.append(Control(id=controls.make("plan-drop", *slot), label="Clear plan", style="danger"))
    shown.heading += "\n" + small("Only you see a plan. It is played when the turn comes, and can change until then.")
    return shown
