"""Using a move: every test, then the damage, then each target's save and armour."""

from bot.engine.dice import add_up
from bot.engine.lines import Working
from bot.engine.pieces import COVER, HIDDEN, Status
from bot.engine.state import Step
from bot.notation import formulas
from bot.rules.any import moves, rolling
from bot.rules.any.events import Effect, Undecided, Used
from bot.rules.any.moves import Move, Save, Test
from bot.rules.any.rolling import Adjustment
from bot.rules.any.sheet import Character
from bot.rules.any.state import AnyPlay, Attack, Battle, Shot
from bot.rules.any.stats import ARMOUR

VERDICT = "hit or miss"  # the GM's question


def needs(test: Test, target: Character) -> int | None:
    """The total that a test must meet, or None if the target lacks that stat. A comparison needs a margin of 0."""
    if not test.versus or test.versus.isdecimal():
        return int(test.versus or 0)
    stat = target.sheet.stat(test.versus)
    return stat.number if stat else None


def chance(state: Battle, user: Character, move: Move, target: Character) -> float | None:
    """The chance of the move's test, before any save."""
    if not move.test or (needed := needs(move.test, target)) is None:
        return None
    if user.statuses or target.statuses:
        needed -= add_up(state.terms(user, [], target if move.is_attack else None, area=move.area))
    return rolling.chance(move.test.formula, needed, criticals=state.rules.criticals and bool(move.test.versus))


def use(play: AnyPlay, user: Character, move: Move, targets: list[Character], adjustment: Adjustment) -> None:
    attack = Attack(user.id, move.text, [shoot(play, user, move, target, adjustment) for target in targets])
    if move.is_attack:
        user.lapse(HIDDEN)
    for target, shot in zip(targets, attack.shots, strict=True):
        if shot.hit is None:
            play.emit(Undecided(user, move, target, shot))
    carry_on(play, attack)


def shoot(play: AnyPlay, user: Character, move: Move, target: Character, adjustment: Adjustment) -> Shot:
    """Roll the move's test against one target."""
    play.dice.spend(1, move.name)  # even with no dice, there is a line to tell
    if not (test := move.test):
        return Shot(target.id)
    terms = play.state.terms(user, [], target if move.is_attack else None, area=move.area)
    result = rolling.roll_adjusted(test.formula, adjustment, play.dice, f"{move.name}, test", user.id)
    shot = Shot(target.id, total=int(result.total(terms)), dice=result.shown(terms))
    shot.own_dice = result.shown(user.gm_terms())
    natural = result.natural if test.versus and play.state.rules.criticals else 0
    shot.critical = natural == 20
    if (needed := needs(test, target)) is None:
        shot.hit = None
        return shot
    shot.hit = shot.critical or (natural != 1 and result.passes(terms, needed))
    if test.versus:
        shot.dice += f" vs {needed}" if test.versus.isdecimal() else f" vs {test.versus} {needed}"
    if natural == 1:
        shot.dice += ", but a 1 always misses"
    return shot


def carry_on(play: AnyPlay, attack: Attack) -> None:
    """Ask the GM about the next test that is undecided. When none is, the move takes effect."""
    state = play.state
    attack.shots = [shot for shot in attack.shots if shot.target in state.fighters]
    state.waiting = None
    if undecided := next((shot for shot in attack.shots if shot.hit is None), None):
        state.waiting = attack
        play.next(Step(VERDICT, attack.by, undecided.target))
    elif attack.shots:
        take_effect(play, state.fighters[attack.by], moves.read(attack.move), attack.shots)


def take_effect(play: AnyPlay, user: Character, move: Move, shots: list[Shot]) -> None:
    effects = [Effect(play.state.fighters[shot.target], shot) for shot in shots]
    hits = [effect for effect in effects if effect.shot.hit]
    dice = roll_amount(play, user, move, hits)
    for effect in hits:
        was_down = not effect.target.hp_left
        if move.healing:
            effect.amount = min(effect.amount, effect.target.harm)
            effect.target.hurt(-effect.amount)
        else:
            strike(play, user, move, effect)
        if effect.target.hp_left and not effect.saved:
            give_conditions(play, move, effect)
        effect.turned = was_down != (not effect.target.hp_left)
    play.emit(Used(user, move, effects, dice))


def roll_amount(play: AnyPlay, user: Character, move: Move, hits: list[Effect]) -> str:
    """Roll the damage or healing once for all, and its dice again for each critical hit. Returns the first working."""
    formula = move.damage or move.healing
    if not (formula and hits):
        return ""
    amount = formula.roll(play.dice, f"{move.name}, {'damage' if move.damage else 'healing'}", user.id)
    working = formula.working()
    for effect in hits:
        extra = 0
        if effect.shot.critical and formula.pools:
            flat = formula.total_if(0)
            extra = int(formula.roll(play.dice, f"{move.name}, critical", user.id) - flat)
            effect.dice.append(Working(f"critical: {extra} more from rolling the dice again", (user,)))
        effect.amount = max(int(amount + extra), 0)
    return working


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
    rolled = f"{save.name} save: {result.working}"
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
        formula = formulas.read(armour.value)
        stops = int(formula.roll(play.dice, ARMOUR, target.id))
        lead = f"armour {formula.working()}"
    if stops > 0:
        effect.dice.append(Working(f"{lead} stops {min(stops, effect.amount)}", (target,)))
        effect.amount = max(effect.amount - stops, 0)


def give_conditions(play: AnyPlay, move: Move, effect: Effect) -> None:
    for condition in move.conditions:
        if play.give(effect.target, Status(name=condition.name, turns=condition.turns)):
            effect.conditions.append(condition)
