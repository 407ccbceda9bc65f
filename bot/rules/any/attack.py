"""Using a move: every test, then the damage, then each target's save and armour."""

from bot.engine.dice import add_up
from bot.engine.lines import Working
from bot.engine.pieces import COVER, HIDDEN, Status
from bot.engine.play import BREATHER
from bot.engine.state import Step
from bot.notation import formulas
from bot.rules.any import figures, moves, rolling
from bot.rules.any.events import Effect, Swept, Undecided
from bot.rules.any.moves import Move, Save, Test
from bot.rules.any.sheet import Character
from bot.rules.any.state import AnyPlay, Attack, Battle, Shot
from bot.rules.any.stats import ARMOUR

VERDICT = "hit or miss"  # the GM's question
RESUME = "resume"


def needs(test: Test, target: Character) -> int | None:
    """The total that a test must meet, or None if the target lacks that stat. A comparison needs a margin of 0."""
    if not test.versus or test.versus.isdecimal():
        return int(test.versus or 0)
    stat = target.sheet.stat(test.versus)
    return stat.number if stat else None


def chances(state: Battle, user: Character, move: Move, targets: list[Character]) -> dict[int, float | None]:
    """The chance of the move's test against each target, before any save."""
    found: dict[int, float | None] = dict.fromkeys(target.id for target in targets)
    test = move.test
    if not test or move.name not in figures.affordable(user.sheet.moves):
        return found
    own = add_up(user.gm_terms())
    criticals = state.rules.criticals and bool(test.versus)
    for target in targets:
        if (needed := needs(test, target)) is not None:
            if target.statuses and move.is_attack:
                needed -= add_up(state.terms_at(target, area=move.area))
            found[target.id] = figures.chance(test.formula, needed - own, criticals=criticals)
    return found


def use(play: AnyPlay, user: Character, move: Move, targets: list[Character], adjust: str) -> None:
    if move.is_attack:
        user.lapse(HIDDEN)
    carry_on(play, Attack(user.id, move.text, adjust, [Shot(each.id) for each in targets], several=len(targets) > 1))


def resume(play: AnyPlay, _: Step) -> None:
    """Take up a move that has had to wait, without those who have left meanwhile."""
    state = play.state
    attack = state.attack
    state.attack = None
    if attack and attack.by in state.fighters:
        attack.shots = [shot for shot in attack.shots if shot.target in state.fighters]
        carry_on(play, attack)


def carry_on(play: AnyPlay, attack: Attack) -> None:
    """Make the move's rolls in their order, until it has taken effect on everyone or must wait."""
    user = play.state.fighters[attack.by]
    move = moves.outline(attack.move)
    while attack.shots:
        if attack.several and play.has_rolled_much():
            wait(play, attack, Step(BREATHER, user.id))
            return
        if shot := next((each for each in attack.shots if not each.tested), None):
            roll_test(play, user, move, shot, attack.adjust)
        elif shot := attack.undecided():
            wait(play, attack, Step(VERDICT, user.id, shot.target))
            return
        elif attack.amount is None:
            roll_amount(play, user, move, attack)
        elif shot := next((each for each in attack.shots if each.hit and each.critical and each.extra is None), None):
            shot.extra = roll_critical(play, user, move)
        else:
            take_effect(play, user, move, attack, attack.shots.pop(0))


def wait(play: AnyPlay, attack: Attack, step: Step) -> None:
    play.state.attack = attack
    play.next(step, Step(RESUME, attack.by, attack.shots[0].target))


def roll_test(play: AnyPlay, user: Character, move: Move, shot: Shot, adjust: str) -> None:
    shot.tested = True
    if not (test := move.test):
        return
    target = play.state.fighters[shot.target]
    terms = play.state.terms(user, [], target if move.is_attack else None, area=move.area)
    result = rolling.roll_adjusted(test.formula, adjust, play.dice, f"{move.name}, test", user.id)
    shot.total = int(result.total(terms))
    shot.dice = result.shown(terms)
    shot.own_dice = result.shown(user.gm_terms())
    natural = result.natural if test.versus and play.state.rules.criticals else 0
    shot.critical = natural == 20
    if (needed := needs(test, target)) is None:
        shot.hit = None
        play.emit(Undecided(user, move, target, shot))
        return
    shot.hit = shot.critical or (natural != 1 and result.passes(terms, needed))
    if test.versus:
        shot.dice += f" vs {needed}" if test.versus.isdecimal() else f" vs {test.versus} {needed}"
    if natural == 1:
        shot.dice += ", and a 1 always misses"


