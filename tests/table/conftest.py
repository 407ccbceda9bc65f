import random
from types import SimpleNamespace

import pytest

from bot.engine import dice


@pytest.fixture(autouse=True)
def source(monkeypatch):
    """The dice that the bot rolls for itself, seeded."""
    seeded = random.Random(1)
    monkeypatch.setattr(dice, "random", SimpleNamespace(SystemRandom=lambda: seeded))
    return seeded
