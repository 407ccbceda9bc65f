"""One message of each shape that the bot sends, for `fracas check` to try."""

from dataclasses import replace

from bot.chat import pages
from bot.chat.pages import File, Page
from bot.referee.messages import Control, Panel, Picture, Post

TEXT = "This is a test by the host of Fracas. It will be deleted in a moment."
PLAIN = Page([TEXT], plain=True)
LOG = [File("check.md", data=TEXT.encode()), File("check.json", data=b"{}")]
PICTURED = Post(pictures=[Picture(kind="timeline", alt=TEXT, data={"title": "A test", "rows": [], "ticks": []})])


def controls(kind: str, count: int) -> list[Control]:
    return [Control(id=f"check:{kind}:{number}", label=f"Test {number}", note="A test") for number in range(count)]


def board(buttons: int = 3, entries: int = 2) -> Page:
    panel = Panel(heading="A prompt", menu_title="A menu", menu=controls("menu", entries))
    panel.buttons = controls("button", buttons)
    (page,) = pages.paginate(Post(story=[TEXT], board=["A board ▰▰▰▱▱"], panels=[panel]))
    return page


def largest(files: list[File]) -> Page:
    """A message with all the components, characters and bytes that the bot allows itself."""
    page = replace(board(pages.BUTTONS, pages.MENU), files=files)
    while (spare := pages.PANEL_COMPONENTS - sum(block.components for block in page.blocks)) > 0:
        page.blocks.append(pages.Block(str(spare), [], []))
    room = page.room()
    characters = room.characters - 1  # one goes on the line break
    octets = room.octets - 1
    wide = min((octets - characters) // 2, characters)  # each of these is one character in three bytes
    page.story.append("▰" * wide + "." * (characters - wide))
    return page
