"""`fracas check`, against the stand-in for Discord, beside a running bot."""

import sys

import discord
import pytest

from bot import cli
from bot.chat import pages, render
from bot.hosting import samples
from bot.settings import Settings
from wire import NotPossible, Table, rules
from wire.world import TOKEN


@pytest.fixture
async def table(tmp_path, monkeypatch):
    async with Table([sys.executable, "-m", "bot"], {"FRACAS_DATABASE": str(tmp_path / "fracas.db")}) as table:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{table.world.url}/api/v10")
        yield table


async def test_it_tries_every_shape_of_message_and_names_what_is_wrong(table, tmp_path, capsys, monkeypatch):
    settings = Settings(_env_file=None, discord_token=TOKEN, fracas_database=tmp_path / "untouched.db")

    async def failures(channel=None):
        status = await cli.check(settings, channel and int(channel.id))
        failed = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAIL")]
        assert status == bool(failed)
        return "\n".join(failed)

    assert not await failures(table.general)
    assert max(rules.weight(body) for body in table.bodies if isinstance(body, dict)) > pages.BYTES
    assert not table.general.messages
    assert not table.violations
    assert not settings.fracas_database.exists()

    with monkeypatch.context() as patch:  # as if Discord did not keep the files that an edit lists
        patch.setattr(render, "attachments", render.uploads)
        assert "A recap" in await failures(table.general)
    assert not table.general.messages

    table.home.uploads_limited = True
    table.rest.application |= {"interactions_endpoint_url": "https://example.org", "bot_require_code_grant": True}
    endpoint, grant, uploads = (await failures(table.general)).splitlines()
    assert "Clear that field" in endpoint
    assert "Turn off Requires OAuth2 Code Grant" in grant
    assert "limited" in uploads
    with pytest.raises(NotPossible, match="code grant"):
        table.guild("another")
    table.rest.application |= {"interactions_endpoint_url": None, "bot_require_code_grant": False}

    table.deny(table.general, "attach_files")
    table.rest.application["install_params"] = {"scopes": ["applications.commands"], "permissions": "0"}
    table.world.commands[None].pop()
    scopes, commands, permissions = (await failures(table.general)).splitlines()
    assert "bot scope" in scopes
    assert "Restart the bot" in commands
    assert "Attach Files" in permissions
    assert "takes no messages" in await failures(table.channel("forum", kind="forum"))


def test_the_largest_sample_has_no_room_to_spare():
    page = samples.largest([])
    assert page.fits()
    assert max(page.room()) <= 1
    assert sum(block.components for block in page.blocks) == pages.PANEL_COMPONENTS
