"""A block's actions as moves, and its Multiattack as a number of actions. Every other entry is left unread."""

import re
from typing import NamedTuple

from bot.statblocks.fifth import effects
from bot.statblocks.fifth.layout import ATTACK_KIND, Entry
from bot.statblocks.reading import Reading

LIMITED = re.compile(r"(?i)recharge|\d ?/ ?[a-z]|\b(?:rest|day|uses?|charges?|once|twice)\b")
COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
REPEATS = re.compile(
    rf"(?i)(?:The )?[^.,]{{1,40}} makes (?P<count>{'|'.join(COUNTS)}) "
    r"(?:(?P<before>[^.,]{1,40}) attacks|(?:melee |ranged )?attacks with (?:its|his|her|their) (?P<after>[^.,]{1,40}))"
    r"(?:\.|$)(?P<rest>.*)"
)
MORE_ATTACKS = re.compile(r"(?i)\b(?:also|then|additional|another|extra|or|alternatively|makes)\b")


class Attack(NamedTuple):
    name: str
    kind: str
    move: str  # empty if it could not be read


def read(entries: list[Entry], reading: Reading) -> None:
    sections = {entry.section for entry in entries}
    actions = "actions" if "actions" in sections else ""  # with no such heading, they follow the figures
    attacks: list[Attack] = []
    multiattack = None
    shared_uses = False  # “Breath Weapons (Recharge 5-6). It uses one of the following.”
    for entry in entries:
        name, note, text = entry.parts()
        if entry.section != actions:
            reading.leave(entry.printed)
        elif name.lower() == "multiattack" and not multiattack:
            multiattack = entry
            reading.leave(entry.printed)
        elif entry.printed.lower().removesuffix(":") != "actions":
            attacks.append(read_action(entry, reading, shared_uses=shared_uses))
            if LIMITED.search(note) and "following" in text:
                shared_uses = True
    if multiattack:
        read_multiattack(multiattack, attacks, reading)


def read_action(entry: Entry, reading: Reading, *, shared_uses: bool) -> Attack:
    name, note, text = entry.parts()
    effect = effects.read(text)
    if effect and (effect.kind or entry.section):  # with no heading, only an attack roll is surely an action
        is_limited = LIMITED.search(note) or (shared_uses and not effect.kind)
        move = f"{name}: {effect.move}{', limited' if is_limited else ''}"
        if reading.take_move(move):
            reading.leave_rest(name, note, *effect.left)
            return Attack(name, effect.kind, move)
    reading.leave(entry.printed)
    kind = re.match(ATTACK_KIND, text, re.IGNORECASE)
    return Attack(name, kind["kind"].lower() if kind else "", "")


def read_multiattack(entry: Entry, attacks: list[Attack], reading: Reading) -> None:
    """Take it off the unread if it repeats a single attack, which then goes first."""
    _, note, text = entry.parts()
    found = REPEATS.fullmatch(text)
    if note or not found or MORE_ATTACKS.search(found["rest"]):
        return
    wanted = (found["before"] or found["after"]).lower()
    meant = [attack for attack in attacks if is_meant(attack, wanted)]
    if len(meant) != 1 or not meant[0].move or not reading.take("actions", str(COUNTS[found["count"].lower()])):
        return
    reading.moves.remove(meant[0].move)
    reading.moves.insert(0, meant[0].move)
    if not found["rest"]:
        reading.unread.remove(entry.printed)


def is_meant(attack: Attack, wanted: str) -> bool:
    """Whether Multiattack's words fit that attack: “claw” fits Claws, and “melee” any melee attack."""
    if wanted in ("melee", "ranged"):
        return wanted in attack.kind
    return attack.name.lower().removesuffix("s") == wanted.removesuffix("s")
