"""Keeping NPCs and vehicles, and bringing them back."""

import pytest

from bot.engine.ruleset import DAY, HOUR
from tests.cast.helpers import brawl, log_of, pieces, road, rows, stored


async def test_the_baron_comes_back_dented_and_healed_by_the_days_that_have_passed(club):
    gm = club.gm
    await road(club)
    await gm.does("gm damage", target="Baron", amount=5)
    await gm.does("gm set", target="Mercedes", field="armour", value="7")
    await gm.does("fight end")
    await club.wait(DAY)
    assert not (await gm.fill("Keep")).public
    assert stored(club).keys() == {"Baron", "Otto", "Mercedes", "Bentley"}
    await gm.does("recovery advance", time="1 day")
    listed = (await gm.slash("cast list")).private
    assert "3 days" in listed
    assert "/recovery reset" in listed

    await gm.does("radio start")
    await gm.does("cast bring", who="Mercedes")
    assert (await gm.does("cast bring", who="party, Bentley")).pings == {club.ann.id, club.bob.id}
    now = pieces(club)
    assert (now["Baron"].condition.wounds_taken, now["Baron"].side, now["Mercedes"].armour) == (3, "villains", 7)
    assert (now["Mercedes"].driver, now["Mercedes"].passengers) == (now["Otto"].id, (now["Baron"].id,))
    assert (now["Bentley"].driver, now["Bentley"].passengers) == (now["Bert"].id, (now["Jake"].id,))
    await club.ann.does("fight leave")

    await club.wait(9 * DAY)  # no one heals in a fight
    await gm.does("fight end")
    assert stored(club)["Baron"].condition.wounds_taken == 3
    await gm.does("recovery clock", speed=0)
    await gm.does("recovery reset")
    await gm.does("radio start")
    await gm.does("cast bring", who="Mercedes", side="police")
    now = pieces(club)
    assert (now["Baron"].harm, now["Baron"].side, now["Mercedes"].armour) == (0, "police", now["Mercedes"].full_armour)


async def test_a_pool_is_refilled_and_crew_who_cannot_come_are_left(club):
    gm = club.gm
    await road(club)
    await gm.does("radio squad", name="Bikers", count=2, pool=9, **{"class": "light"})
    await gm.does("gm damage", target="Bikers", amount=4)
    assert "Otto" in (await gm.does("cast keep", who="Mercedes, Baron, Bikers 1")).private
    assert stored(club).keys() == {"Mercedes", "Baron", "Bikers"}
    await gm.does("gm set", target="Baron", field="dead", value="true")
    await gm.does("fight end")
    await gm.does("radio start")
    assert "dead" in await gm.refused("cast bring", who="Baron, Bikers")
    assert "Baron is dead" in (await gm.does("cast bring", who="Mercedes, Bikers")).private
    now = pieces(club)
    assert (now["Bikers"].pool, now["Mercedes"].driver) == (9, 0)
    assert {"Bikers 1", "Bikers 2"} < now.keys()


@pytest.mark.parametrize(
    ("game", "sheet", "hours", "field", "healed"),
    [
        ("drones", {"vim": 2}, 3, "vim", 0),  # three points down, so the first is back after three hours
        ("who", {"end": "12"}, 24, "max_op_end", 24),  # a day gives back the END level, which is more than 3
    ],
)
async def test_people_heal_by_their_own_game(club, game, sheet, hours, field, healed):
    gm = club.gm
    await gm.does(f"{game} start")
    await gm.does(f"{game} npc", name="Boss", **sheet)
    await gm.does("cast keep", who="Boss")
    await gm.does("gm damage", target="Boss", amount=3)
    hurt = getattr(pieces(club)["Boss"].condition, field)
    assert hurt < healed
    for wait, expected in ((hours * HOUR - 60, hurt), (120, healed)):
        await gm.does("fight end")
        assert not (await club.wait(wait)).messages
        await gm.does(f"{game} start")
        await gm.does("cast bring", who="Boss")
        assert getattr(pieces(club)["Boss"].condition, field) == expected


async def test_undo_walks_the_cast_back_through_every_change_and_keeps_its_secrets(club):
    gm, history = club.gm, []

    async def change(command, **options):
        history.append((rows(club), command))
        await gm.does(command, **options)

    await brawl(club, "Oates")
    await gm.does("cast keep", who="Oates")
    await gm.does("fight end")
    await brawl(club, "Spode", "Glossop")
    await change("cast bring", who="Oates")
    await change("cast keep", who="Spode")
    await change("fight begin")
    await change("gm damage", target="villains", amount=2)
    await change("gm remove", who="Oates")
    assert stored(club)["Oates"].harm
    await change("cast drop", who="Spode")
    await change("cast keep", who="Spode")
    await change("fight end")
    await change("cast keep", who="Glossop")
    await change("recovery advance", time="1 hour")
    await change("gm heal", target="Glossop")
    assert not stored(club)["Glossop"].harm
    await change("recovery reset")
    await change("cast drop", who="villains")
    assert not stored(club)
    await club.wait(DAY)
    for before, command in reversed(history):
        undone = await gm.does("gm undo")
        assert rows(club) == before, command
        assert not (undone.public and command in ("cast keep", "cast drop", "gm heal")), command
    log = str(await log_of(club, club.ann))
    assert not any(word in log for word in ("keeping", "dropping"))


