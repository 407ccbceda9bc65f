"""Names, wounds and seats on the way from one fight to the next."""

import pytest

from bot.engine import reserves
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import DAY
from bot.referee.call import Call, Caller
from bot.referee.gm import odds
from bot.rules.radio import RADIO
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import MOST_VEHICLES
from bot.store import formats
from tests.cast.helpers import brawl, pieces, road, stored
from tests.club import text_of


async def shown(person, name):
    return (await person.slash("character show", name=name)).private


async def crash(club):
    """The kept Baron's kept car crashes, for 4 wounds each, and Jake has 4 too. The recap offers Fight on foot."""
    await road(club, autopilot=False)
    await club.gm.does("cast keep", who="Baron, Bentley")
    await club.gm.does("fight begin")
    await club.gm.does("gm damage", target="Jake", amount=4)
    await club.gm.does("gm set", target="Mercedes", field="armour", value="0")
    assert stored(club)["Baron"].condition.wounds_taken == 4


async def test_a_shared_name_means_the_same_one_to_every_command(club):
    gm = club.gm
    await road(club)
    await gm.does("cast keep", who="Baron, Otto")
    await gm.does("fight end")
    await club.ann.does("radio character", name="Baron", wounds=12)
    await gm.does("gm damage", target="Baron", amount=2)
    assert (stored(club)["Baron"].harm, (await club.ann.condition("Baron"))["wounds_taken"]) == (2, 0)
    for command, option in (("gm damage", "target"), ("character show", "name"), ("check", "who")):
        assert await gm.suggestions(command, option, "Baron") == ["Baron", "Baron #3"]
    await gm.does("gm damage", target="Baron #3", amount=1)
    assert "6/8" in await shown(gm, "Baron")
    assert "11/12" in await shown(club.ann, "Baron")
    await gm.does("gm damage", target="villains", amount=1)
    await gm.does("gm heal", target="Baron; Otto", amount=1)
    assert [stored(club)[name].harm for name in ("Baron", "Otto")] == [2, 0]


async def test_a_follow_on_fight_takes_back_time_and_keeps_all_else(club):
    gm = club.gm
    await crash(club)
    await gm.does("recovery advance", time="1 day")
    await club.wait(9 * DAY)
    await gm.does("gm set", target="Bentley", field="armour", value="3")
    await gm.does("gm set", target="Baron", field="name", value="Count")
    await club.ann.does("character rename", name="Jake", to="Jacob")
    await gm.does("gm damage", target="Bert", amount=1)
    await gm.click("Fight on foot")
    now = pieces(club)
    assert [now[name].condition.wounds_taken for name in ("Jacob", "Count", "Bert")] == [3, 3, 1]
    assert now["Bentley"].armour == 3


@pytest.mark.parametrize("in_a_draft", [False, True])
async def test_an_override_stands_in_a_follow_on_fight_but_the_healing_before_it_does_not(club, in_a_draft):
    there = club.gm.at(await club.thread())
    await crash(club)
    await club.wait(2 * DAY)
    if in_a_draft:
        await there.does("radio start", draft=True)
        await there.does("cast bring", who="Jake, Baron")
    await there.does("gm damage", target="Jake", amount=1)
    await there.does("gm heal", target="Baron", amount=1)
    assert ((await club.ann.condition("Jake"))["wounds_taken"], stored(club)["Baron"].harm) == (3, 1)
    await club.wait(DAY)
    await club.gm.click("Fight on foot")
    assert [pieces(club)[name].condition.wounds_taken for name in ("Jake", "Baron")] == [5, 3]


async def test_a_recap_of_the_last_release_takes_back_time_too(club):
    await crash(club)
    await club.gm.does("gm heal", target="Baron", amount=1)
    for table in ("characters", "cast_members"):
        club.sql(f"UPDATE {table} SET aftermath = NULL")
    await club.wait(2 * DAY)
    await club.gm.click("Fight on foot")
    assert pieces(club)["Jake"].harm == 4
    assert pieces(club)["Baron"].harm == 1  # what the GM's step did can no longer be told from what time did


