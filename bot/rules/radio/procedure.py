"""A round, in the order that its dice are rolled."""

from collections.abc import Callable
from itertools import groupby

from bot.engine.dice import Roll, check
from bot.engine.state import Outcome, Step, last_side
from bot.rules.radio import driving, events
from bot.rules.radio.actions import ACTION, recoil
from bot.rules.radio.bailing import BAIL
from bot.rules.radio.damage import crash
from bot.rules.radio.state import Obstacle, Radio, RadioPlay, Slot
from bot.rules.radio.tables import DRIVING, OBSTACLES, TARGET

PHASES = (Step("manoeuvres"), Step("positions"), Step("actions"))
ROUND = (Step("initiative"), Step("driving"), Step("obstacle"), *PHASES, *PHASES, Step("escapes"))

Rolled = tuple[Slot, list[Roll]]


def initiative(play: RadioPlay, _: Step) -> None:
    state = play.state
    state.phase, state.obstacle = 0, None
    for vehicle in state.vehicles.values():
        vehicle.driving, vehicle.blocked, vehicle.pursued, vehicle.position = "standard", False, False, 0
    rolled: list[Rolled] = []
    for name, members in contenders(state):
        roll = play.roll(1, 6, "initiative", members[0])
        rolled.append((Slot(name=name, roll=roll.total, members=members), [roll]))
    order = ranked(play, rolled)
    state.initiative = [slot for slot, _ in order]
    play.emit(events.Initiative(order))


def contenders(state: Radio) -> list[tuple[str, list[int]]]:
    """In joining order, with a squad as its drivers and then its passengers."""
    groups: dict[tuple[int, str], list[int]] = {}
    for person in filter(state.active, state.fighters.values()):
        name = f"{state.squads[person.squad].name} {state.place_of(person)}s" if person.squad else person.name
        groups.setdefault((person.squad or person.id, name), []).append(person.id)
    return [(name, members) for (_, name), members in sorted(groups.items())]


def ranked(play: RadioPlay, rolled: list[Rolled]) -> list[Rolled]:
    """Highest first, and players before NPCs. Tied players roll again, the highest tie first."""

    def rank(entry: Rolled) -> tuple[int, bool]:
        slot, rolls = entry
        return -rolls[-1].total, not play.state.fighters[slot.members[0]].character

    order: list[Rolled] = []
    for (_, npcs), group in groupby(sorted(rolled, key=rank), rank):
        tied = list(group)
        if len(tied) > 1 and not npcs:
            for slot, rolls in tied:
                rolls.append(play.roll(1, 6, "initiative tie", slot.members[0]))
            tied = ranked(play, tied)
        order += tied
    return order


def obstacle(play: RadioPlay, _: Step) -> None:
    state, roll = play.state, None
    if placed := next((each for each in state.prepared if each.now), None):
        state.prepared.remove(placed)
        state.obstacle = placed
    elif state.rules.obstacles == "gm":
        return
    elif (roll := play.roll(1, 6, "obstacle")).total <= 2:
        stock = OBSTACLES[next((vehicle.medium for vehicle in state.running()), "land")]
        flavour = Obstacle(description=stock[(state.round + state.last_id) % len(stock)])
        state.obstacle = state.prepared.pop(0) if state.prepared else flavour
    for vehicle in state.running():
        vehicle.blocked = bool(state.obstacle)
    play.emit(events.RoadAhead(roll, state.obstacle))


def manoeuvres(play: RadioPlay, _: Step) -> None:
    play.state.phase += 1
    play.emit(events.PhaseBegan(play.state.phase))
    play.next(*[Step("manoeuvre", driver.id) for driver in play.state.drivers()])


def manoeuvre(play: RadioPlay, step: Step) -> None:
    state, driver = play.state, play.state.fighters[step.who]
    if not (convoy := state.convoy(driver)):
        return
    who, terms = state.bearer(driver), driving.drive_terms(state, driver, convoy[0].driving)
    drive = check(play.roll(2, 10, "manoeuvre", driver.id), [("drive", driver.sheet.drive), *terms])
    passed, stunted = drive.total >= TARGET, False
    mishap = None if passed else play.roll(1, 6, "mishap", driver.id)
    play.emit(events.Manoeuvred(who, drive, mishap))
    if passed and (stunt := driver.best_stunt()):
        attempt = check(play.roll(2, 10, "stunt", driver.id), [stunt, *terms])
        stunted = attempt.total >= TARGET
        play.emit(events.Stunted(who, attempt))
    for vehicle in convoy:
        vehicle.manoeuvred, vehicle.stunt = passed, stunted
        vehicle.blocked &= not passed
    if mishap and mishap.total == 6:
        crash(play, convoy[-1], bail_at_once=False)


def positions(play: RadioPlay, _: Step) -> None:
    state = play.state
    for vehicle in state.running():
        vehicle.position = 0  # a latecomer at the wheel makes no roll
    for driver in state.drivers():
        convoy, score = state.convoy(driver), None
        if (lead := convoy[0]).manoeuvred:
            terms = [(lead.driving, DRIVING[lead.driving].position), ("stunt", int(lead.stunt))]
            score = check(play.roll(2, 10, "position", driver.id), terms)
        for vehicle in convoy:
            vehicle.position = score.total if score else 0
        play.emit(events.Positioned(state.bearer(driver), score))


def actions(play: RadioPlay, _: Step) -> None:
    state = play.state
    state.phase += 1
    for vehicle in state.vehicles.values():
        if vehicle.fired:
            vehicle.fired = ()
    play.emit(events.PhaseBegan(state.phase))
    turns = [Step("bail" if person.falling else "action", person.id) for person in state.in_order()]
    latecomers = [Step("bail", p.id) for p in state.fighters.values() if p.falling and ("bail", p.id, 0) not in turns]
    play.next(*turns, *latecomers)


def escapes(play: RadioPlay, _: Step) -> None:
    state, drivers = play.state, play.state.drivers(latecomers=True)
    play.next(*[Step("escape", d.id) for d in drivers if state.vehicles[d.vehicle].driving == "escape"])


def escape(play: RadioPlay, step: Step) -> None:
    state, driver = play.state, play.state.fighters[step.who]
    roll = play.roll(1, 6, "escape", driver.id)
    play.emit(events.TriedToEscape(state.bearer(driver), roll))
    for vehicle in state.convoy(driver):
        if roll.total == 6:
            vehicle.pursued = True
        else:
            vehicle.status = "escaped"
    left = [vehicle for vehicle in state.running() if vehicle.side == driver.side]
    if left and all(vehicle.pursued for vehicle in left):
        summary = f"It becomes a chase, with {driver.side} as the quarry. The GM plays it out."
        state.outcome = Outcome(summary=summary, sequel="Caught: fight on")


def outcome(state: Radio) -> Outcome | None:
    result = last_side(vehicle.side for vehicle in state.running())
    if result and (any(p.falling for p in state.fighters.values()) or any(s.name == "recoil" for s in state.agenda)):
        return None
    return result


STEPS: dict[str, Callable[[RadioPlay, Step], None]] = {
    "initiative": initiative,
    "obstacle": obstacle,
    "manoeuvres": manoeuvres,
    "manoeuvre": manoeuvre,
    "positions": positions,
    "actions": actions,
    "recoil": recoil,
    "escapes": escapes,
    "escape": escape,
}
QUESTIONS = {"driving": driving.DRIVE, "action": ACTION, "bail": BAIL}
