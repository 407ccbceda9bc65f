"""Keeping what no one is waiting for within Discord's 50 requests a second. A press never waits."""

from collections import Counter

TICK = 2  # seconds
MOST = 45  # requests in a tick, and so in any one second
LEAST = 10  # however many the presses take
A_SERVER = 5  # messages in a tick


class Spent(Exception):
    """The rest must wait for the next tick."""


class RequestBudget:
    def __init__(self) -> None:
        self.left = MOST  # requests, in this tick
        self.asked = 0  # requests that presses have made in it
        self.sent: Counter[int] = Counter()  # by server

    def renew(self) -> None:
        """Begin a tick. Presses are expected to take as much of it as they did of the last."""
        self.left = max(MOST - self.asked // TICK, LEAST)
        self.asked = 0
        self.sent.clear()

    def spend(self, guild: int, requests: int, *, unasked: bool) -> None:
        """Count one message's requests. Raises Spent if no one asked for it and the tick has no room left."""
        if not unasked:
            self.asked += requests
        elif requests <= self.left and self.sent[guild] < A_SERVER:
            self.left -= requests
            self.sent[guild] += 1
        else:
            raise Spent

    def choose(self, lanes: dict[int, int]) -> list[int]:
        """As many of these lanes as can each have a message now."""
        chosen: list[int] = []
        sent: Counter[int] = Counter()
        for lane, guild in lanes.items():
            if len(chosen) < self.left and sent[guild] < A_SERVER:
                chosen.append(lane)
                sent[guild] += 1
        return chosen
