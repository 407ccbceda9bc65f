"""How long to wait before asking Discord again."""

from dataclasses import dataclass

AFTER_FAILURE = (1, 2, 4, 8, 15, 30, 60)  # seconds
AFTER_REFUSAL = (5, 30, 300, 3600, 6 * 3600)  # sparing, since Discord bars an address that earns too many 403s


@dataclass
class Hold:
    guild: int
    refused: bool = False
    attempts: int = 0
    since: int = 0  # milliseconds
    until: int = 0

    def lengthen(self, now: int, *, refused: bool) -> int:
        """Start the next wait, after another failure, and return its seconds."""
        if refused != self.refused:
            self.refused = refused
            self.attempts = 0
        waits = AFTER_REFUSAL if refused else AFTER_FAILURE
        wait = waits[min(self.attempts, len(waits) - 1)]
        self.attempts += 1
        self.since = now
        self.until = now + wait * 1000
        return wait

    def lift(self) -> None:
        self.until = 0

    def is_in_force(self, now: int) -> bool:
        """Whether the wait goes on. A clock that steps back ends it, so `now` must be read after the last await."""
        return self.since <= now < self.until
