"""“Do we overpower the policeman?”: one d10 a side, and no one is hurt."""

import re
from collections.abc import Callable

from bot.engine import typed
from bot.engine.dice import Term, check
from bot.engine.lines import Line
from bot.engine.markup import bold, figure, heading, listed
from bot.engine.refusal import Refusal
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay
from bot.rules.drones.tables import BEST, WORST

VERDICTS = ("carry the day", "prevail, with some puffing", "have the better of it")


def muster(text: str, option: str, find: Callable[[str], Drone]) -> list[Drone | int]:
    if not (entries := typed.entries(text, option)):
        raise Refusal(f"{option} is empty. List characters or Vim scores, such as “Pingo, Archie, -1”.")
    numbers = {entry for entry in entries if re.fullmatch(typed.NUMBER, entry)}
    return [typed.number(entry, "Vim", WORST, BEST) if entry in numbers else find(entry) for entry in entries]


def term(member: Drone | int) -> Term:
    return ("Vim", member) if isinstance(member, int) else (member.name, member.condition.vim)


def contest(play: DronesPlay, find: Callable[[str], Drone], ours: str, theirs: str) -> None:
    sides = {"Ours": muster(ours, "ours", find), "Theirs": muster(theirs, "theirs", find)}
    named = {label: [member for member in side if isinstance(member, Drone)] for label, side in sides.items()}
    everyone = named["Ours"] + named["Theirs"]
    if twice := next((drone for drone in everyone if sum(drone is other for other in everyone) > 1), None):
        raise Refusal(f"{twice.name} is listed twice. Name each member once.")
    play.emit(heading("A contest"))
    while True:
        totals = {}
        for label, side in sides.items():
            tried = check(play.roll(1, 10, "contest"), [*map(term, side)])
            totals[label] = tried.total
            lead = bold(label) + (f" ({listed(drone.name for drone in named[label])})" if named[label] else "")
            play.emit(Line(f"{lead} {tried}", tuple(named[label]), f"{lead} put their backs into it."))
        if totals["Ours"] != totals["Theirs"]:
            break
        play.emit("Dead level. Once more, with feeling.")
    winner = max(totals, key=totals.__getitem__)
    verdict = f"{bold(f'{winner} win')}, and {VERDICTS[len(everyone) % len(VERDICTS)]}"
    score = " against ".join(map(figure, totals.values()))
    play.emit(Line(f"{verdict}: {score}. No one is hurt.", tuple(everyone), f"{verdict}. No one is hurt."))
