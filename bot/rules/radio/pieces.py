"""What a fight holds besides its people. Field names are stored format."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.engine.pieces import Fate, Piece
from bot.rules.radio.tables import Medium
from bot.rules.radio.weapons import Weapon


class HouseRules(BaseModel):
    obstacles: Literal["random", "gm"] = Field(
        default="random", description="random: a die each round. gm: only those the GM places"
    )
    obstacle_lasts_round: bool = Field(
        default=False, description="An obstacle bars ramming all round, even once passed"
    )
    chase_escape: int = Field(default=6, ge=1, le=20, description="The gap at which a chase's quarry gets away")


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
    # For this phase
    manoeuvred: bool = False
    stunt: bool = False
    position: int = 0
    fired: tuple[int, ...] = ()

    @property
    def fate(self) -> Fate:
        return "away" if self.status == "escaped" else super().fate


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


class Chase(BaseModel):
    quarry: str  # a side
    lead: int
    places: dict[int, int] = {}  # by vehicle or runner
    won: bool = False  # the last of the quarry has got away
    # For this round, what a vehicle keeps for itself
    paces: dict[int, str] = {}  # each runner's driving choice
    clear: list[int] = []  # the runners who are past the obstacle