def roll_amount(play: AnyPlay, user: Character, move: Move, attack: Attack) -> None:
    """Roll the damage or healing, once for all, unless all were missed."""
    attack.amount = 0
    formula = move.damage or move.healing
    if formula and any(shot.hit for shot in attack.shots):
        what = "damage" if move.damage else "healing"
        attack.amount = int(formula.roll(play.dice, f"{move.name}, {what}", user.id))
        attack.dice = f"{what} 🎲{formula.working()}" if formula.pools else f"{what} {formula.text}"
    if attack.several:
        play.emit(Swept(user, move, [play.state.fighters[shot.target] for shot in attack.shots], attack.dice))


def roll_critical(play: AnyPlay, user: Character, move: Move) -> int:
    """Roll the damage dice again, without the numbers that are added to them."""
    if not move.damage:
        return 0
    numbers = move.damage.total_if(0)
    return int(move.damage.roll(play.dice, f"{move.name}, critical", user.id) - numbers)


def take_effect(play: AnyPlay, user: Character, move: Move, attack: Attack, shot: Shot) -> None:
    play.dice.spend(1, move.name)  # even with no dice, there is a line to tell
    target = play.state.fighters[shot.target]
    effect = Effect(user, move, target, shot, attack.several)
    play.emit(effect)
    if not shot.hit:
        return
    if attack.dice and not attack.several:
        effect.dice.append(Working(attack.dice, (user,)))
    if shot.extra:
        effect.dice.append(Working(f"critical: {shot.extra} more from rolling its dice again", (user,)))
    effect.amount = max((attack.amount or 0) + (shot.extra or 0), 0)
    was_down = not target.hp_left
    if move.healing:
        effect.amount = min(effect.amount, target.harm)
        target.hurt(-effect.amount)
    else:
        strike(play, user, move, effect)
    if target.hp_left and not effect.saved:
        give_conditions(play, move, effect)
    effect.turned = was_down != (not target.hp_left)


def strike(play: AnyPlay, user: Character, move: Move, effect: Effect) -> None:
    target = effect.target
    if move.save and passes_save(play, user, move.save, effect):
        effect.saved = True
        effect.amount = effect.amount // 2 if move.save.halves else 0
    if effect.amount and not move.ignores_armour:
        wear_armour(play, effect)
    target.hurt(effect.amount)
    if effect.amount or not effect.saved:
        target.lapse(COVER)


def passes_save(play: AnyPlay, user: Character, save: Save, effect: Effect) -> bool:
    """The target rolls their own move of that name, or else d20 and their stat. Conditions have no part in it."""
    target = effect.target
    own = target.sheet.move(save.name)
    test = own.test if own else None
    if save.needs is None and not (test and test.compares):
        effect.dice.append(Working(f"no {save.name} roll to save with", (target,)))
        return False
    if not test:
        stat = target.sheet.stat(save.name)
        test = Test(formulas.read(f"d20{stat.value}" if stat and stat.bonus else "d20"))
    result = rolling.roll(test.formula, play.dice, f"{save.name} save", target.id)
    rolled = f"{save.name} save 🎲{result.working}"
    in_full = rolled if test.compares else f"{rolled}, needs {save.needs}"
    effect.dice.append(Working(in_full, (target, user), "" if play.state.is_npc(target) else rolled))
    return result.passes([], save.needs or 0)


def wear_armour(play: AnyPlay, effect: Effect) -> None:
    target = effect.target
    if not (armour := target.sheet.stat(ARMOUR)):
        return
    stops = armour.number
    lead = "armour"
    if stops is None:
        formula = formulas.stored(armour.value)
        stops = int(formula.roll(play.dice, ARMOUR, target.id))
        lead = f"armour 🎲{formula.working()}"
    if stops > 0:
        effect.dice.append(Working(f"{lead} stops {min(stops, effect.amount)}", (target,)))
        effect.amount = max(effect.amount - stops, 0)


def give_conditions(play: AnyPlay, move: Move, effect: Effect) -> None:
    for condition in move.conditions:
        if play.give(effect.target, Status(name=condition.name, turns=condition.turns)):
            effect.conditions.append(condition)
