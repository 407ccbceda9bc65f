"""The GM's rulings, whatever the rules."""

from tests.table.scenes import begun, drones, radio, waiting, who


async def test_each_override_is_public_and_in_the_log_with_its_reason(club):
    await begun(club, who)
    rulings = {
        "gm damage": {"target": "Bert", "amount": 2},
        "gm heal": {"target": "Bert"},
        "gm set": {"target": "Bert", "field": "ap", "value": "3"},
        "gm modifier": {"who": "Bert", "amount": 1},
        "gm dice": {"results": "7 7"},
        "who hit": {"attacker": "Jake", "target": "Boss", "weapon": "dagger"},
        "gm deadline": {"time": "1d"},
        "gm remove": {"who": "Bert"},
        **{command: {} for command in ("gm undo", "gm skip", "gm pause", "gm resume")},
    }
    for command, options in rulings.items():
        result = await club.gm.does(command, reason=f"why {command}", **options)
        assert f"Reason: why {command}" in result.public
    story = club.files(await club.ann.slash("fight log"))["doctor-who.md"].decode()
    assert [command for command in rulings if f"Reason: why {command}" not in story] == []
    assert "why gm remove~~ *(undone)*" in story


async def test_a_modifier_is_named_on_rolls_for_its_rounds(club):
    await begun(club, drones)
    await club.gm.does("gm modifier", who="jake", amount=2, reason="Dutch courage", rounds=2)
    rounds = []
    for _ in range(3):
        await club.dice(5, 6)
        await club.ann.click("Strike", under="Jake")
        rounds.append((await club.bob.fill("Other", under="Bert")).public)
    assert ["+2 Dutch courage = 7" in text for text in rounds] == [True, True, False]


async def test_skip_takes_one_persons_choice_or_everyones(club):
    await begun(club, radio, 6, 5, 1, 6, 15, 15, 15)
    await club.gm.does("gm skip", who="Van")
    assert waiting(club) == ["Jake", "Boss"]
    assert "no choice of theirs" in await club.gm.refused("gm skip", who="Bert")
    await club.gm.does("gm skip")
    assert ({each.driving for each in club.state().vehicles.values()}, waiting(club)) == ({"standard"}, ["Jake"])
    await club.gm.does("gm skip", who="party")
    assert waiting(club) == ["Bert"]


async def test_a_removed_character_keeps_their_wounds_and_is_free(club):
    await begun(club, drones)
    await club.gm.does("gm damage", target="Jake", amount=2)
    await club.gm.does("gm remove", who="Jake")
    await club.wait(2 * 3600)
    assert (await club.ann.condition("Jake"))["vim"] == -1
    await club.ann.does("character delete", name="Jake")


async def test_entered_dice_are_counted_marked_and_dropped_at_one_that_cannot_be(club):
    await begun(club, drones)
    said = await club.gm.does("gm dice", results="9 11 4")
    assert "next 3 rolls" in said.public and "11" not in said.public
    await club.ann.click("Strike", under="Jake")
    result = await club.bob.fill("Other", under="Bert")
    assert result.public.count("(entered)") == 1
    assert "last 2 results went unused" in result.public
    assert club.dice_left() == []
    await club.gm.does("gm undo")
    assert club.dice_left() == [9, 11, 4]


async def test_bad_rulings_are_refused_with_the_cause(club):
    await begun(club, radio)
    await club.ann.does("who character", name="Spare")
    for command, options, cause in (
        ("gm damage", {"target": "Jake", "amount": -1}, "from 1 to 999"),
        ("gm damage", {"target": "Jake", "amount": 10**15}, "from 1 to 999"),
        ("gm damage", {"target": "Jake", "amount": 1, "kind": "serious"}, "no kind of radio damage"),
        ("gm damage", {"target": "Jaek", "amount": 1}, "Did you mean Jake"),
        ("gm damage", {"target": "B", "amount": 1}, "could be Bert or Boss"),
        ("gm damage", {"target": "Jake", "amount": 1, "reason": "x" * 201}, "200"),
        ("gm heal", {"target": "Jake", "amount": 0}, "from 1 to 999"),
        ("gm set", {"target": "Jake", "field": "mana", "value": "1"}, "no field of Jake"),
        ("gm set", {"target": "Jake", "field": "wounds_taken", "value": "9"}, "from 0 to 8"),
        ("gm set", {"target": "Car", "field": "armour", "value": "lots"}, "whole number"),
        ("gm set", {"target": "Spare", "field": "fled", "value": "true"}, "fled"),
        ("gm modifier", {"who": "Jake", "amount": 0, "reason": "x"}, "change nothing"),
        ("gm modifier", {"who": "Jake", "amount": 21, "reason": "x"}, "−20 to 20"),
        ("gm modifier", {"who": "Jake", "amount": 1, "reason": "x", "rounds": 0}, "from 1 to 100"),
        ("gm remove", {"who": "Spare"}, "not in this fight"),
        ("gm resume", {}, "not paused"),
        ("who hit", {"attacker": "Spare", "target": "Jake", "weapon": "punch"}, "uses the radio rules"),
        ("gm damage", {"target": "Spare, Jake", "amount": 1}, "not in this fight"),
    ):
        assert cause in await club.gm.refused(command, **options), (command, options)


async def test_only_a_characters_own_table_changes_its_wounds_and_only_where_it_is_fighting(club):
    await begun(club, drones)
    rival = club.person("rival", club.guild.create_text_channel("other"))
    await rival.does("drones start")
    assert "belongs to another table" in await rival.refused("gm heal", target="Jake")
    assert await rival.suggestions("gm heal", "target") == []
    there = club.gm.at(await club.thread())
    assert f"<#{club.channel.id}>. Use this command there" in await there.refused("gm heal", target="Jake")
