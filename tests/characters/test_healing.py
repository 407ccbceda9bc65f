from bot.referee.records.character import MOST_AT_A_TABLE
from tests.campaign.helpers import DAY, as_file, claim, clubbed, wounds


async def test_status_gives_each_character_its_own_clock_and_lists_the_dying(club):
    await clubbed(club, club.ann, "Jake", 2)
    await club.gm.does("recovery clock", speed=24)
    elsewhere = await club.ann.at(club.guild.create_text_channel("other")).slash("recovery status")
    assert "speed 24" in elsewhere.private and "speed 1:" not in elsewhere.private
    await club.bob.does("who character", name="Adric")
    await club.gm.does("gm damage", target="Adric", amount=30)
    assert "dying" in (await club.gm.slash("recovery status")).private


async def test_a_reset_tells_owners_by_their_setting(club):
    await clubbed(club, club.ann, "Jake", 2)
    await clubbed(club, club.bob, "Bert", 2)
    await club.bob.does("recovery reminders", when="off")
    assert (await club.gm.does("recovery reset")).pings == {club.ann.id}
    assert await wounds(club.bob, "Bert") == 0


async def test_a_change_of_speed_is_a_step(club):
    await clubbed(club, club.ann, "Jake", 2)
    await club.gm.does("recovery clock", speed=0)
    await club.gm.does("gm undo")
    await club.wait(DAY)
    assert await wounds(club.ann, "Jake") == 1


async def test_ten_thousand_points_of_healing_come_in_one_step(club):
    await claim(club.gm)
    condition = {"max_op_end": 2, "curr_op_end": -9999, "unconscious": True}
    file = {"format": 1, "ruleset": "who", "name": "Sleeper", "sheet": {"end": 1}, "condition": condition}
    await club.ann.does("character import", file=as_file(file))
    await club.gm.does("recovery advance", time="100 days")
    assert (await club.ann.condition("Sleeper"))["curr_op_end"] == -9999 + 100 * 48 + 100  # and a point with each day
    await club.gm.does("recovery reset")
    assert (await club.ann.condition("Sleeper"))["curr_op_end"] == 2


async def test_a_full_table_refuses_one_more_and_all_of_it_heals(club):
    await clubbed(club, club.ann, "Jake", 1)
    same = (
        "guild_id, name, ruleset, record, table_id, channel_id, revision, hurt, rested, last_point, due, due_at, untold"
    )
    club.sql(
        f"""WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
        INSERT INTO characters (owner_id, {same}) SELECT i, {same} FROM n, characters""",
        MOST_AT_A_TABLE,
    )
    assert str(MOST_AT_A_TABLE) in await club.bob.refused("radio character", name="Bert")
    await club.gm.does("recovery advance", time="1d")
    for _ in range(3):  # a hundred are told at a time
        await club.wait(2)
    assert club.sql("SELECT count(*) FROM characters WHERE due IS NULL AND NOT untold") == [(MOST_AT_A_TABLE,)]
