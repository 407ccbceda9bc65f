"""Plan ahead: a player's next choice, made in private. A plan is no step and leaves no trace until it is played."""

from bot.engine import plans
from bot.engine.lines import Veil
from bot.engine.markup import bold, small
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.fights import improvising, running
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records.fight import Fight
from bot.referee.views.panels import choices, chosen_in_words, panel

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
    """A plan already made follows the menu, where it can."""
    fight, target = Fight.of_button(call, fight_id), int(target_id)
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
    plan = prompt.choose(key, int(target))._replace(by="player")
    if key == OTHER:
        if call.caller.form is None:
            return Reply(form=improvising.form(fight, fighter))
        plan = improvising.submitted(fight, fighter, plan)
    fight.state.plans[prompt.key] = plan
    if running.absent(fight):
        return running.come_back(fight)
    fight.save()
    return planner(fight, fighter)


@button("plan-drop", SLOT, Who.OWNER, shown_as="Clear plan")
def drop(call: Call, fight_id: str, fighter_id: str, question: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    fighter = own_fighter(fight, fighter_id)
    if not fight.state.plans.pop(plans.key(question, fighter), None):
        return planner(fight, fighter, "That plan has been played or cleared already.")
    fight.save()
    return planner(fight, fighter)


def planners(fight: Fight) -> list[Fighter]:
    mine = [each for each in fight.players().values() if fight.rights.owns(each) and fight.state.is_in(each)]
    if not (mine and fight.state.begun):
        raise Refusal("Plan ahead is for players with a character who is still fighting. Press Join to bring one.")
    return mine


def own_fighter(fight: Fight, fighter_id: str) -> Fighter:
    if not (found := [each for each in planners(fight) if each.id == int(fighter_id)]):
        raise Refusal("That is not a character of yours who is still fighting. Press Plan ahead again.")
    return found[0]


def open_first(fight: Fight) -> Reply:
    mine, asked = planners(fight), [prompt.fighter for prompt in fight.prompts]
    return planner(fight, next((each for each in mine if each not in asked), mine[0]))


def planner(fight: Fight, fighter: Fighter, news: str = "", aimed: dict[str, int] | None = None) -> Reply:
    """What they are asked now, if anything, and then each choice that they can make ahead."""
    lines, shown = [news] if news else [], []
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
    plan, veil, slot = fight.state.plans.get(prompt.key), Veil(fight.state), (fight.id, fighter.id, question)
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
        shown.heading += f"\n📝 Planned: {bold(chosen_in_words(prompt, plan))}"
        shown.buttons.append(Control(id=controls.make("plan-drop", *slot), label="Clear plan", style="danger"))
    shown.heading += "\n" + small("Only you see a plan. It is played when the turn comes, and can change until then.")
    return shown
