"""A fight's log as two files: Markdown to read, and JSON to process.

Only the stored entries are fetched in the transaction. They are unpacked and written out on the way to Discord.
"""

import json
from datetime import UTC, datetime

from bot.engine.markup import heading, markdown, plain, raw, small
from bot.referee.messages import Attachment, Logbook
from bot.referee.records.entries import Entry
from bot.store import formats
from bot.store.rows import Db

FORMAT = 1
MOST_BYTES = 4 << 20  # both files together must stay under Discord's 10 MiB
MOST_ENTRIES, MOST_PACKED = 4000, 1 << 20
Row = tuple[int, int, int | None, bool, bytes]


def book(db: Db, fight: int, ruleset: str, title: str, *, veiled: bool = False) -> Logbook:
    """With `veiled`, it is what a player of a hidden fight may read."""
    query = "SELECT number, made_at, user_id, undone, entry FROM log WHERE fight_id = ? ORDER BY number DESC LIMIT ?"
    rows, room = [], MOST_PACKED
    for row in db.execute(query, [fight, MOST_ENTRIES]):
        if (room := room - len(row[-1])) < 0:
            break
        rows.append(row)
    return Logbook(ruleset=ruleset, title=title, veiled=veiled, rows=rows[::-1])


def entry_of(packed: bytes) -> Entry:
    """One damaged entry must not cost a fight its whole log."""
    try:
        return formats.unpack(Entry, packed)
    except formats.Damaged:
        return Entry(kind="command", label="a damaged entry", lines=[small("An entry here is damaged.")])


def written(book: Logbook) -> list[Attachment]:
    """From the end backwards, for as long as Discord would take the files."""
    stories, records, room, first = [], [], MOST_BYTES, 1
    for row in reversed(book.rows):
        entry = entry_of(row[-1])
        if book.veiled and entry.veiled is not None:
            entry.lines, entry.rolls = entry.veiled, []
        record = json.dumps(as_data(row, entry), ensure_ascii=False).encode()  # a quarter of the memory
        if (room := room - len(record)) < 0:
            break
        first = row[0]
        records.append(record)
        stories.append(as_story(entry, book.title, undone=row[3]))
    top = markdown(raw("# ") + book.title) + "\n\n"
    if first > 1:
        top += "*The earliest entries are left out, to fit Discord's limit on files.*\n\n"
    head = json.dumps({"format": FORMAT, "ruleset": book.ruleset, "title": book.title}, ensure_ascii=False)
    data = (b'%s, "entries": [%s]}' % (head.removesuffix("}").encode(), b", ".join(reversed(records)))).decode()
    story = top + "".join(reversed(stories))
    return [Attachment.named(book.title, "md", story.rstrip() + "\n"), Attachment.named(book.title, "json", data)]


def as_story(entry: Entry, title: str, *, undone: bool) -> str:
    told = ""
    for line in entry.lines:
        if line == heading(title):  # the file opens with it
            continue
        if line.startswith(small("")):
            line = f"{raw('*')}{line.removeprefix(small(''))}{raw('*')}"
        told += f"~~{markdown(line.removeprefix(heading('')))}~~ *(undone)*\n\n" if undone else f"{markdown(line)}\n\n"
    return told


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
