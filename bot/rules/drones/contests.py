"""“Do we overpower the policeman?”: one d10 a side, and no one is hurt."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import limits, typed
from bot.engine.dice import Term, check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, figure, heading, listed
from bot.engine.refusal import Refusal
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay
from bot.rules.drones.tables import BEST, WORST

Muster = Callable[[str], list[Drone | str]]  # reads a list of names, groups and bare numbers

MANNERS = ("to general surprise", "after some puffing", "and will dine out on it")


@dataclass
class Team:
    label: str
    members: list[Drone | int]  # a number is the Vim of someone with no sheet

    @property
    def drones(self) -> tuple[Drone, ...]:
        return tuple(member for member in self.members if isinstance(member, Drone))

    @property
    def name(self) -> str:
        names = [drone.name for drone in self.drones]
        if names and len(names) < len(self.members):
            names.append("company")
        return listed(names) or self.label

    @property
    def terms(self) -> list[Term]:
        return [("Vim", each) if isinstance(each, int) else (each.name, each.condition.vim) for each in self.members]


def team(text: str, label: str, muster: Muster) -> Team:
    if not typed.clean(text).strip(",; "):
        raise Refusal(f"{label.lower()} is empty. List characters or Vim scores, such as “Pingo, Archie, -1”.")
    members = [typed.number(each, "Vim", WORST, BEST) if isinstance(each, str) else each for each in muster(text)]
    if len(members) > limits.LIST:
        raise Refusal(f"The list of {label.lower()} has {len(members)} entries. Cut it to {limits.LIST} or fewer.")
    return Team(label, members)


def between_teams(play: DronesPlay, muster: Muster, ours: str, theirs: str, title: str | None = None) -> None:
    teams = team(ours, "Ours", muster), team(theirs, "Theirs", muster)
    everyone = teams[0].drones + teams[1].drones
    if twice := next((drone for drone in everyone if sum(drone is other for other in everyone) > 1), None):
        raise Refusal(f"{twice.name} is listed twice. Name each member once.")
    play.emit(heading(typed.prose(title, "title") if title else "A contest"))

    totals = [0, 0]
    workings: list[Working] = []
    while totals[0] == totals[1]:
        if workings:
            workings.append(Working("dead level, so again"))
        for index, side in enumerate(teams):
            tried = check(play.roll(1, 10, "contest"), side.terms)
            totals[index] = tried.total
            workings.append(Working(f"{side.label} {tried}", side.drones))

    winners, losers = teams if totals[0] > totals[1] else teams[::-1]
    ending = "s" if len(winners.drones) == len(winners.members) == 1 else ""
    deed = f"beat{ending} {losers.name}" if losers.drones else f"win{ending}"
    verdict = f"🏆 {bold(f'{winners.name} {deed}')}"
    manner = f"{MANNERS[len(winners.name) % len(MANNERS)]}. No one is hurt."
    score = f"{figure(max(totals))} against {figure(min(totals))}"
    play.emit(Line(f"{verdict}, {score}, {manner}", everyone, f"{verdict}, {manner}"))
    play.events += workings
