"""The figures of radio combat. The manual says which are the author's and which are ours."""

from typing import Literal, NamedTuple

Kind = Literal["clubbing", "piercing", "area"]
Medium = Literal["land", "water", "air", "undersea", "space"]
Place = Literal["driver", "passenger"]

KINDS: dict[str, Kind] = {"clubbing": "clubbing", "piercing": "piercing", "area": "area"}
SURFACE = ("land", "water")  # a crash anywhere else is fatal

TARGET = 12  # what a skill roll must reach
ESCAPE_CHANCE = 5 / 6  # only a 6 is pursued
UNTRAINED = 1
SKILLED = 2
WOUNDS = 8
POOL_A_HEAD = 4
CRASH_DAMAGE = 4
RAM_DAMAGE = 3
RAM_COST = 1
COVER = -4
FIRST_AID = 4
GANG = 3
GANG_POOL_A_HEAD = 3
LEAD = 3
REACH = 1  # in a chase, the places that a blow or a leap can cross
FALL_WOUNDS = 1
FALL_PLACES = 3

MOST_VEHICLES = 20
MOST_SKILL = 20
MOST_WOUNDS = 99
MOST_DAMAGE = 20
MOST_LEAD = 5
MOST_HEADS = 40  # in all the gangs of a fight

ARMOUR = {"light": 5, "medium": 10, "heavy": 15, "huge": 20}

VEHICLES: dict[str, tuple[str, Medium]] = {
    "bicycle": ("light", "land"),
    "motorcycle": ("light", "land"),
    "jet ski": ("light", "water"),
    "motor sled": ("light", "land"),
    "jetpack": ("light", "air"),
    "car": ("medium", "land"),
    "van": ("medium", "land"),
    "jeep": ("medium", "land"),
    "motor boat": ("medium", "water"),
    "biplane": ("medium", "air"),
    "lorry": ("heavy", "land"),
    "caravan": ("heavy", "land"),
    "barge": ("heavy", "water"),
    "tug": ("heavy", "water"),
    "bomber": ("heavy", "air"),
    "long-haul truck": ("huge", "land"),
    "tank": ("huge", "land"),
    "patrol boat": ("huge", "water"),
    "airship": ("huge", "air"),
    "submarine": ("huge", "undersea"),
    "rocket ship": ("huge", "space"),
}

WEAPONS: dict[str, tuple[int, Kind]] = {
    "machine gun": (3, "piercing"),
    "cannon": (4, "area"),
    "knife": (3, "piercing"),
    "pistol": (3, "piercing"),
    "fist": (1, "clubbing"),
    "rifle": (3, "piercing"),
    "sword": (3, "piercing"),
    "club": (2, "clubbing"),
    "grenade": (4, "area"),
}
HAND_WEAPONS = ("fist", "club", "knife", "sword")


class Driving(NamedTuple):
    """What a driving choice adds to each roll of the round."""

    drive: int
    position: int
    driver: int  # to the driver's actions; one who is escaping has only a bail-out to make
    passenger: int
    damage: int
    places: int  # gained in a chase


DRIVING = {
    "standard": Driving(drive=0, position=0, driver=-1, passenger=-1, damage=0, places=1),
    "reckless": Driving(drive=-2, position=2, driver=-3, passenger=-2, damage=1, places=2),
    "escape": Driving(drive=0, position=0, driver=-1, passenger=-1, damage=0, places=1),
}

OBSTACLES: dict[str, tuple[str, ...]] = {
    "foot": ("A market stall", "A high wall", "A line of washing", "A brass band turns the corner"),
    "land": ("A hay cart pulls out", "The crossing gates come down", "Sheep fill the road", "A hairpin bend"),
    "water": ("A ferry cuts across", "Floating timber", "A sandbar", "A bank of fog"),
    "air": ("A thunderhead", "A flock of geese", "A barrage balloon", "A peak looms from the cloud"),
    "undersea": ("A drifting mine", "A forest of kelp", "The ribs of a wreck", "A curious whale"),
    "space": ("A meteor swarm", "A tumbling derelict", "An ion squall", "A comet's tail"),
}
