"""A simulated server with the real bot in it, and people who type commands and press buttons."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

import discord
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.chat.client import Fracas
from bot.rules import RULESETS
from bot.store import formats


def parts(message, kind):
    return [part for part in walk_components(message.components) if part["type"] == kind]


def markdown_of(message):
    return message.content or "\n".join(part["content"] for part in parts(message, 10))


def text_of(message):
    """As a reader sees it: our bold and strike-through are dropped, and escapes and commands are resolved."""
    marks = r"\\(.)|<(/[a-z -]+):\d+>|\*\*|~~"
    return re.sub(marks, lambda match: match[1] or match[2] or "", markdown_of(message))


def has_board(message):
    return not message.is_ephemeral and bool(parts(message, 17))


def labels(message):
    return [button["label"] for button in parts(message, 2)]


def filled_in(box):
    if "options" in box:
        return [option["label"] for option in box["options"] if option["default"]]
    return box.get("value", "")


def named(start, names):
    """The name itself, or else the first that begins so."""
    for name in sorted(names, key=lambda name: name != start):
        if name.startswith(start):
            return name
    raise LookupError(f"no {start!r} among {list(names)}")


@dataclass
class Result:
    """The messages that one action added, and the boards that it rewrote in place."""

    messages: list
    calls: int
    opened: object = None  # the interaction, if it was answered with a form
    edited: list = field(default_factory=list)

    @property
    def boxes(self):
        """The form's fields, by label."""
        return {label["label"]: label["component"] for label in self.opened.modal["components"]}

    @property
    def form(self):
        """What the form shows, by label: a box's text, or the labels chosen in a menu. None if none was opened."""
        return self.opened and {label: filled_in(box) for label, box in self.boxes.items()}

    def choices(self, label):
        return [option["label"] for option in self.boxes[label]["options"]]

    @property
    def posts(self):
        return [message for message in self.messages if not message.is_ephemeral]

    @property
    def public(self):
        return "\n".join(map(text_of, [*self.edited, *self.posts]))

    @property
    def private(self):
        return "\n".join(text_of(message) for message in self.messages if message.is_ephemeral)

    @property
    def pings(self):
        return {user for message in self.posts for user in message.ping_user_ids}

    @property
    def labels(self):
        return [label for message in [*self.edited, *self.messages] for label in labels(message)]


class Person:
    def __init__(self, club, member, channel):
        self.club, self.member, self.channel, self.id = club, member, channel, member.id

    def at(self, channel):
        return Person(self.club, self.member, channel)

    async def slash(self, command, /, **options):
        return await self.club.watch(self.member.slash(self.channel, command, **options))

    async def does(self, command, /, **options):
        """A command that must be accepted."""
        before = self.club.dump()
        result = await self.slash(command, **options)
        assert self.club.dump() != before, result.private
        return result

    async def refused(self, command, /, **options):
        return await self.club.refusal(self.slash(command, **options))

    async def suggestions(self, command, option, typed="", /, **filled):
        return [
            each["value"] for each in await self.member.autocomplete(self.channel, command, option, typed, **filled)
        ]

    def visible(self):
        return [message for message in self.club.messages(self.channel) if message.visible_to(self.id)]

    def button(self, label, under=None):
        """The newest whose label begins so; with `under`, the one beneath the heading of that name."""
        for message in reversed(self.visible()):
            heading = ""
            for part in walk_components(message.components):
                heading = part["content"] if part["type"] == 10 else heading
                if (
                    part["type"] == 2
                    and part["label"].startswith(label)
                    and (not under or heading.startswith(f"**{under}**"))
                ):
                    return message, part["custom_id"]
        raise LookupError(f"no button {label!r} under {under!r}; last message:\n{text_of(self.visible()[-1])}")

    async def click(self, label, under=None):
        return await self.press(*self.button(label, under))

    async def press(self, message, control):
        """Works even once the button has been edited away, as from a client that lags, or forges."""
        if all(button["custom_id"] != control for button in parts(message, 2)):
            data = {"custom_id": control, "component_type": 2}
            return await self.club.watch(_component_interaction(self.member, message, data))
        return await self.club.watch(self.member.click(ResponseMessage(self.club.env, message), custom_id=control))

    async def submit(self, opened, answers=None, /, **more):
        """Sends the form that a press opened. Boxes and choices go by how their labels begin."""
        entered = opened.form | {named(label, opened.boxes): value for label, value in ((answers or {}) | more).items()}
        values = {}
        for label, value in entered.items():
            box = opened.boxes[label]
            if "options" in box:
                options = {option["label"]: option["value"] for option in box["options"]}
                value = [options[named(each, options)] for each in ([value] if isinstance(value, str) else value)]
            values[box["custom_id"]] = value
        return await self.club.watch(self.member.submit_modal(opened.opened, values))

    async def fill(self, label, answers=None, /, under=None, **more):
        """Presses a button, and submits the form that it opens."""
        return await self.submit(await self.click(label, under), answers, **more)

    async def select(self, label):
        names = (label, f"Target: {label}")
        for message in reversed(self.visible()):
            for menu in parts(message, 3):
                if values := [option["value"] for option in menu["options"] if option["label"] in names]:
                    shown = ResponseMessage(self.club.env, message)
                    return await self.club.watch(self.member.select(shown, values, custom_id=menu["custom_id"]))
        raise LookupError(f"no menu offers {label!r}")

    async def export(self, name):
        (content,) = self.club.files(await self.slash("character export", name=name)).values()
        return json.loads(content)

    async def condition(self, name):
        return (await self.export(name))["condition"]


