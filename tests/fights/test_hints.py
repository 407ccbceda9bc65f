"""The ? button."""

import re

import pytest

from tests.club import labels
from tests.table.scenes import SCENES, begun, who


async def hint(club, person):
    """It changes nothing, and only its presser sees the answer."""
    return await club.refusal(person.click("?"))


@pytest.mark.parametrize("game", SCENES)
async def test_it_is_under_every_board_for_anyone_and_explains_each_choice(club, game):
    visitor = club.person("visitor")
    await SCENES[game](club)
    assert "Join" in await hint(club, visitor)

    await club.gm.click("Begin")
    told = await hint(club, club.ann)
    assert "Jake" in told
    assert len(told.splitlines()) <= 12
    offered = set(labels(club.last())) - {"Autopilot", "Plan ahead", "Join", "GM", "?"}
    attacks = [label for label in offered if re.search(r"· [\d.]+ dmg", label)]  # these share one line
    assert ("chance to hit" in told) == bool(attacks)
    assert [label for label in offered if label not in attacks and label.split(" · ")[0] not in told] == []
    assert "Jake's choices" not in await hint(club, visitor)

    await club.gm.does("fight end")
    assert "/recovery status" in await hint(club, visitor)


async def test_it_explains_only_the_marks_that_are_on_the_board(club):
    await begun(club, who)
    assert "Stunned" not in await hint(club, club.bob)
    await club.gm.does("gm condition", who="Boss", name="stunned")
    assert "Stunned" in await hint(club, club.bob)


async def test_a_hidden_fights_hints_are_the_same_whatever_the_hidden_figures(club):
    await begun(club, who, hidden=True)
    before = await hint(club, club.ann)
    await club.gm.does("gm set", target="Boss", field="weapons", value="laser VII")
    await club.gm.does("gm modifier", who="Boss", amount=7, reason="luck")
    assert await hint(club, club.ann) == before
