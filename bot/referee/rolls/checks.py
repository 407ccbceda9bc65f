"""/check: a skill roll with a verdict, alone, against someone, or for a whole group."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.engine import limits, typed
from bot.engine.dice import Dice, Term
from bot.engine.lines import Line, Veil
from bot.engine.markup import bold, capital, figure, listed, mention
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.skills import SkillRoll, Verdict
from bot.engine.state import Fighter
from bot.referee.access import is_gm, require_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people.directory import Directory, Named, of_game, row_of
from bot.referee.people.groups import Picker
from bot.referee.play.scratch import scratch
from bot.referee.records.fight import Fight
from bot.referee.rolls import rollers


@dataclass
class Opponent:
    fighter: Fighter
    skill: str | None  # as typed, if it is not the checkers' own
    is_hidden: bool  # from the caller, whom no refusal may tell of its skills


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
    skill = typed.name(skill, "skill")
    typed.within(modifier, "modifier", -limits.MODIFIER, limits.MODIFIER)
    if their_skill and not against:
        raise Refusal("their-skill is the opponent's. Name them with against, or leave it out.")

    fight = Fight.find(call)
    directory = Directory(call, fight)
    named = checkers(directory, who)
    rival = directory.find(against, partial(can_oppose, named)) if against else None
    play = set_the_scene(call, named, private=private)
    party = [stand_in(play, each) for each in named]
    opponent = None
    if rival:
        foe = stand_in(play, rival)
        opponent = Opponent(foe, their_skill, Veil(fight.state if fight and not is_gm(call) else None).hides(foe))

    skill, verdicts = roll_for_all(play, party, skill, modifier, opponent)
    report(play, [*zip(party, verdicts, strict=True)], skill, opponent, title)
    unseen = any(rollers.is_unseen(each) for each in (*named, rival) if each)
    return rollers.announce(call, fight, play, f"/check of {skill}", private=private or unseen)


def is_own(named: Named) -> bool:
    return named.is_player and row_of(named).owner_id == named.call.caller.user


def can_check(named: Named) -> None:
    """The check on whom the caller may roll for."""
    if not is_gm(named.call) and not is_own(named):
        whose = f"{mention(row_of(named).owner_id)}'s character" if named.is_player else "an NPC"
        require_gm(named.call, f"check for {whose}")
    rollers.can_roll(named)


def picker(directory: Directory) -> Picker:
    return Picker(directory, can_check, people=True)


def checkers(directory: Directory, who: str | None) -> list[Named]:
    named = picker(directory).pick(who) if who else [own_character(directory)]
    if len(named) > limits.PEOPLE:
        raise Refusal(f"At most {limits.PEOPLE} check at once. Name fewer.")
    return named


def own_character(directory: Directory) -> Named:
    """The caller's one character in the fight here, or else at this table, or else in the server."""
    mine = [each for each in directory.board if is_own(each)]
    if not mine:
        anywhere = [each for each in directory.labelled.values() if each.row and is_own(each)]
        table = directory.call.table.id
        mine = [each for each in anywhere if each.row and each.row.table_id == table] or anywhere
    if not mine:
        raise Refusal("You have no character here. Press Join to make one; a GM names someone with who.")
    if len(mine) > 1:
        raise Refusal(f"Say with who which of your characters checks: {listed([e.label for e in mine[:10]], 'or')}.")
    rollers.can_roll(mine[0])
    return mine[0]


def can_oppose(checking: list[Named], named: Named) -> None:
    of_game(checking[0].ruleset, named)
    rollers.can_roll(named)
    fighter = rollers.roller(named) if named.here else None  # a driver also rolls for the vehicle
    if named in checking or (fighter and any(each.here and rollers.roller(each) is fighter for each in checking)):
        raise Refusal(f"{named.name} is on both sides of that check. Name someone else with against.")


