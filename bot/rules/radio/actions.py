"""An action phase: everyone's turn, what it offers, and what each answer does."""

from bot.engine import typed
from bot.engine.lines import Line
from bot.engine.markup import capital
from bot.engine.pieces import STUNNED
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import attacks, autopilot, boarding, events, first_aid, on_foot, skills
from bot.rules.radio.attacks import Attack, Foe
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.skills import SKILL_ROLL
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.weapons import RAM

BETTER_PLACED = "+1 damage for position"


def phase(play: RadioPlay, _: Step) -> None:
    state, turns = play.state, []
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
    state.pursued = []
    if vehicle := state.vehicles.get(person.vehicle):
        vehicle.fired = ()


def prompt(state: Radio, person: Person) -> Prompt:
    def priced(skill: str) -> float:
        return skills.chance(state, person, skills.seated(state, person, skill))

    options = gang_options(state, person) if person.heads else attack_options(state, person)
    likeliest = likeliest_of(state, aimed_by(state, options))
    if leaps := boarding.within_a_leap(state, person):
        options.append(Option("leap", "Leap", aims=dict.fromkeys((each.id for each in leaps), priced("leap"))))
    options += on_foot.options(state, person)
    if patients := first_aid.patients(state, person):
        chance = priced("first aid")
        options += [on_ally("aid", "First aid", patient, chance) for patient in patients]
    options.append(Option(OTHER, "Other", skills.chance(state, person, SKILL_ROLL.other_terms(state, person, ""))))
    options.append(Option("pass", "Pass"))
    targets = [Target(foe, note(state, person, foe)) for foe in aimed_by(state, options)]
    return Prompt(person.name, "your action", options, targets, likeliest or likeliest_of(state, [*leaps]))


def attack_options(state: Radio, person: Person) -> list[Option]:
    foes, held = attacks.foes(state, person), attacks.to_hand(state, person)
    aims = {key: found for key, attack in held.items() if (found := attacks.chances(state, person, attack, foes))}
    usable, tells = [held[key] for key in aims], any(foe.sways_attacks for foe in foes)
    return [Option(key, label(held[key], usable), aims=aims[key], tells=tells, main=True) for key in aims]


def gang_options(state: Radio, gang: Person) -> list[Option]:
    """Its Attack shows a chance only if that is the same for every shot."""
    chances = {attacks.chances(state, gang, attack, [foe])[foe.id] for attack, foe in on_foot.salvo(state, gang)}
    return [Option("attack", "Attack", chances.pop() if len(chances) == 1 else None, main=True)] if chances else []


def label(attack: Attack, available: list[Attack]) -> str:
    """Tells apart weapons of one name, in the few characters that a button has to spare."""
    weapon, name = attack.weapon, capital(attack.weapon.name)
    twins = [each for each in available if each is not attack and typed.key(each.weapon.name) == typed.key(weapon.name)]
    if attack.mount is None:
        return f"{name} (held)" if twins and weapon is not RAM else name
    return f"{name} ({weapon.damage})" if any(twin.mount is not None for twin in twins) else name


def foe_of(state: Radio, key: int) -> Foe:
    return state.vehicles.get(key) or state.fighters[key]


def aimed_by(state: Radio, options: list[Option]) -> list[Foe]:
    return [foe_of(state, key) for key in sorted({key for option in options for key in option.aims or ()})]


def likeliest_of(state: Radio, foes: list[Foe]) -> int:
    """Autopilot's pick, except that it must not go by hidden figures."""
    ranks = [autopilot.preference(state, foe) for foe in foes]
    if state.setup.hidden:
        ranks = [(kind, 0, key) for kind, _, key in ranks]
    return min(ranks)[2] if ranks else 0


def note(state: Radio, person: Person, foe: Foe) -> Line:
    if isinstance(foe, Vehicle):
        own, armour = state.vehicles.get(person.vehicle), f"armour {foe.armour}/{foe.full_armour}"
        if own and own.side == person.side and own.position > foe.position:
            return Line(f"{armour} · {BETTER_PLACED}", (foe,), BETTER_PLACED)
        return Line(armour, (foe,))
    return Line(f"{'pool' if foe.squad or foe.heads else 'wounds left'} {state.wounds_left(foe)}", (foe,))


def act(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    state, ((person, answer),) = play.state, answers
    match answer.option.partition("@")[0]:
        case "pass":
            if not person.has(STUNNED):
                play.emit(events.Passed(state.vehicles[person.vehicle] if person.squad else person))
        case "other":
            terms = SKILL_ROLL.other_terms(state, person, answer.skill)
            verdict = SKILL_ROLL.attempt(play, person, terms, "other action")
            play.emit(events.Improvised(person, answer.words, verdict.passed, verdict.dice))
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
