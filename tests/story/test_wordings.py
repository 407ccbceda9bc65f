"""Choosing among wordings, and sharing a sentence."""

import pytest

from bot.engine import story
from bot.engine.markup import bold, plain
from bot.engine.pieces import Piece
from bot.rules import REGISTERED, scenarios
from bot.rules.drones import DRONES
from scripts import variety
from tests.rules import drones_cast, who_cast
from tests.rules.harness import Fight

ANN = Piece(id=1, name="Ann")
BOB = Piece(id=2, name="Bob")
RATS = Piece(id=3, name="Rats", side="villains")
MISSES = ("{who} miss{es} {foe}.",)


def new_state(fight_id=0):
    state = Fight(DRONES).state
    state.fight_id = fight_id
    return state


@pytest.mark.parametrize("length", [2, 4, 6, 8, 12, 16])
def test_a_fight_uses_every_wording_before_any_again_and_the_next_fights_start_elsewhere(length):
    wordings = tuple("abcdefghijklmnop"[:length])
    openings = set()
    for fight_id in range(40, 40 + length):
        state = new_state(fight_id)
        used = [story.next_wording(state, wordings) for _ in range(2 * length)]
        assert sorted(used[:length]) == list(wordings)
        assert used[length:] == used[:length]
        openings.add(used[0])
    assert len(openings) == length


def test_the_count_outlasts_a_save_and_the_fights_id_is_not_saved():
    fight = drones_cast.cast()
    ties = [drones_cast.round_of(fight, "5 5", Fred="strike", Bill="other").story for _ in range(8)]
    assert len({next(line for line in tie.split("\n") if "Fred" in line) for tie in ties}) == 8
    assert "fight_id" not in new_state(7).model_dump()


def test_only_allies_with_one_target_share_a_sentence():
    state = new_state()
    shots = [(ANN, "Rex"), (BOB, "Rex"), (RATS, "Rex"), (ANN, "Rex"), (BOB, "Sid"), (BOB, "Sid")]
    told = [story.Shared(state, MISSES, who, {"foe": bold(foe)}, many=who is RATS) for who, foe in shots]
    assert [plain(line) for line in story.joined(told)] == [
        "Ann and Bob miss Rex.",
        "The Rats miss Rex.",
        "Ann misses Rex.",
        "Bob misses Sid, twice.",
    ]


def test_a_miss_in_fixed_words_is_shared_only_by_allies():
    told = [story.Miss(who, f"{who.name} fired wide.", "fire wide.", []) for who in (ANN, BOB, RATS)]
    assert [plain(line) for line in story.joined(told)] == ["Ann and Bob fire wide.", "Rats fired wide."]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("soda siphon", "the soda siphon"),
        ("theatre prop", "the theatre prop"),
        ("the soda siphon", "the soda siphon"),
        ("The Mob", "The Mob"),
        ("an old boot", "an old boot"),
        ("Aunt Agatha's parasol", "Aunt Agatha's parasol"),
    ],
)
def test_an_article_is_never_doubled(name, said):
    assert story.the(name) == said


def test_braces_in_a_name_are_only_text():
    assert plain(story.fill("{who} hit{s} {foe}", Piece(name="{s}"), foe="{0}")) == "{s} hits {0}"


def test_two_steps_the_same_way_are_told_as_one():
    fight = who_cast.cast({"weapons": "dagger"}, opening="long", autopilot=True)
    told = plain(fight.answer("Leela", "end").story)
    (step,) = [line for line in told.split("\n") if line.startswith("Guard")]
    assert step.endswith("Leela.")


@pytest.mark.parametrize("ruleset", REGISTERED, ids=lambda ruleset: ruleset.name)
def test_three_fights_of_a_scenario_stay_fresh(ruleset):
    found = {title: variety.measure(ruleset, scenario) for title, scenario in scenarios(ruleset.name).items()}
    assert {title: each.shapes.most_common(1) for title, each in found.items() if not each.is_fresh} == {}