async def test_seat_and_grab_read_names_as_every_command_does(club):
    gm = club.gm
    await road(club)
    await gm.does("radio npc", name="Baron's Valet")
    await gm.does("gm reserve", who="Baron")
    assert "in reserve" in await gm.refused("radio seat", who="Baron", vehicle="Bentley")
    assert "Only one" in await gm.refused("radio seat", who="party", vehicle="Mercedes", seat="driver")
    await gm.does("radio seat", who="party", vehicle="on foot")
    assert pieces(club)["Jake"].on_foot and pieces(club)["Bert"].on_foot
    await gm.does("fight end")
    await brawl(club, "Waiter 1", "Waiter 2")
    await gm.does("drones grab", weapon="umbrella", who="every Waiter")
    assert [each.weapon for each in pieces(club).values()] == ["fist", "umbrella", "umbrella"]
    await club.ann.refused("drones grab", weapon="handbag", who="Pongo, Waiter 1")


async def test_ones_own_character_answers_to_its_label_and_not_to_anothers_name(club):
    await brawl(club, "Spode")
    for name in ("Spode", "Pongo Junior"):
        await club.bob.does("drones character", name=name)
    assert "no character of yours" in await club.bob.refused("character rename", name="Pongo", to="Bingo")
    assert "no character of yours" in await club.bob.refused("drones join", character="Pongo")
    (label,) = await club.bob.suggestions("character show", "name", "Spode")
    await club.bob.does("character rename", name=label, to="Bingo")
    assert club.sql("SELECT name FROM characters ORDER BY id") == [("Pongo",), ("Bingo",), ("Pongo Junior",)]


async def test_autocomplete_reaches_those_past_the_first_menuful(club):
    await brawl(club)
    await club.gm.does("drones npc", name="Waiter", count=25)
    await club.gm.does("cast keep", who="villains")
    await club.gm.does("fight end")
    assert len(await club.gm.suggestions("check", "who")) == 25
    assert await club.gm.suggestions("check", "who", "Waiter 1, pon") == ["Waiter 1, Pongo"]
    assert await club.gm.suggestions("check", "who", "vill") == ["villains"]


async def test_a_ruling_that_finds_someone_healed_already_stands(club):
    await crash(club)
    await club.wait(9 * DAY)
    await club.gm.does("gm heal", target="Jake")
    await club.gm.click("Fight on foot")
    assert [pieces(club)[name].condition.wounds_taken for name in ("Jake", "Baron")] == [0, 4]


async def test_a_hit_before_anyone_is_asked_counts(club, monkeypatch):
    def hit_and_run(play):
        monkeypatch.setattr(Play, "run", run)
        play.ruleset.damage(play, play.state.find("Baron"), 1, play.ruleset.damage_kinds[0])
        play.run()

    await crash(club)
    run = Play.run
    monkeypatch.setattr(Play, "run", hit_and_run)
    await club.gm.click("Fight on foot")
    assert pieces(club)["Baron"].condition.wounds_taken == 5
    await club.gm.does("fight end")
    assert stored(club)["Baron"].condition.wounds_taken == 5


async def test_a_renamed_rider_still_comes_in_his_vehicle(club):
    await road(club)
    await club.gm.does("cast keep", who="villains")
    await club.gm.does("fight end")
    await club.gm.does("gm set", target="Otto", field="name", value="Öttö Jr")
    await club.gm.does("radio start")
    await club.gm.does("cast bring", who="Mercedes")
    assert pieces(club)["Mercedes"].driver == pieces(club)["Öttö Jr"].id


async def test_a_reserve_keeps_its_conditions_and_comes_on_foot_if_its_car_has_crashed(club):
    gm = club.gm
    await road(club, autopilot=False)
    await gm.does("radio npc", name="Thug")
    for name in ("hidden", "poisoned"):
        await gm.does("gm condition", who="Baron", name=name)
    await gm.does("gm reserve", who="Baron", round=1)
    await gm.does("gm set", target="Mercedes", field="armour", value="0")
    await gm.does("fight begin")
    baron = pieces(club)["Baron"]
    assert (baron.on_foot, [each.name for each in baron.statuses]) == (True, ["hidden", "poisoned"])


async def test_the_gm_alone_is_told_why_a_reserve_cannot_arrive(club):
    gm = club.gm
    await brawl(club, "Spode")
    await gm.does("gm reserve", who="Spode", round=1)
    await gm.does("drones npc", name="Waiter", count=39)
    begun = await gm.does("fight begin")
    assert "Spode cannot arrive" in begun.private and "40 people" in begun.private
    assert "Spode" not in begun.public


