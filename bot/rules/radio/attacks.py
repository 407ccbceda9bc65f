"""What someone can attack with, whom it reaches, and what a hit does."""

from operator import attrgetter
from typing import NamedTuple

from bot.engine.dice import Term, add_up, chance_at_least
from bot.engine.pieces import COVER, HIDDEN
from bot.engine.state import Step
from bot.rules.radio import events, skills, tables, track
from bot.rules.radio.damage import hit, settle, wound
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import ON_THEIR_FEET, Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.weapons import FIST, RAM, Weapon

Foe = Person | Vehicle


class Attack(NamedTuple):
    weapon: Weapon
    skill: Term
    mount: int | None = None


def to_hand(state: Radio, person: Person) -> dict[str, Attack]:
    """Their attacks, by option key: mounted weapons not yet fired, then carried ones or the fist, then the ram."""
    vehicle = state.vehicles.get(person.vehicle)
    sheet = person.sheet
    found: dict[str, Attack] = {}
    if vehicle:
        for mount, weapon in enumerate(vehicle.mounted):
            if mount not in vehicle.fired:
                key = f"m{weapon.damage}{weapon.kind[0]}:{weapon.name}"
                found.setdefault(key, Attack(weapon, ("gunnery", sheet.gunnery), mount))
    for weapon in sheet.weapons:
        found[f"c:{weapon.name}"] = Attack(weapon, (weapon.name, weapon.skill))
    if not sheet.weapons:
        found["fist"] = Attack(FIST, person.skill("fist"))
    if vehicle and vehicle.driver == person.id and not barred_from_ramming(state, vehicle):
        stunt = person.best_stunt()
        found["ram"] = Attack(RAM, stunt if stunt and stunt[1] > sheet.drive else ("drive", sheet.drive))
    return found


def barred_from_ramming(state: Radio, vehicle: Vehicle) -> bool:
    return vehicle.blocked or bool(state.obstacle and state.rules.obstacle_lasts_round)


def foes(state: Radio, person: Person) -> list[Foe]:
    """All that can be aimed at, in joining order. A boarder has only those aboard."""
    vehicle = state.vehicles.get(person.vehicle)
    side = person.side
    people = state.aboard(vehicle) if vehicle and vehicle.passengers else []
    near: list[Foe] = []
    if not vehicle or vehicle.side == side:
        people += [each for each in state.fighters.values() if each.side != side and each.footing in ON_THEIR_FEET]
        near += [each for each in state.running() if each.side != side]
    near += [each for each in people if each.side != side and state.able(each)]
    return sorted([foe for foe in near if not (foe.statuses and foe.has(HIDDEN))], key=attrgetter("id"))


def is_aboard(foe: Foe) -> bool:
    """Whether the foe is in the attacker's own vehicle. People in any other are never targets."""
    return isinstance(foe, Person) and bool(foe.vehicle)


def allies_aboard(state: Radio, person: Person, foe: Foe) -> list[Person]:
    """Those of the attacker's side who would share this foe's crash."""
    if not (isinstance(foe, Vehicle) and foe.passengers):
        return []
    return [each for each in state.aboard(foe) if each.side == person.side and not each.dead]


def left_in(state: Radio, foe: Foe) -> int:
    """The armour or wounds that it has left to lose."""
    return foe.armour if isinstance(foe, Vehicle) else state.wounds_left(foe)


def reaches(state: Radio, person: Person, attack: Attack, foe: Foe) -> bool:
    weapon = attack.weapon
    if is_aboard(foe):
        return attack.mount is None and weapon is not RAM
    if person.vehicle and not reaches_out_of(state.vehicles[person.vehicle], weapon):
        return False
    if weapon is RAM and isinstance(foe, Person) and state.vehicles[person.vehicle].medium != "land":
        return False
    return not track.beyond_reach(state, person, foe) or weapon.shoots


def reaches_out_of(vehicle: Vehicle, weapon: Weapon) -> bool:
    """A fist reaches out of no vehicle, and other hand weapons only on land or water."""
    if not weapon.is_hand_weapon:
        return True
    return vehicle.medium in tables.SURFACE and weapon.name.casefold() != FIST.name


