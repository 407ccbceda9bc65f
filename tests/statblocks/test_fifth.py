import re
import textwrap

import pytest

from bot.engine.refusal import Refusal
from tests.statblocks.pasting import BOG_WARDEN, TOP, read

WARDEN = {
    "hp": "59",
    "initiative": "d20-1",
    "actions": "2",
    "stats": "AC 15, STR +4, DEX -1, CON +5, INT -2, WIS +3, CHA +0",
    "moves": "Bough: d20+6 vs AC for 2d8+4 bludgeoning + 1d6 acid\n"
    "Hurled Stump: d20+1 vs AC for 2d6-1 bludgeoning\n"
    "Marsh Gas: for 4d6 poison, CON 13 halves, area, limited",
}
NAMES, SCORES = (line.split("\t") for line in TOP.splitlines()[5:7])
TABLE = "\n".join(TOP.splitlines()[5:7])
CLUB = "Club. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = "5 (1d6 + 2) slashing damage"
BURN = "7 (2d6) fire damage"
SAVE = "DC 12 Dexterity saving throw"


def actions(*entries):
    return read("\n".join([TOP, "Actions", *entries]))


def test_a_block_gives_its_figures_and_lists_all_the_rest():
    warden = read(BOG_WARDEN)
    assert (warden.name, warden.options) == ("Bog Warden", WARDEN)
    assert warden.unread == [
        "Large plant, neutral",
        "Armor Class … (natural armor)",
        "Hit Points … (7d10 + 21)",
        "Speed 20 ft., swim 20 ft.",
        "STR 18, DEX 8, CON 16, INT 7, WIS 12, CHA 10",
        "Senses darkvision 60 ft., passive Perception 11",
        "Challenge 3 (700 XP)",
        "Thorny. Whoever grabs the warden takes 2 (1d4) piercing damage.",
        "Hurled Stump … (Tree or Hybrid Form Only) … range 20/60 ft., one target.",
        "Bough … reach 10 ft., one target.",
        "Marsh Gas … (Recharge 5-6) … The warden's trunk vents a 15-foot cone. Each creature in that area",
        "Reactions",
        BOG_WARDEN.splitlines()[-1],
    ]


def in_markdown(block):
    block = block.replace(TABLE, f"|{'|'.join(NAMES)}|\n{'|:---:' * 6}|\n|{'|'.join(SCORES)}|\n___")
    block = re.sub(r"(?m)^(Armor Class|Hit Points|Saving Throws)", r"- **\1**", block)
    block = re.sub(r"(?m)^(Actions|Reactions|Bog Warden)$", r"## \1", block)
    block = re.sub(r"(?m)^([^.\n]+\.) (\w+ Weapon Attack:)", r"***\1*** _\2_", block)
    return textwrap.indent(block, "> ")


COPIES = {
    "windows": BOG_WARDEN.replace("\n", "\r\n\r\n"),
    "typeset": BOG_WARDEN.replace("'", "’").replace("−", "–").replace(" ", "\N{NO-BREAK SPACE}"),
    "long dashes": BOG_WARDEN.replace("−", "—"),
    "columns": BOG_WARDEN.replace(TABLE, "\n".join(map("{}\n{}".format, NAMES, SCORES))),
    "one row": BOG_WARDEN.replace(TABLE, " ".join(map("{} {}".format, NAMES, SCORES))),
    "markdown": in_markdown(BOG_WARDEN),
    "labels apart": re.sub("(Armor Class|Hit Points|Saving Throws) ", r"\1:\n", BOG_WARDEN),
    "capitals": BOG_WARDEN.replace("Actions", "ACTIONS").replace("Reactions", "REACTIONS"),
    "hyphenated": BOG_WARDEN.replace("bludgeoning", "bludg-\neoning"),
    "names apart": re.sub(r"\. (?=\w+ Weapon Attack)", "\n", BOG_WARDEN),
    "no line ends": BOG_WARDEN.replace("\n", " "),
    "page furniture": f"Home\nMonsters\n{BOG_WARDEN}",
}


@pytest.mark.parametrize("copy", COPIES)
def test_it_reads_the_same_however_it_was_copied(copy):
    warden = read(COPIES[copy])
    assert (warden.name, warden.options) == ("Bog Warden", WARDEN)


def test_it_reads_the_same_wrapped_at_any_width():
    for width in range(26, 90):
        lines = [part for line in BOG_WARDEN.splitlines() for part in textwrap.wrap(line, width)]
        assert read("\n".join(lines)).options == WARDEN, width


