"""Scores, levels and gear as they are typed, and the bounds of a sheet."""

import re

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.rules.who import tables
from bot.rules.who.sheet import Character, Protection, Sheet, Throw, Weapon
from bot.rules.who.tables import LEVELS

SCORES = ("str", "end", "dex")
LOWEST_END = -9999
DICE = r"(?<!\S)([0-9]*)d([0-9]+)(?: ?([-+−–][0-9]+))?(?!\S)"
WEAPON_NAMES = {name: name for name in tables.WEAPONS}
SPELLINGS = {
    "armour": {suit + word: suit for suit in tables.SUITS for word in ("", "mail", "armour", "armor")},
    "shield": {
        stuff + word: shield
        for stuff, shield in (("metal", "metal shield"), ("wood", "wood shield"), ("wooden", "wood shield"))
        for word in ("", "shield")
    },
}


def read_level(text: str, what: str) -> int:
    text = typed.clean(text)
    if text.upper() in LEVELS:
        return LEVELS.index(text.upper()) + 1
    if re.fullmatch("[1-7]", text):
        return int(text)
    raise Refusal(f"{typed.quoted(text)} is not a level for {what}. Levels run from I to VII.")


def read_score(text: str, what: str) -> int:
    if re.fullmatch(typed.NUMBER, typed.clean(text)):
        return typed.number(text, what, 1, tables.MOST_SCORE)
    try:
        return tables.LOWEST_SCORES[read_level(text, what) - 1]
    except Refusal as refusal:
        raise Refusal(f"{refusal} Or give a score from 1 to {tables.MOST_SCORE}.") from None


def take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Lifts one part out of an entry, so that the parts may come in any order."""
    match = re.search(pattern, text, re.IGNORECASE | re.ASCII)
    return match, typed.clean(f"{text[: match.start()]} {text[match.end() :]}") if match else text


def gear(text: str, option: str) -> list[str]:
    """A comma before one of an item's own numbers does not start another item."""
    return typed.entries(re.sub(r"(?i), ?(?=(?:penalty|ddf|reach(?:es)?)\b)", " ", typed.clean(text)), option)


def take_dice(entry: str) -> tuple[re.Match[str] | None, str]:
    dice, rest = take(DICE, entry)
    if take(DICE, rest)[0]:
        raise Refusal(f"{typed.quoted(entry)} has two sets of dice. Give each weapon, suit or shield one.")
    return dice, rest


def throw(match: re.Match[str]) -> Throw:
    count, sides, add = (
        typed.number(part, "A number in the dice") for part in (match[1] or 1, match[2], match[3] or 0)
    )
    return Throw(count=count, sides=sides, add=add)


def read_weapon(entry: str) -> Weapon:
    ddf, entry = take(rf"\bddf[ :]*({typed.NUMBER})", typed.unbracketed(entry))
    dice, entry = take_dice(entry)
    reach, entry = take(r"\breach(?:es)? (point blank|\S+)", entry)
    kind, entry = take(r"(?<= )(strength|dexterity|unarmed|ranged)\b", entry)
    level, entry = take(r"(?:[ :]+level)?[ :]+([ivx]+|[0-9]+)$", entry)
    if dice:
        name = typed.same(entry, WEAPON_NAMES) or typed.name(entry, "weapon's name")
    else:
        name = typed.word(entry, tables.WEAPONS, "weapon", "For one of your own, give its dice: “gun V 8d6 ddf -3”.")
    return Weapon(
        name=name,
        level=read_level(level[1], name) if level else 1,
        dice=throw(dice) if dice else None,
        ddf=typed.number(ddf[1], "ddf") if ddf else None,
        kind=kind[1].lower() if kind else None,
        reach=read_range(reach[1]) if reach else None,
    )


def read_range(text: str) -> int:
    return tables.RANGES.index(typed.word(text, tables.RANGES, "range"))


def read_protection(text: str, option: str) -> Protection | None:
    table = tables.SUITS if option == "armour" else tables.SHIELDS
    entries = gear(re.sub("(?i) (?:and|&) (?!penalty)", ",", text), option)
    if len(entries) > 1:
        raise Refusal(f"That is {len(entries)} for {option}. One suit goes in armour, and one shield in shield.")
    if not entries:
        return None
    penalty, entry = take(rf"\bpenalty[ :]*({typed.NUMBER})", entries[0])
    dice, entry = take_dice(entry)
    entry = typed.same(entry, SPELLINGS[option]) or entry
    if dice and entry not in table:
        name, count, lost = entry or option, 0, 0
    else:
        name = typed.word(entry, table, option, "For your own, give its numbers: “5d6 penalty 1”.")
        count, lost = table[name]
    lost = typed.number(penalty[1], "penalty") if penalty else lost
    return Protection(name=name, dice=throw(dice) if dice else Throw(count=count), penalty=lost)


def edit(character: Character, options: typed.Options) -> None:
    fields = {field: getattr(character.sheet, field) for field in Sheet.model_fields}
    for option, text in typed.given(options).items():
        if option in SCORES:
            fields[option] = read_score(text, option)
        elif option == "weapons":
            fields[option] = [read_weapon(entry) for entry in gear(text, option)]
        else:
            fields[option] = read_level(text, option) if option == "suit" else read_protection(text, option)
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
    sheet, now = character.sheet, character.condition
    for score in SCORES:
        typed.within(getattr(sheet, score), score, 1, tables.MOST_SCORE)
    typed.within(sheet.suit, "suit", 1, len(LEVELS))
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
