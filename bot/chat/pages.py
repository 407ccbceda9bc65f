"""Cutting a post into messages that Discord will take."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bot.engine.markup import markdown, small
from bot.referee.messages import Control, Panel, Post

# A message may have 4,000 characters of text, and about 10,170 bytes in all, counting 12 for each part.
# Ours stop short of both, which leaves room for the board's frame, the files and a note from the courier.
TEXT, BYTES, PART = 3800, 9200, 12
PLAIN_TEXT = 2000
COMPONENTS, ROW, MENU = 40, 5, 25
PANEL_COMPONENTS = COMPONENTS - 5  # less the story, the board's frame and text, and two files
PANEL_TEXT, PANEL_BYTES, ONE_PANEL_BYTES = 3000, 7500, 7000
BUTTONS, LONGEST_LINE, STORY_PAGES = 20, 900, 5
Link = Callable[[str], str]  # makes the commands in a line of Markdown tappable


class File(NamedTuple):
    name: str
    alt: str = ""  # a picture has one
    data: bytes = b""


@dataclass(frozen=True)
class Block:
    """A panel as it will be drawn."""

    text: str
    menus: list[tuple[str, list[Control]]]
    rows: list[list[Control]]

    @cached_property
    def components(self) -> int:
        controls = 2 * len(self.menus) + sum(1 + len(row) for row in self.rows)  # each row is one too
        return controls + 1 if self.text else controls

    @cached_property
    def weight(self) -> int:
        menus = [f"menu:00:00{title}" for title, _ in self.menus]
        entries = [each.id + each.label + each.note[:100] for _, menu in self.menus for each in menu]
        buttons = [each.id + each.label for row in self.rows for each in row]
        return weight(self.text, *menus, *entries, *buttons) + PART * (self.components + len(entries))


@dataclass
class Page:
    story: list[str] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    plain: bool = False  # its story is the message's content

    def room(self) -> tuple[int, int]:
        """The characters and the bytes that it has to spare."""
        texts = [*self.story, *self.board]
        characters = size(*texts, *(block.text for block in self.blocks))
        limit = PLAIN_TEXT if self.plain else TEXT
        return limit - characters, BYTES - weight(*texts) - sum(block.weight for block in self.blocks)

    def fits(self) -> bool:
        return min(self.room()) >= 0 and sum(block.components for block in self.blocks) <= PANEL_COMPONENTS


def size(*texts: str) -> int:
    """In UTF-16 units, which is the longer of the ways that Discord might count."""
    return len("\n".join(texts).encode("utf-16-le", "replace")) // 2 + 1


def weight(*texts: str) -> int:
    return len("\n".join(texts).encode(errors="replace")) + 1


def lines(marked: list[str], link: Link = str) -> list[str]:
    drawn = [link(markdown(line)) for text in marked for line in text.split("\n") if line]
    return [part for line in drawn for part in wrapped(line)]


def wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, LONGEST_LINE) if len(line) > LONGEST_LINE else [line]


def chunks(controls: list[Control], length: int) -> list[list[Control]]:
    return [controls[start : start + length] for start in range(0, len(controls), length)]


def blocks(panels: list[Panel], link: Link = str) -> list[Block]:
    found, hinted = [], set()
    for panel in panels:
        hint = small(panel.hint) if panel.hint and panel.hint not in hinted else ""
        hinted.add(panel.hint)
        buttons, spare = panel.buttons, []
        if len(buttons) > BUTTONS:  # the last few are those that every prompt has, such as Pass
            buttons, spare = buttons[: BUTTONS - ROW] + buttons[-ROW:], buttons[BUTTONS - ROW : -ROW]
        menus = [(panel.menu_title, chunk) for chunk in chunks(panel.menu, MENU)]
        menus += [("More…", chunk) for chunk in chunks(spare, MENU)]
        block = Block("\n".join(lines([panel.heading, hint], link)), menus, chunks(buttons, ROW))
        for longest in (80, 24, 12):
            if block.menus and block.weight > ONE_PANEL_BYTES:
                block = terse(block, longest)
        found.append(block)
    return found


def terse(block: Block, longest: int = 80) -> Block:
    """Without its menus' notes. A long label loses its middle, since a number or a chance comes last."""

    def cut(control: Control) -> Control:
        label, half = control.label, longest // 2
        label = label if len(label) <= longest else f"{label[: half - 1]}…{label[-half:]}"
        return control.model_copy(update={"label": label, "note": ""})

    menus = [(title, [*map(cut, entries)]) for title, entries in block.menus]
    return Block(block.text, menus, [[*map(cut, row)] for row in block.rows])


def share_a_page(drawn: list[Block]) -> bool:
    return (
        sum(block.components for block in drawn) <= PANEL_COMPONENTS
        and size(*(block.text for block in drawn)) <= PANEL_TEXT
        and sum(block.weight for block in drawn) <= PANEL_BYTES
    )


def fitted(post: Post, link: Link) -> list[Block]:
    drawn = blocks(post.panels, link)
    if post.crowded and not share_a_page(drawn):
        drawn = blocks(post.crowded, link)
    while not share_a_page(drawn):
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
    return [*story[:start], f"*… {end - start} lines are left out. A fight's are all in /fight log.*", *story[end:]]


def paginate(post: Post, link: Link = str, files: Sequence[File] = ()) -> list[Page]:
    """Filled from the end, so that the board and the buttons share the newest message whenever they can."""
    plain = post.plain and not (post.board or post.panels or files)
    whole = Page(lines(post.story, link), lines(post.board, link), fitted(post, link), [*files], plain)
    if whole.fits():
        return [whole]
    pages = [replace(whole, story=[], board=[])]
    characters, octets = pages[0].room()
    for part, texts in (("board", whole.board), ("story", abridged(whole.story))):
        for text in reversed(texts):
            if size(text) > characters or weight(text) > octets:
                pages.insert(0, Page(plain=plain))
                characters, octets = pages[0].room()
            getattr(pages[0], part).insert(0, text)
            characters, octets = characters - size(text), octets - weight(text)
    return pages
