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
TEXT = 3800
BYTES = 9200
PART = 12
PLAIN_TEXT = 2000
COMPONENTS = 40  # in a message
ROW = 5  # buttons
MENU = 25  # entries
NOTE = 100  # characters under a menu's entry
PANEL_COMPONENTS = COMPONENTS - 5  # less the story, the board's frame and text, and two files
PANEL_TEXT = 3000  # for all of a message's panels
PANEL_BYTES = 7500
ONE_PANEL_BYTES = 7000
BUTTONS = 20  # in a panel; any more go in a menu
LONGEST_LINE = 900
STORY_PAGES = 5
Link = Callable[[str], str]  # makes the commands in a line of Markdown tappable


class File(NamedTuple):
    name: str
    alt: str = ""  # a picture has one
    data: bytes = b""
    id: int | None = None  # Discord's, once the file is on a message; 0 if it is there under an id that was not kept


class Room(NamedTuple):
    """What a page has to spare."""

    characters: int
    octets: int


@dataclass(frozen=True)
class Block:
    """A panel as it will be drawn."""

    text: str
    menus: list[tuple[str, list[Control]]]
    rows: list[list[Control]]

    @property
    def components(self) -> int:
        controls = 2 * len(self.menus) + len(self.rows) + sum(map(len, self.rows))  # each row is one too
        return controls + 1 if self.text else controls

    @cached_property
    def weight(self) -> int:
        menus = [f"menu:00{title}" for title, _ in self.menus]
        entries = [each.id + each.label + each.note[:NOTE] for _, menu in self.menus for each in menu]
        buttons = [each.id + each.label for row in self.rows for each in row]
        return weight(self.text, *menus, *entries, *buttons) + PART * (self.components + len(entries))


@dataclass
class Page:
    """One message, with its text in Markdown."""

    story: list[str] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    plain: bool = False  # its story is the message's content

    def room(self) -> Room:
        texts = [*self.story, *self.board]
        characters = size(*texts, *(block.text for block in self.blocks))
        limit = PLAIN_TEXT if self.plain else TEXT
        octets = weight(*texts) + sum(block.weight for block in self.blocks)
        return Room(limit - characters, BYTES - octets)

    def fits(self) -> bool:
        return min(self.room()) >= 0 and sum(block.components for block in self.blocks) <= PANEL_COMPONENTS


def size(*texts: str) -> int:
    """Their length as lines of a message, in UTF-16 units: the longer of the ways that Discord might count."""
    return len("\n".join(texts).encode("utf-16-le", "replace")) // 2 + 1


def weight(*texts: str) -> int:
    """Their bytes as lines of a message."""
    return len("\n".join(texts).encode(errors="replace")) + 1


def lines(marked: list[str], link: Link = str) -> list[str]:
    """The engine's markup as lines of Markdown, none of them empty or too long for a page."""
    drawn = [link(markdown(line)) for text in marked for line in text.split("\n") if line]
    return [part for line in drawn for part in wrapped(line)]


def wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, LONGEST_LINE) if len(line) > LONGEST_LINE else [line]


def chunks(controls: list[Control], length: int) -> list[list[Control]]:
    return [controls[start : start + length] for start in range(0, len(controls), length)]


def blocks(panels: list[Panel], link: Link = str, most_buttons: int = BUTTONS) -> list[Block]:
    """The panels as they will be drawn. A hint that several share is shown once."""
    found = []
    hinted = set()
    for panel in panels:
        hint = small(panel.hint) if panel.hint and panel.hint not in hinted else ""
        hinted.add(panel.hint)
        found.append(block_of(panel, "\n".join(lines([panel.heading, hint], link)), most_buttons))
    return found


def rows_of(buttons: list[Control]) -> list[list[Control]]:
    """Buttons in Discord's rows. The last is never left alone in one, where it would take a whole line of a phone."""
    rows = chunks(buttons, ROW)
    if len(rows) > 1 and len(rows[-1]) == 1:
        rows[-1].insert(0, rows[-2].pop())
    return rows


def block_of(panel: Panel, text: str, most_buttons: int) -> Block:
    buttons = panel.buttons
    menus = [(panel.menu_title, chunk) for chunk in chunks(panel.menu, MENU)]
    if len(buttons) > most_buttons:  # the last few stay, being those that every prompt has, such as Pass
        menus += [("More…", chunk) for chunk in chunks(buttons[most_buttons - ROW : -ROW], MENU)]
        buttons = buttons[: most_buttons - ROW] + buttons[-ROW:]
    block = Block(text, menus, rows_of(buttons))
    for longest in (80, 24, 12):
        if block.menus and block.weight > ONE_PANEL_BYTES:
            block = terse(block, longest)
    return block


def terse(block: Block, longest: int = 80) -> Block:
    """The block without its menus' notes. A long label loses its middle, since a number or a chance comes last."""
    half = longest // 2

    def cut(control: Control) -> Control:
        label = control.label
        if len(label) > longest:
            label = f"{label[: half - 1]}…{label[-half:]}"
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
    """The post's panels, or those for a crowd if they are too many for one message."""
    drawn = blocks(post.panels, link)
    if share_a_page(drawn):
        return drawn
    return squeezed(post.crowded or post.panels, link)


def squeezed(panels: list[Panel], link: Link = str) -> list[Block]:
    """The panels in one message: with more of their buttons in menus if need be, and failing that without the last."""
    for most_buttons in (BUTTONS, BUTTONS - ROW, BUTTONS - 2 * ROW):
        drawn = blocks(panels, link, most_buttons)
        if share_a_page(drawn):
            return drawn
    if share_a_page(shortened := [terse(block, 24) if block.menus else block for block in drawn]):
        return shortened
    while not share_a_page(drawn):
        drawn.pop()
    return drawn


def abridged(story: list[str]) -> list[str]:
    """The story without its middle, if it is so long that it would flood the channel."""
    room = STORY_PAGES * TEXT - size(*story)
    if room >= 0:
        return story
    start = end = len(story) // 2
    while room < 0:
        start -= 1
        end += 1
        room += size(story[start], story[end - 1])
    return [*story[:start], f"*… {end - start} lines are left out. A fight's are all in /fight log.*", *story[end:]]


def paginate(post: Post, link: Link = str, files: Sequence[File] = ()) -> list[Page]:
    """The post as messages. They are filled from the end, so that the board and the buttons share the newest."""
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
            characters -= size(text)
            octets -= weight(text)
    return pages
