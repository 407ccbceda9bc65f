from tests.rules.script import refusals, roll
from tests.rules.scuffle import cast


async def test_weapons_and_factors_are_read_as_people_type_them(club):
    await cast(club)
    for options, held in [
        ({"weapon": "Cricket Bat"}, "cricket bat (× 1)"),
        ({"weapon": "saber"}, "sabre (× 2)"),
        ({"weapon": "rolling-pin"}, "rolling pin (× 1/2)"),
        ({"weapon": "vase 1/4"}, "vase (× 1/4)"),
        *(({"weapon": "vase", "factor": half}, "vase (× 1/2)") for half in ("1 / 2", "0.5", ",5", "½", "× 1/2")),
        ({"weapon": "vase", "factor": "1 1/2"}, "vase (× 3/2)"),
        ({"weapon": "vase", "factor": "0.1"}, "vase (× 1/10)"),
    ]:
        assert held in (await club.gm.does("drones grab", who="Fred", **options)).public


async def test_a_bad_grab_is_refused(club):
    await cast(club)
    cases = [
        *(({"factor": factor}, "above 0") for factor in ("0", "1/0", "-1", "1e9", "nan", "half")),
        ({}, "add its factor"),
        ({"weapon": "knife"}, "factor above 1"),
        ({"weapon": "umbrella", "who": "Bill"}, "GM"),
    ]
    await refusals(club.ann, "drones grab", {"weapon": "vase"}, cases)
    await club.bob.does("drones character", name="Gussie")
    assert "factor above 1" in await club.bob.refused("drones join", character="Gussie", weapon="shotgun")
    assert "/drones commands" in await club.gm.refused("who npc", name="Dalek")


async def test_a_player_grabs_nothing_during_a_pause_and_numbering_carries_on(club):
    await cast(club, {"name": "Waiter", "count": 2}, weapon="umbrella")
    await club.gm.does("drones npc", name="Waiter", count=2)
    assert [each.name for each in club.state().pieces()] == ["Fred", *(f"Waiter {n}" for n in (1, 2, 3, 4))]
    await club.gm.does("gm pause")
    assert "paused" in await club.ann.refused("drones grab", weapon="fist")
    await club.gm.does("gm resume")
    assert "Fred goes back to bare fists" in (await club.ann.does("drones grab", weapon="fist")).public


async def test_a_bad_sheet_or_contest_is_refused(club):
    sheets = [
        ({"vim": 11}, "from −10 to 10"),
        ({"appearance": -11}, "from −10 to 10"),
        ({"skills": "boxing"}, "a name and a bonus"),
    ]
    await refusals(club.ann, "drones character", {"name": "Fred"}, sheets)
    await club.ann.does("drones character", name="Fred")
    await club.ann.does("who character", name="Leela")
    contests = [
        ({"ours": "Frde"}, "Did you mean Fred"),
        ({"ours": "Leela"}, "a who character"),
        ({"ours": " , "}, "empty"),
        ({"ours": "11"}, "from −10 to 10"),
        ({"ours": "1," * 21}, "20 or fewer"),
        ({"ours": "Fred", "theirs": "fred"}, "twice"),
    ]
    await refusals(club.ann, "drones contest", {"theirs": "3"}, contests)


async def test_a_contest_prefers_a_name_to_a_number_and_names_the_winners(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("drones character", name="007", vim=-2)
    await club.ann.does("drones character", name="Wooster, B.", vim=1)
    for ours, theirs, verdict in [
        ("007", "0", "Theirs beat 007, 5 against 3"),
        ("+007", "0", "Ours win, 12 against 5"),
        ("wooster, b.", "007", "Wooster, B. beats 007, 6 against 3"),
        ("-1", "007, 3", "007 and company win, 6 against 4"),
    ]:
        shown = await roll(club, "5 5", club.ann.slash("drones contest", ours=ours, theirs=theirs, title="The helmet"))
        assert verdict in shown.public
        assert "The helmet" in shown.public
