"""Who is asking, where, and what the bot lacks there."""

from typing import Any

import discord

from bot.engine.markup import bold, listed, mention, raw
from bot.referee.call import Caller

ATTACH = "Attach Files"
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite(bot: discord.Client) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS, scopes=["bot"])


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    user = interaction.user
    message = interaction.message
    permissions = interaction.permissions
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        parent=thread.parent_id if thread else 0,
        user=user.id,
        roles=tuple(role.id for role in user.roles) if isinstance(user, discord.Member) else (),
        manages_server=permissions.manage_guild or permissions.administrator,
        in_private=bool(message and message.flags.ephemeral),
        message=message.id if message else 0,
        private=bool(thread and thread.is_private()),
        forum=bool(thread and isinstance(thread.parent, discord.ForumChannel)),
        lacking=lacking(interaction.app_permissions, in_thread=bool(thread)),
    )


def lacking(granted: discord.Permissions, *, in_thread: bool) -> tuple[str, ...]:
    """The names of the permissions that the bot needs, and was not granted."""
    needs = {"View Channel": granted.view_channel}
    if in_thread:
        needs["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needs["Send Messages"] = granted.send_messages
    needs[ATTACH] = granted.attach_files
    return tuple(name for name, held in needs.items() if not held)


def barred_by(caller: Caller) -> list[str]:
    """The missing permissions without which nothing at all can be posted."""
    return [name for name in caller.lacking if name != ATTACH]


def cure(bot: discord.Client, caller: Caller) -> str:
    """What would let the bot post where Discord has refused it."""
    if not bot.get_guild(caller.guild):
        return f"only my commands were added to this server. A manager can invite me too: {raw(f'<{invite(bot)}>')}"
    if missing := barred_by(caller):
        return f"I need {listed(map(bold, missing))}. A server manager can grant that."
    if caller.private and bot.user:
        return f"this thread is private. Mention {mention(bot.user.id)} in it to let me in, and keep it unlocked."
    if caller.parent:
        return "I need an unlocked thread. A moderator can unlock this one."
    return "Discord refuses me. A server manager should check that I may view this channel and send messages in it."
