"""Cutting a post into messages that Discord will take."""

import textwrap
from dataclasses import dataclass, field, replace

from bot.engine.markup import markdown, small
from bot.referee.messages import Attachment, Control, Panel, Post

HARD_LIMIT = 4000
TEXT = HARD_LIMIT - 200  # the courier may add a note
COMPONENTS, ROW, MENU = 40, 5, 25
PANEL_COMPONENTS = COMPONENTS - 5  # less the story, the board's frame and text, and two files
PANEL_TEXT = 3000
BUTTONS, LONGEST_LINE, STORY_PAGES = 20, 900, 5


@dataclass
class Block:
    """A panel as it will be drawn."""

    text: str
    menus: list[tuple[str, list[Control]]]
    rows: list[list[Control]]

    @property
    def components(self) -> int:
        return bool(self.text) + 2 * len(self.menus) + sum(1 + len(row) for row in self.rows)


@dataclass
class Page:
    story: list[str] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)


def size(*texts: str) -> int:
    """In UTF-16 units, which is the longer of the ways that Discord might count."""
    return len("\n".join(texts).encode("utf-16-le", "replace")) // 2 + 1


def lines(marked: list[str]) -> list[str]:
    drawn = [markdown(line) for text in marked for line in text.split("\n") if line]
    return [
        part for line in drawn for part in (textwrap.wrap(line, LONGEST_LINE) if len(line) > LONGEST_LINE else [line])
    ]


def chunks(controls: list[Control], length: int) -> list[list[Control]]:
    return [controls[start : start + length] for start in range(0, len(controls), length)]


def blocks(panels: list[Panel]) -> list[Block]:
    found, hinted = [], set()
    for panel in panels:
        hint = small(panel.hint) if panel.hint and panel.hint not in hinted else ""
        hinted.add(panel.hint)
        buttons, spare = panel.buttons, []
        if len(buttons) > BUTTONS:  # the last few are those that every prompt has, such as Pass
            buttons, spare = buttons[: BUTTONS - ROW] + buttons[-ROW:], buttons[BUTTONS - ROW : -ROW]
        menus = [(panel.menu_title, chunk) for chunk in chunks(panel.menu, MENU)]
        menus += [("More…", chunk) for chunk in chunks(spare, MENU)]
        found.append(Block("\n".join(lines([panel.heading, hint])), menus, chunks(buttons, ROW)))
    return found


def fits(drawn: list[Block]) -> bool:
    return sum(block.components for block in drawn) <= PANEL_COMPONENTS and size(*(b.text for b in drawn)) <= PANEL_TEXT


def fitted(post: Post) -> list[Block]:
    drawn = blocks(post.panels)
    if post.crowded and not fits(drawn):
        drawn = blocks(post.crowded)
    while not fits(drawn):
        drawn.pop()
    return drawn


def abridged(story: list[str]) -> list[str]:
    """A round of forty NPCs must not flood the channel."""
    room = STORY_PAGES * TEXT - size(*story)
    if room >= 0:
        return story
    start = end = len(story) // 2
    while room < 0:
        start, end = start - 1, end + 1
        room += size(story[start], story[end - 1])
    return [*story[:start], f"*… {end - start} lines are left out here. /fight log has them all.*", *story[end:]]


def paginate(post: Post) -> list[Page]:
    """Filled from the end, so that the board and the buttons share the newest message whenever they can."""
    pages = [Page(blocks=fitted(post), files=post.files)]
    room = TEXT - size(*(block.text for block in pages[0].blocks))
    story, board = lines(post.story), lines(post.board)
    if size(*story, *board) <= room:
        return [replace(pages[0], story=story, board=board)]
    for part, texts in (("board", board), ("story", abridged(story))):
        for text in reversed(texts):
            if (length := size(text)) > room:
                pages.insert(0, Page())
                room = TEXT
            getattr(pages[0], part).insert(0, text)
            room -= length
    return pages