def set_the_scene(call: Call, checking: list[Named], *, private: bool) -> Play[Any]:
    """Make the empty fight that they roll in, by the one game that they must all belong to."""
    ruleset = checking[0].placed.ruleset
    for named in checking:
        of_game(ruleset.name, named)
    if not ruleset.skill_roll:
        raise Refusal(f"The {ruleset.name} rules have no skill roll of their own. Use /roll.")
    play = scratch(call, ruleset)
    if private and not is_gm(call):
        return Play(ruleset, play.state, Dice())  # entered dice are for rolls that the table sees
    return play


def stand_in(play: Play[Any], named: Named) -> Fighter:
    """Put a copy of someone into that fight."""
    fighter = rollers.roller(named).model_copy(update={"id": len(play.state.fighters) + 1})
    play.state.fighters[fighter.id] = fighter
    return fighter


def roll_for_all(
    play: Play[Any], party: list[Fighter], text: str, modifier: int, opponent: Opponent | None
) -> tuple[str, list[Verdict]]:
    """Roll for each in turn. Returns the skill as the sheets spell it, and each one's verdict."""
    roll = play.ruleset.skill_roll
    assert roll
    matches = typed.matching(text, [name for each in party for name in roll.skills(each)])
    skill = matches[0] if matches else text
    # Once a group's skill is known, one who lacks it is unskilled, and no like name on their sheet stands in.
    is_known = len(party) > 1 and len(set(map(typed.key, matches))) == 1
    verdicts = []
    for fighter in party:
        own = exact_term(roll, fighter, skill) if is_known else roll.term(fighter, text)
        terms = [own, ("modifier", modifier)]
        if opponent:
            theirs = opposing_term(roll, opponent, skill)
            verdicts.append(roll.contest(play, fighter, terms, opponent.fighter, theirs))
        else:
            verdicts.append(roll.attempt(play, fighter, terms))
    return skill, verdicts


def exact_term(roll: SkillRoll[Any], fighter: Fighter, skill: str) -> Term:
    """Their skill of just that name, or else what the unskilled have."""
    if typed.same(skill, {name: name for name in roll.skills(fighter)}) is None:
        return roll.unlisted(fighter, skill)
    return roll.term(fighter, skill)


def opposing_term(roll: SkillRoll[Any], opponent: Opponent, same_skill: str) -> Term:
    if not opponent.skill:
        return exact_term(roll, opponent.fighter, same_skill)
    try:
        return roll.term(opponent.fighter, typed.name(opponent.skill, "skill"))
    except Refusal:
        if opponent.is_hidden:
            return roll.unlisted(opponent.fighter, opponent.skill)
        raise


def report(
    play: Play[Any], verdicts: list[tuple[Fighter, Verdict]], skill: str, opponent: Opponent | None, title: str | None
) -> None:
    what = f" · {capital(typed.prose(title, 'title'))}" if title else ""
    judged = [verdict.passed for _, verdict in verdicts if verdict.passed is not None]
    if len(judged) > 1:
        play.emit(bold(f"{sum(judged)} of {len(judged)} passed") + what)
        what = ""
    for fighter, verdict in verdicts:
        play.say(headline(fighter, verdict, skill, opponent, what), *verdict.dice)


def headline(fighter: Fighter, verdict: Verdict, skill: str, opponent: Opponent | None, what: str) -> str | Line:
    name = bold(fighter.name)
    if verdict.passed is None:
        rolls = f"🎲 {name} rolls {skill}"
        return Line(f"{rolls}: {figure(verdict.total or 0)}{what}", (fighter,), rolls + what)
    if opponent:
        rival = bold(opponent.fighter.name) + (f" ({opponent.skill})" if opponent.skill else "")
        result = f"{'beat' if verdict.passed else 'lost to'} {rival} at {skill}"
    else:
        result = f"{'passed' if verdict.passed else 'failed'}: {skill}"
    return f"{'✅' if verdict.passed else '❌'} {name} {result}{what}"
