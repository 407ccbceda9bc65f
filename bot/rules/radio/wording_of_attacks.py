"""Hits, misses and wounds in words."""

from bot.engine import story
from bot.engine.dice import Roll, show_terms
from bot.engine.grouping import grouped
from bot.engine.markup import listed
from bot.engine.sentences import Line, Working
from bot.rules.radio import events, phrases
from bot.rules.radio.announcer import is_band, named, say, sums
from bot.rules.radio.phrases_for_attacks import HITS, MANNERS, MISSES, MISSES_AS
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.weapons import RAM, Weapon


def manner(weapon: Weapon) -> str:
    """Which wordings suit the weapon."""
    if weapon is RAM:
        return "ram"
    return "melee" if weapon.melee else MANNERS.get(weapon.name.casefold(), "unknown")


def to_hit(attack: events.Attacked, lead: str = "to hit ") -> Working:
    """The attack roll. A hidden NPC's number from the GM is kept back, but an attacker still sees their own dice."""
    who = attack.who
    text = lead + sums(who, attack.check)
    if who.character and attack.target.sways_attacks:
        return Working(text, (who, attack.target), "" if who.masked else f"{lead}{attack.check.roll}")
    return Working(text, (who,))


def hit(state: Radio, attack: events.Attacked, blow: events.Blow) -> list[Line]:
    weapon = attack.weapon
    deed = say(state, HITS[manner(weapon)], attack.seen_as, foe=named(attack.target), weapon=story.the(weapon.name))
    felt = "" if state.is_npc(attack.target) else f" for {blow.felt}"
    sentence = Line(f"💥 {deed} for {blow.total}!", (attack.who,), f"💥 {deed}{felt}!")
    damage = filter(None, [f"damage {weapon.damage}", doubling(blow.doubling), show_terms(blow.bonuses)])
    return [sentence, to_hit(attack), Working(" ".join(damage), (attack.who,))]


def doubling(die: Roll) -> str:
    """The die after a hit, where it is news: a 6, or one that the GM entered. The log has the rest."""
    if die.total == 6:
        return f"doubled by {die}"
    return "" if die.faces else f"not doubled by {die}"


def misses(state: Radio, run: list[events.Attacked]) -> story.Shared:
    """One sentence for a run of misses by one person, gang or squad."""
    first = run[0]
    who = first.seen_as if len(run) == 1 else first.squad or first.who
    words: dict[str, object] = {"foe": listed(dict.fromkeys(named(each.target) for each in run))}
    wordings, *others = {MISSES[MISSES_AS.get(kind := manner(each.weapon), kind)] for each in run}
    names_weapon = "{weapon}" in wordings[0]
    if others or (names_weapon and any(each.weapon.name != first.weapon.name for each in run)):
        wordings = MISSES["mixed"]
    elif names_weapon:
        words["weapon"] = story.the(first.weapon.name)
    dice = [to_hit(first), *(to_hit(each, lead="") for each in run[1:])]
    return story.Shared(state, wordings, who, words, dice, many=is_band(who))


def wounds(state: Radio, run: list[events.Wounded]) -> list[str | Line]:
    """The wounds that nothing else has told, and then who drops. The board has the rest."""
    untold = grouped((each for each in run if not each.told), lambda each: each.who.side)
    lines: list[str | Line] = [losses(state, side) for side in untold.values()]
    latest = {event.who.id: event for event in run}
    return lines + [line for event in latest.values() if (line := dropped(state, event))]


def losses(state: Radio, run: list[events.Wounded]) -> Line:
    """Such as "Dot takes 4 and Sam takes 6." A hidden fight leaves out the NPCs."""
    first = run[0].who
    if is_band(first) and not state.setup.hidden and all(each.who is first for each in run):
        return Line(say(state, phrases.POOL_LOSSES, first, lost=sum(each.lost for each in run)), (first,))
    in_full = []
    public = []
    for theirs in grouped(run, lambda each: each.who.id).values():
        who = theirs[0].who
        clause = f"{named(who)} take{'' if is_band(who) else 's'} {sum(each.lost for each in theirs)}"
        in_full.append(clause)
        if not state.is_npc(who):
            public.append(clause)
    people = tuple(each.who for each in run)
    return Line(story.fill("{who}.", listed(in_full)), people, f"{listed(public)}." if public else "")


def dropped(state: Radio, wound: events.Wounded) -> str | Line:
    """That they are out, or that some of a gang are. Empty if neither."""
    who = wound.who
    if not wound.left:
        return "😵 " + say(state, phrases.BEATEN if is_band(who) else phrases.KNOCKED_OUT, who)
    if isinstance(who, Person) and (down := who.standing(wound.left + wound.lost) - who.standing(wound.left)):
        wordings = phrases.THINNED[0] if state.setup.hidden else phrases.THINNED  # an unseen line is not counted
        return Line(say(state, wordings, who, number="one" if down == 1 else down), (who,))
    return ""