@pytest.mark.parametrize(
    ("hit", "move", "left"),
    [
        ("1 piercing damage.", "for 1 piercing", ""),
        ("1d6+2 slashing damage", "for 1d6+2 slashing", ""),
        (f"{CUT} plus 7 2d6) fire damage.", "for 1d6+2 slashing + 2d6 fire", ""),
        (f"{CUT} and {BURN}.", "for 1d6+2 slashing + 2d6 fire", ""),
        (f"{CUT} plus 7 (2d6) cold or fire damage (its choice).", "for 1d6+2 slashing + 2d6", "cold or fire"),
        (f"{CUT}, or 6 (1d8 + 2) slashing damage if used with two hands.", "for 1d6+2 slashing", "1d8 + 2"),
        (f"{CUT}, or 6 (1d8 + 2) slashing damage in both hands, plus {BURN}.", "for 1d6+2 slashing + 2d6 fire", "1d8"),
        (f"{CUT} or 6 (1d8 + 2) damage in two hands plus {BURN}.", "for 1d6+2 slashing + 2d6 fire", "1d8"),
        (f"{CUT}, or 2 (1d4) slashing damage if the swarm is thinned.", "for 1d6+2 slashing", "thinned"),
        (f"{CUT} plus {BURN} if the target is dry.", "for 1d6+2 slashing", BURN),
        (f"{CUT} plus {BURN}, if the target is dry.", "for 1d6+2 slashing", BURN),
        (f"{CUT} plus {BURN} and 2 (1d4) acid damage if it charged.", "for 1d6+2 slashing", BURN),
        (f"{CUT} plus {BURN} at the start of its turn.", "for 1d6+2 slashing", BURN),
        (f"{CUT}, and the target must succeed on a {SAVE} or take {BURN}.", "for 1d6+2 slashing", SAVE),
        (f"{CUT}. The target must succeed on a {SAVE} or be knocked prone.", "for 1d6+2 slashing", "prone"),
        (f"{CUT}, and the target is grappled (escape DC 13).", "for 1d6+2 slashing, and grappled", "DC 13"),
        (f"{CUT}. The target is grappled (escape DC 13) if it is Small.", "for 1d6+2 slashing", "Small"),
        (f"The target must succeed on a {SAVE} or take {BURN}.", "for 2d6 fire, DEX 12 avoids", ""),
    ],
)
def test_a_hit_is_read_as_far_as_a_move_can_say_it(hit, move, left):
    reading = actions(CLUB + hit)
    assert reading.moves == [f"Club: d20+4 vs AC {move}"]
    assert left in reading.unread[-1]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (f"One creature must succeed on a {SAVE} or take {BURN}.", "for 2d6 fire, DEX 12 avoids"),
        (
            f"Each creature nearby must make a {SAVE}. On a failure, it takes {BURN} and glows.\n"
            "On a successful save, it takes half as much.",
            "for 2d6 fire, DEX 12 halves, area",
        ),
        (f"It points at a creature, dealing {BURN}.", "for 2d6 fire"),
        ("It touches another creature. The target regains 11 (2d8 + 2) hit points.", "heals 2d8+2"),
    ],
)
def test_an_action_with_no_attack_roll(text, move):
    assert actions(f"Flare. {text}").moves == [f"Flare: {move}"]
    assert actions(f"Flare (3/Day). {text}").moves == [f"Flare: {move}, limited"]
    menu = "Tricks (Recharge 6). It does one of the following."
    assert actions(menu, f"Flare. {text}").moves == [f"Flare: {move}, limited"]


@pytest.mark.parametrize(
    "entry",
    [
        f"{CLUB}15 (1d6 + 2) slashing damage.",
        f"{CLUB}5 (1d6 2) slashing damage.",
        f"{CLUB}5 (1d6*2) slashing damage.",
        f"{CLUB}1d8 + 3 + the spell's level slashing damage.",
        f"{CLUB}{CUT} for each size that it has grown.",
        f"{CLUB}210 (60d6) cold damage plus 210 (60d6) slashing damage.",
        f"{CLUB.replace('+4', '+4 + PB')}{CUT}.",
        f"{CLUB.replace('Club', 'Club of the Most Ancient Marsh Kings')}{CUT}.",
        f"Flare. Whenever it moves, each creature nearby must succeed on a {SAVE} or take {BURN}.",
        f"Flare. Each creature nearby must succeed on a {SAVE} or take {BURN} at the start of each turn.",
        f"Flare. Each creature nearby must succeed on a {SAVE} or take {BURN}. Those who pass take half.",
    ],
)
def test_an_action_that_is_in_doubt_is_left_whole(entry):
    reading = actions(entry)
    assert reading.moves == []
    assert reading.unread[-1] == entry.replace("*", "×")


@pytest.mark.parametrize("heading", ["Bonus Actions", "Reactions", "Legendary Actions", "Variant: Armed Wardens"])
def test_only_what_is_under_actions_is_a_move(heading):
    assert actions(heading, f"{CLUB}{CUT}.").moves == []


def test_a_second_attack_of_one_name_and_a_twenty_first_are_left():
    clubs = [f"{CLUB}{CUT}.".replace("Club", f"Club {letter}") for letter in "AABCDEFGHIJKLMNOPQRSTU"]
    reading = actions(*clubs)
    assert len(reading.moves) == 20
    assert [line for line in reading.unread if "to hit" in line] == [clubs[1], clubs[-1]]


