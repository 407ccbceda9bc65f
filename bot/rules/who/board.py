"""The board and the character sheet."""

from bot.engine.lines import Board, Gauge, Line, Row, by_side
from bot.engine.markup import counted, figure
from bot.rules.who.attack import adds, extra_dice
from bot.rules.who.sheet import Character, HouseRules, Weapon
from bot.rules.who.state import Skirmish
from bot.rules.who.tables import LONG, RANGES, level_of, roman
from bot.rules.who.wording import range_name


def row(character: Character, rules: HouseRules) -> Row:
    now, out = character.condition, character.fallen(rules) or "fled" * character.fled
    gauges = [Gauge("CURR", now.curr_op_end, character.full), Gauge("MAX", now.max_op_end, character.full)]
    return Row(character, gauges, [out], down=bool(out))


def board(state: Skirmish) -> Board:
    groups = {(each.side, each.position) for each in state.standing()}
    places = [position for _, position in groups]
    scattered = len(groups) > 2 and len(set(places)) > 1  # then no one range tells the story
    rows = []
    for character in state.fighters.values():
        rows.append(shown := row(character, state.rules))
        shown.icon = "▶️" if character.id == state.up and not state.outcome else "👤"
        if not shown.down:
            shown.notes.append(Line(f"{character.ap}/{character.sheet.agility.ap} AP", (character,)))
            shown.notes.append(f"at {figure(character.position)}" * scattered)
    order = [state.fighters[each] for each in state.order if each in state.fighters]
    notes: list[str | Line] = [" → ".join(each.name for each in order if state.is_in(each))]
    if scattered:
        notes.append("Places on a line: 0 apart is point-blank, 1 short, 2 medium, 3 long, 4 extreme")
    elif len(groups) > 1:
        notes.append(f"Range: {range_name(max(places) - min(places))}")
    up = state.fighters.get(state.up)
    return Board(f"{up.name}'s turn" if up else "", [] if state.outcome else notes, by_side(rows))


def describe_weapon(character: Character, weapon: Weapon, rules: HouseRules) -> str:
    arm, skill, extra = weapon.arm, character.sheet.skill(weapon), extra_dice(weapon, rules)
    dice = weapon.dice or (f"Table A {arm.table_a}{' + 1d6' * extra}" if arm.table_a else f"{arm.dice + extra}d6")
    bonus = "".join(f" +{amount} {name}" for name, amount in adds(character, weapon, LONG, rules))
    lowered = f" ({roman(weapon.level)} without armour)" * (skill != weapon.level)
    reach = f", to {RANGES[arm.reach]} range" * (arm.kind == "ranged")
    return f"• {weapon.name} {roman(skill)}{lowered}: {dice}{bonus}, DDF {figure(arm.ddf)}{reach}"


def describe(character: Character, rules: HouseRules) -> list[str]:
    sheet, agility = character.sheet, character.sheet.agility
    scores = {"STR": sheet.str, "END": sheet.end, "DEX": sheet.dex}
    lines = [
        " · ".join(f"{name} {score} ({roman(level_of(score))})" for name, score in scores.items()),
        f"{agility.ap} AP · INACT SAVE {character.inact_save(rules)} · UNC THRESH {character.unc_thresh(rules)}",
    ]
    lines += [f"Wears {worn.name}, which stops {worn.dice}" for worn in (sheet.armour, sheet.shield) if worn]
    if sheet.suit > 1:
        lines.append(f"Environmental Suit Operation {roman(sheet.suit)}")
    if agility.penalty:
        lines.append(
            f"Armour costs {counted(agility.penalty, 'level')}: DEX is {agility.score} ({roman(agility.level)}), "
            f"leaving {agility.ap} AP{'' if agility.ap else ', too few to move or act'}. "
            "Dexterity, unarmed and ranged skills drop as far, to I at the least."
        )
    return lines + [describe_weapon(character, weapon, rules) for weapon in sheet.attacks.values()]