async def test_the_gm_gets_one_dm_when_a_players_press_finds_a_reserve_held_up(club):
    def dms():
        here = club.messages()
        return [each for each in club.everything().values() if each not in here and "Spode" in text_of(each)]

    await club.gm.does("drones start")
    await club.ann.does("drones character", name="Pongo")
    await club.ann.does("drones join", character="Pongo")
    await club.gm.does("drones npc", name="Spode")
    await club.gm.does("gm reserve", who="Spode", round=2)
    await club.gm.does("drones npc", name="Waiter", count=39)
    await club.gm.does("gm condition", who="villains", name="stunned", turns=9)
    await club.gm.does("fight begin")
    for _ in range(2):
        pressed = await club.ann.click("Strike")
        assert "Spode" not in pressed.private
    (dm,) = dms()
    assert club.env.backend.channels[dm.channel_id].recipient_ids == [club.gm.id]
    assert not any("cannot arrive" in text_of(each) for each in club.messages())


async def test_keep_works_on_the_last_recap_after_a_draft_has_started(club):
    gm = club.gm
    await brawl(club, "Spode", "Oates")
    await gm.does("gm damage", target="Spode", amount=2)
    await gm.does("fight end")
    await gm.does("drones start", draft=True)
    await gm.fill("Keep", Who="Spode")
    await gm.does("cast keep", who="Oates")
    assert {name: each.condition.vim for name, each in stored(club).items()} == {"Spode": -2, "Oates": 0}
    assert "no one left" in await club.refusal(gm.click("Keep"))


async def test_an_advance_is_taken_back_for_all_whose_wounds_have_not_changed(club):
    gm, ann = club.gm, club.ann
    await gm.does("table gm", user=gm.member)
    for name in ("Jake", "Vera", "Gone"):
        await ann.does("radio character", name=name)
    await gm.does("gm damage", target="Jake, Vera, Gone", amount=4)
    await gm.does("recovery advance", time="3 days")
    await ann.does("character rename", name="Jake", to="Jacob")
    await ann.does("radio character", name="Vera", drive=3)
    await ann.does("character delete", name="Gone")
    assert "deleted character" in (await gm.does("gm undo")).private
    assert [(await ann.condition(name))["wounds_taken"] for name in ("Jacob", "Vera")] == [4, 4]
    assert (await ann.export("Vera"))["sheet"]["drive"] == 3


async def test_an_override_of_wounds_is_taken_back_after_a_new_name_or_sheet(club):
    gm, ann = club.gm, club.ann
    await gm.does("table gm", user=gm.member)
    for name in ("Jake", "Gone"):
        await ann.does("radio character", name=name)
    await gm.does("gm set", target="Jake", field="bail", value="5")
    await gm.does("gm damage", target="Jake, Gone", amount=4)
    await gm.does("gm heal", target="Jake", amount=1)
    await ann.does("character rename", name="Jake", to="Jacob")
    await ann.does("radio character", name="Jacob", drive=3)
    await ann.does("character delete", name="Gone")
    for wounds in (4, 0):
        await gm.does("gm undo")
        assert (await ann.condition("Jacob"))["wounds_taken"] == wounds
    assert "no longer safe" in await gm.refused("gm undo")  # which would take the player's edit with it
    assert (await ann.export("Jacob"))["sheet"]["drive"] == 3


async def test_the_party_comes_armed_and_without_the_fallen(club):
    gm = club.gm
    await brawl(club, "Spode")
    await club.ann.does("drones grab", weapon="umbrella")
    await club.bob.does("drones character", name="Bingo")
    await club.bob.does("drones join", character="Bingo")
    await gm.does("gm damage", target="Bingo", amount=9)
    await gm.does("fight end")
    await gm.does("drones start")
    assert "Bingo" not in await gm.suggestions("cast bring", "who")
    refusal = await gm.refused("cast bring", who="Bingo")
    assert "/gm heal" in refusal and "ask the GM" not in refusal
    assert "Bingo is out cold" in (await gm.does("cast bring", who="party")).private
    assert {name: each.weapon for name, each in pieces(club).items()} == {"Pongo": "umbrella"}


async def test_a_refusal_to_bring_gives_the_true_cause(club):
    gm, there = club.gm, club.gm.at(await club.thread())
    await brawl(club, "Spode")
    await gm.does("cast keep", who="Spode")
    await there.does("drones start")
    assert f"<#{club.channel.id}>" in await there.refused("cast bring", who="Pongo")
    await gm.does("fight end")
    await there.does("drones npc", name="Spode")
    for name in ("Spode", "Spode (cast)"):
        assert "/gm remove" in await there.refused("cast bring", who=name)


