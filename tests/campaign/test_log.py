"""/fight log, and the recap's log."""

import json

from tests.campaign.helpers import scuffle


def read(club, result):
    files = {name.rpartition(".")[2]: content.decode() for name, content in club.files(result).items()}
    return files["md"], json.loads(files["json"])


async def strike(club, ours, theirs):
    await club.dice(ours, theirs)
    return await club.ann.click("Strike")


async def test_it_has_every_roll_choice_override_and_undo(club):
    assert "no log" in await club.ann.refused("fight log")
    await scuffle(club, club.ann, "Pongo", title="Boat Race Night")
    await strike(club, 9, 2)
    await club.gm.does("gm undo")
    await club.gm.does("gm damage", target="Oates", amount=1, reason="a bread roll")
    shown = await club.bob.slash("fight log")
    assert [*club.files(shown)] == ["boat-race-night.md", "boat-race-night.json"]
    story, data = read(club, shown)

    assert (data["format"], data["ruleset"], data["title"]) == (1, "drones", "Boat Race Night")
    press, undo, override = data["entries"][-3:]
    assert [(each["kind"], each["undone"]) for each in (press, undo, override)] == [
        ("press", True),
        ("undo", False),
        ("override", False),
    ]
    assert press["user"] == str(club.ann.id)
    assert press["choices"] == [
        {"who": "Pongo", "option": "strike", "target": "Oates", "by": "player"},
        {"who": "Oates", "option": "strike", "target": "Pongo", "by": "autopilot"},
    ]
    assert [(roll["who"], roll["dice"], roll["total"], roll["entered"]) for roll in press["rolls"]] == [
        ("Pongo", "1d10", 9, True),
        ("Oates", "1d10", 2, True),
    ]
    assert story.startswith("# Boat Race Night\n")
    assert story.count("Boat Race Night") == 1
    assert "a bread roll" in story
    assert [line.endswith("*(undone)*") for line in story.splitlines() if "🎲9" in line] == [True]


async def test_the_recap_has_the_story_and_the_log_has_every_modifier(club):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("gm condition", who="Pongo", name="squiffy", own=-2)
    await strike(club, 7, 5)
    recap = await club.gm.does("fight end")
    story, data = read(club, await club.ann.slash("fight log"))
    rolls = [roll for entry in data["entries"] for roll in entry["rolls"]]
    assert [roll["modifiers"] for roll in rolls[:2]] == [[{"name": "squiffy", "amount": -2}], []]
    assert [content.decode() for name, content in club.files(recap).items() if not name.endswith(".png")] == [story]


async def test_a_secret_choice_is_not_in_it_until_revealed(club):
    await scuffle(club, club.ann, "Pongo", autopilot=False)
    before = read(club, await club.bob.slash("fight log"))
    await club.ann.click("Flee", under="Pongo")
    assert club.state().answers
    assert read(club, await club.bob.slash("fight log")) == before


async def test_players_get_hidden_figures_only_once_the_fight_is_over(club):
    async def sees(person):
        story, data = read(club, await person.slash("fight log"))
        rolls = [roll for entry in data["entries"] for roll in entry["rolls"] if roll["who"] == "Oates"]
        return {"deals 4" in story, "deals 4" in str(data), bool(rolls)}

    await scuffle(club, club.ann, "Pongo", hidden=True)
    await strike(club, 9, 2)
    await club.gm.does("gm damage", target="Oates", amount=4)
    assert (await sees(club.ann), await sees(club.gm)) == ({False}, {True})
    await club.gm.does("fight end")
    assert await sees(club.ann) == {True}


async def test_one_too_long_for_discord_keeps_its_end_and_says_so(club, monkeypatch):
    monkeypatch.setattr("bot.referee.views.log.MOST_BYTES", 700)
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("fight end")
    story, data = read(club, await club.gm.slash("fight log"))
    assert "earliest entries are left out" in story
    assert data["entries"][0]["number"] > 1
    assert data["entries"][-1]["label"] == "/fight end"


async def test_a_damaged_entry_does_not_keep_the_fight_from_ending(club):
    await scuffle(club, club.ann, "Pongo")
    club.sql("UPDATE log SET entry = x'00' WHERE number = 2")
    (story,) = [file.decode() for name, file in club.files(await club.gm.does("fight end")).items() if ".md" in name]
    assert "An entry here is damaged" in story


async def test_a_long_one_is_written_by_a_worker_to_the_same_bytes(club, monkeypatch):
    await scuffle(club, club.ann, "Émile 🎩")
    short = club.files(await club.ann.slash("fight log"))
    monkeypatch.setattr("bot.chat.attachments.SHORT_LOG", 0)
    assert len(short) == 2 and club.files(await club.ann.slash("fight log")) == short
