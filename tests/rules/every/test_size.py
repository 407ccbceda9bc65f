"""The biggest fights, through the cogs."""

from simcord.components import walk_components

from bot.engine import limits
from tests.club import parts
from tests.rules.every.kits import KITS, every_ruleset


def name(number):
    """Of the longest length. All but a few cost double: Markdown is escaped, and an emoji is two UTF-16 units."""
    alphabet = "WMQKB" if number % 10 == 3 else "*_~|`<\\[" if number % 2 else "🚗🎩🛸🔥🪂💥"
    return "".join(alphabet[number // len(alphabet) ** place % len(alphabet)] for place in range(limits.NAME))


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_limits(message):
    assert len([*walk_components(message.components)]) <= 40
    assert sum(units(text["content"]) for text in parts(message, 10)) <= 4000
    for button in parts(message, 2):
        assert units(button["label"]) <= 80
        assert units(button["custom_id"]) <= 100
    for menu in parts(message, 3):
        assert len(menu["options"]) <= 25
        for option in menu["options"]:
            assert all(units(option.get(part) or "") <= 100 for part in ("label", "value", "description"))


async def press_something(club, person):
    """The first button of the newest prompt, by way of Choose if need be. Says whether it was."""
    message = club.last()
    if crowded := parts(message, 2)[0]["label"] == "Choose":
        (message,) = (await person.click("Choose")).messages
    result = await person.press(message, parts(message, 2)[0]["custom_id"])
    assert result.posts or result.private.startswith("✓"), result.private
    return crowded


@every_ruleset
async def test_the_largest_fight_plays_a_round_within_discords_limits(club, ruleset):
    await club.gm.does(f"{ruleset.name} start", title=name(0) * 6)
    await KITS[ruleset.name].largest(club, name, [club.ann, club.bob] * 2)
    assert len(club.state().fighters) == limits.PEOPLE
    await club.gm.does("gm modifier", who=name(0), amount=20, reason=name(1) * 6)
    await club.gm.click("Begin")
    crowded = False
    for _ in range(100):
        state = club.state()
        if state.round > 1 or state.outcome:
            break
        crowded |= await press_something(club, club.gm)
    assert state.round > 1 or state.outcome
    assert crowded == any(question.secret for question in ruleset.questions.values())
    await club.gm.slash("fight end")
    for message in club.everything().values():
        check_limits(message)


@every_ruleset
async def test_npcs_alone_play_one_round_a_press_in_a_few_messages(club, ruleset):
    await club.gm.does(f"{ruleset.name} start")
    await KITS[ruleset.name].npcs_alone(club)
    await club.gm.does("fight autopilot", who="all", on=True)
    for round_now, label in enumerate(["Begin", "Next round"], 1):
        result = await club.gm.click(label)
        assert 1 <= len(result.messages) <= 8
        assert club.state().round == round_now
