"""No message is too large: the biggest fights through the cogs, and then any post that a fight could make."""

from hypothesis import given, settings
from hypothesis import strategies as st
from simcord.components import walk_components

from bot.chat import attachments, delivery, pages, render
from bot.engine import limits
from bot.engine.markup import bold, markdown
from bot.referee.messages import Control, Panel, Post
from tests.club import parts
from tests.rules.every.kits import KITS, every_ruleset
from wire import rules


def name(number):
    """Of the longest length. All but a few cost double: Markdown is escaped, and an emoji is two UTF-16 units."""
    alphabet = "WMQKB" if number % 10 == 3 else "_~|`<\\[" if number % 2 else "🚗🎩🛸🔥🪂💥"
    return "".join(alphabet[number // len(alphabet) ** place % len(alphabet)] for place in range(limits.NAME))


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_limits(message):
    assert rules.weight([message.content, message.components]) <= rules.WEIGHT_LIMIT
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
    for each in club.messages():  # now, since a board is gone once it has been pressed
        check_limits(each)
    message = club.last()
    if crowded := parts(message, 2)[0]["label"] == "Choose":
        (message,) = (await person.click("Choose")).messages
    result = await person.press(message, parts(message, 2)[0]["custom_id"])
    assert result.public or result.private.startswith("✓"), result.private
    return crowded


@every_ruleset
async def test_the_largest_fight_stays_within_discords_limits(club, ruleset):
    await club.gm.does(f"{ruleset.name} start", title=name(0) * 6)
    await KITS[ruleset.name].largest(club, name, [club.ann, club.bob] * 2)
    assert len(club.state().fighters) == limits.PEOPLE
    await club.gm.does("gm modifier", who=name(0), amount=20, reason=name(1) * 6)
    await club.gm.click("Begin")
    crowded = False
    for _ in range(8):
        if club.state().outcome:
            break
        crowded |= await press_something(club, club.gm)
    assert crowded == any(question.secret for question in ruleset.questions.values())
    await club.gm.slash("fight end")
    for message in club.messages():
        check_limits(message)
    assert {message.id for message in club.boards()} <= {row for (row,) in club.sql("SELECT message_id FROM boards")}


@every_ruleset
async def test_npcs_alone_play_one_round_a_press_in_a_few_messages(club, ruleset):
    await club.gm.does(f"{ruleset.name} start")
    await KITS[ruleset.name].npcs_alone(club)
    await club.gm.does("fight autopilot", who="all", on=True)
    for round_now, label in enumerate(["Begin", "Next round"], 1):
        result = await club.gm.click(label)
        assert 1 <= len(result.messages) <= 8
        assert club.state().round == round_now


@st.composite
def posts(draw):
    letter = draw(st.sampled_from("W*жअ語🎩𠮷"))
    length, people = draw(st.sampled_from([4, 20, limits.NAME])), draw(st.sampled_from([2, 12, 26, limits.PEOPLE]))
    names, prose = [f"{letter * (length - 2)}{number:02}" for number in range(people)], letter * limits.TEXT

    def prompt(number):
        menu = [
            Control(id=f"aim:{10**12}:{10**12 + number}:{index}", label=each, note=f"30/30 · {each} · {each}")
            for index, each in enumerate(names[1:])
        ]
        buttons = [
            Control(id=f"press:{10**12}:{10**12 + number}:aid:{index}", label=f"First aid: {names[0]} · 50%")
            for index in range(draw(st.sampled_from([3, 20, limits.LIST + limits.PEOPLE])))
        ]
        return Panel(heading=f"{bold(names[0])} · {prose}", menu_title="Target", menu=menu, buttons=buttons)

    return Post(
        story=[f"{bold(names[0])} hits {names[1]}: {prose}"] * draw(st.sampled_from([0, 1, 5, 200])),
        board=[f"{bold(each)} ▰▰▰▱▱ 18/30" + f" · {each}" * draw(st.integers(0, limits.CONDITIONS)) for each in names],
        panels=[prompt(number) for number in range(draw(st.integers(1, 4)))],
    )


@settings(max_examples=80)
@given(posts())
def test_any_post_in_any_script_fits_with_its_whole_board_and_every_choice_of_its_first_prompt(post):
    files = [pages.File("x" * 45), pages.File("y" * 45), pages.File("z" * 20, "a" * attachments.ALT_BYTES)]
    drawn = pages.paginate(post, files=files)
    for form in (form for page in drawn for form in delivery.plainer_and_plainer(page)):
        message = {"components": render.Drawn(form).to_components()}
        assert rules.weight(message) <= rules.WEIGHT_LIMIT
        assert len([*rules.walk(message)]) <= 40
        assert sum(units(part.get("content", "")) for part in rules.walk(message)) <= 4000
    shown = "".join(line for page in drawn for line in page.board)  # a very long line is wrapped
    assert shown.replace(" ", "") == "".join(map(markdown, post.board)).replace(" ", "")
    first = drawn[-1].blocks[0]
    offered = {control.id for controls in [*first.rows, *(menu for _, menu in first.menus)] for control in controls}
    assert offered == {control.id for control in [*post.panels[0].menu, *post.panels[0].buttons]}
