"""How much of Discord's three seconds an interaction has already used when it arrives."""

from datetime import datetime

import discord


class InteractionAge:
    """The host's clock may be wrong, so the promptest interaction so far sets the zero."""

    def __init__(self) -> None:
        self.skew = 0.0  # seconds

    def of(self, created_at: datetime) -> float:
        age = age_of(created_at)
        self.skew = min(self.skew, age)
        return age - self.skew

    def was_in_time(self, created_at: datetime) -> None:
        """Correct the zero, since Discord took an answer to an interaction that looked late."""
        self.skew = age_of(created_at)


def age_of(moment: datetime) -> float:
    return (discord.utils.utcnow() - moment).total_seconds()
