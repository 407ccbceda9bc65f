"""Settings in Discord's Developer Portal under which the bot logs in, and yet cannot work."""

from collections.abc import Iterator

import discord


def faults(application: discord.AppInfo | None) -> Iterator[str]:
    """Each with its fix."""
    if application and application.interactions_endpoint_url:
        yield (
            "Discord sends every command to the application's Interactions Endpoint URL, and none to this bot. "
            "Clear that field on the General Information page of the Developer Portal."
        )
    if application and application.bot_require_code_grant:
        yield (
            "The application requires a code grant, so no invite can add the bot to a server. "
            "Turn off Requires OAuth2 Code Grant on the Bot page of the Developer Portal."
        )
