"""/forget-me and /server forget."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import erasing, formats
from tests.campaign.helpers import DAY, clubbed, elsewhere, manager, refuse_posts, scuffle


def traces(club, snowflake):
    """The tables and files that hold it, as digits or as one of SQLite's integers."""
    places = {
        path.name: path.read_bytes() for path in club.database.parent.glob("fracas.db*") if "shm" not in path.name
    }
    for table, rows in club.dump().items():
        places[table] = repr(rows).encode()
        for blob in (value for row in rows for value in row if isinstance(value, bytes)):
            places[table] += formats.decompress(blob).encode() if blob != b"\0" else b""  # damaged on purpose
    forms = str(snowflake).encode(), snowflake.to_bytes(8)
    return {name for name, content in places.items() if any(form in content for form in forms)}


async def forget(person):
    await person.slash("forget-me")
    assert "Done" in (await person.click("Yes, forget me")).private


async def test_it_asks_first_and_the_question_expires(club):
    await clubbed(club, club.ann, "Jake", 3)
    assert "cannot be undone" in await club.ann.refused("forget-me")
    assert "Nothing was changed" in await club.refusal(club.ann.click("Cancel"))
    await club.ann.slash("forget-me")
    await club.wait(16 * 60)
    assert "too old" in await club.refusal(club.ann.click("Yes, forget me"))


async def test_a_player_mid_fight_leaves_no_trace_in_any_server_and_the_fight_goes_on(club):
    await scuffle(club, club.ann, "Pongo")
    await club.bob.does("drones character", name="Bingo")
    await club.bob.does("drones join", character="Bingo")
    await club.dice(5, 5)
    await club.ann.click("Strike")
    await club.ann.does("recovery reminders", when="every")
    gm, abroad = elsewhere(club, club.gm, club.ann)
    await gm.does("radio start")
    for name in ("Jake", "Jill"):
        await abroad.does("radio character", name=name)
    await abroad.does("radio join", character="Jake")
    assert traces(club, club.ann.id) >= {"characters", "players", "log", "fracas.db-wal"}

    await forget(club.ann)
    assert traces(club, club.ann.id) == set()
    assert club.sql("SELECT name FROM characters") == [("Bingo",)]
    assert not club.state(gm.channel).fighters
    assert [fighter.name for fighter in club.state().fighters.values()] == ["Oates", "Bingo"]
    assert "nothing here to take back" in await club.gm.refused("gm undo")
    await club.dice(5, 5)
    assert "Round 3" in (await club.bob.click("Strike")).public


async def test_a_gm_mid_fight_leaves_no_trace_and_another_can_take_over(club):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("fight save", name="Ambush")
    assert traces(club, club.gm.id) >= {"tables", "fights", "log"}
    await forget(club.gm)
    assert traces(club, club.gm.id) == set()
    await club.bob.does("table gm", user=club.bob.member)
    await club.bob.does("fight end")


async def test_undelivered_messages_lose_the_id_and_still_reach_the_others(club):
    await clubbed(club, club.ann, "Jake", 1)
    await club.ann.does("recovery reminders", when="every", where="dm")
    refuse_posts(club, club.ann.member.user.dm_channel, code=0, status=503)
    refuse_posts(club, club.channel)
    await club.wait(DAY)
    await scuffle(club, club.ann, "Pongo")
    assert club.sql("SELECT count(DISTINCT lane) FROM outbox") == [(2,)]
    assert "outbox" in traces(club, club.ann.id)

    await forget(club.ann)
    assert traces(club, club.ann.id) == set()
    club.env.backend.faults.clear()
    delivered = await club.wait(DAY)
    assert "The fight is over" in delivered.public
    assert club.ann.id not in delivered.pings


async def test_mentions_that_others_typed_go_too(club):
    ann = club.ann.member.mention
    await scuffle(club, club.bob, ann, title=f"{ann}'s birthday")
    await club.gm.does("gm damage", target=ann, amount=1, reason=f"{ann} asked")
    await club.gm.does("fight save", name=ann)
    await club.gm.does("drones npc", name=f"{ann}'s aunt")
    await club.gm.does("cast keep", who="villains")
    places = {"characters", "fights", "log", "steps", "scenarios", "episodes", "cast_members"}
    assert traces(club, club.ann.id) >= places
    await forget(club.ann)
    assert traces(club, club.ann.id) == set()
    await club.gm.does("gm undo")
    assert not club.sql("SELECT * FROM cast_members")
    assert club.state().setup.title == "<@0>'s birthday"


