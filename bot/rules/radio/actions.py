"""An action phase: everyone's turn, what it offers, and what each answer does."""

from bot.engine import typed
from bot.engine.lines import Line
from bot.engine.markup import capital, listed
from bot.engine.pieces import STUNNED
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import attacks, autopilot, boarding, events, first_aid, on_foot, skills
from bot.rules.radio.attacks import Attack, Foe
from bot.rules.radio.sheet import Person
from bot.rules.radio.skills import SKILL_ROLL
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.weapons import RAM

BETTER_PLACED = "+1 damage for position"


def phase(play: RadioPlay, _: Step) -> None:
    """Queue everyone's turn, by initiative. Someone who is falling bails out instead."""
    state = play.state
    turns = []
    state.phase += 1
    for vehicle in state.vehicles.values():
        if vehicle.fired:
            vehicle.fired = ()
    for person in state.in_order():
        if on_foot.in_flight(state, person):
            turns.append(Step("flight", person.id))
        turns.append(Step("bail" if person.falling else "action", person.id))
    latecomers = [Step("bail", p.id) for p in state.fighters.values() if p.falling and Step("bail", p.id) not in turns]
    play.next(*turns, *latecomers)


def who(state: Radio, step: Step) -> list[Person]:
    person = state.fighters.get(step.who)
    if not person or not state.is_in(person):
        return []
    if vehicle := state.vehicles.get(person.vehicle):
        busy = vehicle.driving == "escape" and vehicle.driver == person.id
    else:
        busy = on_foot.in_flight(state, person) and not person.has(STUNNED)
    return [] if busy else [person]


def foresee(state: Radio, person: Person) -> None:
    """Set a copy of the fight as their next turn will find it, for planning ahead."""
    state.pursued = []
    if vehicle := state.vehicles.get(person.vehicle):
        vehicle.fired = ()


def prompt(state: Radio, person: Person) -> Prompt:
    strikes = gang_options(state, person) if person.heads else attack_options(state, person)
    leaps = leap_options(state, person)
    other = Option(OTHER, "Other", skills.chance(state, person, SKILL_ROLL.other_terms(state, person, "")))
    options = [*strikes, *leaps, *on_foot.options(state, person), *aid_options(state, person), other]
    options.append(Option("pass", "Pass"))
    targets = [target(state, person, foe) for foe in aimed_at(state, options)]
    likeliest = likeliest_of(state, person, aimed_at(state, strikes) or aimed_at(state, leaps))
    return Prompt(person.name, "your action", options, targets, likeliest)


def attack_options(state: Radio, person: Person) -> list[Option]:
    """A button for each attack that reaches anyone."""
    foes = attacks.foes(state, person)
    held = attacks.to_hand(state, person)
    chances = {key: found for key, attack in held.items() if (found := attacks.chances(state, person, attack, foes))}
    usable = [held[key] for key in chances]
    tells = any(foe.sways_attacks for foe in foes)
    options = []
    for key, aims in chances.items():
        damage = attacks.mean_damage(state, person, held[key].weapon, [foe for foe in foes if foe.id in aims])
        options.append(Option(key, label(held[key], usable), aims=aims, damage=damage, tells=tells, main=True))
    return options


def gang_options(state: Radio, gang: Person) -> list[Option]:
    """A gang's one Attack button. It shows a chance or a damage only if that is the same for every shot."""
    if not (salvo := on_foot.salvo(state, gang)):
        return []
    chances = {attacks.chances(state, gang, attack, [foe])[foe.id] for attack, foe in salvo}
    damages = {attacks.mean_damage(state, gang, attack.weapon, [foe]) for attack, foe in salvo}
    chance = chances.pop() if len(chances) == 1 else None
    damage = damages.pop() if len(damages) == 1 else None
    return [Option("attack", "Attack", chance, damage=damage, main=True)]


def leap_options(state: Radio, person: Person) -> list[Option]:
    if not (vehicles := boarding.within_a_leap(state, person)):
        return []
    chance = skills.chance(state, person, skills.seated(state, person, "leap"))
    return [Option("leap", "Leap", aims={each.id: chance for each in vehicles})]


def aid_options(state: Radio, person: Person) -> list[Option]:
    options = []
    for patient in first_aid.patients(state, person):
        chance = skills.chance(state, person, skills.seated(state, person, "first aid"))
        option = on_ally("aid", "First aid", patient, chance)
        if not (state.setup.hidden and state.is_npc(patient)):
            option.gain = f"heals {first_aid.healable(patient)}"
        options.append(option)
    return options


def label(attack: Attack, available: list[Attack]) -> str:
    """The weapon's name, with just enough more to tell it from another of that name."""
    weapon = attack.weapon
    name = capital(weapon.name)
    twins = [each for each in available if each is not attack and typed.key(each.weapon.name) == typed.key(weapon.name)]
    if attack.mount is None:
        return f"{name} (held)" if twins and weapon is not RAM else name
    return f"{name} ({weapon.damage})" if any(twin.mount is not None for twin in twins) else name


def foe_of(state: Radio, key: int) -> Foe:
    return state.vehicles.get(key) or state.fighters[key]


def aimed_at(state: Radio, options: list[Option]) -> list[Foe]:
    """Every foe that one of these options can be used on, in joining order."""
    return [foe_of(state, key) for key in sorted({key for option in options for key in option.aims or ()})]


def likeliest_of(state: Radio, person: Person, foes: list[Foe]) -> int:
    """The id of the foe that autopilot would pick, except that it must not go by hidden figures."""
    ranks = [autopilot.rank(state, person, foe) for foe in foes]
    if state.setup.hidden:
        ranks = [rank._replace(left=0) for rank in ranks]
    return min(ranks).id if ranks else 0


def target(state: Radio, person: Person, foe: Foe) -> Target:
    """An entry in the Target menu: what the foe has left, and what else bears on attacking it."""
    if isinstance(foe, Person):
        left = f"{'pool' if foe.squad or foe.heads else 'wounds left'} {state.wounds_left(foe)}"
        return Target(foe, Line(left, (foe,)))
    remarks = []
    if allies := attacks.allies_aboard(state, person, foe):
        remarks.append(f"{listed(each.name for each in allies)} aboard!")
    own = state.vehicles.get(person.vehicle)
    if own and own.side == person.side and own.position > foe.position:
        remarks.append(BETTER_PLACED)
    note = Line(" · ".join([f"armour {foe.armour}/{foe.full_armour}", *remarks]), (foe,), " · ".join(remarks))
    return Target(foe, note, spared=bool(allies))


def act(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    state = play.state
    ((person, answer),) = answers
    match answer.option.partition("@")[0]:
        case "pass":
            if not person.has(STUNNED):
                play.emit(events.Passed(person))
        case "other":
            terms = SKILL_ROLL.other_terms(state, person, answer.skill)
            verdict = SKILL_ROLL.attempt(play, person, terms, "other action")
            play.emit(events.Improvised(person, answer.words, bool(verdict.passed), verdict.dice))
        case "cover":
            on_foot.take_cover(play, person)
        case "flee":
            on_foot.flee(play, person)
        case "attack":
            on_foot.open_fire(play, person)
        case "leap":
            boarding.leap(play, person, state.vehicles[answer.target])
        case "aid":
            first_aid.treat(play, person, state.fighters[int(answer.option.partition("@")[2])])
        case _:
            attacks.strike(play, person, attacks.to_hand(state, person)[answer.option], foe_of(state, answer.target))


ACTION = Question(who, prompt, autopilot.act, act, skip="pass", foresee=foresee)
STEPS = {"actions": phase, "recoil": attacks.recoil, "wake": first_aid.wake}
