"""Buttons that are someone else's, old, or made up."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.referee.controls import BUTTONS
from tests.club import parts
from tests.table.scenes import DAY, begun, drones, fight_id, manager, waiting, who

FOREIGN = "019:-−+,; \n\x00\x02\u200d²٣🎲ab@<>*'%"


def examples(strategy, count):
    """Hypothesis cannot drive an async fixture, so its seeded examples are drawn first."""
    found = []
    settings(max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


async def test_someone_elses_button_says_whose_it_is(club):
    await who(club, autopilot=False)
    assert "Only this table's GM" in await club.refusal(club.ann.click("Begin"))
    await club.gm.does("who npc", name="Thug")
    await club.gm.click("Begin")
    for person in (club.bob, manager(club)):
        assert f"Jake, who is <@{club.ann.id}>'s" in await club.refusal(person.click("Dagger"))
        assert "Jake, who is" in await club.refusal(person.select("Thug"))
    await club.ann.click("End turn")
    await club.bob.click("End turn")
    assert "can act for Thug" in await club.refusal(club.ann.click("Punch"))


async def test_an_old_button_says_what_has_happened_since(club):
    await who(club)
    begin, join = club.gm.button("Begin"), club.ann.button("Join")
    await club.gm.press(*begin)
    turn = club.ann.button("End turn")
    await club.ann.press(*turn)
    await club.bob.click("End turn")
    for person, button in ((club.ann, turn), (club.gm, turn), (club.gm, begin)):
        assert "round 2, waiting for Jake" in await club.refusal(person.press(*button))
    live = club.ann.button("End turn")
    await club.gm.does("fight end")
    for button in (live, join):
        assert "has ended" in await club.refusal(club.ann.press(*button))
    await club.gm.does("who start")
    for button in (live, join, begin):
        assert "has ended" in await club.refusal(club.gm.press(*button))


async def test_a_button_works_after_a_day_and_a_restart(club):
    await begun(club, who)
    await club.restart(downtime=DAY)
    await club.ann.click("End turn")
    assert waiting(club) == ["Bert"]


async def test_a_live_prompt_takes_no_option_or_target_that_it_did_not_offer(club):
    await begun(club, who, range="long")
    message, control = club.ann.button("End turn")
    _, fight, prompt, _ = control.split(":")
    bert = next(each.id for each in club.state().fighters.values() if each.name == "Bert")
    for forged, cause in (
        (f"press:{fight}:{prompt}:w:blaster", "cannot do that"),
        (f"press:{fight}:{prompt}:w:dagger", "out of reach"),
        (f"aim:{fight}:{prompt}:{bert}", "no longer there"),
    ):
        assert cause in await club.refusal(club.ann.press(message, forged))


async def test_a_forged_id_gives_no_power_and_no_one_elses_character(club):
    await begun(club, drones)
    await club.ann.does("drones character", name="Spare")
    ((spare,),), ((step,),) = (club.sql(f"SELECT max(id) FROM {name}") for name in ("characters", "steps"))
    here = fight_id(club)
    for forged in (f"own:{here}::{spare}", "stop:clock", f"undo:{step}:1", f"back:{here}", f"ready:{here}::Zed"):
        assert await club.refusal(club.bob.press(club.last(), forged))
    assert "out of date" in await club.refusal(club.gm.press(club.last(), f"undo:{step}:2"))  # never asked for
    outsider = club.person("outsider", club.env.create_guild("Other").create_text_channel("table"))
    await outsider.does("drones start")
    for forged in (club.ann.button("Yield", "Jake")[1], f"own:{fight_id(club, outsider.channel)}::{spare}"):
        assert await club.refusal(outsider.press(club.last(outsider.channel), forged))


async def test_no_id_that_a_bystander_makes_up_changes_anything(club):
    await begun(club, drones)
    part = st.one_of(
        st.integers(-1, 6).map(str), st.integers(0, 10**30).map(str), st.just("strike"), st.text(FOREIGN, max_size=8)
    )
    shaped = st.builds(
        lambda kind, fight, rest: ":".join([kind, *fight, *rest]),
        st.sampled_from(sorted(BUTTONS)),
        st.sampled_from([[str(fight_id(club))], []]),
        st.lists(part, max_size=2),
    )
    stranger, message = club.person("stranger"), club.last()
    for forged in examples(shaped, 50) + examples(st.text(FOREIGN, max_size=100), 8):
        assert await club.refusal(stranger.press(message, forged)), forged


async def test_any_text_for_entered_dice_is_taken_whole_or_refused(club):
    await club.gm.does("table gm", user=club.gm.member)
    for results in examples(st.lists(st.integers(1, 9999), min_size=1, max_size=200), 6):
        said = await club.gm.does("gm dice", results=", ".join(map(str, results)))
        assert f"the next {len(results)} roll" in said.public
        assert club.dice_left() == results
    junk = st.one_of(
        st.integers(max_value=0).map(str),
        st.integers(10**4, 10**40).map(str),
        st.builds("{}{}{}".format, st.integers(0, 9), st.text("dx.*/²٣🎲", min_size=1, max_size=3), st.integers(0, 9)),
    )
    for word in examples(junk, 20):
        assert "Each result" in await club.gm.refused("gm dice", results=f"3 {word} 4"), word
    for text in examples(st.text(FOREIGN, min_size=1, max_size=30), 15):
        result = await club.gm.slash("gm dice", results=text)
        assert "The GM enters" in result.public or "result" in result.private, text
    assert "at most 200" in await club.gm.refused("gm dice", results="1 " * 201)
    await club.gm.does("gm dice", results="Clear")
    assert club.dice_left() == []


async def test_in_a_crowd_choose_opens_ones_own_prompt_with_every_target(club):
    await drones(club, autopilot=False)
    await club.gm.does("drones npc", name="Aunt", count=30)
    assert (await club.gm.click("Begin")).labels[0] == "Choose"
    assert "nothing to choose" in await club.refusal(club.person("stranger").click("Choose"))
    own = await club.ann.click("Choose")
    assert "Jake" in own.private and "Bert" not in own.private
    assert [len(menu["options"]) for menu in parts(own.messages[-1], 3)] == [25, 6]
    await club.ann.select("Aunt 30")
    assert "Jake: Strike → Aunt 30" in (await club.ann.click("Strike")).private
    await club.gm.click("Choose")
    following = (await club.gm.click("Flee", under="Boss")).private
    assert "Boss: Flee" in following and "Aunt 1" in following
