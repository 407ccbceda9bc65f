"""One command, press or timer, and all that it touches inside its transaction."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.engine.dice import Dice
from bot.referee.messages import Panel, Post, Reply
from bot.referee.records.table import Table
from bot.store import formats, tables
from bot.store.outbox import OutboxRow
from bot.store.rows import Db
from bot.store.steps import Image
from bot.store.tables import TableRow


@dataclass(frozen=True)
class Caller:
    guild: int = 0  # 0 in a DM
    channel: int = 0
    parent: int = 0  # of a thread
    user: int = 0  # 0 for a timer
    roles: tuple[int, ...] = ()
    manages_server: bool = False
    in_private: bool = False  # pressed something in a message that only they can see
    form: Mapping[str, str] | None = None  # what they submitted, by each box's key
    private: bool = False  # the channel is a private thread
    forum: bool = False  # the channel is a post in a forum
    lacking: tuple[str, ...] = ()  # permissions that the bot needs here and has not, by the names in Discord's settings


class Call:
    def __init__(self, db: Db, caller: Caller, now: int, command: str = "") -> None:
        self.db, self.caller, self.now, self.command = db, caller, now, command
        self.lanes: set[int] = set()  # where messages are now owed
        self.before: dict[int, dict[str, Any]] = {}  # changed characters as they were, for undo
        self.images: list[Image] = []  # other rows as they were, for undo
        self.offered: list[Panel] = []  # for the caller alone, under the answer
        self.told: list[str] = []  # for the caller alone, after the answer
        self.headline = ""  # the first thing said in public
        self.tables: dict[int, Table] = {}

    @cached_property
    def table(self) -> Table:
        caller = self.caller
        if row := tables.get(self.db, caller.channel):
            return self.tables.setdefault(row.id, Table(self.db, row))
        if caller.forum and not tables.get(self.db, caller.parent):  # a forum takes no messages, so it is no table
            row = TableRow(id=caller.channel, guild_id=caller.guild, parent_id=caller.parent)
            return self.tables.setdefault(row.id, Table(self.db, row))
        return self.table_of(caller.guild, caller.parent or caller.channel)

    def table_of(self, guild: int, table: int) -> Table:
        if table not in self.tables:
            self.tables[table] = Table(self.db, tables.get(self.db, table) or TableRow(id=table, guild_id=guild))
        return self.tables[table]

    @cached_property
    def entered(self) -> list[int]:
        """The channel's entered dice as this call found them."""
        return tables.entered_dice(self.db, self.caller.channel)

    @cached_property
    def dice(self) -> Dice:
        return Dice(self.entered)

    def tell(self, *lines: str) -> None:
        self.told += lines

    def complete(self, reply: Reply) -> None:
        """Adds what was said aside. An answer with nothing of its own to say repeats what the channel was told."""
        reply.lines, reply.panels = [*reply.lines, *self.told], [*reply.panels, *self.offered]
        if self.told or reply.panels:
            reply.live = None
        if not (reply.lines or reply.panels or reply.board or reply.files or reply.log or reply.form):
            reply.lines = [self.headline or "Nothing else follows from that."]

    def post(self, post: Post) -> None:
        self.headline = self.headline or next(iter(post.story), "")
        self.send(self.caller.guild, self.caller.channel, post)

    def announce(self, *lines: str) -> None:
        self.post(Post(story=[*lines]))

    def send(self, guild: int, channel: int | None, post: Post, *, dm: int = 0) -> None:
        if lane := dm or channel:
            nonce, text = secrets.token_hex(10), formats.dump(post)
            OutboxRow(guild_id=guild, lane=lane, channel_id=channel, nonce=nonce, made_at=self.now, post=text).put(
                self.db
            )
            self.lanes.add(lane)
