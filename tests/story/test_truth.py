"""In random fights, no sentence merges enemies, and words suit the weapon and the place."""

import re
from collections import Counter

import pytest

from bot.engine import story
from bot.engine.lines import OPEN
from bot.engine.markup import plain, small
from bot.rules.drones import DRONES
from bot.rules.drones import events as drones
from bot.rules.radio import RADIO
from bot.rules.radio import events as radio
from bot.rules.who import WHO
from bot.rules.who import events as who
from tests.rules import radio_cast
from tests.rules.every.bout import Bout

FIGHTS, PRESSES = 25, 20
GUNS = {"pistol", "rifle", "machine gun", "cannon", "laser", "blaster", "stunner", "shotgun"}
BLADES = {"knife", "sword", "sabre"}
NEEDS_WEAPON = {
    r"fires?|shoots?|shots?|bullets?|lead|trigger|barrel|blazes?": GUNS,
    r"stabs?|slash(es)?|steel|slices?|pinks|carve": BLADES,
    r"grenade|fuse|shrapnel": {"grenade"},
    r"haymaker|knuckle[d]?|socks?": {"fist"},
    r"rams?|steers?|swerves?": {"ram"},
}
NEEDS_PLACE = {
    r"road|gear|verge|pothole|brakes?|skids?|drives?|rolls to a halt|handbrake": {"land"},
    r"wave|spray|swell|capsizes|founders": {"water"},
    r"sky|clouds?(?! of)|stalls?|air pocket|glides|🪂": {"air"},
    r"silt|bubbles|hydroplane|pressure": {"undersea"},
    r"rockets?|thrust|gyroscope": {"space"},
    r"shoe|sprint|ankle": {"foot"},
}
NAME = "(?:[Tt]he )?\x02\\*\\*\x03([^\x02]+)\x02\\*\\*\x03"
LIST_OF_NAMES = re.compile(f"{NAME}(?:, {NAME})* and {NAME}")


class Watched(Bout):
    def finish(self, play):
        self.sides_before = {piece.name: piece.side for piece in self.state.pieces()}
        play.run()
        self.last = play


def changes(ruleset):
    for seed in range(FIGHTS):
        bout = Watched(ruleset, f"truth {seed}")
        for _ in zip(range(PRESSES), bout.presses(), strict=False):
            yield bout


def sentences(lines):
    return [line for line in OPEN.story(lines) if not line.startswith(small(""))]


def weapon_of(event):
    if isinstance(event, radio.Attacked | who.Attacked):
        return event.weapon.name
    return event.blow.weapon if isinstance(event, drones.Exchanged) and event.blow else None


def target_of(event):
    return event.loser.who if isinstance(event, drones.Exchanged) else event.target


def place_of(event):
    return event.vehicle.medium if isinstance(event, radio.Crashed | radio.Stopped) else getattr(event, "medium", None)


def unsuited(text, fact, needs):
    return [
        words for words, suits in needs.items() if fact not in suits and re.search(rf"(?<!\w)({words})(?!\w)", text)
    ]


@pytest.mark.parametrize("ruleset", [RADIO, DRONES, WHO], ids=lambda ruleset: ruleset.name)
def test_every_sentence_is_true_to_who_did_what_and_where(ruleset):
    checked = Counter()
    for bout in changes(ruleset):
        state = bout.state
        for line in sentences(bout.last.lines()):
            assert not re.search(r"(?i)\b(the|an?) (the|an?)\b|[{}]", plain(line)), line
            assert not plain(line)[0].islower(), line
            if listing := LIST_OF_NAMES.match(line):
                names = re.findall(NAME, listing[0])
                sides = [{state.find(name).side, bout.sides_before.get(name, "")} - {""} for name in names]
                assert set.intersection(*sides), line

        for event in bout.last.events:
            weapon = weapon_of(event)
            place = place_of(event)
            if not (weapon or place):
                continue
            text = plain(" ".join(sentences(story.joined(ruleset.narrate(state, [event])))))
            if weapon:
                assert target_of(event).name in text
                assert not unsuited(text.replace(weapon, ""), weapon, NEEDS_WEAPON), (weapon, text)
            else:
                assert not unsuited(text, place, NEEDS_PLACE), (place, text)
            checked[weapon or place] += 1
    assert checked.total() > 100
    assert len(checked) > 2


def test_enemies_who_both_miss_have_a_sentence_each_and_an_npcs_pass_has_none():
    fight = radio_cast.afoot(Ann={"weapons": "pistol"})
    fight.command("gang", name="Rats", count=1, weapons="pistol")
    fight.command("npc", name="Rex")
    fight.autopilot("Rats")
    fight.begin("6 5 4")
    told = fight.answer("Ann", "c:pistol", "2 2", at="Rats").story
    ann, rats = [plain(line) for line in told.split("\n") if not line.startswith(small(""))]
    assert re.fullmatch(r"Ann .* the Rats.*", ann)
    assert re.fullmatch(r"The Rats .* Ann.*", rats)
    assert fight.answer("Rex", "pass").story == ""
    assert "Ann passes." in plain(fight.answer("Ann", "pass", "2").story)


def test_small_print_tells_the_damage_from_the_roll_to_hit():
    fight = radio_cast.afoot(Ann={"weapons": "pistol +3"})
    fight.command("npc", name="Rex")
    fight.begin("6 1")
    told = plain(fight.answer("Ann", "c:pistol", "10 6").story)
    assert "to hit 🎲10 (entered) +3 pistol = 13 · damage 3 doubled by 🎲6" in told
