"""How the length of a condition is counted, in every game. The GM answers for everyone here."""

import random

import pytest

from bot.engine.dice import Dice
from bot.engine.pieces import Status
from bot.engine.play import Play
from bot.engine.state import Answer
from bot.rules import RULESETS


def fight(game, *commands):
    ruleset = RULESETS[game]
    state = ruleset.state(rules=ruleset.house_rules(), setup={"autopilot": False})
    play = Play(ruleset, state, Dice(source=random.Random(1)))
    for command, options in commands:
        ruleset.commands[command](play, **options)
    play.begin()
    play.run()
    return play


def everyone_asked_passes(play):
    for prompt in play.prompts():
        play.answer(prompt, Answer(play.question.skip, by="skip"))
    play.run()


def finish_round(play):
    round_now = play.state.round
    while play.state.round == round_now:
        everyone_asked_passes(play)


def give(play, whom, **status):
    piece = play.state.find(whom)
    piece.gain(Status(**status))
    play.ruleset.settle(play)
    return piece


def ada_then_rook():
    return fight("who", ("npc", {"name": "Ada", "dex": "20", "side": "heroes"}), ("npc", {"name": "Rook", "dex": "10"}))


@pytest.mark.parametrize("status", [{"name": "cover"}, {"name": "hidden"}, {"name": "blurred", "against": -2}])
def test_one_that_bears_on_attacks_lasts_until_an_enemy_has_had_a_turn(status):
    play = fight(
        "who",
        ("npc", {"name": "Ada", "dex": "20", "side": "heroes"}),
        ("npc", {"name": "Ben", "dex": "15", "side": "heroes"}),
        ("npc", {"name": "Rook", "dex": "10"}),
    )
    ada = give(play, "Ada", turns=1, **status)
    finish_round(play)
    assert ada.has(status["name"])
    everyone_asked_passes(play)
    assert not ada.statuses


def test_one_that_bears_only_on_their_own_rolls_ends_with_their_turn():
    play = ada_then_rook()
    ada = give(play, "Ada", name="dazzled", turns=1, own=-2)
    everyone_asked_passes(play)
    assert not ada.statuses


@pytest.mark.parametrize("game", ["drones", "who", "radio"])
def test_one_who_has_surrendered_counts_rounds(game):
    play = fight(game, ("npc", {"name": "Ada", "side": "heroes"}), ("npc", {"name": "Thug"}), ("npc", {"name": "Rook"}))
    thug = give(play, "Thug", name="surrendered", turns=2)
    play.run()
    finish_round(play)
    assert not play.state.is_in(thug)
    finish_round(play)
    assert play.state.is_in(thug)


def test_a_parked_van_counts_rounds():
    play = fight(
        "radio",
        ("npc", {"name": "Ada", "side": "heroes"}),
        ("npc", {"name": "Rook"}),
        ("vehicle", {"name": "Van", "size": "heavy", "side": "villains"}),
    )
    van = give(play, "Van", name="cover", turns=1)
    everyone_asked_passes(play)
    assert van.has("cover")
    finish_round(play)
    assert not van.statuses
