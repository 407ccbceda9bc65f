"""Each game's own figures, a minute before each point and then on it."""

import pytest

from tests.campaign.helpers import DAY, HOUR, MINUTE, as_file, claim, clubbed


async def follow(club, name, fields, start, schedule, how):
    """The condition must hold until each time in the schedule, and change at it."""
    elapsed = 0
    for at, expected in schedule.items():
        for moment, wanted in ((at - MINUTE, start), (at, expected)):
            if how == "waiting":
                await club.wait(moment - elapsed)
            else:
                await club.gm.does("recovery advance", time=f"{moment - elapsed}s")
            elapsed, condition = moment, await club.ann.condition(name)
            assert tuple(condition[field] for field in fields) == wanted, moment
        start = expected


@pytest.mark.parametrize("how", ["waiting", "advancing"])
async def test_five_club_wounds_are_gone_after_five_days(club, how):
    await clubbed(club, club.ann, "Jake", 5)
    await follow(club, "Jake", ["wounds_taken"], (5,), {day * DAY: (5 - day,) for day in range(1, 6)}, how)


async def test_seven_wounds_with_two_dots_heal_on_days_1_to_5_12_and_19(club):
    await clubbed(club, club.ann, "Jake", 1)
    for _ in range(2):
        await club.gm.does("gm damage", target="Jake", amount=3, kind="piercing")
    days = {1: (6, 2), 2: (5, 2), 3: (4, 2), 4: (3, 2), 5: (2, 2), 12: (1, 1), 19: (0, 0)}
    schedule = {day * DAY: left for day, left in days.items()}
    await follow(club, "Jake", ["wounds_taken", "piercing_dots"], (7, 2), schedule, "waiting")


@pytest.mark.parametrize(("kind", "unit"), [("scuffle", HOUR), ("serious", DAY)])
async def test_six_points_of_vim_return_after_6_11_15_18_20_and_21(club, kind, unit):
    await claim(club.gm)
    await club.ann.does("drones character", name="Pongo", vim=2, appearance=1)
    await club.gm.does("gm damage", target="Pongo", amount=6, kind=kind)
    schedule = {at * unit: (point - 4, point - 5) for point, at in enumerate((6, 11, 15, 18, 20, 21), 1)}
    await follow(club, "Pongo", ["vim", "appearance"], (-4, -5), schedule, "waiting")
    assert not (await club.ann.condition("Pongo"))["serious"]


async def test_who_regains_curr_each_half_hour_and_max_each_day_and_wakes_above_the_threshold(club):
    """END 10 is level IV: four points a time, out of 20, with UNC THRESH 5."""
    await claim(club.gm)
    condition = {"max_op_end": 10, "curr_op_end": 1, "unconscious": True}
    leela = {"format": 1, "ruleset": "who", "name": "Leela", "sheet": {"end": 10}, "condition": condition}
    await club.ann.does("character import", file=as_file(leela))
    schedule = {
        30 * MINUTE: (10, 5, True),
        60 * MINUTE: (10, 9, False),
        90 * MINUTE: (10, 10, False),
        DAY: (14, 14, False),
        2 * DAY: (18, 18, False),
        3 * DAY: (20, 20, False),
    }
    await follow(club, "Leela", [*condition], (10, 1, True), schedule, "advancing")
