"""Weapons, suits and shields as they are typed. Every word of an entry is read, or the entry is refused."""

import re
from collections.abc import Mapping

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.rules.who import tables
from bot.rules.who.sheet import Protection, Throw, Weapon
from bot.rules.who.tables import LEVELS, RANGES, roman

DICE = r"([0-9]*)d([0-9]+)(?: ?([-+] ?[0-9]+))?"
LEVEL = r"(?: ?:| [-–](?= ))? ?(?:level[ :]+)?(?<=[ :])([ivx]+|[0-9]+)"
NOT_A_NAME = r"(?<!\S)(?:[-+±*/=]+(?![^\W\d])|(?:ddf|penalty|reach|reaches)\b)|^[0-9 .]+$|\+$"
WEAPON_EXAMPLE = "gun V 8d6+2 ddf -3 reach long"
PROTECTION_EXAMPLE = "hide 5d6+2 penalty 1"
WEAPON_NAMES = {name: name for name in tables.WEAPONS}
SPELLINGS = {
    "armour": {suit + word: suit for suit in tables.SUITS for word in ("", "mail", "armour", "armor")},
    "shield": {
        stuff + word: shield
        for stuff, shield in (("metal", "metal shield"), ("wood", "wood shield"), ("wooden", "wood shield"))
        for word in ("", "shield")
    },
}


class Entry:
    """An item whose parts may come in any order. Each is lifted out, and the name is the one stretch that is left."""

    def __init__(self, text: str, example: str) -> None:
        self.text = text
        self.example = example
        self.left = [typed.unbracketed(text)]

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"{typed.quoted(self.text)} {cause}. Write it like “{self.example}”.")

    def take(self, pattern: str, twice: str) -> re.Match[str] | None:
        """Lift out the part that matches, if any. `twice` names such parts, for refusing two of them."""
        part = re.compile(rf"(?<!\S)(?:{pattern})(?!\S)", re.IGNORECASE | re.ASCII)
        stretches = enumerate(map(typed.signs, self.left))
        found = [(index, match) for index, stretch in stretches for match in part.finditer(stretch)]
        if not found:
            return None
        if len(found) > 1:
            raise self.refusal(f"has two {twice}")
        ((index, match),) = found
        around = self.left[index][: match.start()].strip(), self.left[index][match.end() :].strip()
        self.left[index : index + 1] = filter(None, around)
        return match

    def dice(self) -> Throw | None:
        if any(re.search(r"(?i)(?<!\S)[0-9]+ d[0-9]", stretch) for stretch in self.left):
            raise self.refusal("has a space inside its dice")
        if not (match := self.take(DICE, "sets of dice")):
            return None
        parts = match[1] or 1, match[2], match[3] or 0
        count, sides, add = (typed.number(part, "A number in the dice") for part in parts)
        return Throw(count=count, sides=sides, add=add)

    def level(self) -> str:
        """Lift out the level, which closes the name or stands alone among the other parts. The default is I."""
        ends = [re.search(f"{LEVEL}$", f" {stretch}", re.IGNORECASE | re.ASCII) for stretch in self.left]
        found = [(index, match) for index, match in enumerate(ends) if match]
        if len(found) > 1:
            raise self.refusal(f"has both {found[0][1][1]} and {found[1][1][1]} where its level could be")
        if not found:
            if any(word.upper() in LEVELS for stretch in self.left for word in stretch.split()):
                raise self.refusal("has a level in the middle of its name, and none after it")
            return "I"
        ((index, match),) = found
        self.left[index : index + 1] = filter(None, [match.string[: match.start()].strip()])
        return match[1]

    def name(self) -> str:
        if len(self.left) > 1:
            raise self.refusal(f"has {typed.quoted(self.left[1])} left over")
        return read_name(self.left[0], self.text, self.example) if self.left else ""


def read_name(name: str, entry: str, example: str) -> str:
    """The name, unless it holds a sign or a number's label, which was meant to count for something."""
    if stray := re.search(NOT_A_NAME, typed.signs(name), re.IGNORECASE):
        rest = typed.quoted(name[stray.start() :])
        raise Refusal(f"{typed.quoted(entry)} has {rest} left over. Write it like “{example}”.")
    return name


