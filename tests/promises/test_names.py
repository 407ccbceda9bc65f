"""Code that was written against an earlier release still imports and runs."""

import pytest

from tests.promises import names
from tests.promises.world import RELEASES


def recorded(folder):
    return [line for line in (folder / "names.txt").read_text("utf-8").splitlines() if not line.startswith("#")]


@pytest.mark.parametrize("folder", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_every_recorded_name_and_module_still_works(folder):
    assert {line: breach for line in recorded(folder) if (breach := names.breach(line))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "bot.kit:Nothing",
        "bot.kit:Play.nothing()",
        "bot.kit:working(check, who)",
        "bot.kit:working(who)",
        "bot.kit:working(who, check?)",
        "bot.kit:working(who, check, =loudly?)",
    ],
)
def test_a_broken_promise_would_be_noticed(line):
    assert names.breach(line)
