"""`fracas check`: what only the live service can show. It opens neither the database nor the gateway."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import discord

from bot.chat import callers, portal_settings
from bot.chat.client import Fracas
from bot.chat.messenger import Sent, remains_of
from bot.chat.pages import File, Page
from bot.chat.trouble import TROUBLE, UPLOADS_LIMITED, cause_of, code_of
from bot.engine.markup import listed
from bot.hosting import samples

SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


def usages(command: Any, before: str = "/") -> Iterator[str]:
    """Each command under this one, with the names of its options."""
    name = before + command["name"]
    options = command.get("options") or []
    if not any(option["type"] in SUBCOMMANDS for option in options):
        yield " ".join([name, *(f"{option['name']}:" for option in options)])
        return
    for option in options:
        yield from usages(option, f"{name} ")


class Checker(Fracas):
    """The bot, logged in only to try things and print a line about each."""

    failed = False

    async def setup_hook(self) -> None:
        await self.load_cogs()

    def report(self, what: str, finding: str, *, well: bool = True) -> None:
        if not well:
            self.failed = True
        print(f"{'ok' if well else 'FAIL':4} {what}: {finding}", flush=True)

    def fail(self, what: str, finding: str) -> None:
        self.report(what, finding, well=False)

    async def examine(self, token: str, channel: int | None) -> None:
        await self.login(token)
        self.report("Login", f"as {self.user}. Invite it with {callers.invite(self)}")
        self.examine_application()
        self.examine_install()
        await self.examine_commands()
        if not channel:
            print("To try each kind of message too, add --channel and a channel's id.")
        elif await self.may_post_in(channel):
            await self.examine_messages(channel)

    def examine_application(self) -> None:
        faults = [*portal_settings.faults(self.application)]
        for fault in faults:
            self.fail("Application", fault)
        if not faults:
            self.report("Application", "it has no Interactions Endpoint URL, and requires no code grant.")

    def examine_install(self) -> None:
        """See what Discord's Add App button would grant."""
        assert self.application
        config = self.application.guild_integration_config
        defaults = (config.oauth2_install_params if config else None) or self.application.install_params
        if not defaults:
            self.report("Install scopes", "the application has no default install link, so use the invite above.")
        elif "bot" not in defaults.scopes:
            fix = "Add it on the application's Installation page, under Guild Install."
            self.fail("Install scopes", f"Add App would install the commands without the bot scope. {fix}")
        else:
            finding = f"{listed(defaults.scopes)}."
            if lacking := [name for name, on in callers.PERMISSIONS & ~defaults.permissions if on]:
                finding += f" Add App does not ask for {listed(lacking)}, so a server may have to grant that."
            self.report("Install scopes", finding)

    async def examine_commands(self) -> None:
        try:
            synced = await self.tree.fetch_commands(guild=discord.Object(self.dev_guild) if self.dev_guild else None)
        except (discord.Forbidden, discord.NotFound):
            self.fail("Commands", "the bot is not in FRACAS_DEV_GUILD. Invite it there.")
            return
        ours = {usage for each in self.command_tree.declarations() for usage in usages(each)}
        theirs = {usage for each in synced for usage in usages(each.to_dict())}
        if not theirs:
            self.fail("Commands", "Discord has none yet. Start the bot, which syncs them.")
        elif differing := sorted(ours ^ theirs):
            fix = "Restart the bot, which syncs them."
            self.fail("Commands", f"Discord's are not this version's, such as {differing[0]}. {fix}")
        else:
            self.report("Commands", f"all {len(ours)} are synced.")

    async def may_post_in(self, channel: int) -> bool:
        """Prove each permission by using it, which takes every role and override into account."""
        needing = "View Channel"
        try:
            found = await self.fetch_channel(channel)
            if not isinstance(found, discord.abc.Messageable):
                self.fail("Channel", "it takes no messages. Give a text channel, thread or post.")
                return False
            sending = "Send Messages in Threads" if isinstance(found, discord.Thread) else "Send Messages"
            needing = sending
            await self.post_and_delete(channel, samples.PLAIN)
            needing = callers.ATTACH
            await self.post_and_delete(channel, replace(samples.board(), files=samples.LOG))
        except TROUBLE as error:
            self.explain(error, needing)
            return False
        self.report("Permissions", f"View Channel, {sending} and {callers.ATTACH}.")
        return True

    def explain(self, error: Exception, needing: str) -> None:
        if code_of(error) == UPLOADS_LIMITED:
            self.fail("Uploads", "Discord has limited them in that server, so logs and pictures cannot be posted.")
        elif isinstance(error, discord.NotFound):
            self.fail("Channel", "there is none with that id. Use Copy Channel ID, in Developer Mode.")
        elif isinstance(error, discord.Forbidden):
            fix = "Invite it and grant that; in a private thread, mention it."
            self.fail("Permissions", f"the bot lacks {needing} there. {fix}")
        else:
            self.fail("Channel", f"Discord did not take a message there: {cause_of(error)}")

    async def examine_messages(self, channel: int) -> None:
        pictures = await self.attachments.illustrations(samples.PICTURED)
        if pictures:
            self.report("Drawing", "a picture was drawn.")
        else:
            self.fail("Drawing", "it failed. Reinstall Pillow.")
        trials = {
            "A reminder in plain text": self.post_and_delete(channel, samples.PLAIN),
            "A board with buttons and a menu, then retired": self.try_board(channel, [], []),
            "A recap with its log, then a picture, then retired": self.try_board(channel, samples.LOG, pictures),
            "The largest message": self.post_and_delete(channel, samples.largest(samples.LOG)),
        }
        for what, trial in trials.items():
            try:
                await trial
            except TROUBLE as error:
                self.fail(what, f"Discord did not take it: {cause_of(error)}")
            except FilesLost as lost:
                self.fail(what, f"Discord took the edit, but no longer shows {lost}.")
            else:
                self.report(what, "posted and deleted.")

    async def try_board(self, channel: int, files: list[File], pictures: list[File]) -> None:
        """Take a board through its life, by the requests that the courier makes, but with none of its fallbacks."""
        async with self.posted(channel, replace(samples.board(), files=files)) as board:
            if pictures:
                illustrated = replace(board.page, files=[*pictures, *board.page.files])
                board = await self.messenger.edit(channel, board.id, illustrated)
            saved = board.as_board()._replace(attachments={})  # so that learning the files' ids is tried too
            remains = await self.messenger.with_file_ids(channel, board.id, remains_of(saved))
            retired = await self.messenger.edit(channel, board.id, remains)
            if lost := [file.name for file in retired.page.files if not file.id]:
                raise FilesLost(listed(lost))

    async def post_and_delete(self, channel: int, page: Page) -> None:
        async with self.posted(channel, page):
            pass

    @asynccontextmanager
    async def posted(self, channel: int, page: Page) -> AsyncIterator[Sent]:
        sent = await self.messenger.send(channel, page, secrets.token_hex(10), [])
        try:
            yield sent
        finally:
            await self.messenger.delete(channel, sent.id)


class FilesLost(Exception):
    """Its text names them."""