async def test_a_contest_takes_groups_and_neither_it_nor_a_check_takes_the_fallen(club):
    gm = club.gm
    await club.bob.does("radio character", name="Pongoe")
    await brawl(club, "Crow", "Rook")
    await club.dice(9, 1)
    assert "Pongo beats Crow and Rook" in (await gm.slash("drones contest", ours="party", theirs="Crow; Rook")).public
    assert "Pongoe" not in await gm.refused("drones contest", ours="Pongi", theirs="Crow")
    await gm.does("gm damage", target="Crow", amount=9)
    assert "out cold" in await gm.refused("drones contest", ours="Pongo", theirs="Crow")
    assert "out cold" in await club.ann.refused("check", skill="darts", against="Crow")
    assert await club.ann.suggestions("check", "against") == ["Rook"]


async def test_a_real_word_is_no_slip_for_a_skill(club):
    await club.ann.does("radio character", name="Vera", weapons="club +2")
    assert "climb" in (await club.ann.slash("check", skill="climb")).public


async def test_undo_gives_a_recap_back_with_its_buttons(club):
    await crash(club)
    await club.gm.click("Fight on foot")
    assert {"Keep", "Stop clock", "Fight on foot"} <= {*(await club.gm.does("gm undo")).labels}


async def test_a_draft_holds_no_one_and_shows_them_as_they_now_are(club):
    gm, there = club.gm, club.gm.at(await club.thread())
    await road(club)
    await gm.does("cast keep", who="Baron, Bentley")
    await there.does("radio start", draft=True)
    await there.does("cast bring", who="Baron", side="police")
    await there.does("gm condition", who="Baron", name="hidden")
    await gm.does("gm damage", target="Baron", amount=5)
    assert "3/8" in await shown(there, "Baron")
    assert f"<#{club.channel.id}>" in await there.refused("gm heal", target="Baron")
    await gm.does("fight end")
    await club.wait(DAY)
    await there.does("gm heal", target="Baron", amount=1)
    assert (stored(club)["Baron"].harm, stored(club)["Baron"].side, stored(club)["Baron"].statuses) == (
        3,
        "villains",
        (),
    )

    await there.does("cast bring", who="party")
    await there.does("cast bring", who="Bentley")
    await there.does("radio npc", name="Sniper")
    draft = await there.does("gm reserve", who="Sniper", round=2)
    assert "Sniper (round 2)" in draft.private and {"Reveal", "GM"} <= {*draft.labels}
    now = pieces(club, there.channel)
    assert now["Bentley"].driver == now["Bert"].id  # and so the odds have him at the wheel
    assert not club.sql("SELECT 1 FROM cast_members WHERE fight_id UNION SELECT 1 FROM characters WHERE fight_id")

    await club.wait(DAY)
    assert (await there.does("fight reveal")).pings == {club.ann.id, club.bob.id}
    baron = pieces(club, there.channel)["Baron"]
    assert (baron.harm, baron.side, baron.has("hidden")) == (2, "police", True)


async def test_a_draft_of_the_last_release_opens_with_its_cast_and_its_party(club):
    gm = club.gm
    await road(club)
    await gm.does("cast keep", who="Baron, Bentley")
    await gm.does("fight end")
    await gm.does("radio start", draft=True)
    await gm.does("cast bring", who="Baron, Bentley")
    state = club.state()  # then, a draft held its cast with their newest wounds, and only named its characters
    state.find("Baron").set_wounds(3)
    state.setup.invited = {1: {}, 2: {}}
    club.sql("UPDATE fights SET snapshot = ?", formats.pack(state))
    club.sql("UPDATE cast_members SET fight_id = (SELECT id FROM fights)")
    await club.restart()
    assert (stored(club)["Baron"].harm, club.sql("SELECT 1 FROM cast_members WHERE fight_id")) == (3, [])
    await gm.does("fight reveal")
    now = pieces(club)
    assert (now["Baron"].harm, now["Bentley"].driver, now["Bentley"].passengers) == (
        3,
        now["Bert"].id,
        (now["Jake"].id,),
    )


async def test_a_part_is_described_and_comes_with_its_own_seat(club):
    await club.gm.does("radio start", scenario="Nine Miles to the Frontier")
    assert "Teddy Brandt · leaps between cars" in (await club.ann.click("Join")).private
    await club.ann.click("Teddy")
    await club.gm.does("fight begin")
    state = club.state()
    assert [state.place_of(state.find(name)) for name in ("Teddy", "Lola")] == ["passenger", "driver"]


