"""The first release's Drones contest, whose `find` reads one name at a time."""

import re
from collections.abc import Callable

from bot.engine import typed
from bot.rules.drones.contests import between_teams
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay


def contest(play: DronesPlay, find: Callable[[str], Drone], ours: str, theirs: str, title: str | None = None) -> None:
    def muster(text: str) -> list[Drone | str]:
        return [each if re.fullmatch(typed.NUMBER, each) else find(each) for each in typed.entries(text, "members")]

    between_teams(play, muster, ours, theirs, title)
