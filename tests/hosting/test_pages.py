"""Fitting a post's panels into one message."""

from bot.chat import pages
from bot.referee.messages import Control, Panel, Post


def controls(kind, count):
    return [Control(id=f"{kind}:1:1:{number}", label=f"{kind} {number}") for number in range(count)]


def test_a_prompt_with_many_targets_and_moves_leaves_room_for_the_last_row():
    prompt = Panel(heading="Ann", hint="A hint", menu=controls("aim", 39), buttons=controls("press", 23))
    footer = Panel(heading="A note", buttons=controls("footer", 5))
    (page,) = pages.paginate(Post(story=["A story"], board=["A board"], panels=[prompt, footer]))
    assert page.fits()
    shown = [each.id for block in page.blocks for row in block.rows for each in row]
    shown += [each.id for block in page.blocks for _, menu in block.menus for each in menu]
    assert sorted(shown) == sorted(each.id for each in [*prompt.menu, *prompt.buttons, *footer.buttons])
