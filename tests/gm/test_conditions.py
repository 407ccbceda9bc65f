"""Giving and ending conditions. What each does to a roll is tested with the rules."""

import json

from bot.store import formats
from tests.club import text_of
from tests.table.scenes import begun, drones, radio, waiting, who, world


def statuses(club):
    return {
        piece.name: [(each.name, each.turns, each.own, each.against) for each in piece.statuses]
        for piece in club.state().pieces()
        if piece.statuses
    }


async def test_a_condition_is_given_counted_shown_and_ended(club):
    await begun(club, who)
    before = world(club)
    for options in (
        {"who": "Jake, Cook", "name": "cover"},
        {"who": "Jake", "name": " "},
        {"who": "Jake", "name": "x" * 33},
        {"who": "Jake", "name": "Slipped away"},
        {"who": "Jake", "name": "cover", "turns": 0},
        {"who": "Jake", "name": "cover", "own": 21},
        {"who": "Jake", "name": "cover", "remove": True},
    ):
        await club.gm.refused("gm condition", **options)

    await club.gm.does("gm condition", who="party", name="Dazzled", turns=2, own=-1, against=2)
    await club.gm.does("gm condition", who="Bert", name="STUNNED")
    await club.restart()
    assert "Dazzled" in text_of(club.last())
    await club.ann.click("End turn")
    assert (club.state().round, waiting(club)) == (2, ["Jake"])
    # It bears on attacks at them, and their turns ended before any foe's.
    assert statuses(club) == {"Jake": [("Dazzled", 2, -1, 2)], "Bert": [("Dazzled", 2, -1, 2)]}
    await club.gm.refused("gm condition", who="Jake", name="dazzled", turns=1, remove=True)
    await club.gm.does("gm condition", who="Jake, Boss", name="dazzled", remove=True)
    assert [*statuses(club)] == ["Bert"]

    await club.gm.does("gm condition", who="villains", name="surrendered")
    assert club.state().outcome.winner == "heroes"
    await club.gm.slash("gm undo", steps=5)
    await club.gm.click("Undo 5 steps")
    assert world(club) == before

    await club.gm.does("gm modifier", who="Bert", amount=1, reason="luck")
    for name in "abcdeghij":
        await club.gm.does("gm condition", who="Bert", name=name)
    assert "limit" in await club.gm.refused("gm condition", who="party", name="f")
    assert "limit" in await club.gm.refused("gm modifier", who="Bert", amount=1, reason="luck")
    await club.gm.does("gm condition", who="Bert", name="E", turns=3)
    assert statuses(club)["Bert"][-1] == ("e", 3, 0, 0)


async def test_a_vehicles_condition_is_only_for_attacks_at_it(club):
    await begun(club, radio)
    await club.gm.refused("gm condition", who="Lorry", name="smoking", own=-1)
    await club.gm.refused("gm condition", who="Lorry", name="stunned")
    await club.gm.does("gm condition", who="Lorry", name="smoking", against=-1)
    assert statuses(club) == {"Lorry": [("smoking", 0, 0, -1)]}
    await club.gm.does("radio squad", name="Bikers", count=2, **{"class": "light"})
    await club.gm.does("gm condition", who="Bikers", name="stunned")
    assert {"Bikers 1 driver", "Bikers 2 driver"} <= statuses(club).keys()


async def test_a_modifier_on_one_who_has_acted_lasts_through_their_next_turn(club):
    await begun(club, who)
    await club.ann.click("End turn")
    await club.gm.does("gm modifier", who="party", amount=2, reason="luck")
    await club.bob.click("End turn")
    assert (club.state().round, waiting(club)) == (2, ["Jake"])
    assert [each.gm_terms() for each in club.state().fighters.values()] == [[("luck", 2)], [], []]
    await club.ann.click("End turn")
    assert not any(each.modifiers for each in club.state().fighters.values())


async def test_a_hidden_fight_keeps_a_rulings_figures_from_the_channel_the_log_and_undo(club):
    await begun(club, drones, hidden=True)
    await club.gm.does("gm set", target="Boss", field="full_vim", value="8")
    results = [
        await club.gm.does("gm condition", who="Boss", name="tipsy", own=-17),
        await club.gm.does("gm modifier", who="Boss", amount=17, reason="luck"),
        await club.gm.does("gm heal", target="Boss", dice="1d1+16"),
        await club.gm.does("gm set", target="Boss", field="skills", value="darts +7, cards +1"),
    ]
    results += [await club.gm.does("gm undo") for _ in results]
    assert all("17" in result.private for result in results[:3])
    assert "tipsy" in results[0].public
    log = club.files(await club.ann.slash("fight log"))
    seen = [*(result.public for result in results), next(text.decode() for name, text in log.items() if ".md" in name)]
    assert not [text for text in seen if "17" in text or "darts" in text]
    assert not any(b"darts" in text or b"of 17" in text for text in log.values())


async def test_a_modifier_stacks_takes_no_rule_from_its_name_and_can_be_ended(club):
    await begun(club, radio)
    for amount in (-1, -2):
        await club.gm.does("gm modifier", who="Lorry", amount=amount, reason="hidden", rounds=50)
    await club.gm.does("gm condition", who="Boss", name="tipsy", own=1)
    state = club.state()
    assert state.find("Boss").gm_terms() == [("hidden", -1), ("hidden", -2), ("tipsy", 1)]
    assert state.find("Boss") in state.targets(state.find("Jake"))

    await club.gm.does("gm condition", who="Lorry", name="Hidden", remove=True)
    assert club.state().find("Boss").gm_terms() == [("tipsy", 1)]


async def test_modifiers_that_an_earlier_release_stored_go_on_counting(club):
    await begun(club, who)
    ((snapshot,),) = club.sql("SELECT snapshot FROM fights")
    stored = json.loads(formats.decompress(snapshot))
    stored["data"]["fighters"]["1"]["modifiers"] = [{"reason": "luck", "amount": 2, "last_round": 2, "turns": 1}]
    club.sql("UPDATE fights SET snapshot = ?", formats.compress(json.dumps(stored)))
    for left in ([("luck", 2)], []):
        await club.ann.click("End turn")
        await club.bob.click("End turn")
        assert club.state().find("Jake").gm_terms() == left
