"""Other: the form in which a player says what they try, and whether play then waits for the GM."""

from bot.engine import typed
from bot.engine.markup import capital
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Fighter
from bot.referee.messages import Box, Control, Form
from bot.referee.records.fight import Fight
from bot.referee.views import ticking


def form(fight: Fight, fighter: Fighter) -> Form:
    """What they try and with which skill. Some games also take an adjustment, and targets."""
    boxes = [Box("what", "What", "What you try, such as: hide behind the crates"), *skill_boxes(fight, fighter)]
    if roll := fight.ruleset.skill_roll:
        if roll.ADJUSTMENTS:
            boxes.append(Box("adjust", "Adjust", f"Such as {roll.ADJUSTMENTS}. It may be left empty."))
        if len(targets := roll.other_targets(fight.state, fighter)) > 1:
            boxes += ticking.form("", "On", targets, ticked=()).boxes
            boxes[-1].hint = "Left empty, it goes at the Target menu's choice. One for an area goes at all."
    return Form(f"{fighter.name} tries something", boxes)


def skill_boxes(fight: Fight, fighter: Fighter) -> list[Box]:
    """A menu of the sheet's skills if there are any, and a box for typing one."""
    if roll := fight.ruleset.skill_roll:
        label = roll.CALLED
        hint = roll.other_hint(fight.state, fighter)
        chances = roll.other_menu(fight.state, fighter)
        menu = [Control(id=name, label=f"{capital(name)} · {chance:.0%}") for name, chance in chances.items()]
    else:
        label = "Skill"
        hint = "Any skill. It may be left empty."
        menu = [Control(id=name, label=capital(name)) for name in fight.ruleset.skills(fighter)]
    if not menu:
        return [Box("typed", label, hint)]
    return [Box("listed", label, "From the sheet", choices=menu), Box("typed", f"Or type a {label.lower()}", hint)]


def submitted(fight: Fight, fighter: Fighter, answer: Answer) -> Answer:
    """The answer, with all that the form was filled in with."""
    filled = fight.call.caller.form or {}
    if filled.get("listed") and filled.get("typed"):
        raise Refusal("That names two skills. Pick one from the list or type one, but not both.")
    skill = filled.get("listed") or filled.get("typed", "")
    words = typed.prose(filled["what"], "description") if filled.get("what") else ""
    menus = {key: value for key, value in filled.items() if key not in ("what", "listed", "typed", "adjust")}
    answer = answer._replace(targets=tuple(ticking.ticked(menus)))
    asks = bool(words and fighter.character)
    return attempt(fight, fighter, answer, words, skill, adjust=filled.get("adjust", ""), asks=asks)


def attempt(
    fight: Fight,
    fighter: Fighter,
    answer: Answer,
    words: str = "",
    skill: str = "",
    *,
    adjust: str = "",
    asks: bool = False,
) -> Answer:
    """The answer for an Other, checked by the rules. With `asks`, the player has put something to the GM."""
    rule = fight.call.table.rulings
    waits = rule == "always" or (rule == "asked" and asks)
    answer = answer._replace(words=words, skill=typed.clean(skill), adjust=typed.clean(adjust), waits=waits)
    if roll := fight.ruleset.skill_roll:
        return roll.read_other(fight.state, fighter, answer)
    if adjust:
        raise Refusal("This game has no roll for Other, so there is nothing to adjust. Leave adjust out.")
    return answer._replace(skill=typed.name(skill, "skill") if skill else "")
