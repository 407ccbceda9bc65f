"""“Do we overpower the policeman?”: one d10 a side, and no one is hurt."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.engine import typed
from bot.engine.dice import Term, check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, figure, heading, listed
from bot.engine.refusal import Refusal
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay
from bot.rules.drones.tables import BEST, WORST

Find = Callable[[str], Drone]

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


def called_just(name: str, find: Find) -> Drone | None:
    with suppress(Refusal):
        if typed.key((drone := find(name)).name) == typed.key(name):
            return drone
    return None


def member(entry: str, find: Find) -> Drone | int:
    """A name wins over a number: one may be called 007."""
    if re.fullmatch(typed.NUMBER, entry):
        return called_just(entry, find) or typed.number(entry, "Vim", WORST, BEST)
    return find(entry)


def muster(text: str, label: str, find: Find) -> Team:
    if not (entries := typed.entries(text, label.lower())):
        raise Refusal(f"{label.lower()} is empty. List characters or Vim scores, such as “Pingo, Archie, -1”.")
    if len(entries) > 1 and (drone := called_just(typed.clean(text), find)):
        return Team(label, [drone])
    return Team(label, [member(entry, find) for entry in entries])


def contest(play: DronesPlay, find: Find, ours: str, theirs: str, title: str | None = None) -> None:
    teams = muster(ours, "Ours", find), muster(theirs, "Theirs", find)
    everyone = teams[0].drones + teams[1].drones
    if twice := next((drone for drone in everyone if sum(drone is other for other in everyone) > 1), None):
        raise Refusal(f"{twice.name} is listed twice. Name each member once.")
    play.emit(heading(typed.prose(title, "title") if title else "A contest"))

    totals, workings = [0, 0], list[Working]()
    while totals[0] == totals[1]:
        if workings:
            workings.append(Working("dead level, so again"))
        for index, team in enumerate(teams):
            tried = check(play.roll(1, 10, "contest"), team.terms)
            totals[index] = tried.total
            workings.append(Working(f"{team.label} {tried}", team.drones))

    winners, losers = teams if totals[0] > totals[1] else teams[::-1]
    ending = "s" if len(winners.drones) == len(winners.members) == 1 else ""
    deed = f"beat{ending} {losers.name}" if losers.drones else f"win{ending}"
    verdict = f"🏆 {bold(f'{winners.name} {deed}')}"
    manner = f"{MANNERS[len(winners.name) % len(MANNERS)]}. No one is hurt."
    score = f"{figure(max(totals))} against {figure(min(totals))}"
    play.emit(Line(f"{verdict}, {score}, {manner}", everyone, f"{verdict}, {manner}"))
    play.events += workings