@pytest.mark.parametrize(
    ("multiattack", "repeats"),
    [
        (". It makes three club attacks.", "3"),
        (". The warden makes two attacks with its clubs.", "2"),
        (". The warden makes two melee attacks.", "2"),
        (". The warden makes two attacks: one with its club and one with its sling.", None),
        (". The warden makes two club attacks or two sling attacks.", None),
        (". The warden makes two club attacks. It can also make a sling attack.", None),
        (". The warden makes two fist attacks.", None),
        (". The warden makes six club attacks.", None),
        (" (Tree Form Only). The warden makes two club attacks.", None),
    ],
)
def test_multiattack_counts_only_where_one_attack_is_repeated_which_goes_first(multiattack, repeats):
    sling = f"{CLUB}{CUT}.".replace("Club. Melee", "Sling. Ranged")
    reading = actions(f"Multiattack{multiattack}", sling, f"{CLUB}{CUT}.")
    assert reading.options.get("actions") == repeats
    assert reading.moves[0].startswith("Club" if repeats else "Sling")
    assert ("Multiattack" in reading.notes) == (not repeats)


@pytest.mark.parametrize(
    ("printed", "misprinted", "lost"),
    [
        ("Class 15 (natural armor)", "Class 11 + the spell's level", ["AC"]),
        ("Class 15 (natural armor)", "Class 11 (natural armor) plus PB", ["AC"]),
        ("59 (7d10 + 21)", "40 + 10 for each level", ["hp"]),
        ("59 (7d10 + 21)", "30 (in water) or 20", ["hp"]),
        ("59 (7d10 + 21)", "1,200", ["hp"]),
        ("8 (−1)", "8 (+1)", ["DEX", "initiative"]),
        ("Con +5", "Con +3 plus PB", ["STR", "DEX", "CON", "INT", "CHA"]),
    ],
)
def test_a_figure_that_is_in_doubt_is_left(printed, misprinted, lost):
    def figures(reading):
        return reading.fields | dict(stat.split() for stat in reading.stats)

    reading = read(TOP.replace(printed, misprinted))
    assert figures(reading) == {name: figure for name, figure in figures(read(TOP)).items() if name not in lost}
    assert misprinted in reading.notes


def test_armor_class_is_the_first_figure_printed():
    assert read(TOP.replace("15 (natural armor)", "11 as a sapling, 15 as a tree")).stats[0] == "AC 11"


def test_the_layout_of_2024():
    reading = read("""\
Cinder Newt
Small Elemental, Unaligned
AC 13 Initiative +4 (14)
HP 22 (4d6 + 8)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 8 −1 −1 Dex 14 +2 +4 Con 14 +2 +2
Int 3 −4 −4 Wis 10 +0 +0 Cha 6 −2 −2
CR 1 (XP 200; PB +2)
Traits
Warm. It dries whatever it sits on.
Actions
Multiattack. The newt makes two Nip attacks.
Nip. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Piercing damage, plus 2 (1d4) Fire damage if
the attack roll had Advantage.
Sparks (Recharge 6). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone.
Failure: 10 (3d6) Fire damage. Success: Half damage.
Ember. Constitution Saving Throw: DC 12, one creature that it can see. Failure: 3 (1d6) Fire damage.
""")
    assert reading.name == "Cinder Newt"
    assert reading.fields == {"hp": "22", "initiative": "d20+4", "actions": "2"}
    assert reading.stats == ["AC 13", "STR -1", "DEX +4", "CON +2", "INT -4", "WIS +0", "CHA -2"]
    assert reading.moves == [
        "Nip: d20+4 vs AC for 1d4+2 piercing",
        "Sparks: for 3d6 fire, DEX 12 halves, area, limited",
        "Ember: for 1d6 fire, CON 12 avoids",
    ]


def test_two_blocks_are_refused_but_an_objects_figures_in_a_sentence_are_not_a_block():
    with pytest.raises(Refusal, match="one at a time"):
        read(BOG_WARDEN * 2)
    assert read(f"{BOG_WARDEN}Roots. Each root is an object with\nAC 12 and 5 hit points.").options == WARDEN


def test_a_figure_for_another_case_leaves_the_first_standing():
    reading = actions(f"{CLUB}{CUT}, 6 (1d8 + 2) slashing damage if swung overhead, or 9 (2d6 + 2) with a run-up.")
    assert reading.moves == ["Club: d20+4 vs AC for 1d6+2 slashing"]
    assert "if swung overhead" in reading.notes


def test_a_breath_on_the_line_that_introduces_it_is_read():
    reading = actions(
        "Breaths (Recharge 6). It uses one of the following breath weapons: Ash Breath. "
        f"Each creature in a cone must succeed on a {SAVE} or take {BURN}."
    )
    assert reading.moves == ["Ash Breath: for 2d6 fire, DEX 12 avoids, area, limited"]


def test_an_attack_that_a_full_box_has_cut_short_is_left_unread():
    end = f"\nActions\n{CLUB.replace('Club', 'Stick')}{CUT}.\n{CLUB}{CUT}"  # “plus 7 (2d6) fire damage” did not fit
    reading = read(f"{TOP}Old. It is ver".ljust(3999 - len(end), "y") + "." + end)
    assert reading.moves == ["Stick: d20+4 vs AC for 1d6+2 slashing"]
    assert "box was full" in reading.unread[0]
    assert reading.unread[-1] == CLUB + CUT