async def test_an_erasure_in_the_smallest_pieces_reaches_old_logs_and_outlasts_a_restart(club, monkeypatch):
    """In the other server, all that is left of Ann is one entry in an earlier fight's log, after a mention of her."""
    for size, value in {"DELETED_AT_ONCE": 1, "SKIMMED_AT_ONCE": 3, "READ_AT_ONCE": 2}.items():
        monkeypatch.setattr(erasing, size, value)
    gm, ann = elsewhere(club, club.gm, club.ann)
    await gm.does("drones start", title=f"For {ann.member.mention}")
    await ann.does("drones character", name="Pongo")
    await ann.does("drones join", character="Pongo")
    await gm.does("fight end")
    await gm.does("drones start")
    await ann.does("character delete", name="Pongo")
    entries = club.sql("SELECT fight_id, number FROM log")

    await club.bot.referee.database.run(lambda db: (erasing.user(db, ann.id, set()), erasing.sweep(db)))
    await club.restart()
    await club.wait(2)
    assert not traces(club, ann.id) & club.dump().keys()
    assert club.sql("SELECT fight_id, number FROM log") == entries


@pytest.mark.parametrize(
    "damage", ["characters SET record = ''", "fights SET snapshot = x'00'", "log SET entry = x'00'"]
)
async def test_no_damaged_record_stands_in_the_way(club, damage):
    await scuffle(club, club.ann, "Pongo")
    club.sql(f"UPDATE {damage}")
    await forget(club.ann)
    assert traces(club, club.ann.id) == set()


async def test_a_second_erasure_waits_its_turn_to_rebuild_the_file(club):
    def free_pages():
        return club.sql("PRAGMA freelist_count")[0][0]

    await forget(club.ann)
    club.sql("INSERT INTO meta VALUES ('filler', zeroblob(50000))")
    club.sql("DELETE FROM meta WHERE key = 'filler'")
    await forget(club.bob)
    assert free_pages()
    await club.wait(600)
    assert not free_pages()


async def test_stale_copies_in_the_files_unused_space_go_too(club):
    """SQLite leaves a few when it moves rows between pages, even with secure_delete. Here they are planted."""
    await clubbed(club, club.ann, "Jake", 1)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO meta VALUES ('stale', ?)", [f"{club.ann.id} " * 2000])
        db.execute("DELETE FROM meta WHERE key = 'stale'")
    await forget(club.ann)
    assert traces(club, club.ann.id) == set()


@pytest.mark.errors_expected
async def test_what_a_long_backup_kept_in_the_file_goes_when_it_is_over(club, monkeypatch):
    monkeypatch.setattr("bot.store.database.PATIENCE", 10)
    await clubbed(club, club.ann, "Jake", 1)
    with closing(sqlite3.connect(club.database)) as backup:
        backup.executescript("BEGIN; SELECT * FROM characters")
        await forget(club.ann)
    await club.wait(600)
    assert traces(club, club.ann.id) == set()


async def test_a_server_is_erased_by_its_manager_and_the_others_are_untouched(club, monkeypatch):
    monkeypatch.setattr(erasing, "READ_AT_ONCE", 2)
    gm, ann = elsewhere(club, club.gm, club.ann)
    await gm.does("radio start")
    await ann.does("radio character", name="Jake")
    await ann.does("recovery reminders", when="off")
    others = club.dump() | {"sqlite_sequence": None}

    boss = manager(club)
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("cast keep", who="Oates")
    await club.gm.does("recovery advance", time="1 day")
    await club.gm.does("fight end")
    await scuffle(club, club.ann, "Pongo")
    await club.dice(1, 2, 3)
    await club.gm.does("fight save", name="Ambush")
    await club.ann.does("recovery reminders", when="every")
    refuse_posts(club, club.channel)
    await boss.does("server gm-role", role=club.guild.create_role("GMs"))
    passing = {"removals", "erasures", "discarded_logs"}
    assert traces(club, club.guild.id) >= club.dump().keys() - {"meta", "sqlite_sequence", *passing}

    assert "Manage Server" in await club.gm.refused("server forget")
    assert "cannot be undone" in await boss.refused("server forget")
    await boss.click("Yes, forget this server")
    assert club.dump() | {"sqlite_sequence": None} == others
    assert traces(club, club.guild.id) == set()


async def test_a_server_takes_no_command_until_it_is_erased_even_across_a_restart(club):
    await scuffle(club, club.ann, "Pongo")
    club.bot.timers.cancel()
    await club.bot.referee.database.run(lambda db: (erasing.server(db, club.guild.id), erasing.sweep(db)))
    assert "erasing" in await club.bob.refused("drones character", name="Bingo")
    await club.restart()
    await club.wait(2)
    assert not traces(club, club.guild.id) & club.dump().keys()
    await club.bob.does("drones character", name="Bingo")
