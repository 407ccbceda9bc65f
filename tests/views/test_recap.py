"""The recap's highlights and buttons, and the pictures."""

import io
import json
import re

import pytest
from PIL import Image

from bot.engine.board import is_felled
from bot.engine.lines import Row
from bot.pictures.canvas import HUES, TEXT, font
from bot.pictures.pool import PicturePool
from bot.referee.messages import Picture
from bot.referee.views import charts, course, recap
from bot.rules.radio import endings
from bot.rules.radio.pieces import Chase, HouseRules
from bot.rules.radio.sheet import Person, Sheet, create
from bot.rules.radio.state import Radio
from bot.store import formats
from tests.campaign.helpers import scuffle
from tests.club import labels, text_of


@pytest.fixture
def charted(monkeypatch):
    """The pictures that are asked for, as data."""
    asked, picture = [], charts.picture
    monkeypatch.setattr(charts, "picture", lambda *args, **data: asked.append(picture(*args, **data)) or asked[-1])
    return asked


@pytest.fixture
async def pool():
    yield (pool := PicturePool())
    await pool.close()


async def hurt(club, name, amount):
    return await club.gm.does("gm damage", target=name, amount=amount)


def told(shown):
    return [line[4:] for line in shown.public.splitlines() if line[:3] in recap.NUMBERS]


async def strike(club, ours, theirs):
    await club.dice(ours, theirs)
    return await club.ann.click("Strike")


async def test_highlights_are_true_and_leave_out_what_was_undone(club, charted):
    await scuffle(club, club.ann, "Pongo")  # both are at Vim 0 and out at −7, and a fist does a third of the margin
    await hurt(club, "Pongo", 6)
    await club.gm.does("gm undo")
    await club.gm.does("gm damage", target="Oates", amount=5, reason="the chandelier")
    await strike(club, 1, 9)  # 1 v 4, so Pongo loses 1
    shown = await strike(club, 10, 1)  # 9 v −4, so Oates loses 4
    ruling, takedown = told(shown)
    assert "Oates" in ruling and "the chandelier" in ruling
    assert takedown == "Pongo took out Oates."
    assert shown.labels[-2:] == ["Keep", "Stop clock"]

    picture = charted[-1]
    pongo, oates = picture.data["rows"]
    assert picture.data["rounds"] == [0, 1, 2]
    assert (pongo["shares"], pongo["falls"]) == ([1, 0.86, 0.86], [])
    assert (oates["shares"], oates["falls"], oates["marks"]) == ([1, 0.29, 0], [2], [(1, "1"), (2, "2")])
    image = Image.open(io.BytesIO(await club.bot.attachments.pictures.draw(picture))).convert("RGB")
    colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in image.getcolors(1 << 16)}
    assert {HUES["blue"], HUES["red"]} <= colours


async def test_it_retells_the_rescue_of_the_dying_and_the_long_shot(club):
    gm = club.gm
    await gm.does("who start", autopilot=False)
    await gm.does("who npc", name="Medic", side="heroes", dex="30", skills="medicine VI", weapons="laser I")
    await gm.does("who npc", name="Voss", side="heroes", end="10")
    await gm.does("who npc", name="Robot", dex="3")
    await gm.does("fight begin")
    await hurt(club, "Voss", 21)
    await gm.does("gm modifier", who="Medic", amount=-3, reason="smoke")
    await club.dice(3)
    await gm.click("First aid: Voss")
    chance = next(re.search(r"\d+%", label)[0] for label in labels(club.last()) if label.startswith("Laser"))
    assert int(chance[:-1]) <= 25
    await club.dice(2)
    await gm.click("Laser")
    await gm.slash("fight end")  # unless the shot has ended it
    lines = text_of(club.last())
    assert "Medic came to the rescue of Voss, who was dying." in lines
    assert re.search(f"Medic hit Robot with only an? {chance} chance", lines)


async def test_a_new_sheet_is_no_wound_and_being_left_behind_is_no_fall(club, charted):
    gm = club.gm
    await gm.does("radio start", autopilot=False)
    await gm.does("radio npc", name="Dot", side="heroes", wounds=12)
    await gm.does("radio npc", name="Thug", wounds=12)
    await gm.does("fight begin")
    await hurt(club, "Thug", 2)
    await gm.does("gm set", target="Dot", field="full_wounds", value="3")
    await gm.does("gm set", target="Thug", field="full_wounds", value="3")
    (ruling,) = told(await gm.does("fight end"))
    assert re.search(r"\b2\b", ruling) and "Thug" in ruling
    assert [row["shares"] for row in charted[-1].data["rows"]] == [[1, 1], [1, 0.33]]

    runner = Person(id=1, name="Dot", side="heroes", sheet=Sheet(), condition=create().condition, footing="left behind")
    runner.set_wounds(1)
    assert not is_felled(Row(runner, [], down=True), None)
    runner.set_wounds(runner.sheet.wounds)
    assert is_felled(Row(runner, [], down=True), None)


async def test_a_side_surrenders_only_if_all_of_it_does(club):
    await scuffle(club, club.ann, "Pongo", begin=False)
    await club.gm.does("drones npc", name="Spode")
    await club.gm.does("fight begin")
    await hurt(club, "Spode", 7)
    await club.gm.does("gm condition", who="Oates", name="surrendered")
    assert club.state().outcome.summary == "Victory to the heroes. Oates surrendered."


