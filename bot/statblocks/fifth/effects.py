"""What an action's text does, in the words of a move. Each reader knows one wording, and gives None for any other."""

import re
from typing import NamedTuple

from bot.statblocks.fifth import damage
from bot.statblocks.fifth.figures import BONUS, d20_plus, number
from bot.statblocks.fifth.layout import ATTACK_KIND

ABILITY = "(?P<ability>Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma)"

TO_HIT = re.compile(
    rf"(?i){ATTACK_KIND} ?(?P<bonus>{BONUS})(?: to hit)?(?=[,.;]| \(| reach| range)(?P<reach>[^:]{{0,200}}?)\bHit ?: ?"
)
HELD = re.compile(
    r"(?i)(?:,? and|\.|) ?the (?:target|creature) is (?:knocked )?(?P<condition>grappled|restrained|prone)"
    r"(?: by webbing)?(?: \(escape DC \d+\))?\."
)

MUST_SAVE = re.compile(
    rf"(?i) must (?:make|succeed on) an? DC (?P<dc>\d{{1,2}}) {ABILITY} saving throw(?: against this \w+)?"
)
ON_A_FAILURE = re.compile(
    r"(?i),? taking |,? or take |\. On a (?:failure|failed save), (?:it|an?|the|each)(?: creature| target)? takes "
    r"|\. (?:A|The) (?:creature|target) takes (?=[^.]{0,120} on a failed save)"
)
FAILED = re.compile(r"(?i) on a (?:failed save|failure)(?=\.|,? (?:or|and) half)")
OR_HALF = re.compile(r"(?i),? (?:or|and) half as much(?: damage)? on a success(?:ful one|ful save)?(?=\.|$)")
HALF_ON_A_SUCCESS = re.compile(
    r"(?i)(?:On a success(?:ful save)?|If the saving throw is successful), (?:it|an?|the)(?: creature| target)? "
    r"takes (?:only )?half "
)
SAVE_OF_2024 = re.compile(rf"(?i){ABILITY} Saving Throw: DC (?P<dc>\d{{1,2}}), (?P<who>.{{1,250}}?\.) Failure: ")
HALF_OF_2024 = re.compile(r"(?i)(?<!or )Success: Half damage(?: only)?\.")
EVERYONE = re.compile(r"(?i)(?:^|, |and )each (?:other )?(?:creature|enemy|target)\b")
ONE = re.compile(r"(?i)(?:^|, |and )(?:the|one|that) (?:creature|target)\b")

DEALING = re.compile(r"(?P<lead>[^.]{1,200}), dealing ")
REGAINS = re.compile(r"(?P<lead>[^.]{1,80} touches (?:another|a) creature\.) The target (?:magically )?regains ")
# Words before an effect which show that it comes later, only sometimes, or after another.
HEDGE = re.compile(
    r"(?i)\b(?:if|when|whenever|unless|until|while|turns?|enters?|following|damage|saving throw|attacks?|\d+d\d+)\b"
)


class Effect(NamedTuple):
    move: str  # all that follows the move's name
    left: list[str]  # the parts of the text that it does not express
    kind: str = ""  # of an attack roll: melee, ranged, or melee or ranged


def read(text: str) -> Effect | None:
    return attack_roll(text) or saving_throw(text) or saving_throw_of_2024(text) or sure_hit(text) or healing(text)


def attack_roll(text: str) -> Effect | None:
    """`Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.`

    A save against something extra stays unread, since a move's save would bear on all its damage.
    """
    if not (found := TO_HIT.match(text)):
        return None
    test = f"{d20_plus(number(found['bonus']))} vs AC"
    on_a_hit = text[found.end() :]
    if dealt := damage.certain(on_a_hit):
        move = f"{test} for {dealt.dice}{held(dealt.rest)}"
        left = [*dealt.left, dealt.rest]
    elif held(on_a_hit):
        move = test + held(on_a_hit)
        left = [on_a_hit]
    elif on_a_hit.startswith("The target must") and (saved := saving_throw(on_a_hit)):
        move = f"{test} {saved.move}"
        left = saved.left
    else:
        return None
    return Effect(move, [found["reach"], *left], found["kind"].lower())


def held(text: str) -> str:
    """The rider for a condition that every hit gives, with no save."""
    found = HELD.match(text)
    return f", and {found['condition'].lower()}" if found else ""


def saving_throw(text: str) -> Effect | None:
    """`Each creature in that area must make a DC 12 Dexterity saving throw, taking 21 (6d6) fire damage on a…`"""
    if not (save := MUST_SAVE.search(text)) or not (failure := ON_A_FAILURE.match(text, save.end())):
        return None
    lead = text[: save.start()]
    area = area_rider(lead.rpartition(". ")[2])
    dealt = damage.whole(text[failure.end() :])
    if HEDGE.search(lead) or area is None or not dealt:
        return None

    rest = dealt.rest
    if failed := FAILED.match(rest):
        rest = rest[failed.end() :]
    if half := OR_HALF.match(rest):
        rest = rest[half.end() :]
    elif not re.match(r"\.|$|,? and (?!half)", rest):
        return None
    halves = bool(half or HALF_ON_A_SUCCESS.search(rest))
    if not halves and re.search(r"(?i)\bhalf\b|\bhalve|\bsuccess[^.]{0,120}damage", rest):
        return None
    return Effect(f"for {dealt.dice}, {save_rider(save, halves=halves)}{area}", [lead, *dealt.left, rest])


def saving_throw_of_2024(text: str) -> Effect | None:
    """`Dexterity Saving Throw: DC 12, each creature in a Cone. Failure: 17 (5d6) Fire damage. Success: Half damage.`"""
    if not (save := SAVE_OF_2024.match(text)):
        return None
    area = area_rider(save["who"])
    dealt = damage.certain(text[save.end() :])
    if area is None or not dealt:
        return None
    rest, halves = HALF_OF_2024.subn("", dealt.rest)
    if re.search(r"(?i)(?<!or )Success:", rest):
        return None
    move = f"for {dealt.dice}, {save_rider(save, halves=bool(halves))}{area}"
    return Effect(move, [save["who"], *dealt.left, rest])


def save_rider(save: re.Match[str], *, halves: bool) -> str:
    return f"{save['ability'][:3].upper()} {save['dc']} {'halves' if halves else 'avoids'}"


def area_rider(who: str) -> str | None:
    """The rider for those who must save: `area` for many, nothing for one, and None if it is not clear."""
    if EVERYONE.search(who):
        return ", area"
    return "" if ONE.search(who) else None


def sure_hit(text: str) -> Effect | None:
    """`It sweeps its scythe through a creature, dealing 7 (1d8 + 3) slashing damage.`"""
    found = DEALING.match(text)
    if not found or HEDGE.search(found["lead"]) or not re.search(r"\b(?:a|one) creature\b", found["lead"]):
        return None
    dealt = damage.whole(text[found.end() :])
    if not dealt or not dealt.rest.startswith(".") or re.search(r"(?i)\bsav(?:e|ing)\b", dealt.rest):
        return None
    return Effect(f"for {dealt.dice}", [found["lead"], *dealt.left, dealt.rest])


def healing(text: str) -> Effect | None:
    """`It touches another creature. The target magically regains 11 (2d8 + 2) hit points.`"""
    if not (found := REGAINS.match(text)) or not (regained := damage.amount(text[found.end() :])):
        return None
    dice, rest = regained
    if not (points := re.match(r"(?i) hit points(?=\.| and )", rest)):
        return None
    return Effect(f"heals {dice}", [found["lead"], rest[points.end() :]])
