"""A fight's log as two files: Markdown to read, and JSON to process."""

import json
from datetime import UTC, datetime

from bot.engine.markup import heading, markdown, plain, raw, small
from bot.referee.messages import Attachment
from bot.referee.records.fight import Fight
from bot.referee.records.journal import Entry
from bot.store import fights, formats
from bot.store.fights import LogRow

FORMAT = 1
MOST_BYTES = 4 << 20  # both files together must stay under Discord's 10 MiB
Entries = list[tuple[LogRow, Entry]]


def read(fight: Fight) -> Entries:
    return [(row, entry_of(row)) for row in fights.log(fight.call.db, fight.id)]


def entry_of(row: LogRow) -> Entry:
    """The recap reads the log, so a damaged entry would otherwise keep its fight from ever ending."""
    try:
        return formats.unpack(Entry, row.entry)
    except formats.Damaged:
        return Entry(kind="command", label="a damaged entry", lines=[small("An entry here is damaged.")])


def files(fight: Fight, entries: Entries) -> list[Attachment]:
    title = fight.state.setup.title
    while True:
        head = {"format": FORMAT, "ruleset": fight.ruleset.name, "title": title}
        text = json.dumps(head | {"entries": [as_data(*each) for each in entries]}, ensure_ascii=False)
        if len(text.encode()) <= MOST_BYTES:
            return [Attachment.named(title, "md", as_story(title, entries)), Attachment.named(title, "json", text)]
        entries = entries[len(entries) // 4 + 1 :]


def as_story(title: str, entries: Entries) -> str:
    lines = [markdown(raw("# ") + title)]
    if entries and entries[0][0].number > 1:
        lines.append("*The earliest entries are left out, to fit Discord's limit on files.*")
    for row, entry in entries:
        for line in entry.lines:
            if line.startswith(small("")):
                line = f"{raw('*')}{line.removeprefix(small(''))}{raw('*')}"
            text = markdown(line.removeprefix(heading("")) if row.undone else line)
            lines.append(f"~~{text}~~ *(undone)*" if row.undone else text)
    return "\n\n".join(lines) + "\n"


def as_data(row: LogRow, entry: Entry) -> dict[str, object]:
    return {
        "number": row.number,
        "at": datetime.fromtimestamp(row.made_at // 1000, UTC).isoformat(),
        "user": row.user_id and str(row.user_id),
        "kind": entry.kind,
        "label": entry.label,
        "undone": bool(row.undone),
        "choices": [dict(zip(("who", "option", "target", "by"), choice, strict=True)) for choice in entry.choices],
        "rolls": [
            {"who": who, "why": why, "dice": f"{count}d{sides}", "total": total, "faces": faces, "entered": not faces}
            for who, why, count, sides, total, faces in entry.rolls
        ],
        "lines": [plain(line) for line in entry.lines],
    }
