"""Scenario files as editors save them, and as strangers write them."""

import re
import unicodedata

import pytest

from bot.engine import reserves
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.scenarios import jobs
from bot.rules import RULESETS
from tests.episodes.helpers import EXAMPLE, edited, scene


def staged(content):
    answer = jobs.read_file(content if isinstance(content, bytes) else content.encode(), jobs.HEAVIEST)
    return answer.saved.state(RULESETS[answer.ruleset])


ALIKE = [
    EXAMPLE.encode("utf-8-sig"),
    EXAMPLE.encode("utf-16"),
    EXAMPLE.encode("utf-16-be"),
    EXAMPLE.replace("\n", "\r\n").encode("utf-16"),
    EXAMPLE.replace("\n", "\r"),
    re.sub(r"\w+(?= =|\]\])", lambda key: key[0].upper(), EXAMPLE),
    edited('[[scene]]\ncommand = "npc"', '[[ Scene ]]\ncommand = "npc"'),
    edited('"radio"', '" Radio "').replace('"npc"', '"NPC"').replace('"driver"', '"Driver"'),
    edited("wounds = 10", 'wounds = "10"').replace("hidden = true", 'hidden = "yes"'),
    edited('weapons = "pistol"', 'weapons = ["pistol"]').replace('= "hidden"', '= ["Hidden"]'),
]


@pytest.mark.parametrize("content", ALIKE, ids=range(len(ALIKE)))
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert staged(content) == staged(EXAMPLE)


def test_curly_quotes_and_accents_stay_inside_text():
    state = staged(unicodedata.normalize("NFD", edited("The bridge is up", "“Zoë’s” bridge\\u0002 is up")))
    assert state.setup.story.startswith("“Zoë’s” bridge is up")


