"""Who is aboard what."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from pydantic import BaseModel, Field

from bot.engine.dice import Term
from bot.engine.play import Play
from bot.engine.state import HEROES, Piece, State
from bot.rules.radio.sheet import Person, Weapon
from bot.rules.radio.tables import DRIVING, Medium, Place


class HouseRules(BaseModel):
    obstacles: Literal["random", "gm"] = Field(
        default="random", description="random: a die each round. gm: only those the GM places"
    )
    obstacle_lasts_round: bool = Field(
        default=False, description="An obstacle bars ramming all round, even once passed"
    )


class Vehicle(Piece):
    medium: Medium
    mounted: tuple[Weapon, ...] = ()
    full_armour: int
    armour: int
    driver: int = 0
    passengers: tuple[int, ...] = ()  # in boarding order
    status: Literal["running", "crashed", "escaped", "stopped"] = "running"
    # For this round
    driving: str = "standard"
    blocked: bool = False
    pursued: bool = False
    # For this phase
    manoeuvred: bool = False
    stunt: bool = False
    position: int = 0
    fired: tuple[int, ...] = ()


class Squad(Piece):
    full_pool: int
    pool: int


class Obstacle(BaseModel):
    description: str
    modifier: int = 0
    now: bool = False


class Slot(BaseModel):
    """A place in the order: one person, or all of a squad's drivers or passengers."""

    name: str
    roll: int
    members: list[int]


class Radio(State[Person]):
    rules: HouseRules
    vehicles: dict[int, Vehicle] = {}
    squads: dict[int, Squad] = {}
    prepared: list[Obstacle] = []
    obstacle: Obstacle | None = None
    initiative: list[Slot] = []
    phase: int = 0

    def pieces(self) -> Iterator[Piece]:
        return chain(self.squads.values(), self.vehicles.values(), self.fighters.values())

    def members(self, piece: Piece) -> list[Person]:
        return [p for p in self.fighters.values() if piece.id in (p.id, p.squad, p.vehicle)]

    def is_npc(self, piece: Piece) -> bool:
        if not isinstance(piece, Vehicle):
            return super().is_npc(piece)
        if crew := [person for person in self.aboard(piece) if person.side == piece.side]:
            return not any(person.character for person in crew)
        return piece.side != HEROES

    def aboard(self, vehicle: Vehicle) -> list[Person]:
        return [self.fighters[each] for each in (vehicle.driver, *vehicle.passengers) if each]

    def crew(self, vehicle: Vehicle) -> list[Person]:
        """Those aboard who are conscious and not boarders."""
        return [person for person in self.aboard(vehicle) if person.side == vehicle.side and self.wounds_left(person)]

    def running(self) -> list[Vehicle]:
        """A vehicle that no one has boarded is parked, and takes no part."""
        return [vehicle for vehicle in self.vehicles.values() if vehicle.status == "running" and vehicle.driver]

    def bearer(self, person: Person) -> Person | Squad:
        return self.squads[person.squad] if person.squad else person

    def wounds_left(self, person: Person) -> int:
        if person.squad:
            return self.squads[person.squad].pool
        return 0 if person.condition.dead else person.wounds_left

    def active(self, person: Person) -> bool:
        """Conscious, and in a running vehicle."""
        return bool(person.vehicle and self.vehicles[person.vehicle].status == "running" and self.wounds_left(person))

    def place_of(self, person: Person) -> Place:
        return "driver" if self.vehicles[person.vehicle].driver == person.id else "passenger"

    def in_order(self) -> list[Person]:
        return [self.fighters[each] for slot in self.initiative for each in slot.members if each in self.fighters]

    def convoy(self, driver: Person) -> list[Vehicle]:
        """The running vehicles that go by this driver's choice and rolls: one, or all of a squad's."""
        if driver.squad:
            return [vehicle for vehicle in self.running() if self.fighters[vehicle.driver].squad == driver.squad]
        return [vehicle for vehicle in self.running() if vehicle.driver == driver.id]

    def drivers(self, *, latecomers: bool = False) -> list[Person]:
        """In initiative order, with one to speak for each squad. Latecomers rolled no initiative, and come last."""
        wheels = {vehicle.driver for vehicle in self.running()}
        leads: dict[int, Person] = {}
        for person in chain(self.in_order(), self.fighters.values() if latecomers else ()):
            if person.id in wheels:
                leads.setdefault(person.squad or person.id, person)
        return list(leads.values())

    def action_terms(self, person: Person, skill: Term) -> list[Term]:
        driving, place = self.vehicles[person.vehicle].driving, self.place_of(person)
        seat = f"reckless {place}" if driving == "reckless" else place
        return [skill, (seat, getattr(DRIVING[driving], place)), *person.gm_terms()]

    def unseat(self, person: Person) -> None:
        if vehicle := self.vehicles.get(person.vehicle):
            vehicle.passengers = tuple(each for each in vehicle.passengers if each != person.id)
            if vehicle.driver == person.id:
                vehicle.driver = 0
        person.vehicle, person.falling = 0, False

    def seat(self, person: Person, vehicle: Vehicle, place: Place) -> None:
        """A driver takes the vehicle for their side, and whoever had the wheel becomes a passenger."""
        self.unseat(person)
        person.vehicle = vehicle.id
        displaced = person.id
        if place == "driver":
            displaced, vehicle.driver, vehicle.side = vehicle.driver, person.id, person.side
        if displaced:
            vehicle.passengers += (displaced,)


RadioPlay = Play[Radio]
