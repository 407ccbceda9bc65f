"""How the announcer names people and shows their dice."""

from bot.engine import story
from bot.engine.dice import Check, add_up, show_terms
from bot.engine.markup import bold, figure, signed
from bot.engine.pieces import Piece
from bot.engine.sentences import Working
from bot.rules.radio.pieces import Squad
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio


def is_band(piece: Piece) -> bool:
    """Whether it is a squad or a gang, which takes an article and a plural verb."""
    return isinstance(piece, Squad) or (isinstance(piece, Person) and bool(piece.heads))


def named(piece: Piece) -> str:
    return (story.article(piece.name) if is_band(piece) else "") + bold(piece.name)


def say(state: Radio, wordings: str | story.Wordings, who: Piece, **words: object) -> str:
    """Tell of someone in one fixed wording, or in the next of several."""
    wording = wordings if isinstance(wordings, str) else story.next_wording(state, wordings)
    return story.fill(wording, named(who), many=is_band(who), **words)


def sums(who: Piece, check: Check) -> str:
    """A roll and what was added. A player's names every modifier, and an NPC's adds up its skill and seat."""
    if isinstance(who, Person) and who.character:
        return str(check)
    return brief_sums(check)


def brief_sums(check: Check) -> str:
    """A roll with its first two terms added up, and only the unusual ones named."""
    usual = add_up(check.terms[:2])
    parts = [str(check.roll), signed(usual) if usual else "", show_terms(check.terms[2:]), f"= {figure(check.total)}"]
    return " ".join(filter(None, parts))


def rolled(who: Piece, check: Check) -> Working:
    return Working(sums(who, check), (who,))
