"""The driver: starts the rig and the bot, and changes the world around it."""

import asyncio
import contextlib
import itertools
import os
import signal
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL
from typing import Any, Literal, Self

from aiohttp import web

from .gateway import GUILD_MEMBERS, Gateway
from .kinds import Answer, Asking
from .rest import DEADLINE, Fault, Rest
from .rules import LOADING, Json
from .user import Pick, User, need
from .world import (
    APP_ID,
    BOT,
    EVERYONE,
    FILE_LIMIT,
    MANAGE_GUILD,
    MANAGER_ROLE,
    PERMISSION,
    TOKEN,
    Channel,
    Guild,
    Message,
    Reply,
    World,
    account,
    snowflake,
)


class Table:
    settle = 0.05  # an action returns after this much quiet; 0 returns at the first response
    patience = 10.0  # how long a deferred reply may keep thinking

    def __init__(self, cmd: Sequence[str], env: Mapping[str, str] | None = None, *, cwd: Path | None = None,
                 token_var: str = "DISCORD_TOKEN", shards: int = 1) -> None:  # fmt: skip
        self.cmd = cmd
        self.env = {token_var: TOKEN, **(env or {})}
        self.cwd = cwd
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway, shards)
        self.violations = self.world.violations
        self.calls = self.rest.calls
        self.bodies = self.rest.bodies
        self.modals: dict[tuple[str, str], Reply] = {}  # by (user id, channel id)
        self.seen_modals: dict[tuple[str, str], Json] = {}  # by (user id, custom_id): an iPhone shows the first again
        self.picks: dict[tuple[str, str, str], Pick] = {}  # by (user id, message id, custom_id)
        self.process: asyncio.subprocess.Process | None = None
        self.guild_numbers = itertools.count(250_000_000_000)
        self.home = self.guild("home")
        self.general = self.channel("general")

    async def __aenter__(self) -> Self:
        async def cdn(request: web.Request) -> web.Response:
            return web.Response(body=self.world.files[request.match_info["key"]])

        app = web.Application(client_max_size=100 << 20)
        app.add_routes([web.get("/ws", self.gateway.handle), web.get("/cdn/{key}/{name}", cdn)])
        app.router.add_route("*", "/{base:(?:api/v10/)?}{path:.*}", self.rest.handle)
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        self.output = tempfile.NamedTemporaryFile("ab", prefix="wire-", suffix=".log")
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=1024).start()
        self.world.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        try:
            await self.restart()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        await self.runner.cleanup()
        self.output.close()

    # The bot process

    async def kill(self, sig: int | None = None) -> int | None:
        """Signal the process group that this table started, by default with SIGKILL, and return its exit status."""
        if self.process and self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, sig or signal.SIGKILL)
            await asyncio.wait_for(self.process.wait(), 30)
        self.gateway.sessions.clear()
        return self.process.returncode if self.process else None

    async def restart(self) -> None:
        """Kill the bot if it runs, start it, and wait for every shard to identify and for commands to exist."""
        await self.kill()
        self.process = process = await asyncio.create_subprocess_exec(
            *self.cmd,
            env=self.environment,
            cwd=self.cwd,
            stdin=DEVNULL,
            stdout=self.output,
            stderr=self.output,
            start_new_session=True,
        )
        await self.until(lambda: self.gateway.ready or process.returncode is not None, 60)
        if not self.gateway.ready:
            raise RuntimeError(f"the bot did not connect; violations: {self.violations}\n{self.log}")
        await self.until(lambda: self.world.commands, 5)  # some bots sync in on_ready

    @property
    def environment(self) -> dict[str, str]:
        """What points a Python process at this table, and at no other host."""
        env = {k: v for k, v in {**os.environ, **self.env}.items() if not k.lower().endswith("_proxy")}
        path = os.pathsep.join(filter(None, [str(Path(__file__).resolve().parent / "shim"), env.get("PYTHONPATH")]))
        return env | {"PYTHONPATH": path, "WIRE_URL": self.world.url, "PYTHONUNBUFFERED": "1"}

    @property
    def log(self) -> str:
        return Path(self.output.name).read_text(errors="replace")

    @property
    def rss(self) -> int:
        """Resident bytes of the process that `cmd` started (Linux)."""
        assert self.process
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    # The world

    def guild(self, name: str) -> Guild:
        guild = Guild(name, str(next(self.guild_numbers) << 22))  # consecutive guilds land on consecutive shards
        guild.roles["@everyone"] = {"id": guild.id, "name": "@everyone", "permissions": str(EVERYONE)}
        self.world.names[guild.id] = "everyone"
        self.invite_bot(guild)
        return guild

    def invite_bot(self, guild: Guild) -> None:
        need(guild.id not in self.world.guilds, "the bot is there already")
        need(not self.rest.application["bot_require_code_grant"], "the integration requires a code grant")
        self.world.guilds[guild.id] = guild
        self.gateway.dispatch("GUILD_CREATE", guild.json(), guild)

    def kick_bot(self, guild: Guild) -> None:
        """Remove the bot. Channels, members and messages stay, but it loses its place in private threads."""
        need(guild.id in self.world.guilds, "the bot is not there")
        self.gateway.dispatch("GUILD_DELETE", {"id": guild.id}, guild)
        del self.world.guilds[guild.id]
        for channel in guild.channels:
            channel.joined = False

    def channel(self, name: str, guild: Guild | None = None, *, parent: Channel | None = None,
                kind: Literal["text", "forum"] = "text", private: bool = False) -> Channel:  # fmt: skip
        """Make a channel. With `parent` it is a thread, or a post if that is a forum."""
        need(kind == "text" or (kind == "forum" and not parent), f"cannot make a {kind!r} channel there")
        need(not private or (parent and not parent.forum), "only a text channel's threads can be private")
        guild = (parent and parent.guild) or guild or self.home
        channel = Channel(name, guild, parent, forum=kind == "forum", private=private)
        guild.channels.append(channel)
        self.world.channels[channel.id] = channel
        self.world.names[channel.id] = name
        if not parent:
            self.gateway.dispatch("CHANNEL_CREATE", channel.json(), guild)
        elif not private:
            self.gateway.dispatch("THREAD_CREATE", {**channel.json(), "newly_created": True}, guild)
        return channel

    def add_bot(self, thread: Channel) -> None:
        """Add the bot to a thread, as mentioning it there does."""
        guild = need(thread.parent and thread.guild, "that is not a thread")
        if not thread.joined:
            thread.joined = True
            added = {**thread.membership, "member": guild.member(BOT), "presence": None}
            update = {"id": thread.id, "guild_id": guild.id, "member_count": 1, "added_members": [added]}
            self.gateway.dispatch("THREAD_CREATE", thread.json(), guild)
            self.gateway.dispatch("THREAD_MEMBERS_UPDATE", update, guild)

    def role(self, name: str, guild: Guild | None = None) -> str:
        guild = guild or self.home
        if name not in guild.roles:
            permissions = str(MANAGE_GUILD if name == MANAGER_ROLE else 0)
            guild.roles[name] = role = {"id": snowflake(), "name": name, "permissions": permissions, "position": 1}
            self.world.names[guild.roles[name]["id"]] = name
            self.gateway.dispatch("GUILD_ROLE_CREATE", {"guild_id": guild.id, "role": role}, guild)
        return str(guild.roles[name]["id"])

    def user(self, name: str, channel: Channel | None = None, *, manage: bool | None = None,
             roles: Sequence[str] | None = None) -> User:  # fmt: skip
        """Get or create a user. Giving `manage` (Manage Server) or `roles` replaces both in that guild."""
        found = next((u for u in self.world.users.values() if u["username"] == name), None)
        found = found or account(snowflake(), name)
        self.world.users[found["id"]] = found
        self.world.names[found["id"]] = name
        user = User(self, found, self.general).at(channel or self.general)
        if (guild := user.channel.guild) and (manage is not None or roles is not None):
            guild.members[user.id] = [*(roles or [])]
            if manage:
                guild.members[user.id].append(MANAGER_ROLE)
            for role in guild.members[user.id]:
                self.role(role, guild)
        return user

    def leave(self, user: User) -> None:
        """The user leaves the guild that they are in. `t.user` or `user.at` brings them back, without roles."""
        guild = need(user.channel.guild, "a DM cannot be left")
        need(guild.members.pop(user.id, None) is not None, f"{user} has left already")
        self.gateway.dispatch("GUILD_MEMBER_REMOVE", {"guild_id": guild.id, "user": user.account}, guild, GUILD_MEMBERS)

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Set which permissions the bot lacks in a channel and its threads."""
        channel.denied = sum(PERMISSION[name] for name in set(permissions))
        self.gateway.dispatch("CHANNEL_UPDATE", channel.json(), channel.guild)

    def delete(self, thing: Message | Channel | Guild) -> None:
        """Delete a message, thread or channel, or remove the bot from a guild."""
        if isinstance(thing, Message):
            self.rest.messages.delete(thing)
        elif isinstance(thing, Guild):
            self.kick_bot(thing)
        elif guild := thing.guild:
            for gone in [c for c in guild.channels if thing in (c, c.parent)]:
                guild.channels.remove(self.world.channels.pop(gone.id))
            if not thing.hidden:
                self.gateway.dispatch("THREAD_DELETE" if thing.parent else "CHANNEL_DELETE", thing.json(), guild)

    def fault(self, pattern: str, status: int | None = None, *, times: int = 1, delay: float = 0,
              code: int | None = None, after: bool = False) -> None:  # fmt: skip
        """Delay or fail the next requests whose "METHOD /path" matches. With `after`, each takes effect first."""
        self.rest.faults.append(Fault(pattern, status, times, delay, code, after))

    @property
    def lag(self) -> float:
        """Seconds that every REST request takes: half before it has its effect, and half after."""
        return self.rest.lag

    @lag.setter
    def lag(self, seconds: float) -> None:
        self.rest.lag = seconds

    def age(self, seconds: float) -> None:
        """Make every interaction token and nonce so far that much older. The bot's clock is untouched."""
        for reply in self.world.replies.values():
            reply.born -= seconds
        self.rest.nonces = {key: (born - seconds, m) for key, (born, m) in self.rest.nonces.items()}

    def transcript(self, channel: Channel | None = None, viewer: User | None = None) -> str:
        shown = [m for m in (channel or self.general).messages.values() if m.only_for in (None, viewer and viewer.id)]
        return "\n\n".join(m.text(self.world.names) for m in shown)

    # Interactions

    async def until(self, condition: Callable[[], Any], timeout: float = 5) -> bool:
        """Wait for the condition, and say whether it came true in time."""
        end = time.monotonic() + timeout
        while not condition() and time.monotonic() < end:
            await asyncio.sleep(0.005)
        return bool(condition())

    async def interact(self, user: User, kind: int, data: Json, source: Message | None = None) -> Reply:
        """Send the bot an interaction, and wait for its answer. `source` is the message that held the component."""
        channel = user.channel
        guild = channel.guild
        need(channel.id in self.world.channels and (not guild or guild.id in self.world.guilds), "that place is gone")
        need(not guild or user.id in guild.members, f"{user} has left")
        need(not channel.forum, "a forum has no message box; use one of its posts")
        data = {key: value for key, value in data.items() if value != {}}  # Discord omits an empty `resolved`
        reply = Reply(self.world, Asking(kind), user.account, channel, data)
        reply.source = source and channel.messages.get(source.id, source)
        reply.id = snowflake(user.delay)
        reply.born -= user.delay
        reply.late = user.delay
        self.world.replies[reply.id] = channel.latest = reply
        event = self.event(user, reply, source)
        if not self.rest.application.get("interactions_endpoint_url"):  # or it goes there instead
            self.gateway.dispatch("INTERACTION_CREATE", event, guild, 0)
        try:
            async with asyncio.timeout(DEADLINE):
                await reply.answered.wait()
        except TimeoutError:
            if not reply.late:
                self.violations.append(f"10062 no response in 3 seconds ({data.get('name') or data['custom_id']})")
        if reply.modal:
            reply.modal = self.seen_modals.setdefault((user.id, reply.modal["custom_id"]), reply.modal)
            self.modals[user.id, channel.id] = reply
        if self.settle and reply.answered.is_set():
            await self.quiet(reply)
        return reply

    def event(self, user: User, reply: Reply, source: Message | None) -> Json:
        """The interaction as the gateway tells it."""
        channel = user.channel
        guild = channel.guild
        event: Json = {"id": reply.id, "token": reply.id, "application_id": APP_ID, "version": 1, "type": reply.kind}
        event |= {"data": reply.data, "channel": channel.json(), "channel_id": channel.id, "locale": "en-US"}
        event |= {"app_permissions": str(channel.bot_permissions), "attachment_size_limit": FILE_LIMIT}
        event |= {"context": 0 if guild else 1, "authorizing_integration_owners": {"0": guild.id if guild else "0"}}
        event |= {"message": source.json()} if source else {}
        if guild:
            event |= {"guild_id": guild.id, "guild": {"id": guild.id, "locale": "en-US", "features": []}}
            event["member"] = {**guild.member(user.account), "permissions": str(user.permissions)}
        else:
            event["user"] = user.account
        return event

    async def quiet(self, reply: Reply) -> None:
        """Wait until the bot has stopped thinking about the interaction, and stopped making requests for it."""

        def thinking() -> bool:
            return bool((m := reply.original) and m.data["flags"] & LOADING and m.id in m.channel.messages)

        if reply.response == Answer.SILENCE:  # which may or may not be followed by an edit
            await self.until(lambda: len(reply.calls) > 1, 1)
        if not await self.until(lambda: not thinking(), self.patience):
            self.violations.append(f"0 deferred and still thinking after {self.patience} seconds")
        seen = -1
        while reply.busy or seen < len(reply.calls):
            seen = len(reply.calls)
            await asyncio.sleep(self.settle)
