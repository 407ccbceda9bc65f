"""The moments of a fight that the table will talk about."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.engine.board import Row, in_brief, is_player
from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, figure
from bot.engine.story import the
from bot.referee.records.chronicle import Deed, Reading
from bot.referee.views.course import Course, Mark

# How much each kind of moment is worth retelling. Only the order matters, and roughly the distances.
WORTH = {
    "rescue": 90,
    "long shot": 80,
    "feat": 75,
    "takedown": 55,
    "close call": 50,
    "mishap": 45,
    "ruling": 35,
    "unscathed": 25,
}
FOR_A_PLAYER = 10
FOR_EACH_VICTIM = 4
MOST_VICTIMS = 3  # that count
FOR_A_WHOLE_GAUGE = 50  # that a ruling took or gave
FOR_MORE_OF_A_KIND = -15
CLOSE = 1 / 3  # of their gauge


class Highlight(NamedTuple):
    kind: str
    mark: Mark
    extra_worth: float = 0


def best_first(course: Course, most: int) -> list[Mark]:
    """The best few, with a leaning towards variety."""
    found = [*deeds(course), *falls(course), *rulings(course), *close_call(course), *unscathed(course)]
    left = list({each.mark.text: each for each in found}.values())
    chosen: list[Mark] = []
    kinds: Counter[str] = Counter()

    def worth(highlight: Highlight) -> float:
        row = course.rows.get(highlight.mark.piece)
        favour = FOR_A_PLAYER if row and is_player(row.piece) else 0
        return WORTH[highlight.kind] + highlight.extra_worth + favour + FOR_MORE_OF_A_KIND * kinds[highlight.kind]

    while left and len(chosen) < most:
        best = max(left, key=worth)
        left.remove(best)
        chosen.append(best.mark)
        kinds[best.kind] += 1
    return chosen


def recorded(course: Course) -> Iterator[tuple[Deed, int]]:
    """Each deed with its round, but for those of pieces that have since left the board."""
    for reading in course.readings:
        for deed in reading.deeds:
            if all(piece in course.rows for piece in (deed.who, deed.whom) if piece):
                yield deed, reading.round


def named(course: Course, *ids: int, first: bool = False) -> str:
    """Their names in bold, with an article for a band. With `first`, they open the sentence."""
    rows = [course.rows[piece] for piece in dict.fromkeys(ids)]
    pieces = [row.piece.model_copy(update={"name": the(row.piece.name)}) if row.many else row.piece for row in rows]
    said = in_brief(pieces)
    return bold(capital(said) if first and rows[0].many else said)


def deeds(course: Course) -> Iterator[Highlight]:
    for deed, round_ in recorded(course):
        match deed.kind:
            case "rescue":
                did = f"came to the rescue of {named(course, deed.whom)}, who was {deed.words}"
            case "long shot":
                did = f"hit {named(course, deed.whom)} with only {with_article(deed.words)} chance"
            case "feat":
                did = deed.words
            case _:
                continue
        yield Highlight(deed.kind, Mark(f"{named(course, deed.who, first=True)} {did}.", deed.who, round_))


def with_article(percentage: str) -> str:
    return f"an {percentage}" if percentage in ("8%", "11%", "18%") else f"a {percentage}"


def falls(course: Course) -> Iterator[Highlight]:
    """Who felled whom, with all of one fighter's victims together. Its mark goes on the last of them."""
    fell = [(deed, round_) for deed, round_ in recorded(course) if deed.kind == "fall"]
    for culprit, theirs in grouped(fell, lambda each: each[0].who).items():
        victims = [deed.whom for deed, _ in theirs]
        last_round = theirs[-1][1]
        if not culprit:
            all_died = all(is_dead(course, victim) for victim in victims)
            text = f"{named(course, *victims, first=True)} {'died' if all_died else 'came to grief'}."
            yield Highlight("mishap", Mark(text, victims[-1], last_round))
            continue
        text = f"{named(course, culprit, first=True)} took out {named(course, *victims)}."
        mark = Mark(text, victims[-1], last_round)
        favour = FOR_A_PLAYER if is_player(course.rows[culprit].piece) else 0
        yield Highlight("takedown", mark, favour + FOR_EACH_VICTIM * min(len(victims), MOST_VICTIMS))


def is_dead(course: Course, piece: int) -> bool:
    fighter = course.state.fighters.get(piece)
    return fighter is not None and fighter.fallen(course.state.rules) == "dead"


def rulings(course: Course) -> Iterator[Highlight]:
    """Those that hurt, healed or gave a condition, in the GM's own words. The more one changed, the more it is worth.

    One that ended the fight is left out, since the recap opens with it.
    """
    for last, now in pairwise(course.readings[:-2]):  # the last entry has a reading of its ruling, and a closing one
        if not now.ruling:
            continue
        swings = {piece: swing(course, row, last, now) for piece, row in course.rows.items()}
        piece = max(swings, key=swings.__getitem__, default=0)
        if swings.get(piece):
            yield Highlight("ruling", Mark(now.ruling, piece, now.round), FOR_A_WHOLE_GAUGE * swings[piece])


def swing(course: Course, row: Row, last: Reading, now: Reading) -> float:
    """How far a piece's fortunes moved between two readings, from 0 to 1. A new condition counts for a little."""
    piece = row.piece.id
    if piece not in last.full or last.full[piece] != now.full.get(piece):
        return 0
    if (piece in last.down) != (piece in now.down):
        return 1
    new_condition = now.conditions.count(piece) > last.conditions.count(piece)
    return max(abs(course.share(row, now) - course.share(row, last)), 0.2 if new_condition else 0)


def close_call(course: Course) -> Iterator[Highlight]:
    """The one who came nearest to going down, and never did."""
    survivors = [
        row for row in course.rows.values() if not (course.hides(row) or row.down or course.falls[row.piece.id])
    ]
    lows = [(row, reading) for row in survivors for reading in course.wounds[row.piece.id]]
    if not lows:
        return
    row, reading = min(lows, key=lambda low: course.share(*low))
    piece = row.piece.id
    if course.share(row, reading) <= CLOSE:
        figures = f"{figure(reading.left[piece])}/{figure(reading.full[piece])}"
        text = f"{named(course, piece, first=True)} hung on at {figures}."
        yield Highlight("close call", Mark(text, piece, reading.round))


def unscathed(course: Course) -> Iterator[Highlight]:
    party = [row for row in course.rows.values() if is_player(row.piece) and not course.hides(row)]
    lucky = [row.piece.id for row in party if row.share >= 1 and not (row.down or course.wounds[row.piece.id])]
    if lucky and course.is_whole and course.is_eventful():
        text = f"{named(course, *lucky, first=True)} came through without a scratch."
        yield Highlight("unscathed", Mark(text, lucky[0], course.readings[-1].round))