async def test_a_latecomer_takes_a_new_sheet_and_an_emptied_box_is_the_default(club):
    await brawl(club, "Spode")
    await club.gm.does("fight begin")
    await club.bob.click("Join")
    form = await club.bob.click("New character")
    assert all(
        box.get("description", "For example").startswith("For example") for box in form.opened.modal["components"]
    )
    await club.bob.submit(form, Name="Bingo", Vim="3")
    await club.bob.fill("Edit", Vim="", Skills="darts +2")
    assert (pieces(club)["Bingo"].sheet.vim, pieces(club)["Bingo"].sheet.skills) == (0, {"darts": 2})


async def test_an_ended_fights_log_stops_growing(club, monkeypatch):
    monkeypatch.setattr("bot.referee.records.journal.MOST_AFTER_THE_END", 3)
    await brawl(club, "Spode")
    await club.wait(60)
    await club.gm.does("fight end")
    ((at_the_end,),) = club.sql("SELECT count(*) FROM log")
    for _ in range(4):
        assert (await club.ann.slash("check", skill="darts")).posts
    assert club.sql("SELECT count(*) FROM log") == [(at_the_end + 2,)]


async def test_a_forgotten_players_planned_words_go_even_after_the_fight(club):
    def holds_the_words():
        blobs = club.sql("SELECT snapshot FROM fights UNION SELECT snapshot FROM steps WHERE snapshot IS NOT NULL")
        return any("my secret" in formats.decompress(blob) for (blob,) in blobs) or "my secret" in str(club.dump())

    for player, name, ends in ((club.ann, "Adric", True), (club.bob, "Nyssa", False)):
        await club.gm.does("who start", autopilot=False)
        await player.does("who character", name=name, dex="1")
        await player.does("who join", character=name)
        await club.gm.does("who npc", name="Guard", dex="30")
        await club.gm.does("who npc", name="Ally", side="heroes", dex="29")
        await club.gm.does("fight begin")
        await player.slash("fight plan")
        await player.fill("Other", What="my secret")
        await club.gm.does("gm damage", target="Guard", amount=1)
        if ends:
            await club.gm.does("fight end")
        assert holds_the_words()
        await player.slash("forget-me")
        await player.click("Yes, forget me")
        assert not holds_the_words()


async def test_a_drafts_odds_seat_the_party_as_reveal_would(club):
    def driver(call):
        state = Radio.model_validate_json(odds.prepare(call).state)
        return state.fighters[state.find("Bentley").driver].name

    async def driver_in_the_odds():
        caller = Caller(club.guild.id, club.channel.id, user=club.gm.id)
        return await club.bot.referee.database.run(lambda db: driver(Call(db, caller, 0)))

    await road(club)
    await club.gm.does("cast keep", who="Baron, Bentley")
    await club.gm.does("fight end")
    await club.gm.does("radio start", draft=True)
    await club.gm.does("cast bring", who="Baron, Bentley")
    assert await driver_in_the_odds() == "Bert"
    await club.gm.does("cast bring", who="party")
    assert await driver_in_the_odds() == "Bert"


async def test_at_reveal_a_crew_comes_without_a_vehicle_that_cannot(club):
    gm = club.gm
    await road(club)
    await gm.does("cast keep", who="villains, Bentley")
    await gm.does("fight end")
    await gm.does("radio start", draft=True)
    await gm.does("cast bring", who="Mercedes, Bentley, party")
    there = gm.at(await club.thread())
    await there.does("gm set", target="Mercedes, Bentley", field="armour", value="0")
    revealed = await gm.does("fight reveal")
    assert "Mercedes stays out" in revealed.private
    assert {name: each.on_foot for name, each in pieces(club).items()} == dict.fromkeys(
        ("Baron", "Otto", "Jake", "Bert"), True
    )


def test_a_reserve_that_only_partly_fits_leaves_nothing_of_itself_on_the_board():
    play = Play(RADIO, Radio(rules=RADIO.house_rules()), Dice())
    RADIO.commands["squad"](play, "Bikers", "light", count=3)
    reserves.withdraw(play, play.state.find("Bikers"), 1)
    RADIO.commands["squad"](play, "Traffic", "light", count=MOST_VEHICLES - 2)
    before = play.state.model_dump(exclude={"reserves"})
    reserves.call_reserves(play, 1)
    assert play.state.model_dump(exclude={"reserves"}) == before
    assert "vehicles" in play.state.reserves[0].held_up
