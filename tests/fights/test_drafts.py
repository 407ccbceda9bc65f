"""Fights prepared in private."""

from bot.rules import RULESETS, scenarios
from tests.table.scenes import begun, fight_id, who


async def all_that_a_player_is_told(club, buttons):
    ann, told = club.ann, []
    for command, options in (
        ("fight status", {}),
        ("fight leave", {}),
        ("fight plan", {}),
        ("fight reveal", {}),
        ("fight log", {}),
        ("fight act", {"description": "Look"}),
        ("fight autopilot", {"who": "Baron", "on": True}),
        ("who join", {"character": "Jake"}),
        ("drones join", {"character": "Jake"}),
        ("who start", {}),
        ("character show", {"name": "Baron"}),
        ("table show", {}),
    ):
        result = await ann.slash(command, **options)
        told.append((result.public, result.private, club.files(result)))
    for command, option in (("who join", "character"), ("fight autopilot", "who"), ("character show", "name")):
        told.append(await ann.suggestions(command, option))
    return told + [(await ann.press(club.last(), button)).private for button in buttons]


async def test_a_draft_leaves_no_trace_until_it_is_revealed(club):
    await begun(club, who)
    buttons = [club.ann.button(label)[1] for label in ("Dagger", "Other", "Plan ahead", "Join")]
    await club.gm.does("fight end")
    before = await all_that_a_player_is_told(club, buttons)

    for command, options in (
        ("who start", {"title": "The Trap", "draft": True}),
        ("who npc", {"name": "Baron"}),
        ("who npc", {"name": "Mole"}),
        ("gm damage", {"target": "Baron", "amount": 2}),
        ("gm undo", {}),
        ("gm remove", {"who": "Mole"}),
        ("gm deadline", {"time": "12h"}),
        ("fight end", {}),
        ("gm undo", {}),
        ("fight status", {}),
    ):
        result = await club.gm.slash(command, **options)
        assert result.private and not result.public, command
    assert "Baron" in result.private and "Reveal" in result.labels
    assert await all_that_a_player_is_told(club, buttons) == before
    assert "old" in await club.refusal(club.ann.press(club.last(), f"join:{fight_id(club)}:"))
    assert "/fight reveal" in await club.gm.refused("fight begin")
    assert "/fight reveal" in await club.gm.refused("who start")

    await club.restart()
    revealed = await club.gm.click("Reveal")
    assert len(revealed.posts) == 1
    assert all(word in revealed.public for word in ("The Trap", "Baron", "12 hours"))
    assert not any(b"Mole" in file for file in club.files(await club.ann.slash("fight log")).values())
    assert "nothing" in await club.gm.refused("gm undo")
    assert "not a draft" in await club.gm.refused("fight reveal")
    await club.ann.does("who join", character="Jake")
    await club.gm.click("Begin")
    assert club.state().round == 1


async def test_every_game_drafts_a_scenario_that_no_one_can_join_or_take_over(club):
    await club.gm.does("table gm", user=club.gm.member)
    for ruleset in RULESETS:
        thread = await club.thread(ruleset)
        gm, title = club.gm.at(thread), next(iter(scenarios(ruleset)))
        assert not (await gm.does(f"{ruleset} start", scenario=title, draft=True)).public
        await gm.does(f"{ruleset} character", name=ruleset)
        assert "draft" in await gm.refused(f"{ruleset} join", character=ruleset)
        assert "draft" not in await club.ann.at(thread).refused(f"{ruleset} start")
        assert title in (await gm.does("fight reveal")).public


async def test_the_party_joins_at_reveal_and_one_who_cannot_stays_out(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await gm.does("radio start", draft=True)
    await gm.does("radio vehicle", name="Taxi", **{"class": "car"})
    await gm.does("radio gang", name="Rats")
    for player, name in ((ann, "Jake"), (ann, "Vera"), (bob, "Bert")):
        await player.does("radio character", name=name)
    for name, vehicle in (("Jake", "Taxi"), ("Vera", "on foot"), ("Bert", "Taxi")):
        assert not (await gm.does("cast bring", who=name, vehicle=vehicle)).public
    assert not club.sql("SELECT name FROM characters WHERE fight_id IS NOT NULL")
    elsewhere = await club.thread()
    await gm.at(elsewhere).does("radio start")
    await bob.at(elsewhere).does("radio join", character="Bert")

    revealed = await gm.click("Reveal")
    state = club.state()
    assert [each.name for each in state.fighters.values()] == ["Rats", "Jake", "Vera"]
    assert (state.find("Taxi").driver, state.find("Vera").on_foot) == (state.find("Jake").id, True)
    assert (len(revealed.posts), revealed.pings, state.setup.invited) == (1, {ann.id}, {})
    assert "Bert stays out" in revealed.private
    assert "Bert" not in revealed.public
