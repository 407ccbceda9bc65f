"""Keeping what no one is waiting for within Discord's 50 requests a second. A press never waits."""

from collections import Counter

TICK = 2  # seconds
MOST, LEAST = 45, 10  # requests in a tick, and so in any one second
A_SERVER = 5  # messages in a tick


class Spent(Exception):
    """The rest must wait for the next tick."""


class Pace:
    def __init__(self) -> None:
        self.left, self.asked = MOST, 0
        self.sent: Counter[int] = Counter()  # by server

    def renew(self) -> None:
        """Presses are expected to take as much as they did in the last tick."""
        self.left, self.asked = max(MOST - self.asked // TICK, LEAST), 0
        self.sent.clear()

    def spend(self, guild: int, requests: int, *, unasked: bool) -> None:
        """On one message."""
        if not unasked:
            self.asked += requests
        elif requests <= self.left and self.sent[guild] < A_SERVER:
            self.left -= requests
            self.sent[guild] += 1
        else:
            raise Spent

    def choose(self, lanes: dict[int, int]) -> list[int]:
        """As many of these lanes as can each have a message now."""
        chosen, sent = list[int](), Counter[int]()
        for lane, guild in lanes.items():
            if len(chosen) < self.left and sent[guild] < A_SERVER:
                chosen.append(lane)
                sent[guild] += 1
        return chosen