REFUSED = [
    (edited('"Bentley"', "“Bentley”"), "Line 15 has curly quotes (“ ”)"),
    (edited('"Bentley"', '"Bentley”'), "Line 15 has curly quotes (”)"),
    (edited('"Bentley"', "Bentley"), "not TOML at line 15"),
    (edited("hidden = true", "hidden = True"), "true and false in lower case"),
    (edited("bridge is", "bridge\nis"), "several lines"),
    (edited("bridge", "C:\\dir"), "backslash"),
    (edited("wounds = 10", "wounds = 10\nwounds = 9"), "each key once"),
    (edited("wounds = 10", 'seat = "driver"\nround = 2'), "on foot cannot be a driver"),
    (edited("wounds = 10", 'vehicle = "Bentley"\nseat = "boot"\nround = 2'), "no seat called “boot”"),
    (scene("who", 'command = "npc", name = "A", range = "yonder", round = 2'), "“yonder”"),
    (edited("Bentley", "Citroën").encode("cp1252"), "Save it as UTF-8"),
    (edited("format = 1", "format =\xa01"), "Line 1 has a no-break space"),
    (f"```toml\n{EXAMPLE}```", "line 1, “```toml”"),
    (edited('"Bentley"', '"\\u0002<@1>\\u0003"\nhue = 1'), "Entry 1 of scene, “<@1>”"),
    (edited("format = 1", "format = 2"), "newer"),
    (edited("format = 1", ""), "no format"),
    ("", "no format"),
    ('{"format": 1}', "not TOML at line 1"),
    (edited('"radio"', '"chess"'), "no ruleset called “chess”"),
    (edited("hidden =", "hiden ="), "“hiden” is not a key of a scenario file. Did you mean hidden?"),
    (edited("The bridge", "x" * 1500), "1,500"),
    (edited("drive = 4", "driv = 4"), "Entry 1 of cast, “Dot”: “driv” is not a key of sheet"),
    (edited("drive = 4", "drive = 40"), "Entry 1 of cast, “Dot”: drive cannot be 40"),
    (edited('seat = "driver"', 'seat = "boot"'), "Entry 1 of cast, “Dot”: There is no seat called “boot”"),
    (edited("[[cast]]", "[cast]"), "[[cast]]"),
    (edited("class =", "size ="), "Entry 1 of scene, “Bentley”: “size” is not a key of vehicle"),
    (edited('class = "medium"', ""), "vehicle needs class"),
    (edited('class = "medium"', 'class = "medium"\nmedium = "lava"'), "no medium called “lava”"),
    (edited("armour = 7", "armour = 11"), "armour cannot be 11"),
    (edited("armour = 7", "driver = 2"), "“driver” is not a key of set for Bentley"),
    (edited("wounds = 10", "wounds = 100"), "Entry 2 of scene, “Madame Vesper”: wounds cannot be 100"),
    (edited("wounds = 10", "wounds = 2.5"), "wounds must be a whole number"),
    (edited("wounds = 10", "wounds = true"), "wounds must be a whole number"),
    (edited("wounds = 10", "wounds = 1931-05-27"), "wounds must be text in quotes, or a number"),
    (edited("wounds = 10", "wounds = 0x" + "f" * 5000), "wounds cannot be"),
    (edited("wounds = 10", "wounds = " + "9" * 5000), "thousands of digits"),
    (edited("wounds = 10", "wounds = 10\nWounds = 9"), "Entry 2 of scene: The key “wounds” is there twice"),
    (edited("wounds = 10", "kept = 1"), "“kept” is not a key of npc"),
    (edited('"Madame Vesper"', '"bentley"'), "already has one called"),
    (edited('"npc"', '"begin"'), "no set-up command called “begin”"),
    (edited('"Thug"', '"Thugg"'), "Did you mean Thug?"),
    (edited("count = 3", "count = 41"), "count cannot be 41"),
    (edited("round = 2", "round = -1"), "round cannot be"),
    (edited('= "hidden"', '= "slipped away"'), "slips away by itself"),
    (scene("radio", 'command = "obstacle", description = "Ice", round = 2'), "puts no one on the board"),
    (scene("radio", 'command = "add", like = "Dockers", vehicle = "Van"'), "cannot ride"),
    (scene("drones", *['command = "add", like = "Waiter", count = 21'] * 2), "at most 40 people"),
    (scene("drones", *['command = "add", like = "Waiter", count = 21, round = 2'] * 2), "at most 40 in reserve"),
    (EXAMPLE + "#" * 2**20, "1 MB"),
    (EXAMPLE + "a = " + "[" * 11 + "]" * 11, "too deeply"),
    (EXAMPLE + "a = " + "[" * 5000, "too deeply"),
    (EXAMPLE + "a" + ".a" * 100_000 + " = 1", "too deeply"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_mistake_is_refused_with_its_place_and_cause(content, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        staged(content)


def test_reserves_arrive_with_their_crew_their_conditions_and_the_fights_medium():
    state = staged(
        scene(
            "radio",
            'command = "vehicle", name = "Moth", class = "biplane"',
            'command = "vehicle", name = "Bat", class = "heavy", side = "villains", round = 2, conditions = "cover"',
            'command = "add", like = "Gunman", vehicle = "Bat", conditions = "stunned 2", round = 2',
            'command = "npc", name = "Ace", vehicle = "Bat", seat = "passenger", round = 2',
        )
    )
    assert [each.name for each in state.reserves] == ["Bat"]
    reserves.call_reserves(Play(RULESETS["radio"], state, Dice()), 2)
    bat = state.find("Bat")
    assert (bat.medium, bat.has("cover")) == ("air", True)
    assert [(each.name, each.side) for each in state.aboard(bat)] == [("Gunman", "villains"), ("Ace", "villains")]
    assert [(each.name, each.turns) for each in state.find("Gunman").statuses] == [("stunned", 2)]


def arrived(content):
    """The fight once its reserves have come, having been through export and import."""
    first = jobs.read_file(content.encode(), jobs.HEAVIEST)
    request = jobs.Export(ruleset=first.ruleset, saved=first.saved).model_dump_json().encode()
    written = jobs.write_file(request, jobs.HEAVIEST)
    assert not written.lines
    state = staged(written.text)
    reserves.call_reserves(Play(RULESETS[first.ruleset], state, Dice()), 2)
    assert not state.reserves
    return state


def test_a_reserve_takes_the_seat_that_the_file_gives():
    state = arrived(
        scene(
            "radio",
            'command = "vehicle", name = "Cab", class = "car"',
            'command = "vehicle", name = "Van", class = "car", round = 2',
            'command = "npc", name = "Fare", vehicle = "Cab", seat = "Passenger", round = 2',
            'command = "npc", name = "Mate", vehicle = "Van", seat = "passenger", round = 2',
            'command = "add", like = "Thug", vehicle = "on foot", round = 2',
        )
    )
    for vehicle, rider in (("Cab", "Fare"), ("Van", "Mate")):
        assert not state.find(vehicle).driver
        assert [each.name for each in state.aboard(state.find(vehicle))] == [rider]
    assert state.find("Thug").on_foot


def test_a_reserve_comes_at_the_range_that_the_file_gives():
    entries = [
        'command = "npc", name = "Ace", side = "heroes"',
        'command = "npc", name = "Guard"',
        'command = "npc", name = "Sniper", count = 2, range = "extreme"',
        'command = "npc", name = "Lurker", set = { position = -3 }',
    ]
    at_once = staged(scene("who", *entries))
    later = arrived(scene("who", *entries[:2], *(f"{entry}, round = 2" for entry in entries[2:])))
    places = {each.name: each.position for each in later.fighters.values()}
    assert places == {each.name: each.position for each in at_once.fighters.values()}
    assert (places["Sniper 2"], places["Lurker"]) == (4, -3)


def test_like_means_an_earlier_entry_before_the_shelf_and_makes_it_unhurt():
    state = staged(
        scene(
            "radio",
            'command = "npc", name = "Thug", wounds = 20, set = { wounds_taken = 5, gunnery = 7 }',
            'command = "add", like = "thug"',
            'command = "add", like = "thug", count = 2, set = { wounds_taken = 1 }',
        )
    )
    found = [(each.name, each.sheet.wounds, each.sheet.gunnery, each.harm) for each in state.fighters.values()]
    assert found == [("Thug", 20, 7, 5), ("Thug 2", 20, 7, 0), ("Thug 3", 20, 7, 1), ("Thug 4", 20, 7, 1)]
