"""A sheet as it is typed, and its bounds."""

import re

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.rules.who import gear, tables
from bot.rules.who.gear import LEVEL, read_level
from bot.rules.who.sheet import Character, Sheet, Throw
from bot.rules.who.tables import LEVELS, roman

SCORES = ("str", "end", "dex")
GIVEN_UNDER = {**{score: score for score in SCORES}, **dict.fromkeys(tables.WEAPONS, "weapons")}
LOWEST_END = -9999


def read_score(text: str, what: str) -> int:
    if re.fullmatch(typed.NUMBER, typed.clean(text)):
        return typed.number(text, what, 1, tables.MOST_SCORE)
    try:
        return tables.LOWEST_SCORES[read_level(text, what) - 1]
    except Refusal as refusal:
        raise Refusal(f"{refusal} Or give a score from 1 to {tables.MOST_SCORE}.") from None


def read_skills(text: str) -> dict[str, int]:
    skills = []
    for entry in map(typed.unbracketed, typed.entries(text, "skills")):
        if not (match := re.fullmatch(f"(.+?){LEVEL}", entry, re.IGNORECASE | re.ASCII)):
            raise Refusal(f"{typed.quoted(entry)} in skills needs a name and a level, such as “medicine VI”.")
        name = gear.read_name(match[1], entry, "medicine VI")
        if option := typed.same(name, GIVEN_UNDER):
            raise Refusal(f"{typed.quoted(entry)} would do nothing in skills. Give it under {option}.")
        skills.append((name, read_level(match[2], name)))
    typed.check_names((name for name, _ in skills), "skills")
    return dict(skills)


def as_typed(character: Character) -> dict[str, str]:
    """The options of /who character that would make this sheet again."""
    sheet = character.sheet
    return {
        **{score: str(getattr(sheet, score)) for score in SCORES},
        "weapons": ", ".join(map(gear.weapon_as_typed, sheet.weapons)) or "none",
        "armour": gear.protection_as_typed(sheet.armour, tables.SUITS),
        "shield": gear.protection_as_typed(sheet.shield, tables.SHIELDS),
        "suit": roman(sheet.suit),
        "skills": ", ".join(f"{name} {roman(level)}" for name, level in sheet.skills.items()) or "none",
    }


def edit(character: Character, options: typed.Options) -> None:
    fields = {field: getattr(character.sheet, field) for field in Sheet.model_fields}
    for option, text in typed.given(options).items():
        if option in SCORES:
            fields[option] = read_score(text, option)
        elif option == "weapons":
            fields[option] = [gear.read_weapon(entry) for entry in gear.entries(text, option)]
        elif option == "skills":
            fields[option] = read_skills(text)
        elif option == "suit":
            fields[option] = read_level(text, option)
        else:
            fields[option] = gear.read_protection(text, option)
    was_dying = character.dying
    character.refit(Sheet(**fields))
    if character.dying != was_dying:
        raise Refusal(f"That END would decide whether {character.name} is dying. Have the GM use /gm heal first.")
    check(character)


def check_dice(dice: Throw, what: str) -> None:
    typed.within(dice.count, f"The number of dice of {what}", 1, tables.MOST_DICE)
    typed.within(dice.sides, f"The sides of the dice of {what}", 2, tables.MOST_SIDES)
    typed.within(dice.add, f"The add to the dice of {what}", -99, 99)


def check(character: Character) -> None:
    sheet = character.sheet
    now = character.condition
    for score in SCORES:
        typed.within(getattr(sheet, score), score, 1, tables.MOST_SCORE)
    typed.within(sheet.suit, "suit", 1, len(LEVELS))
    typed.check_names(sheet.skills, "skills")
    for skill, level in sheet.skills.items():
        typed.within(level, f"The level of {skill}", 1, len(LEVELS))
    typed.check_names((weapon.name for weapon in sheet.weapons), "weapons")
    for weapon in sheet.weapons:
        typed.within(weapon.level, f"The level of {weapon.name}", 1, len(LEVELS))
        typed.within(weapon.ddf or 0, f"The ddf of {weapon.name}", -tables.MOST_DDF, tables.MOST_DDF)
        typed.within(weapon.reach or 0, f"The reach of {weapon.name}", 0, tables.EXTREME)
        if weapon.dice:
            check_dice(weapon.dice, weapon.name)
        elif weapon.name not in tables.WEAPONS:
            raise Refusal(f"{weapon.name} in weapons is not in the tables. Give it dice of its own.")
    for option, worn in (("armour", sheet.armour), ("shield", sheet.shield)):
        if worn:
            typed.check_names([worn.name], option)
            check_dice(worn.dice, option)
            typed.within(worn.penalty, f"The penalty of {option}", 0, len(LEVELS))
    typed.within(now.max_op_end, "max_op_end", LOWEST_END, character.full)
    typed.within(now.curr_op_end, "curr_op_end (never above max_op_end)", LOWEST_END, now.max_op_end)
