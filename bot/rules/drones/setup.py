"""Joining a scuffle, and arming oneself."""

from bot.engine.board import names
from bot.engine.lines import Line
from bot.engine.markup import bold
from bot.engine.refusal import Refusal
from bot.engine.state import HEROES, VILLAINS
from bot.engine.story import the
from bot.rules.drones import sheet
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay
from bot.rules.drones.tables import WEAPONS
from bot.rules.drones.weapons import read_weapon


def arm(play: DronesPlay, drone: Drone, weapon: str | None, factor: str | None = None) -> None:
    drone.weapon, drone.factor = read_weapon(weapon or "fist", factor)
    if play.state.begun and drone.factor > 1:
        play.authority.require_gm("hand out a weapon with a factor above 1 once the fight has begun")


def within_reach(play: DronesPlay) -> list[str]:
    """The listed weapons that the caller may take up."""
    free = play.authority.is_gm() or not play.state.begun
    return [weapon for weapon, factor in WEAPONS.items() if free or factor <= 1]


def able_to_grab(play: DronesPlay) -> list[str]:
    return [drone.name for drone in play.state.standing() if play.authority.is_gm() or play.authority.owns(drone)]


def with_factor(sentence: str, drone: Drone) -> Line:
    """End a sentence with their weapon's factor, which a hidden fight withholds."""
    return Line(f"{sentence} (× {drone.factor}).", (drone,), f"{sentence}.")


def entrance(lead: str, drone: Drone) -> Line:
    held = "bare-handed" if drone.weapon == "fist" else f"{drone.weapon} in hand"
    return with_factor(f"{lead} for {the(drone.side)}, {held}", drone)


def join(play: DronesPlay, drone: Drone, weapon: str | None = None, side: str | None = None) -> None:
    if weapon:
        arm(play, drone, weapon)
    drone.side = play.state.side(side, HEROES)
    play.state.enter(drone)
    play.emit(entrance(f"{bold(drone.name)} toddles in", drone))


def add_npc(
    play: DronesPlay,
    name: str,
    vim: int | None = None,
    appearance: int | None = None,
    skills: str | None = None,
    weapon: str | None = None,
    count: int = 1,
    side: str | None = None,
) -> None:
    numbered = play.state.numbered(name, count)
    drone = sheet.create()
    drone.side = play.state.side(side, VILLAINS)
    sheet.edit(drone, {"vim": vim, "appearance": appearance, "skills": skills})
    arm(play, drone, weapon)
    copies = [drone.model_copy(update={"name": each}, deep=True) for each in numbered]
    newcomers = [play.state.enter(each) for each in copies]
    play.emit(entrance(f"Enter {bold(names(newcomers))}", drone))


def grab(play: DronesPlay, weapon: str, factor: str | None = None, who: str | None = None) -> None:
    state = play.state
    own = [drone for drone in state.fighters.values() if play.authority.owns(drone)]
    if not who and len(own) != 1:
        raise Refusal(f"You have {len(own) or 'no'} characters in this fight. Say whose hand it goes into, with who.")
    drone = state.fighters[state.find(who).id] if who else own[0]
    play.authority.require_control(drone)
    if not state.is_in(drone):
        raise Refusal(f"{drone.name} is out of the fight, and past grabbing anything. Name someone who is still in it.")
    if state.setup.paused and not play.authority.is_gm():
        raise Refusal("The fight is paused, so nothing can be grabbed. Try again once the GM has used /gm resume.")
    arm(play, drone, weapon, factor)
    deed = "goes back to bare fists" if drone.weapon == "fist" else f"seizes the {drone.weapon}"
    play.emit(with_factor(f"{bold(drone.name)} {deed}", drone))
