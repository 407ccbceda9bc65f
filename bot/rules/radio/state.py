"""Who is aboard what, and who is still in the fight."""

from collections.abc import Iterator
from itertools import chain
from typing import ClassVar

from bot.engine.pieces import COVER, HEROES, Piece
from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.radio import tables
from bot.rules.radio.pieces import Chase, HouseRules, Obstacle, Slot, Squad, Vehicle
from bot.rules.radio.sheet import ON_THEIR_FEET, Person
from bot.rules.radio.tables import Place


class Radio(State[Person]):
    COVER: ClassVar[int] = tables.COVER

    rules: HouseRules
    vehicles: dict[int, Vehicle] = {}
    squads: dict[int, Squad] = {}
    prepared: list[Obstacle] = []
    obstacle: Obstacle | None = None
    initiative: list[Slot] = []
    phase: int = 0
    pursued: list[int] = []  # the vehicles and people whose escape die was a 6
    fired_at: list[int] = []  # by the gang whose Attack is under way
    chase: Chase | None = None
    called: Chase | None = None  # starts with the next round

    # Who is where

    def aboard(self, vehicle: Vehicle) -> list[Person]:
        return [self.fighters[each] for each in (vehicle.driver, *vehicle.passengers) if each]

    def crew(self, vehicle: Vehicle) -> list[Person]:
        return [person for person in self.aboard(vehicle) if person.side == vehicle.side and self.able(person)]

    def boarders(self, vehicle: Vehicle) -> list[Person]:
        riders = map(self.fighters.__getitem__, vehicle.passengers)
        return [person for person in riders if person.side != vehicle.side and self.able(person)]

    def running(self) -> list[Vehicle]:
        """The vehicles that are in the fight. One with no one aboard is parked, and takes no part."""
        return [vehicle for vehicle in self.vehicles.values() if vehicle.status == "running" and vehicle.driver]

    def on_foot(self) -> list[Person]:
        return [person for person in self.fighters.values() if person.footing and self.is_in(person)]

    def wounds_left(self, person: Person) -> int:
        if person.squad:
            return self.squads[person.squad].pool
        condition = person.condition
        return 0 if condition.dead else person.sheet.wounds - condition.wounds_taken

    def able(self, person: Person) -> bool:
        """Whether they are conscious, and have neither given up nor fallen off."""
        return bool(self.wounds_left(person)) and not (person.falling or (person.statuses and person.fate))

    def is_in(self, fighter: Person) -> bool:
        if fighter.vehicle:
            return self.vehicles[fighter.vehicle].status == "running" and self.able(fighter)
        return fighter.footing in ON_THEIR_FEET and self.able(fighter)

    def place_of(self, person: Person) -> Place:
        """Their role in their vehicle, which is not their place on a chase's track."""
        return "driver" if self.vehicles[person.vehicle].driver == person.id else "passenger"

    def in_order(self) -> list[Person]:
        return [self.fighters[each] for slot in self.initiative for each in slot.members if each in self.fighters]

    def fleet(self, squad: int) -> list[Vehicle]:
        """The vehicles that a squad's henchmen drive, running or not."""
        return [each for each in self.vehicles.values() if each.driver and self.fighters[each.driver].squad == squad]

    def squad_of(self, piece: Piece) -> Squad | None:
        """The squad that it is, or is a part of."""
        person = self.fighters.get(piece.driver if isinstance(piece, Vehicle) else piece.id)
        return self.squads.get(person.squad if person else piece.id)

    def convoy(self, driver: Person) -> list[Vehicle]:
        """The running vehicles that go by this driver's choice and rolls: one, or all of a squad's."""
        if driver.squad:
            return [vehicle for vehicle in self.fleet(driver.squad) if vehicle.status == "running"]
        vehicle = self.vehicles.get(driver.vehicle)
        return [vehicle] if vehicle and vehicle.driver == driver.id and vehicle.status == "running" else []

    def drivers(self, *, latecomers: bool = False) -> list[Person]:
        """The drivers by initiative, with one to speak for each squad. Latecomers rolled none, and come last."""
        wheels = {vehicle.driver for vehicle in self.running()}
        leads: dict[int, Person] = {}
        for person in chain(self.in_order(), self.fighters.values() if latecomers else ()):
            if person.id in wheels:
                leads.setdefault(person.squad or person.id, person)
        return list(leads.values())

    def unseat(self, person: Person) -> None:
        if vehicle := self.vehicles.get(person.vehicle):
            vehicle.passengers = tuple(each for each in vehicle.passengers if each != person.id)
            if vehicle.driver == person.id:
                vehicle.driver = 0
        person.vehicle = 0
        person.falling = False
        person.footing = ""
        person.lapse(COVER)
        self.pursued = [each for each in self.pursued if each != person.id]

    def seat(self, person: Person, vehicle: Vehicle, place: Place) -> None:
        """Put them aboard. A driver takes the vehicle for their side, and whoever had the wheel becomes a passenger."""
        self.unseat(person)
        person.vehicle = vehicle.id
        displaced = person.id
        if place == "driver":
            displaced = vehicle.driver
            vehicle.driver = person.id
            vehicle.side = person.side
        if displaced:
            vehicle.passengers += (displaced,)

    def set_down(self, person: Person) -> None:
        self.unseat(person)
        person.footing = "standing"

    # What the engine asks

    def pieces(self) -> Iterator[Piece]:
        return chain(self.squads.values(), self.vehicles.values(), self.fighters.values())

    def members(self, piece: Piece) -> list[Person]:
        if isinstance(piece, Vehicle):
            return self.aboard(piece)
        return [person for person in self.fighters.values() if piece.id in (person.id, person.squad)]

    def named_crew(self, piece: Piece) -> list[Person]:
        aboard = self.aboard(piece) if isinstance(piece, Vehicle) else []
        return [person for person in aboard if person.side == piece.side and not (person.character or person.squad)]

    def carrier(self, piece: Piece) -> Vehicle | None:
        return self.vehicles.get(piece.vehicle) if isinstance(piece, Person) else None

    def bearer(self, fighter: Person) -> Person | Squad:
        return self.squads[fighter.squad] if fighter.squad else fighter

    def condition_takers(self, piece: Piece) -> list[Piece]:
        return [*self.members(piece), *self.fleet(piece.id)] if isinstance(piece, Squad) else [piece]

    def timed_by(self, fighter: Person) -> list[Piece]:
        vehicle = self.vehicles.get(fighter.vehicle)
        return [fighter, vehicle] if vehicle and vehicle.driver == fighter.id else [fighter]

    def in_fight(self) -> Iterator[Piece]:
        for vehicle in self.vehicles.values():  # lazily, since two sides are usually found at once
            if vehicle.status == "running" and vehicle.driver:
                yield vehicle
        yield from (person for person in self.fighters.values() if person.footing and self.is_in(person))
        for vehicle in self.running():
            yield from self.boarders(vehicle)

    def contenders(self) -> Iterator[Piece]:
        """All that a side fights with. A vehicle stands for its crew, unless they gave up or it was taken from them."""
        yield from (vehicle for vehicle in self.vehicles.values() if vehicle.driver)
        for person in self.fighters.values():
            vehicle = self.vehicles.get(person.vehicle)
            if not vehicle or vehicle.side != person.side or (person.fate and not vehicle.fate):
                yield person

    def is_npc(self, piece: Piece) -> bool:
        if isinstance(piece, Person):
            return not piece.character or (piece.masked and piece.side != HEROES)
        if not isinstance(piece, Vehicle):
            return True
        npcs = [self.is_npc(person) for person in self.aboard(piece) if person.side == piece.side]
        if piece.side == HEROES:
            return bool(npcs) and all(npcs)
        return not npcs or any(npcs)

    def change_side(self, piece: Piece, side: str) -> None:
        """Move it to another side: a squad whole, a vehicle with its crew, and a driver with the vehicle."""
        moved = [piece]
        if squad := self.squad_of(piece):
            moved = [squad, *self.fleet(squad.id), *self.members(squad)]
        elif isinstance(piece, Vehicle):
            moved += [person for person in self.aboard(piece) if person.side == piece.side and not person.squad]
        elif (vehicle := self.carrier(piece)) and vehicle.driver == piece.id:
            moved.append(vehicle)
        for each in moved:
            each.side = side

    def rename(self, piece: Piece, name: str) -> None:
        """Rename it, and with a squad the vehicles and henchmen that are called after it."""
        if isinstance(piece, Squad):
            for part in (*self.fleet(piece.id), *self.members(piece)):
                if part.name.startswith(f"{piece.name} "):
                    super().rename(part, name + part.name.removeprefix(piece.name))
        super().rename(piece, name)

    def rest(self) -> None:
        for squad in self.squads.values():
            squad.pool = squad.full_pool
        for gang in self.fighters.values():
            if gang.heads:
                gang.set_wounds(0)


RadioPlay = Play[Radio]
