"""/recovery status, advance, clock and reset."""

from tests.campaign.helpers import DAY, HOUR, clubbed, scuffle, wounds


async def test_a_change_of_speed_keeps_the_time_that_has_passed(club):
    await clubbed(club, club.ann, "Jake", 2)
    await club.wait(12 * HOUR)
    await club.gm.does("recovery clock", speed=0)
    assert not (await club.wait(30 * DAY)).posts
    assert "next point after 12 hours of game time\n" in (await club.ann.slash("recovery status")).private.lower()
    await club.gm.does("recovery clock", speed=12)
    assert not (await club.wait(HOUR - 5)).posts
    assert "7/8" in (await club.wait(5)).public


async def test_only_the_gm_moves_time_and_only_at_a_speed_in_range(club):
    await clubbed(club, club.ann, "Jake", 2)
    for command, options in (("advance", {"time": "1d"}), ("clock", {"speed": 5}), ("reset", {})):
        assert "Only this table's GM" in await club.ann.refused(f"recovery {command}", **options)
    for speed in (-1, 86401, 0.0001):
        assert "0.001 to 86400" in await club.gm.refused("recovery clock", speed=speed)


async def test_an_advance_is_one_message_touches_one_table_and_can_be_undone(club):
    await clubbed(club, club.ann, "Jake", 5)
    await clubbed(club, club.bob, "Rex", 2)
    await clubbed(club, club.bob.at(club.guild.create_text_channel("attic")), "Far", 2)
    advance = await club.gm.does("recovery advance", time="3d 30 min", reason="the voyage")
    assert len(advance.posts) == 1
    assert "3 days" in advance.private
    for words in ("3 days 30 minutes", "the voyage", "6/8", "Rex is whole"):
        assert words in advance.public
    assert advance.pings == {club.ann.id, club.bob.id}
    assert await wounds(club.bob, "Far") == 2

    await club.wait(DAY)
    await club.gm.does("gm undo")
    assert (await wounds(club.ann, "Jake"), await wounds(club.bob, "Rex")) == (4, 1)


async def test_reset_heals_all_but_the_dead_and_can_be_undone(club):
    await clubbed(club, club.ann, "Jake", 5)
    await clubbed(club, club.bob, "Rex", 2)
    await club.gm.does("gm set", target="Rex", field="dead", value="true")
    assert "Jake is whole" in (await club.gm.does("recovery reset")).public
    assert (await wounds(club.ann, "Jake"), await wounds(club.bob, "Rex")) == (0, 2)
    assert "No one is healing" in await club.gm.refused("recovery reset")
    await club.gm.does("gm undo")
    assert await wounds(club.ann, "Jake") == 5


async def test_status_is_private_and_gives_the_next_point_and_the_last(club):
    assert "No one here is healing" in (await club.bob.slash("recovery status")).private
    await clubbed(club, club.ann, "Jake", 5)
    await club.wait(6 * HOUR)
    status = await club.bob.slash("recovery status")
    assert not status.posts
    for words in ("Jake", "3/8", "Next point after 18 hours", "Whole after 4 days 18 hours", "speed 1"):
        assert words in status.private


async def test_the_recap_lets_the_gm_stop_the_clock(club):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("gm damage", target="Pongo", amount=6)
    assert "after 21 hours" in (await club.gm.does("fight end")).public
    assert "Only this table's GM" in await club.refusal(club.ann.click("Stop clock"))
    assert "stopped" in (await club.gm.click("Stop clock")).public
    assert "already stopped" in await club.refusal(club.gm.click("Stop clock"))
    await club.wait(DAY)
    assert (await club.ann.condition("Pongo"))["vim"] == -6


async def test_the_recap_says_how_to_overrule_a_death(club):
    await club.gm.does("who start")
    await club.ann.does("who character", name="Adric")
    await club.ann.does("who join", character="Adric")
    await club.gm.does("gm damage", target="Adric", amount=30)
    assert "The GM can overrule a death: /gm heal" in (await club.gm.does("fight end")).public
    await club.gm.does("gm heal", target="Adric")
    assert (await club.ann.condition("Adric"))["max_op_end"] == 20
