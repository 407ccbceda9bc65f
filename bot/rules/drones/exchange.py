"""Two fighters roll, and whoever wins lands the blow."""

from bot.engine.dice import Term, add_up
from bot.engine.pieces import COVER, HIDDEN, STUNNED
from bot.engine.state import Step
from bot.rules.drones import keeping_at_it
from bot.rules.drones.events import Blow, Effort, Exchanged, Hurt, Thwarted
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay, Scuffle
from bot.rules.drones.tables import COVER_BONUS, WORST


def terms(drone: Drone, *, started: bool) -> list[Term]:
    """What they add to their d10. Cover helps only in an exchange that they have not `started`."""
    found = [("Vim", drone.condition.vim), *([] if drone.fleeing else drone.skill())]
    if drone.statuses and not started and drone.has_plain_cover:
        found.append((COVER, COVER_BONUS))
    return found


def chance_to_win(state: Scuffle, drone: Drone, enemy: Drone) -> float:
    """The chance of winning an exchange outright, against one who neither flees nor strikes back."""
    ours = state.terms(drone, terms(drone, started=True), enemy)
    theirs = state.terms(enemy, terms(enemy, started=False))
    edge = add_up(ours) - add_up(theirs)
    return sum(min(max(face + edge - 1, 0), 10) for face in range(1, 11)) / 100


def goes_for(drone: Drone, other: Drone) -> bool:
    """Whether they chose to strike the other, and no ruling made since has stopped the blow."""
    return drone.aim == other.id and drone.side != other.side and not (other.has(HIDDEN) or drone.has(STUNNED))


def effort(play: DronesPlay, drone: Drone, other: Drone, *, started: bool) -> Effort:
    check = play.check(drone, 1, 10, "exchange", terms(drone, started=started), other if started else None)
    return Effort(drone, check, swayed=started and other.sways_attacks)


def exchange(play: DronesPlay, step: Step) -> None:
    state = play.state
    striker = state.fighters.get(step.who)
    target = state.fighters.get(step.target)
    if not (striker and target and state.is_in(striker)):
        return
    started = {striker.id: goes_for(striker, target), target.id: goes_for(target, striker)}
    if not (state.is_in(target) and any(started.values())):
        play.emit(Thwarted(striker, target))
        return
    first, second = (striker, target) if striker.id < target.id else (target, striker)
    one = effort(play, first, second, started=started[first.id])
    two = effort(play, second, first, started=started[second.id])
    winner, loser = sorted((one, two), key=lambda each: (-each.check.total, not started[each.who.id]))
    margin = winner.check.total - loser.check.total
    event = Exchanged(winner, loser, tied=not margin)
    play.emit(event)
    if margin:
        if loser.who.fleeing:
            loser.who.caught = True
        if not winner.who.fleeing:
            event.blow = land(play, winner.who, loser.who, margin)


def land(play: DronesPlay, winner: Drone, loser: Drone, margin: int) -> Blow:
    loser.lapse(COVER)
    damage = margin * winner.factor.numerator // winner.factor.denominator
    result = hurt(play, loser, damage, serious=winner.factor > 1) if damage else None
    return Blow(winner.weapon, winner.factor, damage, result)


def hurt(play: DronesPlay, drone: Drone, damage: int, *, serious: bool) -> Hurt:
    """Take damage off Vim and Appearance alike."""
    now = drone.condition
    vim_before = now.vim
    was_out = drone.fallen(play.state.rules)
    now.vim = max(now.vim - damage, WORST)
    now.appearance = max(now.appearance - damage, WORST)
    turned_serious = not now.serious and (serious or now.vim == WORST)
    if turned_serious:
        now.serious = True
    keeping_at_it.stop(play.state, drone)
    return Hurt(drone, vim_before - now.vim, turned_serious, drone.fallen(play.state.rules) != was_out)
