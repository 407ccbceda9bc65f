"""One person's action: attack, ram, anything else, or pass."""

import re
from typing import NamedTuple

from bot.engine import typed
from bot.engine.dice import Term, add_up, check
from bot.engine.lines import Line
from bot.engine.markup import capital
from bot.engine.prompts import OTHER, Option, Prompt, Target
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import events, tables
from bot.rules.radio.damage import hit
from bot.rules.radio.driving import chance
from bot.rules.radio.sheet import SKILLS, Person, Weapon
from bot.rules.radio.state import Radio, RadioPlay, Vehicle

RAM = Weapon(name="ram", damage=tables.RAM_DAMAGE, kind="clubbing")


class Attack(NamedTuple):
    weapon: Weapon
    skill: Term
    mount: int | None = None


def attacks(state: Radio, person: Person) -> dict[str, Attack]:
    """By option key: mounted weapons not yet fired, then carried ones, then the ram. A boarder has none."""
    vehicle, sheet = state.vehicles[person.vehicle], person.sheet
    found: dict[str, Attack] = {}
    if vehicle.side != person.side:
        return found
    for mount, weapon in enumerate(vehicle.mounted):
        if mount not in vehicle.fired:
            key = f"m{weapon.damage}{weapon.kind[0]}:{weapon.name}"
            found.setdefault(key, Attack(weapon, ("gunnery", sheet.gunnery), mount))
    for weapon in sheet.weapons:
        found[f"c:{weapon.name}"] = Attack(weapon, (weapon.name, weapon.skill))
    barred = vehicle.blocked or (state.obstacle and state.rules.obstacle_lasts_round)
    if vehicle.driver == person.id and not barred:
        stunt = person.best_stunt()
        found["ram"] = Attack(RAM, stunt if stunt and stunt[1] > sheet.drive else ("drive", sheet.drive))
    return found


def enemies(state: Radio, person: Person) -> list[Vehicle]:
    return [vehicle for vehicle in state.running() if vehicle.side != person.side]


def weakest(vehicles: list[Vehicle]) -> int:
    return min(vehicles, key=lambda vehicle: vehicle.armour).id if vehicles else 0


def skills(person: Person) -> dict[str, Term]:
    sheet = person.sheet
    named = [*((s, getattr(sheet, s)) for s in SKILLS), *((w.name, w.skill) for w in sheet.weapons)]
    return {term[0]: term for term in [*named, *sheet.stunts.items()]}


def other_skill(person: Person, text: str) -> Term:
    """A skill from the sheet, a bare bonus, any skill with its bonus, or one that the sheet leaves out."""
    known, given = skills(person), re.fullmatch(rf"(.*?) ?({typed.NUMBER})", text)
    listed = typed.matching(text, known)
    if given and not (given[1] and listed):
        return given[1] or "skill", typed.number(given[2], "skill", -tables.MOST_SKILL, tables.MOST_SKILL)
    if listed or typed.near(text, known):  # a slip of the pen must not cost the bonus
        fix = "For any other, give its bonus: “climbing +2”, or “+1” if untrained."
        return typed.pick(text, known, f"skill on {person.name}'s sheet", fix)
    if person.character or person.understudy:
        return f"untrained {text}".strip(), person.unlisted_skill
    return text or "skill", person.unlisted_skill


def label(attack: Attack, available: list[Attack]) -> str:
    """Tells apart weapons of one name, in the few characters that a button has to spare."""
    weapon = attack.weapon
    twins = [each for each in available if each is not attack and typed.key(each.weapon.name) == typed.key(weapon.name)]
    if attack.mount is None:
        return capital(weapon.name) + " (held)" * bool(twins and weapon is not RAM)
    return capital(weapon.name) + f" ({weapon.damage})" * any(twin.mount is not None for twin in twins)


def who(state: Radio, step: Step) -> list[Person]:
    person = state.fighters.get(step.who)
    if not person or not state.active(person):
        return []
    vehicle = state.vehicles[person.vehicle]
    return [] if vehicle.driving == "escape" and vehicle.driver == person.id else [person]


def prompt(state: Radio, person: Person) -> Prompt:
    foes = enemies(state, person)
    available = attacks(state, person) if foes else {}
    options = []
    for key, attack in available.items():
        aims = dict.fromkeys((foe.id for foe in foes), chance(state.action_terms(person, attack.skill)))
        options.append(Option(key, label(attack, [*available.values()]), aims={**aims}, main=True))
    options.append(Option(OTHER, "Other", chance(state.action_terms(person, other_skill(person, "")))))
    options.append(Option("pass", "Pass"))
    targets = [Target(foe, Line(f"armour {foe.armour}/{foe.full_armour}", (foe,))) for foe in foes if available]
    return Prompt(person.name, "your action", options, targets, weakest(foes) if targets else 0)


def autopilot(state: Radio, person: Person) -> Answer:
    vehicle, available = state.vehicles[person.vehicle], attacks(state, person)
    if not (target := weakest(enemies(state, person))):
        return Answer("pass")
    can_ram = available.pop("ram", None) and vehicle.medium in tables.SURFACE and vehicle.armour > 1
    if vehicle.driver == person.id and len(state.crew(vehicle)) > 1:
        available = {key: attack for key, attack in available.items() if attack.mount is None}
    if available:
        return Answer(max(available, key=lambda key: available[key].weapon.damage), target)
    return Answer("ram", target) if can_ram else Answer("pass")


def act(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    ((person, answer),) = answers
    if answer.option == "pass":
        play.emit(events.Passed(person))
    elif answer.option == OTHER:
        terms = play.state.action_terms(person, other_skill(person, answer.skill))
        play.emit(events.Improvised(person, answer.words, check(play.roll(2, 10, "other action", person.id), terms)))
    else:
        strike(play, person, attacks(play.state, person)[answer.option], play.state.vehicles[answer.target])


def strike(play: RadioPlay, person: Person, attack: Attack, target: Vehicle) -> None:
    vehicle, weapon = play.state.vehicles[person.vehicle], attack.weapon
    if attack.mount is not None:
        vehicle.fired += (attack.mount,)
    to_hit = check(play.roll(2, 10, "attack", person.id), play.state.action_terms(person, attack.skill))
    play.emit(events.Attacked(person, weapon.name, target, to_hit))
    if to_hit.total < tables.TARGET:
        return
    doubling = play.roll(1, 6, "doubling", person.id)
    extras = [
        (vehicle.driving, tables.DRIVING[vehicle.driving].damage),
        ("position", int(vehicle.position > target.position)),
    ]
    total = weapon.damage * (2 if doubling.total == 6 else 1) + add_up(extras)
    play.emit(events.Dealt(target, doubling, (weapon.name, weapon.damage), extras, total))
    if weapon is RAM:  # queued first, so that the target's bail-outs go in ahead of it
        play.next(Step("recoil", vehicle.id))
    hit(play, target, total, weapon.kind)


def recoil(play: RadioPlay, step: Step) -> None:
    if (vehicle := play.state.vehicles.get(step.who)) and vehicle.status == "running":
        hit(play, vehicle, tables.RAM_COST, "clubbing", by_own_ram=True)


ACTION = Question(who, prompt, autopilot, act, skip="pass")
