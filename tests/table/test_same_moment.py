"""Interactions that reach the bot together, and fights that run side by side."""

from unittest.mock import AsyncMock, patch

from simcord.actors import _component_interaction, _slash

from tests.club import text_of
from tests.table.scenes import begun, choices, drones, radio, who


def press(person, label, under=None):
    message, control = person.button(label, under)
    return _component_interaction(person.member, message, {"custom_id": control, "component_type": 2})


def slash(person, command, **options):
    return _slash(person.member, person.channel, command, options)


async def together(club, *interactions):
    """The simulator lets the bot finish after each interaction. Here it gets them all before it runs at all."""

    async def dispatch():
        before = club.dump()
        with patch.object(club.env, "_settle_internal", AsyncMock()):
            outcomes = [await each for each in interactions]
        assert club.dump() == before
        await club.env.settle()
        assert all(outcome.acknowledged for outcome in outcomes)

    return await club.watch(dispatch())


async def test_three_presses_of_one_button_count_once(club):
    await begun(club, who, 12, 12, 12)  # Jake has the AP for three attacks, so his prompt opens again
    result = await together(club, *(press(person, "Dagger") for person in (club.ann, club.ann, club.gm)))
    assert len(choices(club, "Jake")) == 1
    assert result.private.count("That button is old") == 2
    assert club.dice_left() == [12, 12]


async def test_drivers_who_press_together_all_count(club):
    await begun(club, radio, 6, 5, 1)
    result = await together(
        club,
        press(club.ann, "Reckless", "Jake"),
        press(club.bob, "Escape", "Bert"),
        press(club.gm, "Standard", "Boss"),
    )
    assert [choices(club, name)[0][0] for name in ("Jake", "Bert", "Boss")] == ["reckless", "escape", "standard"]
    assert len(result.posts) == 1


async def test_two_gms_overriding_together_both_count_in_order(club):
    await begun(club, drones)
    await club.gm.does("table gm", user=club.bob.member)
    result = await together(
        club,
        slash(club.gm, "gm damage", target="Jake", amount=5),
        slash(club.ann, "fight status"),
        slash(club.bob, "gm heal", target="Jake", amount=2),
    )
    assert result.public.index("deals 5") < result.public.index("heals Jake by 2")
    assert "4/7" in text_of(club.last())
    await club.gm.does("gm undo")
    assert (await club.ann.condition("Jake"))["vim"] == -5


async def test_two_claims_on_one_channel_make_one_gm_and_one_fight(club):
    result = await together(club, slash(club.ann, "drones start"), slash(club.bob, "who start"))
    assert "Only this table's GM" in result.private
    assert club.sql("SELECT ruleset, gm_id FROM fights") == [("drones", club.ann.id)]


async def test_a_character_sent_to_two_fights_together_joins_one(club):
    thread = await club.thread()
    await club.gm.does("drones start")
    await club.gm.at(thread).does("drones start")
    await club.ann.does("drones character", name="Jake")
    joins = [slash(club.ann.at(place), "drones join", character="Jake") for place in (club.channel, thread)]
    assert "already in a fight" in (await together(club, *joins)).private
    assert (len(club.state().fighters), len(club.state(thread).fighters)) == (1, 0)


async def test_fights_in_other_channels_and_threads_never_touch(club):
    await begun(club, who, 11, 11)
    here, places = club.state(), [await club.thread(), club.guild.create_text_channel("other")]
    for place in places:
        gm = club.gm.at(place)
        await gm.does("who start", autopilot=False)
        await gm.does("who npc", name="Boss", dex="20")
        await gm.does("who npc", name="Foe", side="heroes")
        await gm.click("Begin")
        assert "entered" not in (await gm.click("Punch")).public
        assert "old" in await club.refusal(gm.press(club.last(place), club.ann.button("Dagger")[1]))
        await gm.does("gm damage", target="Boss", amount=3)
        await gm.does("gm undo")
        assert "Jake" in await gm.refused("gm damage", target="Jake", amount=1)
        await gm.does("fight end")
    assert (club.state(), club.dice_left()) == (here, [11, 11])
    assert "takes back Begin" in (await club.gm.does("gm undo")).public
