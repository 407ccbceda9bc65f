"""Names, titles, reasons and comments are shown as typed, and ping no one."""

import json
import re

import pytest

from bot.engine.markup import bold, markdown
from tests.campaign.helpers import DAY, scuffle
from tests.club import markdown_of


async def test_in_messages_logs_and_file_names(club):
    role = club.guild.create_role("Players", mentionable=True)
    club.person("holder", roles=[role])
    for text in (f"<@&{role.id}>@everyone", f"<@{club.bob.id}> @here", "../[a](b)`a`{b} %s||*a*_b_~~ \\"):
        await stays_text(club, text)


async def stays_text(club, text):
    await scuffle(club, club.ann, text, title=text)
    results = [
        await club.gm.does("gm damage", target=text, amount=2, reason=text),
        await club.ann.slash("roll", dice=f"1d6 # {text}"),
        recap := await club.gm.does("fight end"),
        await club.wait(DAY),
    ]
    for result in results:
        assert text in result.public
    for message in club.messages():
        assert set(message.ping_user_ids) <= {club.ann.id, club.gm.id}
        assert not message.mention_everyone
        assert not re.search(rf"(?<!\\)(`|\|\||\[|<@&|<@{club.bob.id})", markdown_of(message))

    files = club.files(await club.ann.slash("fight log")) | club.files(recap)
    sheet = club.files(await club.ann.slash("character export", name=text))
    assert all(re.fullmatch(r"[a-z0-9-]+\.(md|json|png)", name) for name in files | sheet)
    story, data = (content.decode() for name, content in files.items() if not name.endswith(".png"))
    assert json.loads(data)["title"] == text
    assert f"Reason: {text}" in re.sub(r"\\(.)", r"\1", story)
    assert not re.search(r"(?<!\\)[`<\[|]", story)


async def test_our_own_control_codes_cannot_be_typed(club):
    (roll,) = (await club.ann.slash("roll", dice=f"1d6 # \x02<@{club.bob.id}>\x03")).posts
    assert f"\\<@{club.bob.id}>" in markdown_of(roll)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("# Big", r"\# Big"),
        ("> quoted", r"\> quoted"),
        ("-# small", r"\-# small"),
        ("1. first", r"1\. first"),
        ("https://a.example", r"https\://a.example"),
        (bold("**"), r"**\*\***"),
    ],
)
def test_markdown_is_escaped(text, shown):
    assert markdown(text) == shown
