"""An attack, in the order that its dice are rolled. The article's four rules are in `blow` and `wound`."""

from bot.engine.dice import Term, add_up
from bot.rules.who import events
from bot.rules.who.levels import test
from bot.rules.who.reading import LOWEST_END
from bot.rules.who.sheet import Character, HouseRules, Throw, Weapon
from bot.rules.who.state import WhoPlay, distance
from bot.rules.who.tables import AVERAGE, DODGE_AP, RANGES, SHORT, TABLE_A, level_of


def to_hit(attacker: Character, weapon: Weapon, target: Character) -> list[Term]:
    gap = distance(attacker, target)
    difficulty = (f"{RANGES[gap]} range", -2 - gap) if weapon.arm.kind == "ranged" else ("difficulty", -AVERAGE)
    return [("skill", attacker.sheet.skill(weapon)), difficulty, *attacker.gm_terms()]


def attack(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character) -> None:
    aim = test(play, attacker, "to hit", to_hit(attacker, weapon, target))
    play.emit(events.Attacked(attacker, weapon.name, target, aim))
    if not aim.passed:
        return
    critical = aim.roll.total == 2
    if not critical and target.ap >= DODGE_AP:
        target.spent += DODGE_AP
        if defend(play, target, "dodge", attacker, weapon, weapon.arm.ddf):
            return
    blow(play, attacker, weapon, target, critical=critical)


def defend(play: WhoPlay, target: Character, how: str, attacker: Character, weapon: Weapon, ddf: int = 0) -> bool:
    terms = [("DEX", target.sheet.agility.level), ("DDF", ddf), ("foe's skill", -attacker.sheet.skill(weapon))]
    save = test(play, target, how, terms)
    play.emit(events.Defended(target, how, attacker, save))
    return save.passed


def extra_dice(weapon: Weapon, rules: HouseRules) -> int:
    kind = weapon.arm.kind
    return rules.ranged_die if kind == "ranged" else kind != "unarmed" and weapon.name != "dagger"


def adds(attacker: Character, weapon: Weapon, gap: int, rules: HouseRules) -> list[Term]:
    strength, skill = ("STR", level_of(attacker.sheet.str)), ("skill", attacker.sheet.skill(weapon))
    by_class = {
        "strength": [strength],
        "dexterity": [skill],
        "unarmed": [strength, skill],
        "ranged": [skill] if rules.ranged_adds and gap <= SHORT else [],
    }
    return by_class[weapon.arm.kind]


def blow(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character, *, critical: bool) -> None:
    rules, arm, sheet = play.state.rules, weapon.arm, target.sheet
    shielded = sheet.shield and not target.fallen(rules) and defend(play, target, "shield save", attacker, weapon)

    table_a = play.roll(1, 6, "Table A", attacker.id) if arm.table_a and not weapon.dice else None
    printed = TABLE_A[arm.table_a][table_a.total - 1] if table_a else arm.dice
    dice = weapon.dice or Throw(count=printed + extra_dice(weapon, rules))
    roll = play.roll(dice.count, dice.sides, "damage", attacker.id)
    terms = [(weapon.name, dice.add), *adds(attacker, weapon, distance(attacker, target), rules)]
    damage = max(roll.total * (2 if critical else 1) + add_up(terms), 0)
    play.emit(events.Dealt(attacker, target, table_a, roll, critical, terms, damage))

    damage = absorb(play, target, damage, shielded=bool(shielded))
    wound(play, target, damage, "temporary" if arm.stuns else "unarmed" if arm.kind == "unarmed" else "real")


def absorb(play: WhoPlay, target: Character, damage: int, *, shielded: bool) -> int:
    for worn in (target.sheet.armour, target.sheet.shield if shielded else None):
        if worn:
            roll = play.roll(worn.dice.count, worn.dice.sides, worn.name, target.id)
            damage = max(damage - max(roll.total + worn.dice.add, 0), 0)
            play.emit(events.Stopped(target, worn.name, roll, worn.dice.add, damage))
    return damage


def wound(play: WhoPlay, target: Character, damage: int, kind: str) -> None:
    if not damage:
        return
    rules, now = play.state.rules, target.condition
    real = {"real": damage, "unarmed": damage // 4, "temporary": 0}[kind]
    now.max_op_end, now.curr_op_end = max(now.max_op_end - real, LOWEST_END), max(now.curr_op_end - real, LOWEST_END)
    temporary = min(damage - real, max(now.curr_op_end - target.unc_thresh(rules), 0))
    now.curr_op_end -= temporary
    target.wounded = True
    play.emit(events.Wounded(target, real, temporary, now.max_op_end, now.curr_op_end))

    if target.dying or now.curr_op_end <= target.unc_thresh(rules):
        now.unconscious = True
    elif now.curr_op_end <= target.inact_save(rules) and not target.fallen(rules):
        save = test(play, target, "END save", [("END", level_of(target.sheet.end)), ("difficulty", -AVERAGE)])
        play.emit(events.Saved(target, save))
        now.unconscious = not save.passed
    if how := target.fallen(rules):
        play.emit(events.Fell(target, how))
