"""`fracas check`: what only the live service can show. It opens neither the database nor the gateway."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import discord

from bot.chat import callers, render
from bot.chat.client import Fracas
from bot.chat.pages import Page
from bot.chat.trouble import TROUBLE, cause_of
from bot.engine.markup import listed
from bot.hosting import samples

SUBCOMMANDS = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)


def usages(command: Any, before: str = "/") -> Iterator[str]:
    """Each command under this one, with the names of its options."""
    name, options = before + command["name"], command.get("options") or []
    if not any(option["type"] in SUBCOMMANDS for option in options):
        yield " ".join([name, *(f"{option['name']}:" for option in options)])
        return
    for option in options:
        yield from usages(option, f"{name} ")


class Checker(Fracas):
    failed = False

    async def setup_hook(self) -> None:
        await self.load_cogs()

    def report(self, what: str, finding: str, *, well: bool = True) -> bool:
        self.failed |= not well
        print(f"{'ok' if well else 'FAIL':4} {what}: {finding}", flush=True)
        return well

    async def examine(self, token: str, channel: int | None) -> None:
        await self.login(token)
        self.report("Login", f"as {self.user}. Invite it with {callers.invite(self)}")
        self.examine_install()
        await self.examine_commands()
        if not channel:
            print("To try each kind of message too, add --channel and a channel's id.")
        elif place := await self.find(channel):
            await self.examine_messages(place)

    def examine_install(self) -> None:
        assert self.application
        config = self.application.guild_integration_config
        defaults = (config.oauth2_install_params if config else None) or self.application.install_params
        fix = "Add it on the application's Installation page, under Guild Install."
        if not defaults:
            self.report("Install scopes", "the application has no default install link, so use the invite above.")
        elif "bot" not in defaults.scopes:
            self.report(
                "Install scopes", f"Add App would install the commands without the bot scope. {fix}", well=False
            )
        else:
            lacking = [name for name, on in callers.PERMISSIONS & ~defaults.permissions if on]
            advice = (
                f" Add App does not ask for {listed(lacking)}, so a server may have to grant that." if lacking else ""
            )
            self.report("Install scopes", f"{listed(defaults.scopes)}.{advice}")

    async def examine_commands(self) -> None:
        try:
            synced = await self.tree.fetch_commands(guild=discord.Object(self.dev_guild) if self.dev_guild else None)
        except (discord.Forbidden, discord.NotFound):
            self.report("Commands", "the bot is not in FRACAS_DEV_GUILD. Invite it there.", well=False)
            return
        ours = {usage for each in self.tree.get_commands() for usage in usages(each.to_dict(self.tree))}
        theirs = {usage for each in synced for usage in usages(each.to_dict())}
        if not theirs:
            self.report("Commands", "Discord has none yet. Start the bot, which syncs them.", well=False)
        elif differing := sorted(ours ^ theirs):
            finding = f"Discord's are not this version's, such as {differing[0]}. Restart the bot, which syncs them."
            self.report("Commands", finding, well=False)
        else:
            self.report("Commands", f"all {len(ours)} are synced.")

    async def find(self, channel: int) -> discord.PartialMessageable | None:
        """Permissions are proved by using them, which takes every role and override into account."""
        place, needing = self.get_partial_messageable(channel), "View Channel"
        try:
            found = await self.fetch_channel(channel)
            if not isinstance(found, discord.abc.Messageable):
                self.report("Channel", "it takes no messages. Give a text channel, thread or post.", well=False)
                return None
            sending = needing = "Send Messages in Threads" if isinstance(found, discord.Thread) else "Send Messages"
            await (await place.send(samples.TEXT)).delete()
            needing = callers.ATTACH
            await (await self.post(place, replace(samples.board(), files=samples.LOG))).delete()
        except discord.NotFound:
            self.report("Channel", "there is none with that id. Use Copy Channel ID, in Developer Mode.", well=False)
        except discord.Forbidden:
            finding = f"the bot lacks {needing} there. Invite it and grant that; in a private thread, mention it."
            self.report("Permissions", finding, well=False)
        else:
            self.report("Permissions", f"View Channel, {sending} and {callers.ATTACH}.")
            return place
        return None

    async def examine_messages(self, place: discord.PartialMessageable) -> None:
        board, picture = samples.board(), await self.attachments.illustrations(samples.PICTURED)
        self.report(
            "Drawing", "a picture was drawn." if picture else "it failed. Reinstall Pillow.", well=bool(picture)
        )
        await self.attempt("A reminder in plain text", place, samples.PLAIN)
        await self.attempt("A board with buttons and a menu, then retired", place, board, Page([samples.TEXT]))
        recap = replace(board, files=samples.LOG)
        await self.attempt(
            "A recap with its log, then a picture", place, recap, replace(recap, files=picture + recap.files)
        )
        await self.attempt("The largest message", place, samples.largest(samples.LOG))

    async def attempt(self, what: str, place: discord.PartialMessageable, page: Page, edit: Page | None = None) -> None:
        try:
            message = await self.post(place, page)
            try:
                if edit:
                    await message.edit(view=render.Drawn(edit), attachments=render.files(edit))
            finally:
                await message.delete()
        except TROUBLE as error:
            self.report(what, f"Discord did not take it: {cause_of(error)}", well=False)
        else:
            self.report(what, "posted and deleted.")

    async def post(self, place: discord.PartialMessageable, page: Page) -> discord.PartialMessage:
        """By the very request that the courier makes."""
        message = await self.http.send_message(place.id, params=render.message(page, secrets.token_hex(10), []))
        return place.get_partial_message(int(message["id"]))