def read_level(text: str, what: str) -> int:
    text = typed.clean(text)
    if text.upper() in LEVELS:
        return LEVELS.index(text.upper()) + 1
    if re.fullmatch("[1-7]", text):
        return int(text)
    raise Refusal(f"{typed.quoted(text)} is not a level for {what}. Levels run from I to VII.")


def read_range(text: str) -> int:
    return RANGES.index(typed.word(text, RANGES, "range"))


def entries(text: str, option: str) -> list[str]:
    """Split a list into its items. A comma before one of an item's own numbers does not start another."""
    return typed.entries(re.sub(r"(?i), ?(?=(?:penalty|ddf|reach(?:es)?)\b)", " ", typed.clean(text)), option)


def read_weapon(text: str) -> Weapon:
    entry = Entry(text, WEAPON_EXAMPLE)
    ddf = entry.take(rf"ddf[ :]*({typed.NUMBER})", "DDFs")
    reach = entry.take(r"reach(?:es)? (point blank|\S+)", "reaches")
    kind = entry.take(r"(?:(?<= )|(?=\w+$))(strength|dexterity|unarmed|ranged)", "classes")
    dice = entry.dice()
    level = entry.level()
    name = entry.name()
    if dice:
        name = typed.same(name, WEAPON_NAMES) or typed.name(name, "weapon's name")
    else:
        name = typed.word(name, tables.WEAPONS, "weapon", "For one of your own, give its dice: “gun V 8d6 ddf -3”.")
    weapon = Weapon(
        name=name,
        level=read_level(level, name),
        dice=dice,
        ddf=typed.number(ddf[1], "ddf") if ddf else None,
        kind=kind[1].lower() if kind else None,
        reach=read_range(reach[1]) if reach else None,
    )
    if weapon.reach and weapon.arm.kind != "ranged":
        raise Refusal(
            f"Only ranged weapons reach past point-blank, and the {name} is of the {weapon.arm.kind} class. "
            f"Drop the reach, or make it ranged: “{name} {roman(weapon.level)} ranged reach {RANGES[weapon.reach]}”."
        )
    return weapon


def read_protection(text: str, option: str) -> Protection | None:
    table = tables.SUITS if option == "armour" else tables.SHIELDS
    items = entries(re.sub("(?i) (?:and|&) (?!penalty)", ",", text), option)
    if len(items) > 1:
        raise Refusal(f"That is {len(items)} for {option}. One suit goes in armour, and one shield in shield.")
    if not items:
        return None
    entry = Entry(re.sub("(?i) (?:and|&) (?=penalty)", " ", items[0]), PROTECTION_EXAMPLE)
    penalty = entry.take(rf"penalty[ :]*({typed.NUMBER})", "penalties")
    dice = entry.dice()
    name = entry.name()
    name = typed.same(name, SPELLINGS[option]) or name
    if dice and name not in table:
        name = name or option
        count = lost = 0
    else:
        name = typed.word(name, table, option, "For your own, give its numbers: “5d6 penalty 1”.")
        count, lost = table[name]
    lost = typed.number(penalty[1], "penalty") if penalty else lost
    return Protection(name=name, dice=dice or Throw(count=count), penalty=lost)


def weapon_as_typed(weapon: Weapon) -> str:
    parts = [weapon.name, roman(weapon.level)]
    if weapon.dice:
        parts.append(str(weapon.dice))
    if weapon.kind:
        parts.append(weapon.kind)
    if weapon.ddf is not None:
        parts.append(f"ddf {weapon.ddf}")
    if weapon.reach is not None:
        parts.append(f"reach {RANGES[weapon.arm.reach]}")
    return " ".join(parts)


def protection_as_typed(worn: Protection | None, table: Mapping[str, tuple[int, int]]) -> str:
    if not worn:
        return "none"
    if table.get(worn.name) == (worn.dice.count, worn.penalty) and worn.dice == Throw(count=worn.dice.count):
        return worn.name
    return f"{worn.name} {worn.dice} penalty {worn.penalty}"
