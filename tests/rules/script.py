"""Playing a step of a fight with exactly the dice that a test names."""

import re


async def roll(club, dice, action):
    """Fails unless the action uses all of these dice and no others. Returns what the table saw."""
    await club.dice(dice or "clear")
    result = await action
    assert result.posts, result.private
    assert club.dice_left() == [], result.public
    assert not re.search(r"🎲 (?!\d+ (\(entered\)|rolls? came))", result.public), result.public
    return result


def piece(club, name):
    return club.state().find(name)


def names(result):
    """The buttons, without their chances."""
    return [label.split(" · ")[0] for label in result.labels]


async def refusals(person, command, base, cases):
    """Each case is the options that spoil the command, and words that its refusal must have."""
    for options, words in cases:
        assert words in await person.refused(command, **(base | options)), options
