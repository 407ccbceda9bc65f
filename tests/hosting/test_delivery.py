"""When Discord will not take a message, play goes on or catches up."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.results import ResponseMessage

from bot.chat.courier import SHELF_LIFE
from bot.chat.request_budget import TICK, RequestBudget, Spent
from bot.referee.messages import Post
from tests.club import labels, text_of
from tests.hosting.scuffle import begin


def fail_posts(club, status, code=0, times=1, channel=None):
    path = f"/channels/{(channel or club.channel).id}/messages"
    club.env.inject_error("POST", path, status=status, code=code, times=times)


async def allow_posting(club, allowed):
    channel = club.env.backend.get_channel(club.channel.id)
    barred = [Overwrite(club.bot.user.id, 1, 0, discord.Permissions(send_messages=True).value)]
    club.env.backend.edit_channel(channel.id, {"overwrites": [] if allowed else barred})
    await club.env.settle()


async def test_a_bot_that_may_not_post_says_so_and_never_rolls_twice(club):
    await begin(club)
    await club.dice(7, 5, 1, 1)
    strike = club.ann.button("Strike")
    await allow_posting(club, False)

    first = await club.ann.press(*strike)
    assert not first.posts
    assert "I need Send Messages" in first.private
    assert "Flee" in first.labels  # what is owed comes with the warning
    again = await club.ann.press(*strike)
    assert "I need Send Messages" in again.private
    assert again.calls == 2  # the refusal and the warning, but no post that could only fail
    assert club.dice_left() == [1, 1]

    caught_up = await club.watch(allow_posting(club, True))
    assert len(caught_up.posts) == 1
    assert "(entered)" in caught_up.public
    assert (await club.ann.click("Strike")).posts


@pytest.mark.parametrize("status", [500, 503])
async def test_messages_wait_out_a_failure_in_order(club, status):
    await begin(club)
    fail_posts(club, status, times=2)
    assert not (await club.ann.click("Strike")).posts
    assert not (await club.gm.slash("gm damage", target="Bore", amount=1)).posts
    first, second = (await club.wait(5)).posts
    assert "Round 2" in text_of(first)
    assert "deals 1" in text_of(second)
    assert not (await club.wait(5)).posts


async def test_a_failure_in_the_middle_of_a_tick_is_still_waited_out(club):
    await begin(club)
    with club.env._bot_scope():  # where the clock is the simulator's
        tick_began = club.bot.referee.clock() - 10
    fail_posts(club, 503)
    await club.ann.click("Strike")

    async def rest_of_the_tick():
        with club.env._bot_scope():
            await club.bot.tick(tick_began)
        await club.env.settle()

    assert not (await club.watch(rest_of_the_tick())).posts
    assert (await club.wait(5)).posts


async def test_what_is_owed_survives_a_restart(club):
    await begin(club)
    fail_posts(club, 503)
    await club.ann.click("Strike")
    assert "Round 2" in (await club.restart()).public
    assert "Round 3" in (await club.ann.click("Strike")).public


async def test_one_channels_trouble_holds_up_no_other(club):
    other = club.guild.create_text_channel("other")
    await begin(club)
    await begin(club, club.gm.at(other), club.bob.at(other))
    fail_posts(club, 503, times=None)
    await club.ann.click("Strike")
    assert "Round 2" in (await club.bob.at(other).click("Strike")).public


async def test_a_forbidden_channel_is_given_up_on(club):
    await begin(club)
    fail_posts(club, 403, 50013, times=None)
    await club.ann.click("Strike")
    await club.wait(SHELF_LIFE + 1)
    assert (await club.wait(SHELF_LIFE)).calls == 0


async def test_a_recap_goes_without_its_files_when_they_are_refused(club):
    await begin(club)
    fail_posts(club, 403, 50013)
    recap = await club.gm.slash("fight end")
    assert "The fight is over" in recap.public
    assert "Attach Files" in recap.public
    assert not club.files(recap)


@pytest.mark.parametrize("code", [50035, 200000])
async def test_a_rejected_message_goes_as_a_bare_board(club, code):
    await begin(club)
    fail_posts(club, 400, code)
    (post,) = (await club.ann.click("Strike")).posts
    assert "Discord rejected" in text_of(post)
    assert "Flee" in labels(post)


async def test_a_message_that_is_always_rejected_blocks_nothing(club):
    await begin(club)
    fail_posts(club, 400, 50035, times=3)
    assert not (await club.ann.click("Strike")).posts
    assert "Flee" in (await club.ann.slash("fight status")).labels


async def test_an_expired_interaction_still_counts_and_posts(club):
    await begin(club)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    message, control = club.ann.button("Strike")
    await club.ann.member.click(ResponseMessage(club.env, message), custom_id=control)
    assert "Round 2" in text_of(club.last())


async def test_a_press_on_a_message_that_cannot_be_edited_is_answered_in_private(club):
    await begin(club)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=50083)
    result = await club.ann.click("Strike")
    assert "Pingo: Strike" in result.private
    assert "Round 2" in result.public


@pytest.mark.parametrize("code", [50083, 160005])
async def test_a_closed_thread_keeps_its_messages_until_it_opens(club, code):
    thread = await club.thread()
    await begin(club, club.gm.at(thread), club.ann.at(thread))
    fail_posts(club, 400, code, channel=thread)
    assert "unlocked thread" in (await club.ann.at(thread).click("Strike")).private
    assert "🎲" in (await club.wait(5)).public


async def test_status_replaces_a_deleted_message(club):
    await begin(club)
    club.env.backend.delete_message(club.channel.id, club.last().id)
    await club.ann.slash("fight status")
    assert "Round 2" in (await club.ann.click("Strike")).public


@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_frees_its_characters_with_their_wounds(club, while_down, in_thread):
    place, other = await club.thread() if in_thread else club.channel, club.guild.create_text_channel("other")
    await begin(club, club.gm.at(place), club.ann.at(place))
    await club.gm.at(place).does("gm damage", target="Pingo", amount=2)
    await club.gm.at(other).does("drones start")
    if while_down:
        club.bot.on_guild_channel_delete = club.bot.on_raw_thread_delete = lambda _: asyncio.sleep(0)
    club.env.backend.delete_channel(place.id)
    await club.env.settle()
    await club.ann.at(other).does("drones join", character="Pingo")
    assert (await club.ann.at(other).condition("Pingo"))["vim"] == -2


async def test_a_press_behind_a_long_queue_is_acknowledged_first_and_finished_later(club, monkeypatch):
    await begin(club)
    monkeypatch.setattr("bot.chat.exchange.PATIENCE", 0)
    old = club.last()
    assert "Round 2" in (await club.ann.click("Strike")).public
    assert labels(old) == []
    assert "Pingo" in (await club.ann.slash("character list")).private
    assert "Only they or the GM" in (await club.bob.click("Strike")).private


async def test_status_offers_join_even_when_the_choices_are_too_many_to_show(club):
    await club.gm.does("drones start", autopilot=False)
    for side in ("heroes", "villains"):
        await club.gm.does("drones npc", name=side, side=side, count=5)
    await club.gm.does("fight begin")
    offered = (await club.ann.slash("fight status")).labels
    assert offered[0] == "Choose"
    assert "Join" in offered


async def test_a_newer_board_replaces_an_unsent_one_and_no_story_is_lost(club):
    await begin(club)
    await allow_posting(club, False)
    for reason in ("a wasp", "a hornet"):
        for _ in range(5):
            await club.ann.slash("fight status")
        await club.gm.does("gm damage", target="Bore", amount=1, reason=reason)
    await club.ann.click("Strike")  # in the private copy
    assert club.state().round == 2

    caught_up = await club.watch(allow_posting(club, True))
    wasp, hornet, strike = caught_up.posts
    assert ("a wasp" in text_of(wasp), "a hornet" in text_of(hornet)) == (True, True)
    assert club.boards() == [strike]
    assert caught_up.calls <= 7  # the first board is sent too, since it might have arrived


async def test_a_message_that_always_meets_a_500_goes_plainer_but_an_outage_loses_nothing(club):
    await begin(club)
    fail_posts(club, 500, times=3)
    await club.ann.click("Strike")
    assert not (await club.wait(5)).posts
    assert "Discord rejected" in (await club.wait(5)).public
    assert club.boards() == [club.last()]

    fail_posts(club, 500, times=5)  # the plainer forms fail too
    await club.gm.does("gm damage", target="Bore", amount=1, reason="a wasp")
    for _ in range(2):
        assert not (await club.wait(60)).posts
    assert "a wasp" in (await club.wait(60)).public


async def test_what_no_one_asked_for_is_paced_and_a_press_is_not(club):
    await begin(club)
    elsewhere = club.env.create_guild("Elsewhere").create_text_channel("news")
    channels = [*(club.guild.create_text_channel(f"ward-{number}") for number in range(12)), elsewhere]

    def remind(call):
        for channel in channels:
            call.send(channel.guild.id, channel.id, Post(story=["Whole again."], plain=True))

    await club.bot.referee.unasked(remind)
    first = await club.wait(2)
    assert [message.content for message in first.posts] == ["Whole again."] * 6
    assert club.messages(elsewhere)
    assert (await club.ann.click("Strike")).posts
    assert [len((await club.wait(2)).posts) for _ in range(3)] == [5, 2, 0]


def test_unasked_messages_take_only_what_presses_leave_of_fifty_a_second():
    def allowed(pace):
        pace.renew()
        for server in range(100):
            try:
                pace.spend(server, 1, unasked=True)
            except Spent:
                return server
        return 100

    pace = RequestBudget()
    assert 40 <= allowed(pace) < 50
    pace.spend(0, 30 * TICK, unasked=False)
    assert 10 <= allowed(pace) < 20
    pace.spend(0, 1000, unasked=False)
    assert allowed(pace) > 0  # or a busy bot would never remind anyone


async def test_a_bot_that_was_installed_without_its_scope_gives_its_invite(club, monkeypatch):
    fail_posts(club, 403, 50001)
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
    assert "scope=bot" in (await club.gm.does("drones start")).private


async def test_a_reminder_that_was_sent_to_a_forum_goes_to_each_player_instead(club):
    fail_posts(club, 400, 50008)
    reminder = Post(story=["Whole again."], pings=[club.ann.id, club.bob.id], plain=True)
    await club.bot.referee.unasked(lambda call: call.send(club.guild.id, club.channel.id, reminder))
    assert not (await club.wait(2)).posts
    told = {message.channel_id for message in (await club.wait(2)).posts}
    assert told == {person.member.user.dm_channel.id for person in (club.ann, club.bob)}


@pytest.mark.parametrize(
    ("status", "code", "cause"), [(403, 400001, "limited uploads"), (413, 40005, "too large"), (403, 50013, "Attach")]
)
async def test_an_answer_whose_file_is_refused_gives_the_cause(club, status, code, cause):
    await begin(club)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=status, code=code)
    assert cause in await club.refusal(club.gm.slash("fight log"))


async def test_a_public_answer_that_automod_blocks_is_given_in_private(club):
    club.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=200000)
    told = await club.refusal(club.ann.slash("roll", dice="1d1+40"))
    assert "41" in told
    assert "AutoMod" in told


async def test_a_form_that_discord_rejects_is_answered_in_words(club):
    await begin(club)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=400, code=50035)
    assert "error 50035" in await club.refusal(club.ann.click("Other"))
