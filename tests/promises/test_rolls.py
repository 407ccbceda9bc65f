"""A seeded fight rolls as it did in release 0.2.0: the same dice, by the same people, in the same order."""

import json
from pathlib import Path

import pytest

from tests.promises.rolls import GAMES, digests

RECORDED = json.loads(Path(__file__).with_name("rolls.json").read_text("utf-8"))


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_scenarios_roll_as_they_did(game):
    assert {title: digests(game, title) for title in RECORDED[game]} == RECORDED[game]
