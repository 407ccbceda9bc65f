"""The recap's highlights and buttons, and the pictures."""

import io

import pytest
from PIL import Image

from bot.engine.board import is_felled
from bot.engine.lines import Row
from bot.pictures.canvas import HUES
from bot.pictures.pool import PicturePool
from bot.referee.messages import Picture
from bot.referee.views import charts, highlights
from bot.rules.radio.sheet import Person, Sheet, create
from tests.campaign.helpers import scuffle


@pytest.fixture
def charted(monkeypatch):
    """The pictures that are asked for, as data."""
    asked, picture = [], charts.picture
    monkeypatch.setattr(charts, "picture", lambda *args, **data: asked.append(picture(*args, **data)) or asked[-1])
    return asked


@pytest.fixture
async def easel():
    yield (easel := PicturePool())
    await easel.close()


async def hurt(club, name, amount):
    return await club.gm.does("gm damage", target=name, amount=amount)


def told(recap):
    return [line[4:] for line in recap.public.splitlines() if line[:3] in highlights.MARKS]


async def test_highlights_are_true_and_leave_out_what_was_undone(club, charted):
    await scuffle(club, club.ann, "Pongo")  # both are at Vim 0, and out at −7
    await hurt(club, "Pongo", 6)
    await club.gm.does("gm undo")
    await hurt(club, "Pongo", 4)
    await hurt(club, "Oates", 5)
    recap = await hurt(club, "Oates", 2)
    assert told(recap) == ["Closest call: Pongo, at −4/0.", "Biggest drop: Oates, 0 to −5.", "First down: Oates."]
    assert recap.labels[-2:] == ["Keep", "Stop clock"]

    pongo, oates = charted[0].data["rows"]
    assert (pongo["shares"], pongo["fell"]) == ([1, 1, 0.43, 0.43, 0.43], None)
    assert (oates["shares"], oates["fell"]) == ([1, 1, 1, 0.29, 0], 4)
    image = Image.open(io.BytesIO(await club.bot.attachments.pictures.draw(charted[0]))).convert("RGB")
    colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in image.getcolors(1 << 16)}
    assert {HUES["blue"], HUES["red"]} <= colours


async def test_a_new_sheet_is_no_wound_and_being_left_behind_is_no_fall(club, charted):
    gm = club.gm
    await gm.does("radio start", autopilot=False)
    await gm.does("radio npc", name="Dot", side="heroes", wounds=12)
    await gm.does("radio npc", name="Thug", wounds=12)
    await gm.does("fight begin")
    await hurt(club, "Thug", 2)
    await gm.does("gm set", target="Dot", field="full_wounds", value="3")
    await gm.does("gm set", target="Thug", field="full_wounds", value="4")
    assert told(await gm.does("fight end")) == ["Biggest drop: Thug, 12 to 10."]
    assert [row["shares"][-3:] for row in charted[0].data["rows"]] == [[1, 1, 1], [0.83, 0.5, 0.5]]

    runner = Person(id=1, name="Dot", side="heroes", sheet=Sheet(), condition=create().condition, footing="left behind")
    runner.set_wounds(1)
    assert not is_felled(Row(runner, [], down=True), None)
    runner.set_wounds(runner.sheet.wounds)
    assert is_felled(Row(runner, [], down=True), None)


async def test_a_hidden_fights_picture_is_the_same_whatever_the_npcs_figures(club, charted):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("recovery clock", speed=0)
    for amount in (1, 3):
        await scuffle(club, club.ann, "Pongo", hidden=True)
        await hurt(club, "Oates", amount)
        assert "Stop clock" not in (await club.gm.does("fight end")).labels
    assert charted[0] == charted[1]


async def test_of_a_very_long_fight_it_tells_the_end_and_says_so(club, monkeypatch):
    monkeypatch.setattr(highlights, "MOST_STEPS", 3)
    await scuffle(club, club.ann, "Pongo")
    for amount in (3, 1, 2):
        await hurt(club, "Oates", amount)
    recap = (await club.gm.does("fight end")).public
    assert "from round 1" in recap
    assert "Oates, −4 to −6" in recap
    assert "Not a scratch" not in recap


async def test_a_name_that_the_font_lacks_is_keyed_to_the_text(easel):
    (picture,), (key,) = charts.recovery([("Дот", 7200), ("Émile", 3600), ("李", None)])
    assert [(row["name"], row["share"]) for row in picture.data["rows"]] == [("Emile", 0.5), ("#1", 1), ("#2", 0)]
    assert "#1 Дот · #2 李" in key
    assert "Дот: 2 hours" in picture.alt
    assert (await easel.draw(picture)).startswith(b"\x89PNG")


async def test_a_picture_that_cannot_be_drawn_costs_only_itself(easel):
    assert await easel.draw(Picture(kind="no such kind", alt="", data={})) is None
    (picture,), _ = charts.recovery([("Dot", 7200)])
    assert (await easel.draw(picture)).startswith(b"\x89PNG")
