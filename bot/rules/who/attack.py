"""An attack, in the order that its dice are rolled. The article's four rules are in `blow` and `wound`."""

from bot.engine.dice import Check, Term, check
from bot.engine.pieces import COVER
from bot.rules.who.events import Attacked, Blow, Wound
from bot.rules.who.levels import AVERAGE_TASK, Test, save
from bot.rules.who.reading import LOWEST_END
from bot.rules.who.sheet import Character, HouseRules, Throw, Weapon
from bot.rules.who.state import WhoPlay, distance
from bot.rules.who.tables import ATTACK_AP, DODGE_AP, SHORT, TABLE_A, level_of


def to_hit(attacker: Character, weapon: Weapon, target: Character) -> list[Term]:
    difficulty = ("range", -2 - distance(attacker, target)) if weapon.arm.kind == "ranged" else AVERAGE_TASK
    return [("skill", attacker.sheet.skill(weapon)), difficulty]


def attack(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character) -> None:
    rolled = play.check(attacker, 2, 6, "to hit", to_hit(attacker, weapon, target), at=target)
    aim = Test(attacker, rolled, target if target.sways_attacks else None)
    beat = play.state.round + (attacker.spent > ATTACK_AP)
    play.emit(event := Attacked(attacker, weapon, target, beat, aim))
    if not aim.passed:
        return
    critical = rolled.roll.total == 2
    if not critical and target.ap >= DODGE_AP:
        target.spent += DODGE_AP
        event.dodge = defend(play, target, "dodge", attacker, weapon, weapon.arm.ddf)
        if event.dodge.passed:
            return
    event.blow = blow(play, attacker, weapon, target, critical=critical)


def defend(play: WhoPlay, target: Character, how: str, attacker: Character, weapon: Weapon, ddf: int = 0) -> Test:
    terms = [("DEX", target.sheet.agility.level), ("DDF", ddf), ("foe's skill", -attacker.sheet.skill(weapon))]
    return save(play, target, how, terms, attacker)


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


def blow(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character, *, critical: bool) -> Blow:
    rules, arm, shield = play.state.rules, weapon.arm, None
    target.lapse(COVER)
    if target.sheet.shield and not target.fallen(rules):
        shield = defend(play, target, "shield save", attacker, weapon)

    table_a = play.roll(1, 6, "Table A", attacker.id) if arm.table_a and not weapon.dice else None
    printed = TABLE_A[arm.table_a][table_a.total - 1] if table_a else arm.dice
    dice = weapon.dice or Throw(count=printed + extra_dice(weapon, rules))
    roll = play.roll(dice.count, dice.sides, "damage", attacker.id)
    terms = [("critical", roll.total)] if critical else []
    terms += [(weapon.name, dice.add), *adds(attacker, weapon, distance(attacker, target), rules)]
    damage = check(roll, terms)

    kind = "temporary" if arm.stuns else "unarmed" if arm.kind == "unarmed" else "real"
    result = wound(play, target, damage.total, kind, shielded=bool(shield and shield.passed))
    return Blow(critical, shield, table_a, damage, result)


def absorb(play: WhoPlay, target: Character, *, shielded: bool) -> list[Check]:
    return [
        check(play.roll(worn.dice.count, worn.dice.sides, worn.name, target.id), [(worn.name, worn.dice.add)])
        for worn in (target.sheet.armour, target.sheet.shield if shielded else None)
        if worn
    ]


def wound(play: WhoPlay, target: Character, damage: int, kind: str, *, shielded: bool = False) -> Wound:
    rules, now, result = play.state.rules, target.condition, Wound(target, absorb(play, target, shielded=shielded))
    damage -= sum(max(each.total, 0) for each in result.stopped)
    if damage <= 0:
        return result
    real, was = {"real": damage, "unarmed": damage // 4, "temporary": 0}[kind], target.fallen(rules)
    now.max_op_end, now.curr_op_end = max(now.max_op_end - real, LOWEST_END), max(now.curr_op_end - real, LOWEST_END)
    temporary = min(damage - real, max(now.curr_op_end - target.unc_thresh(rules), 0))
    now.curr_op_end -= temporary
    result.real, result.temporary, result.hurt = real, temporary, True

    if target.dying or now.curr_op_end <= target.unc_thresh(rules):
        now.unconscious = True
    elif now.curr_op_end <= target.inact_save(rules) and not was:
        result.save = save(play, target, "END save", [("END", level_of(target.sheet.end)), AVERAGE_TASK])
        now.unconscious = not result.save.passed
    if target.fallen(rules) != was:
        result.fell = target.fallen(rules)
    return result
