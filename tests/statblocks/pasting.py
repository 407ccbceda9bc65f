"""Reading a block against the real sheet, and blocks of our own to read."""

from bot import statblocks
from bot.engine.refusal import Refusal
from bot.rules.any import sheet


def accepts(options):
    try:
        sheet.changed(sheet.Sheet(), options)
    except Refusal:
        return False
    return True


def read(text):
    reading = statblocks.read(text, accepts)
    assert accepts(reading.options | {"notes": reading.notes})
    return reading


TOP = """\
Bog Warden
Large plant, neutral
Armor Class 15 (natural armor)
Hit Points 59 (7d10 + 21)
Speed 20 ft., swim 20 ft.
STR\tDEX\tCON\tINT\tWIS\tCHA
18 (+4)\t8 (−1)\t16 (+3)\t7 (−2)\t12 (+1)\t10 (+0)
Saving Throws Con +5, Wis +3
Senses darkvision 60 ft., passive Perception 11
Challenge 3 (700 XP)
"""

BOG_WARDEN = f"""{TOP}\
Thorny. Whoever grabs the warden takes 2 (1d4) piercing damage.
Actions
Multiattack. The warden makes two bough attacks.
Hurled Stump (Tree or Hybrid Form Only). Ranged Weapon Attack: +1 to hit, range 20/60 ft., one target. \
Hit: 6 (2d6 − 1) bludgeoning damage.
Bough. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. \
Hit: 13 (2d8 + 4) bludgeoning damage plus 3 (1d6) acid damage.
Marsh Gas (Recharge 5–6). The warden's trunk vents a 15-foot cone. Each creature in that area must make a DC 13 \
Constitution saving throw, taking 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.
Reactions
Lash. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 6 (1d4 + 4) slashing damage.
"""
