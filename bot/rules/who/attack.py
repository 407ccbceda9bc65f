"""An attack, in the order that its dice are rolled. The article's four rules are in `blow` and `wound`."""

from statistics import fmean

from bot.engine.dice import Check, Term, add_up, check
from bot.engine.pieces import COVER
from bot.rules.who.events import Attacked, Blow, Wound
from bot.rules.who.levels import AVERAGE_TASK, Test, save
from bot.rules.who.reading import LOWEST_END
from bot.rules.who.sheet import Character, HouseRules, Throw, Weapon
from bot.rules.who.state import WhoPlay, distance
from bot.rules.who.tables import DODGE_AP, SHORT, TABLE_A, level_of


def to_hit(attacker: Character, weapon: Weapon, target: Character) -> list[Term]:
    difficulty = ("range", -2 - distance(attacker, target)) if weapon.arm.kind == "ranged" else AVERAGE_TASK
    return [("skill", attacker.sheet.skill(weapon)), difficulty]


def attack(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character) -> None:
    """Roll to hit, let the target dodge if they can, and land the blow."""
    rolled = play.check(attacker, 2, 6, "to hit", to_hit(attacker, weapon, target), at=target)
    aim = Test(attacker, rolled, target if target.sways_attacks else None)
    event = Attacked(attacker, weapon, target, aim)
    play.emit(event)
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
    """Test the target's DEX against the attacker's skill, for a dodge or a shield."""
    terms = [("DEX", target.sheet.agility.level), ("DDF", ddf), ("foe's skill", -attacker.sheet.skill(weapon))]
    return save(play, target, how, terms, attacker)


def extra_dice(weapon: Weapon, rules: HouseRules) -> int:
    """The die that the article adds to contact weapons but the dagger, and by option to ranged ones."""
    if weapon.arm.kind == "ranged":
        return int(rules.ranged_die)
    return 0 if weapon.arm.kind == "unarmed" or weapon.name == "dagger" else 1


def adds(attacker: Character, weapon: Weapon, gap: int, rules: HouseRules) -> list[Term]:
    """The levels that the article adds to the damage, by the weapon's class."""
    strength = ("STR", level_of(attacker.sheet.str))
    skill = ("skill", attacker.sheet.skill(weapon))
    by_class = {
        "strength": [strength],
        "dexterity": [skill],
        "unarmed": [strength, skill],
        "ranged": [skill] if rules.ranged_adds and gap <= SHORT else [],
    }
    return by_class[weapon.arm.kind]


def mean_damage(attacker: Character, weapon: Weapon, gap: int, rules: HouseRules) -> float:
    """The mean of a hit that is not critical, before armour."""
    if dice := weapon.dice:
        thrown = dice.count * (dice.sides + 1) / 2 + dice.add
    else:
        printed = fmean(TABLE_A[weapon.arm.table_a]) if weapon.arm.table_a else weapon.arm.dice
        thrown = (printed + extra_dice(weapon, rules)) * 3.5
    return max(thrown + add_up(adds(attacker, weapon, gap, rules)), 0)


def blow(play: WhoPlay, attacker: Character, weapon: Weapon, target: Character, *, critical: bool) -> Blow:
    """Play out a hit that was not dodged: the shield save, the damage and the wound."""
    rules = play.state.rules
    arm = weapon.arm
    target.lapse(COVER)
    shield = None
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
    """Roll what the suit stops, and then the shield."""
    return [
        check(play.roll(worn.dice.count, worn.dice.sides, worn.name, target.id), [(worn.name, worn.dice.add)])
        for worn in (target.sheet.armour, target.sheet.shield if shielded else None)
        if worn
    ]


def wound(play: WhoPlay, target: Character, damage: int, kind: str, *, shielded: bool = False) -> Wound:
    """Take what the armour lets through off MAX and CURR, and see whether the target stays on their feet."""
    rules = play.state.rules
    now = target.condition
    result = Wound(target, absorb(play, target, shielded=shielded))
    damage -= sum(max(each.total, 0) for each in result.stopped)
    if damage <= 0:
        return result
    was = target.fallen(rules)
    result.hurt = True

    result.real = {"real": damage, "unarmed": damage // 4, "temporary": 0}[kind]
    now.max_op_end = max(now.max_op_end - result.real, LOWEST_END)
    now.curr_op_end = max(now.curr_op_end - result.real, LOWEST_END)
    result.temporary = min(damage - result.real, max(now.curr_op_end - target.unc_thresh(rules), 0))
    now.curr_op_end -= result.temporary

    if target.dying or now.curr_op_end <= target.unc_thresh(rules):
        now.unconscious = True
    elif now.curr_op_end <= target.inact_save(rules) and not was:
        result.save = save(play, target, "END save", [("END", level_of(target.sheet.end)), AVERAGE_TASK])
        now.unconscious = not result.save.passed
    if target.fallen(rules) != was:
        result.fell = target.fallen(rules)
    return result
