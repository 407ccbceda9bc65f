from tests.rules.script import refusals
from tests.rules.scuffle import cast, scores


async def test_damage_healing_and_serious_injury_outside_a_fight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("drones character", name="Fred", vim=2, appearance=-8)
    assert "no injury" in await club.gm.refused("drones serious", character="Fred")
    assert "no field" in await club.gm.refused("gm set", target="Fred", field="weapon", value="sabre")
    for command, options, expected in [
        ("gm damage", {"target": "Fred", "amount": 3}, (-1, -10, False)),
        ("gm damage", {"target": "Fred", "amount": 1, "kind": "serious"}, (-2, -10, True)),
        ("drones serious", {"character": "Fred", "serious": False}, (-2, -10, False)),
        ("gm set", {"target": "Fred", "field": "vim", "value": "−10"}, (-10, -10, True)),
        ("gm heal", {"target": "Fred", "amount": 5}, (-5, -8, True)),
        ("gm heal", {"target": "Fred"}, (2, -8, False)),
    ]:
        await club.gm.does(command, **options)
        assert tuple((await club.ann.condition("Fred")).values()) == expected


async def test_in_a_fight_a_figure_is_checked_and_can_end_it(club):
    await cast(club)
    cases = [({"field": "vim", "value": "1"}, "full_vim"), ({"field": "factor", "value": "0"}, "above 0")]
    await refusals(club.gm, "gm set", {"target": "Bill"}, cases)
    await club.gm.does("gm damage", target="Bill", amount=2)
    await club.gm.does("gm set", target="Bill", field="full_vim", value="+3")
    assert scores(club, "Bill") == (1, -2)
    assert "Victory to heroes" in (await club.gm.does("gm set", target="Bill", field="vim", value="-7")).public