def strongest(state: Radio, person: Person, attacks: dict[str, Attack], foe: Foe) -> str | None:
    """The key of the most damaging attack that reaches the foe, and of the first listed on a tie."""
    ranked = sorted(attacks, key=lambda key: -attacks[key].weapon.damage)
    return next((key for key in ranked if reaches(state, person, attacks[key], foe)), None)


def terms(state: Radio, person: Person, attack: Attack, foe: Foe) -> list[Term]:
    return [attack.skill, skills.seat(state, person), ("range", -track.beyond_reach(state, person, foe))]


def chances(state: Radio, person: Person, attack: Attack, foes: list[Foe]) -> dict[int, float | None]:
    """The chance to hit each foe that the attack reaches, by id."""
    own = add_up(state.terms(person, [attack.skill, skills.seat(state, person)]))
    found: dict[int, float | None] = {}
    for foe in foes:
        if reaches(state, person, attack, foe):
            theirs = add_up(state.terms_at(foe, area=attack.weapon.kind == "area")) if foe.statuses else 0
            needs = tables.TARGET - own - theirs + track.beyond_reach(state, person, foe)
            found[foe.id] = chance_at_least(2, 10, needs)
    return found


def mean_damage(state: Radio, person: Person, weapon: Weapon, foes: list[Foe]) -> float:
    """The mean of a hit, with one in six doubled, and any bonus that holds against all of these foes."""
    bonus = min(add_up(damage_bonuses(state, person, foe)) for foe in foes)
    return weapon.damage * 7 / 6 + bonus


def damage_bonuses(state: Radio, person: Person, foe: Foe) -> list[Term]:
    """What driving and position add to the damage. Only an attack out of a vehicle gets either."""
    if not (source := attacked_from(state, person, foe)):
        return []
    bonuses = [(source.driving, tables.DRIVING[source.driving].damage)]
    if isinstance(foe, Vehicle) and source.position > foe.position:
        bonuses.append(("position", 1))
    return bonuses


def attacked_from(state: Radio, person: Person, foe: Foe) -> Vehicle | None:
    """The vehicle that the attack comes out of, if any."""
    return None if is_aboard(foe) else state.vehicles.get(person.vehicle)


def strike(play: RadioPlay, person: Person, attack: Attack, foe: Foe) -> None:
    """Roll an attack, and deal its damage if it hits."""
    state = play.state
    weapon = attack.weapon
    source = attacked_from(state, person, foe)
    if source:
        source.lapse(HIDDEN)
        if attack.mount is not None:
            source.fired += (attack.mount,)
    check = play.check(person, 2, 10, "attack", terms(state, person, attack, foe), foe, area=weapon.kind == "area")
    blow = roll_damage(play, person, weapon, foe) if check.total >= tables.TARGET else None
    seen_as = source if source and person.squad else person
    play.emit(events.Attacked(person, seen_as, state.squads.get(person.squad), weapon, foe, check, blow))
    if blow:
        land(play, person, weapon, foe, blow)


def land(play: RadioPlay, person: Person, weapon: Weapon, foe: Foe, blow: events.Blow) -> None:
    """Deal a blow's damage, already rolled, and end the foe's cover. A ram hurts the rammer too."""
    state = play.state
    foe.lapse(COVER)
    if isinstance(foe, Person):
        wound(play, state.bearer(foe), blow.total, weapon.kind, told=True)
        if not state.wounds_left(foe):
            settle(play)
        return
    if weapon is RAM:  # queued first, so that the target's bail-outs go in ahead of it
        play.next(Step("recoil", person.vehicle))
    hit(play, foe, blow.total, weapon.kind)


def roll_damage(play: RadioPlay, person: Person, weapon: Weapon, foe: Foe) -> events.Blow:
    doubling = play.roll(1, 6, "doubling", person.id)
    bonuses = damage_bonuses(play.state, person, foe)
    total = weapon.damage * (2 if doubling.total == 6 else 1) + add_up(bonuses)
    return events.Blow(doubling, bonuses, total, min(total, left_in(play.state, foe)))


def recoil(play: RadioPlay, step: Step) -> None:
    """Take a ram's cost off the vehicle that made it."""
    if (vehicle := play.state.vehicles.get(step.who)) and vehicle.status == "running":
        play.emit(events.Recoiled(vehicle))
        hit(play, vehicle, tables.RAM_COST, "clubbing")
