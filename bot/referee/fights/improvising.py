"""Other: the form in which a player says what they try, and whether play then waits for the GM."""

from bot.engine import typed
from bot.engine.markup import capital
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Fighter
from bot.referee.messages import Box, Control, Form
from bot.referee.records.fight import Fight


def form(fight: Fight, fighter: Fighter) -> Form:
    boxes = [Box("what", "What", "What you try, such as: hide behind the crates")]
    hint = "Any skill, or a bonus or level of its own. It may be left empty."
    if skills := [skill_choice(fight, fighter, name) for name in fight.ruleset.skills(fighter)]:
        boxes += [Box("listed", "Skill", "From the sheet", choices=skills), Box("typed", "Or type a skill", hint)]
    else:
        boxes.append(Box("typed", "Skill", hint))
    return Form(f"{fighter.name} tries something", boxes)


def skill_choice(fight: Fight, fighter: Fighter, name: str) -> Control:
    label = capital(name)
    if roll := fight.ruleset.skill_roll:
        label += f" · {roll.chance(fighter, roll.other_terms(fight.state, fighter, name)):.0%}"
    return Control(id=name, label=label)


def submitted(fight: Fight, fighter: Fighter, answer: Answer) -> Answer:
    filled = fight.call.caller.form or {}
    listed, own = filled.get("listed", ""), filled.get("typed", "").strip()
    if listed and own:
        raise Refusal("That names two skills. Pick one from the list or type one, but not both.")
    words = typed.prose(filled["what"], "description") if filled.get("what", "").strip() else ""
    return attempt(fight, fighter, answer, words, listed or own, asks=bool(words and fighter.character))


def attempt(
    fight: Fight, fighter: Fighter, answer: Answer, words: str = "", skill: str = "", *, asks: bool = False
) -> Answer:
    """With `asks`, the player has put something to the GM in the form."""
    skill = typed.name(skill, "skill") if skill else ""
    if skill and (roll := fight.ruleset.skill_roll):
        roll.term(fighter, skill)  # a secret choice or a plan is rolled on someone else's press, too late to refuse
    rule = fight.call.table.rulings
    return answer._replace(words=words, skill=skill, waits=rule == "always" or (rule == "asked" and asks))
