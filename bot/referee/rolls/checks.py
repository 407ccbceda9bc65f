"""/check: a skill roll with a verdict, alone, against someone, or for a whole group."""

from collections.abc import Sequence
from typing import Any

from bot.engine import limits, typed
from bot.engine.dice import Dice, Term
from bot.engine.lines import Veil
from bot.engine.markup import bold, capital, listed, mention, small
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.skills import SkillRoll, Verdict
from bot.engine.state import Fighter
from bot.referee.access import is_gm, require_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.naming import scratch
from bot.referee.records import lookup
from bot.referee.records.fight import Fight
from bot.referee.rolls import asides, people
from bot.store.characters import CharacterRow


def own(call: Call, fight: Fight | None) -> dict[str, people.Candidate]:
    """The caller's characters: those in the fight here, or else at this table, or else anywhere in the server."""
    playing = {each.name: each for each in fight.party.values() if fight.rights.owns(each)} if fight else {}
    mine = lookup.mine(call)
    return {**(playing or {name: row for name, row in mine.items() if row.table_id == call.table.id} or mine)}


def checkers(call: Call, fight: Fight | None, who: str | None) -> Sequence[people.Candidate]:
    if not who:
        if len(mine := own(call, fight)) == 1:
            return [*mine.values()]
        if mine:
            raise Refusal(f"Say with who which of your characters checks: {listed([*mine][:10], 'or')}.")
        raise Refusal("You have no character here. Press Join to make one; a GM names someone with who.")
    options = people.candidates(call, fight, who)
    if is_gm(call):
        named: dict[str, Sequence[people.Candidate]] = {**groups.of_fight(fight, people=True)} if fight else {}
        named[groups.PARTY] = named.get(groups.PARTY) or groups.last_party(call)
        return groups.pick(who, options, "character or NPC", named)
    found = typed.pick(who, options, "character", "Only a GM names a group.")
    owner = found.owner_id if isinstance(found, CharacterRow) else 0
    if fight and isinstance(found, Fighter):
        owner = fight.rights.owner(found)
    if owner != call.caller.user:
        require_gm(call, f"check for {mention(owner)}'s character" if owner else "check for an NPC")
    return [found]


def term(roll: SkillRoll[Any], fighter: Fighter, skill: str, *, spelt_right: bool) -> Term:
    """Once a skill's name is known, one who lacks it is unskilled, and no like name on their sheet stands in."""
    if spelt_right and typed.same(skill, roll.skills(fighter)) is None:
        return roll.unlisted(fighter, skill)
    return roll.term(fighter, skill)


def check(
    call: Call,
    skill: str,
    who: str | None = None,
    modifier: int = 0,
    against: str | None = None,
    their_skill: str | None = None,
    title: str | None = None,
    private: bool = False,
) -> Reply:
    fight, skill = Fight.find(call), typed.name(skill, "skill")
    typed.within(modifier, "modifier", -limits.MODIFIER, limits.MODIFIER)
    if their_skill and not against:
        raise Refusal("their-skill is the opponent's. Name them with against, or leave it out.")
    named = [*checkers(call, fight, who)]
    if len(named) > limits.PEOPLE:
        raise Refusal(f"At most {limits.PEOPLE} check at once. Name fewer.")
    if against:
        named.append(typed.pick(against, people.candidates(call, fight, against), "character or NPC"))
    loaded = [people.load(call, fight, each) for each in named]
    ruleset = loaded[0].ruleset
    if not (roll := ruleset.skill_roll):
        raise Refusal(f"The {ruleset.name} rules have no skill roll of their own. Use /roll.")
    play = scratch(call, ruleset)
    if private and not is_gm(call):
        play = Play(ruleset, play.state, Dice())  # entered dice are for rolls that the table sees
    for number, each in enumerate(loaded, 1):
        each.require(ruleset)
        play.state.fighters[number] = each.fighter.model_copy(update={"id": number})
    party = [*play.state.fighters.values()]
    foe = party.pop() if against else None
    if foe and any((each.name, each.character) == (foe.name, foe.character) for each in party):
        raise Refusal(f"{foe.name} is on both sides of that check. Name someone else with against.")
    if fallen := [f"{each.name} is {why}" for each in party if (why := each.fallen(play.state.rules))]:
        party = [each for each in party if not each.fallen(play.state.rules)]
        if not party:
            raise Refusal(f"{listed(fallen[:5])}, and can make no check. /gm heal brings them round.")

    hidden = Veil(fight.state if fight and not is_gm(call) else None)
    names = [name for each in party for name in roll.skills(each)]
    if spelt_right := len(party) > 1 and len(found := set(map(typed.key, typed.matching(skill, names)))) == 1:
        skill = next(name for name in names if typed.key(name) in found)
    verdicts = []
    for fighter in party:
        terms = [term(roll, fighter, skill, spelt_right=spelt_right), ("modifier", modifier)]
        if foe:
            used = next(iter(typed.matching(skill, roll.skills(fighter))), skill)
            theirs_term = opposing(roll, foe, used, their_skill, discreetly=hidden.hides(foe))
            verdicts.append(roll.contest(play, fighter, terms, foe, theirs_term))
        else:
            verdicts.append(roll.attempt(play, fighter, terms))
    if not spelt_right:
        skill = next(iter(typed.matching(skill, names)), skill)
    report(play, [*zip(party, verdicts, strict=True)], skill, foe, their_skill, title)
    if fallen:
        play.emit(small(f"No roll: {listed(fallen)}."))
    return asides.announce(
        call, fight, play, f"/check of {skill}", private=private or any(each.unseen for each in loaded)
    )


def opposing(roll: SkillRoll[Any], foe: Fighter, same: str, named: str | None, *, discreetly: bool) -> Term:
    if not named:
        return term(roll, foe, same, spelt_right=True)
    try:
        return roll.term(foe, typed.name(named, "skill"))
    except Refusal:
        if discreetly:  # the refusal would list a hidden NPC's skills
            return roll.unlisted(foe, named)
        raise


def report(
    play: Play[Any],
    verdicts: list[tuple[Fighter, Verdict]],
    skill: str,
    foe: Fighter | None,
    theirs: str | None,
    title: str | None,
) -> None:
    what = f" · {capital(typed.prose(title, 'title'))}" if title else ""
    if len(verdicts) > 1:
        passed = sum(verdict.passed for _, verdict in verdicts)
        play.emit(bold(f"{passed} of {len(verdicts)} passed") + what)
        what = ""
    for fighter, verdict in verdicts:
        if foe:
            rival = f"{bold(foe.name)} ({theirs})" if theirs else bold(foe.name)
            result = f"{'beat' if verdict.passed else 'lost to'} {rival} at {skill}"
        else:
            result = f"{'passed' if verdict.passed else 'failed'}: {skill}"
        play.say(f"{'✅' if verdict.passed else '❌'} {bold(fighter.name)} {result}{what}", *verdict.dice)
