"""The board and the character sheet."""

from bot.engine.lines import Board, Gauge, Row, by_side
from bot.engine.markup import counted, figure
from bot.rules.who.attack import adds, extra_dice
from bot.rules.who.sheet import Character, HouseRules, Weapon
from bot.rules.who.state import Skirmish, distance
from bot.rules.who.tables import LONG, RANGES, level_of, range_name, roman


def row(character: Character, rules: HouseRules) -> Row:
    now = character.condition
    out = character.fallen(rules) or ("fled" if character.fled else character.left_by)
    gauge = Gauge("OP END", now.curr_op_end, character.full, cap=now.max_op_end)
    return Row(character, [gauge], [out], down=bool(out))


def board(state: Skirmish) -> Board:
    rows = [row(character, state.rules) for character in state.fighters.values()]
    for shown in rows:
        shown.gauges[0].label = ""
    if state.outcome:
        return Board("", [], by_side(rows))
    standing = state.standing()
    places = {each.id: each.position for each in standing} if len({each.side for each in standing}) > 1 else {}
    gaps = {distance(one, other) for one in standing for other in standing if one.side != other.side}
    return Board("", [], by_side(rows), places, range_name(*gaps) if len(gaps) == 1 else "")


def describe_weapon(character: Character, weapon: Weapon, rules: HouseRules) -> str:
    arm = weapon.arm
    skill = character.sheet.skill(weapon)
    extra = extra_dice(weapon, rules)
    dice = str(weapon.dice or f"{arm.dice + extra}d6")
    if arm.table_a and not weapon.dice:
        dice = f"Table A {arm.table_a}{' + 1d6' if extra else ''}"
    bonus = "".join(f" +{amount} {name}" for name, amount in adds(character, weapon, LONG, rules))
    lowered = f" ({roman(weapon.level)} without armour)" if skill != weapon.level else ""
    reach = f", to {RANGES[arm.reach]} range" if arm.kind == "ranged" else ""
    return f"• {weapon.name} {roman(skill)}{lowered}: {dice}{bonus}, DDF {figure(arm.ddf)}{reach}"


def describe(character: Character, rules: HouseRules) -> list[str]:
    sheet = character.sheet
    agility = sheet.agility
    scores = {"STR": sheet.str, "END": sheet.end, "DEX": sheet.dex}
    lines = [
        " · ".join(f"{name} {score} ({roman(level_of(score))})" for name, score in scores.items()),
        f"{agility.ap} AP · INACT SAVE {character.inact_save(rules)} · UNC THRESH {character.unc_thresh(rules)}",
    ]
    lines += [f"Wears {worn.name}, which stops {worn.dice}" for worn in (sheet.armour, sheet.shield) if worn]
    if sheet.suit > 1:
        lines.append(f"Environmental Suit Operation {roman(sheet.suit)}")
    if sheet.skills:
        lines.append(f"Skills: {', '.join(f'{name} {roman(level)}' for name, level in sheet.skills.items())}")
    if agility.penalty:
        lines.append(
            f"Armour costs {counted(agility.penalty, 'level')}: DEX is {agility.score} ({roman(agility.level)}), "
            f"leaving {agility.ap} AP{'' if agility.ap else ', too few to move or act'}. "
            "Dexterity, unarmed and ranged skills drop as far, to I at the least."
        )
    return lines + [describe_weapon(character, weapon, rules) for weapon in sheet.attacks.values()]