async def test_what_cannot_be_kept_or_brought_is_refused_with_its_cause(club):
    gm, there = club.gm, club.gm.at(await club.thread())
    await gm.does("table gm", user=gm.member)
    assert "no fight here" in await gm.refused("cast keep", who="Oates")
    assert "no cast" in await gm.refused("cast drop", who="Oates")
    await brawl(club, "Oates")
    assert "player's" in await gm.refused("cast keep", who="Oates, Pongo")
    await gm.does("cast keep", who="Oates")
    assert "already" in await gm.refused("cast keep", who="Oates")
    assert "already" in await gm.refused("cast bring", who="Oates")
    for command in ("cast keep", "cast bring", "cast drop"):
        assert "Oates" not in await club.ann.refused(command, who="Oats")
        assert await club.ann.suggestions(command, "who") == []

    await there.does("drones start")
    for command in ("cast bring", "cast drop"):
        assert f"<#{club.channel.id}>" in await there.refused(command, who="Oates")
    await gm.does("fight end")
    assert await there.suggestions("cast bring", "who") == ["party", "Oates", "Pongo"]
    for who, options, cause in (
        ("Oates, Nobody", {}, "Nobody"),
        ("Oates", {"vehicle": "Bus"}, "vehicle"),
        ("Pongo", {"vehicle": "Bus"}, "vehicle"),
        ("party", {"round": 2}, "only NPCs"),
        ("Oates", {"round": 0}, "round"),
    ):
        assert cause in await there.refused("cast bring", who=who, **options)
    await gm.does("who start")
    assert "drones" in await gm.refused("cast bring", who="Oates")
    await gm.does("who npc", name="oates")
    assert "replaces" in (await gm.does("cast keep", who="oates")).private
    assert club.sql("SELECT ruleset FROM cast_members") == [("who",)]


async def test_a_table_holds_200_and_lists_them_a_page_at_a_time(club):
    gm = club.gm
    for kind in "ABCDEGHIF":
        await gm.does("drones start")
        await gm.does("drones npc", name=kind, count=40 if kind == "F" else 25)
        if kind != "F":
            await gm.does("cast keep", who=f"every {kind}")
            await gm.does("fight end")
    assert "200" in await gm.refused("cast keep", who="F 1")
    assert "room" in await gm.refused("cast bring", who="villains")
    first, second = (await gm.slash("cast list")).private, (await gm.click("More")).private
    assert (first.count("drones"), second.count("drones")) == (20, 20)
    await gm.does("cast drop", who="A 1")
    await gm.does("cast keep", who="F 1")
    assert len(stored(club)) == 200
    await gm.does("gm remove", who="F 2")
    assert "holds 25 of the cast" in await gm.refused("cast bring", who="every B", round=2)


async def test_a_saved_scenario_holds_copies_and_a_damaged_member_stops_nothing(club):
    gm = club.gm
    await brawl(club, "Oates")
    await gm.does("cast keep", who="Oates")
    await gm.does("fight save", name="Again", recurring=False)
    await gm.does("fight save", name="Recurring")
    club.sql("UPDATE cast_members SET snapshot = x'00'")
    await gm.does("fight end")
    assert "damaged" in (await gm.slash("cast list")).private
    assert "damaged" in (await gm.does("drones start", scenario="Recurring")).private
    await gm.does("fight end")
    await gm.does("drones start", scenario="Again")
    assert not pieces(club)["Oates"].kept
    assert "Oates (cast)" in await gm.refused("cast drop", who="Oates")
    await gm.does("cast drop", who="Oates (cast)")


async def test_a_fight_that_is_taken_up_again_takes_the_cast_with_it(club):
    gm, there = club.gm, club.gm.at(await club.thread())
    await road(club)
    await gm.does("cast keep", who="Baron")
    await gm.does("fight begin")
    await club.dice(10, 10, 10, 10)  # both bail out
    await gm.does("gm set", target="Mercedes", field="armour", value="0")
    await gm.does("gm damage", target="Baron", amount=1)
    wounds = stored(club)["Baron"].condition.wounds_taken
    await club.wait(DAY)

    await there.does("radio start")
    await there.does("cast bring", who="Baron")
    assert f"<#{there.channel.id}>" in await club.refusal(gm.click("Fight on foot"))
    await there.does("gm undo")
    await gm.click("Fight on foot")
    assert pieces(club)["Baron"].condition.wounds_taken == wounds
    assert f"<#{club.channel.id}>" in await there.refused("cast bring", who="Baron")


async def hurt_baron(club):
    """The kept Baron has three wounds, which heal at one a day, and has waited half of the first day."""
    await club.gm.does("radio start")
    await club.gm.does("radio npc", name="Baron")
    await club.gm.does("cast keep", who="Baron")
    await club.gm.does("gm damage", target="Baron", amount=3)
    await club.gm.does("fight end")
    await club.wait(12 * HOUR)


async def barons_wounds(club):
    shown = (await club.gm.slash("character show", name="Baron")).private
    return next(8 - left for left in range(9) if f"{left}/8" in shown)


async def test_the_casts_wait_stands_still_during_a_fight(club):
    await hurt_baron(club)
    await club.gm.does("radio start")
    await club.gm.does("cast bring", who="Baron")
    await club.wait(9 * DAY)
    await club.gm.does("fight end")
    for hours, wounds in ((11, 3), (2, 2)):
        await club.wait(hours * HOUR)
        assert await barons_wounds(club) == wounds


async def test_a_new_wound_restarts_the_casts_wait(club):
    await hurt_baron(club)
    await club.gm.does("gm damage", target="Baron", amount=1)
    for hours, wounds in ((23, 4), (2, 3)):
        await club.wait(hours * HOUR)
        assert await barons_wounds(club) == wounds


async def test_undo_never_overwrites_one_of_the_cast_who_has_changed_since(club):
    await hurt_baron(club)
    await club.gm.does("gm heal", target="Baron", amount=1)
    there = club.gm.at(await club.thread())
    await there.does("radio start")
    await there.does("cast bring", who="Baron")
    assert "no longer safe" in await club.gm.refused("gm undo")
