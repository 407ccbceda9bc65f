"""Radio: what a hand weapon reaches, and whom autopilot spares."""

import pytest

from bot.engine.refusal import Refusal
from bot.rules.radio import RADIO, events
from bot.rules.radio.weapons import read_weapons, written
from tests.rules import radio_cast

ARMS = "fist +4, knife, cargo hook 3 piercing melee, ray gun 2 area"


def weapons_offered(fight):
    return [key.removeprefix("c:") for key in fight.offers() if key.startswith("c:")]


@pytest.mark.parametrize(
    ("medium", "reaching"),
    [
        ("land", ["knife", "cargo hook", "ray gun"]),
        ("water", ["knife", "cargo hook", "ray gun"]),
        ("air", ["ray gun"]),
        ("undersea", ["ray gun"]),
        ("space", ["ray gun"]),
    ],
)
def test_what_reaches_out_of_a_vehicle(medium, reaching):
    fight = radio_cast.cast(car={"medium": medium}, weapons=ARMS)
    fight.begin("6 1")
    radio_cast.drive(fight)
    assert weapons_offered(fight) == reaching


def test_all_of_them_reach_a_car_from_the_ground():
    fight = radio_cast.afoot(Ann={"weapons": ARMS})
    radio_cast.vehicle(fight, "Van", "heavy", side="villains")
    fight.command("npc", name="Sid", vehicle="Van")
    fight.begin("6 1")
    fight.answer(fight.asked()[0], "standard", "6  15 15")
    assert weapons_offered(fight) == ["fist", "knife", "cargo hook", "ray gun"]


def test_all_of_them_reach_a_boarder_in_the_air():
    fight = radio_cast.cast(car={"medium": "air"}, weapons=ARMS)
    fight.command("npc", name="Sid", vehicle="Van")
    fight.begin("6 2 1")
    radio_cast.seat(fight, "Sid", "Car", "passenger")
    radio_cast.drive(fight)
    assert weapons_offered(fight) == ["fist", "knife", "cargo hook", "ray gun"]


def test_a_melee_weapon_does_not_shoot_down_the_track():
    fight = radio_cast.cast(weapons=ARMS)
    fight.command("chase", quarry="heroes", lead=3)
    fight.begin("6 1")
    radio_cast.drive(fight)
    assert weapons_offered(fight) == ["ray gun"]


@pytest.mark.parametrize(
    "typed", ["cargo hook 3 piercing melee +2", "cargo hook 3 piercing +2 MELEE", "cargo hook +2 (3 piercing melee)"]
)
def test_the_mark_is_read_on_either_side_of_the_skill_and_written_back(typed):
    (hook,) = read_weapons(typed, 1)
    assert hook.model_dump() == {"name": "cargo hook", "damage": 3, "kind": "piercing", "skill": 2, "melee": True}
    assert read_weapons(written(hook), 1) == (hook,)


def test_an_unmarked_weapon_is_stored_as_it_always_was():
    (weapon,) = read_weapons("big melee 3 clubbing", 1)
    assert weapon.model_dump() == {"name": "big melee", "damage": 3, "kind": "clubbing", "skill": 1}


def test_a_listed_gun_cannot_be_marked():
    with pytest.raises(Refusal, match="pistol shoots"):
        read_weapons("pistol melee", 1)


def boarded_van(*, with_another_target):
    """Vera has boarded the Van, which is the weakest target. Jake is to act."""
    fight = radio_cast.cast("Vera", van={"size": "light"})
    if with_another_target:
        radio_cast.vehicle(fight, "Lorry", "heavy", side="villains")
        fight.command("npc", name="Sid", vehicle="Lorry")
        fight.autopilot("Sid")
    fight.begin("6 3 2 1" if with_another_target else "6 3 2")
    radio_cast.seat(fight, "Vera", "Van", "passenger")
    radio_cast.drive(fight, "6  15 15 15  10 10 10" if with_another_target else "6  15 15  10 10")
    return fight


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(("with_another_target", "target"), [(True, "Lorry"), (False, "Van")])
def test_a_vehicle_with_an_ally_aboard_is_the_last_choice(with_another_target, target, hidden):
    fight = boarded_van(with_another_target=with_another_target)
    fight.damage("Van", 4)
    fight.change(lambda play: setattr(play.state.setup, "hidden", hidden))
    assert fight.prompts()["Jake"].likeliest == fight[target].id
    state = fight.state
    assert RADIO.questions["action"].autopilot(state, state.find("Jake")).target == fight[target].id


def test_a_gang_spares_it_too():
    fight = radio_cast.cast()
    fight.join("Ann", vehicle="on foot")
    fight.command("npc", name="Sid", vehicle="Van")
    fight.command("gang", name="Rats", count=3, weapons="pistol")
    fight.begin("4 3 2 1 6")
    radio_cast.seat(fight, "Sid", "Car", "passenger")
    radio_cast.drive(fight)
    attacks = fight.answer("Rats", "attack", "2").all(events.Attacked)
    assert [each.target.name for each in attacks] == ["Ann"]
