"""One command, press or timer, and all that it touches inside its transaction."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.engine.dice import Dice
from bot.engine.refusal import Refusal
from bot.referee.messages import Panel, Post, Reply
from bot.referee.records.placed import Placed
from bot.referee.records.table import Table
from bot.store import boards, formats, outbox, tables
from bot.store.fights import FightRow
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
    message: int = 0  # whose button they pressed
    private: bool = False  # the channel is a private thread
    forum: bool = False  # the channel is a post in a forum
    lacking: tuple[str, ...] = ()  # permissions that the bot needs here and has not, by the names in Discord's settings


class Call:
    def __init__(self, db: Db, caller: Caller, now: int, command: str = "") -> None:
        self.db = db
        self.caller = caller
        self.now = now
        self.command = command
        self.lanes: set[int] = set()  # where messages are now owed
        self.sent: dict[str, Post] = {}  # by nonce
        self.before: dict[int, dict[str, Any]] = {}  # changed characters as they were, for undo
        self.images: list[Image] = []  # other rows as they were, for undo
        self.aftermaths: dict[tuple[str, int], str | None] = {}  # that an override leaves, by subject
        self.offered: list[Panel] = []  # for the caller alone, under the answer
        self.told: list[str] = []  # for the caller alone, after the answer
        self.headline = ""  # the first thing said in public
        self.typing = ""  # in autocomplete, the name or word so far
        self.renewed = False  # a new board is owed here
        self.tables: dict[int, Table] = {}
        self.read_fights: dict[bytes, list[Placed]] = {}  # the pieces of fights that were only looked at, by snapshot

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

    def at(self, fight: FightRow) -> "Call":
        """The same moment in that fight's channel, with no one asking."""
        return Call(self.db, Caller(fight.guild_id, fight.channel_id, fight.table_id), self.now)

    def tell(self, *lines: str) -> None:
        self.told += lines

    def complete(self, reply: Reply) -> None:
        """Add what the caller was told along the way. An answer that is still empty repeats the channel's news."""
        reply.lines = [*reply.lines, *self.told]
        if not (reply.lines or reply.panels or reply.board or reply.files or reply.log or reply.form):
            reply.lines = [self.headline or "Nothing else follows from that."]
        reply.panels = [*reply.panels, *self.offered]
        if self.told or reply.panels or not self.renewed:
            reply.live = None
        reply.redraw = reply.redraw and boards.is_current(self.db, self.caller.channel, self.caller.message)

    def post(self, post: Post) -> None:
        self.headline = self.headline or next(iter(post.story), "")
        self.renewed |= post.has_board and not post.in_place
        self.send(self.caller.guild, self.caller.channel, post)

    def announce(self, *lines: str) -> None:
        self.post(Post(story=[*lines]))

    def send(self, guild: int, channel: int | None, post: Post, *, dm: int = 0) -> None:
        if not (lane := dm or channel):
            return
        if post.has_board and (unsent := outbox.unsent_board(self.db, lane)):
            with suppress(formats.Damaged, Refusal):
                post = supersede(self.db, unsent, post)
        row = OutboxRow(
            guild_id=guild,
            lane=lane,
            channel_id=channel,
            nonce=secrets.token_hex(10),
            made_at=self.now,
            post=formats.dump(post),
            live=post.has_board,
        )
        row.put(self.db)
        self.lanes.add(lane)
        self.sent[row.nonce] = post


def supersede(db: Db, unsent: OutboxRow, post: Post) -> Post:
    """Put a newer board in the place of one that has not gone out. The older message keeps any story."""
    old = formats.load(Post, unsent.post)
    taken_over: dict[str, object] = {"pings": sorted({*old.pings, *post.pings})}
    if post.in_place:
        taken_over |= {"story": [*old.story, *post.story], "in_place": old.in_place}
        taken_over["takes_story"] = old.takes_story and post.takes_story
    elif old.story:
        story = Post(story=old.story, files=old.files, pictures=old.pictures, log=old.log)
        unsent.post = formats.dump(story)
        unsent.live = False
        unsent.put(db)
        return post.model_copy(update=taken_over)
    outbox.delete(db, unsent)
    return post.model_copy(update=taken_over)