def test_a_chase_is_not_headed_as_the_end_nor_won_by_one_who_was_left_behind():
    state = Radio(rules=HouseRules())
    for name, side in (("Dot", "heroes"), ("Sam", "heroes"), ("Thug", "villains")):
        state.enter(create().model_copy(update={"name": name, "side": side, "footing": "standing"}))
    dot, sam, _ = state.fighters.values()
    sam.set_wounds(sam.sheet.wounds)
    state.pursued = [dot.id]
    assert "is over" not in recap.headline(endings.outcome(state))

    state.chase = Chase(quarry="heroes", lead=2, won=True)
    dot.footing = "away"
    outcome = endings.outcome(state)
    assert outcome.summary == "Dot got away and won the chase, but Sam did not get clear."
    assert outcome.away == ["heroes"]


async def test_a_long_last_round_goes_ahead_in_a_message_of_its_own(club):
    await scuffle(club, club.ann, "Pongo", begin=False)
    await club.gm.does("drones npc", name="Waiter", count=11)
    await club.gm.does("fight begin")
    await hurt(club, "Pongo", 6)
    await club.dice(*[7, 1] * 11, 1, 10)  # at Vim −6 he ties with eleven, and then loses
    earlier, last = map(text_of, (await club.ann.click("Strike")).posts)
    assert "Waiter 1" in earlier and "The fight is over" not in earlier
    assert "Waiter 11" in last.splitlines()[0] and "The fight is over" in last
    assert club.boards() == [club.last()]


async def test_undoing_back_to_a_recap_shows_it_as_it_was(club):
    await club.gm.does("radio start", scenario="The Coast Road")
    await club.gm.does("fight begin")
    await hurt(club, "Baker's Lorry", 15)
    first = club.last()
    buttons, files = labels(first), [file["filename"] for file in first.attachments]
    assert {"Keep", "Stop clock", "Fight on foot"} <= set(buttons)
    await club.gm.click("Fight on foot")
    again = await club.gm.does("gm undo")
    assert labels(club.last()) == buttons
    assert [*club.files(again)] == files
    assert club.state().outcome.summary in again.public


async def test_a_fight_that_an_earlier_release_began_is_told_from_the_upgrade_on(club, charted):
    await scuffle(club, club.ann, "Pongo")
    await strike(club, 1, 10)
    await strike(club, 5, 2)
    for number, packed in club.sql("SELECT number, entry FROM log"):
        stored = json.loads(formats.decompress(packed))
        for reading in stored["data"].pop("readings"):  # it kept only the last, in the entry's own fields
            stored["data"] |= reading
        club.sql("UPDATE log SET entry = ? WHERE number = ?", formats.compress(json.dumps(stored)), number)
    await hurt(club, "Oates", 6)
    shown = await strike(club, 10, 1)
    assert "from round 3" in shown.public
    assert told(shown) == ["Pongo took out Oates."]
    assert charted[-1].data["rounds"] == [3]
    (story,) = (content for name, content in club.files(shown).items() if name.endswith(".md"))
    assert b"Round 1" in story


async def test_a_hidden_fights_picture_is_the_same_whatever_the_npcs_figures(club, charted):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("recovery clock", speed=0)
    pictures = []
    for amount in (1, 3):
        await scuffle(club, club.ann, "Pongo", hidden=True)
        await hurt(club, "Oates", amount)
        assert "Stop clock" not in (await club.gm.does("fight end")).labels
        pictures.append(charted[-1])
    assert pictures[0] == pictures[1]


async def test_a_hidden_fight_ends_by_showing_every_figure_and_the_hint_repeats_them(club):
    await scuffle(club, club.ann, "Pongo", hidden=True)
    for vim in range(1, 10):
        await club.gm.does("drones npc", name=f"Aunt {'ABCDEFGHIJ'[vim]}", vim=vim)
    ending = (await club.gm.does("fight end")).public
    asked = (await club.ann.click("?")).private
    for vim in range(1, 10):
        assert f"{vim + 7}/{vim + 7}" in ending
        assert f"{vim + 7}/{vim + 7}" in asked


async def test_of_a_very_long_fight_it_tells_the_end_and_says_so(club, monkeypatch):
    monkeypatch.setattr(course, "MOST_ENTRIES", 3)
    await scuffle(club, club.ann, "Pongo")
    for amount in (3, 1, 2):
        await hurt(club, "Oates", amount)
    shown = (await club.gm.does("fight end")).public
    assert "from round 1" in shown
    assert "Oates hung on" in shown
    assert "without a scratch" not in shown


async def test_a_name_that_the_font_lacks_is_keyed_to_the_text(pool):
    (picture,), (key,) = charts.recovery([("Дот", 7200), ("E\u0301mile", 3600), ("李", None)])
    assert [(row["name"], row["share"]) for row in picture.data["rows"]] == [("Émile", 0.5), ("Дот", 1), ("#1", 0)]
    assert "#1 李" in key
    assert "李: needs the GM" in picture.alt
    assert (await pool.draw(picture)).startswith(b"\x89PNG")


def test_the_font_has_latin_greek_and_cyrillic_letters():
    missing = bytes(font(TEXT).getmask("李"))
    for name in ("Søren", "Łucja", "Nguyễn", "Ἀχιλλεύς", "Ґанна", "Ђорђе", "O’Neil"):
        assert charts.Key().label(name) == name
        assert missing not in [bytes(font(TEXT).getmask(letter)) for letter in name]


async def test_a_picture_that_cannot_be_drawn_costs_only_itself(pool):
    assert await pool.draw(Picture(kind="no such kind", alt="", data={})) is None
    (picture,), _ = charts.recovery([("Dot", 7200)])
    assert (await pool.draw(picture)).startswith(b"\x89PNG")
