"""Playing a step of a fight on the simulator with exactly the dice that a test names."""

import json
import re

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.rules import RULESETS


def enter(club, dice):
    """What /gm dice stores. The command costs as much as the press under test, and has tests of its own."""
    club.sql("DELETE FROM entered_dice")
    if results := [int(each) for each in str(dice).split()]:
        club.sql("INSERT INTO entered_dice VALUES (?, ?, ?)", club.channel.id, club.guild.id, json.dumps(results))


async def roll(club, dice, action):
    """Fails unless the action uses all of these dice and no others. Returns what the table saw."""
    enter(club, dice)
    result = await action
    assert result.posts, result.private
    assert club.dice_left() == [], result.public
    assert not re.search(r"🎲 ?\d+(?!\d| \(entered\)| rolls? came)", result.public), result.public
    return result


def piece(club, name):
    return club.state().find(name)


def names(result):
    """The prompts' own buttons, without their chances."""
    return [label.split(" · ")[0] for label in actions(result)]


def actions(result):
    return [label for label in result.labels if label not in ("Plan ahead", "Join", "GM")]


def told(result):
    """What the table saw, with each entered die as a bare number."""
    return re.sub(r"🎲 ?| \(entered\)", "", result.public)


def asked(club):
    """Who has a prompt."""
    state = club.state()
    ((name,),) = club.sql("SELECT ruleset FROM fights WHERE channel_id = ?", club.channel.id)
    return [prompt.name for prompt in Play(RULESETS[name], state, Dice()).prompts()]


async def refusals(person, command, base, cases):
    """Each case is the options that spoil the command, and words that its refusal must have."""
    for options, words in cases:
        assert words in await person.refused(command, **(base | options)), options
