"""A fight's log as two files: Markdown to read, and JSON to process.

Only the stored entries are fetched in the transaction. They are unpacked and written out on the way to Discord.
"""

import json
from datetime import UTC, datetime

from bot.engine.markup import heading, markdown, plain, raw, small
from bot.referee.messages import Attachment, Logbook
from bot.referee.records.entries import Entry
from bot.store import fights, formats
from bot.store.rows import Db

FORMAT = 1
MOST_BYTES = 4 << 20  # both files together must stay under Discord's 10 MiB
MOST_ENTRIES, MOST_PACKED = 4000, 1 << 20
Row = tuple[int, int, int | None, bool, bytes]


def book(db: Db, fight: int, ruleset: str, title: str, *, veiled: bool = False) -> Logbook:
    """Fetch a fight's log, or the end of a very long one. With `veiled`, it is what a hidden fight's players read."""
    newest_first = []
    room = MOST_PACKED
    for row in fights.log_backwards(db, fight, MOST_ENTRIES):
        room -= len(row[-1])
        if room < 0:
            break
        newest_first.append(row)
    return Logbook(ruleset=ruleset, title=title, veiled=veiled, rows=newest_first[::-1])


def entry_of(packed: bytes, *, veiled: bool) -> Entry:
    """Unpack an entry for its reader. A damaged one becomes a note, and does not cost the fight its whole log."""
    try:
        entry = formats.unpack(Entry, packed)
    except formats.Damaged:
        return Entry(kind="command", label="a damaged entry", lines=[small("An entry here is damaged.")])
    if veiled and entry.veiled is not None:
        entry.lines = entry.veiled
        entry.rolls = []
    return entry


def written(book: Logbook) -> list[Attachment]:
    """The log's files. They are filled from the end backwards, for as long as Discord would take them."""
    stories: list[str] = []
    records: list[bytes] = []  # as bytes they take a quarter of the memory
    room = MOST_BYTES
    first = 1
    for row in reversed(book.rows):
        number, _, _, undone, packed = row
        entry = entry_of(packed, veiled=book.veiled)
        story = as_story(entry, book.title, undone=undone)
        record = b"" if book.story_only else json.dumps(as_data(row, entry), ensure_ascii=False).encode()
        room -= len(record or story.encode())
        if room < 0:
            break
        first = number
        stories.append(story)
        records.append(record)
    files = [story_file(book, stories[::-1], is_whole=first == 1)]
    return files if book.story_only else [*files, data_file(book, records[::-1])]


def story_file(book: Logbook, stories: list[str], *, is_whole: bool) -> Attachment:
    text = markdown(raw("# ") + book.title) + "\n\n"
    if not is_whole:
        text += "*The earliest entries are left out, to fit Discord's limit on files.*\n\n"
    text += "".join(stories)
    return Attachment.named(book.title, "md", text.rstrip() + "\n")


def data_file(book: Logbook, records: list[bytes]) -> Attachment:
    head = json.dumps({"format": FORMAT, "ruleset": book.ruleset, "title": book.title}, ensure_ascii=False)
    data = b'%s, "entries": [%s]}' % (head.removesuffix("}").encode(), b", ".join(records))
    return Attachment.named(book.title, "json", data.decode())


def as_story(entry: Entry, title: str, *, undone: bool) -> str:
    """An entry in Markdown: small print in italics, and all of it struck out if it was undone."""
    paragraphs = []
    for line in entry.lines:
        if line == heading(title):  # the file opens with it
            continue
        if line.startswith(small("")):
            line = f"{raw('*')}{line.removeprefix(small(''))}{raw('*')}"
        paragraphs.append(f"~~{markdown(line.removeprefix(heading('')))}~~ *(undone)*" if undone else markdown(line))
    return "".join(f"{paragraph}\n\n" for paragraph in paragraphs)


def as_data(row: Row, entry: Entry) -> dict[str, object]:
    number, made_at, user, undone, _ = row
    return {
        "number": number,
        "at": datetime.fromtimestamp(made_at // 1000, UTC).isoformat(),
        "user": user and str(user),
        "kind": entry.kind,
        "label": entry.label,
        "undone": undone,
        "choices": [dict(zip(("who", "option", "target", "by"), choice, strict=True)) for choice in entry.choices],
        "rolls": [roll_data(entry, place) for place in range(len(entry.rolls))],
        "lines": [plain(line) for line in entry.lines],
    }


def roll_data(entry: Entry, place: int) -> dict[str, object]:
    who, why, count, sides, total, faces = entry.rolls[place]
    modifiers = [{"name": name, "amount": amount} for name, amount in entry.modifiers.get(place, [])]
    rolled = {"who": who, "why": why, "dice": f"{count}d{sides}", "total": total, "faces": faces}
    return rolled | {"entered": not faces, "modifiers": modifiers}