class Club:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bob = (self.person(name) for name in ("gm", "ann", "bob"))

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, channel=None, **options):
        channel = channel or self.channel
        return Person(self, channel.guild.add_member(self.env.create_user(name), **options), channel)

    async def thread(self, name="thread"):
        made = await self.bot.get_channel(self.channel.id).create_thread(
            name=name, type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    def messages(self, channel=None):
        return list(self.env.backend.messages.get((channel or self.channel).id, {}).values())

    def last(self, channel=None):
        return [message for message in self.messages(channel) if not message.is_ephemeral][-1]

    def everything(self):
        return {message.id: message for channel in self.env.backend.messages.values() for message in channel.values()}

    def files(self, result):
        attached = [file for message in result.messages for file in message.attachments]
        return {file["filename"]: self.env.backend.cdn.get(file["url"]) for file in attached}

    async def watch(self, action):
        """A private message that is rewritten counts as new. No interaction may go unanswered."""
        before = {key: (message.content, message.components) for key, message in self.everything().items()}
        calls = len(self.env.http_requests)
        outcome = await action
        assert outcome is None or outcome.acknowledged
        result = Result([], len(self.env.http_requests) - calls, outcome if outcome and outcome.modal else None)
        for key, message in sorted(self.everything().items()):
            changed = before.get(key) != (message.content, message.components)
            if key not in before or (changed and message.is_ephemeral):
                result.messages.append(message)
            elif changed and has_board(message):
                result.edited.append(message)
        return result

    def boards(self, channel=None):
        """The public messages that have a board. There should never be two."""
        return [*filter(has_board, self.messages(channel))]

    async def refusal(self, action):
        """The private line, from an action that must change nothing and post nothing."""
        before = self.dump()
        result = await action
        assert not result.public, result.public
        assert self.dump() == before, result.private
        assert not result.private.startswith("✓")
        return result.private

    async def wait(self, seconds):
        """Jumps the clock, as if nothing had run meanwhile, and then lets one tick run."""
        self.bot.timers.cancel()  # or the simulator would run every tick on the way
        await self.env.settle()
        self.env.backend.clock.advance(seconds)
        with self.env._bot_scope():
            self.bot.timers.start()
        return await self.watch(self.env.settle())

    async def restart(self, downtime=0):
        await self.bot.close_store()
        self.env.backend.clock.advance(downtime)
        return await self.watch(self.env.restart_bot(Fracas(self.database, shard_count=1)))

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.database)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}

    def state(self, channel=None):
        ((name, blob),) = self.sql(
            "SELECT ruleset, snapshot FROM fights WHERE channel_id = ?", (channel or self.channel).id
        )
        return formats.unpack(RULESETS[name].state, blob)

    async def dice(self, *results):
        await self.gm.slash("gm dice", results=" ".join(map(str, results)))

    def dice_left(self):
        return [n for (text,) in self.sql("SELECT results FROM entered_dice") for n in json.loads(text)]
