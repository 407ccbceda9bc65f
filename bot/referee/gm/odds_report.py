"""The odds in words, and as a picture."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from bot.engine import limits
from bot.engine.markup import bold, counted, heading, plain, small
from bot.engine.simulation import ROUGH, Odds, Risk
from bot.referee.messages import Picture, Reply
from bot.referee.views import charts

MOST_COLUMNS = 10
RISKS = ("wounded", "out", "death")


class Ending(NamedTuple):
    side: str  # empty where it is no one's
    verb: str  # what became of them
    fights: int


def report(odds: Odds) -> Reply:
    found = endings(odds)
    percents = dict(zip(found, whole_percents([ending.fights for ending in found]), strict=True))
    summary = [heading("Rough odds" if odds.fights < ROUGH else "Odds")]
    summary += [ending_line(odds, ending, percent) for ending, percent in percents.items()]
    if odds.rounds:
        summary.append(length(odds.rounds))
    risks = [line for risk in odds.risks.values() for line in risk_lines(risk, odds.fights)]
    key = charts.Key()
    drawn = picture(odds, percents, key, alt=plain("; ".join(summary)))
    return Reply([*summary, *risks, *key.lines(), *odds.caveats, small(source(odds))], pictures=[drawn])


def ending_line(odds: Odds, ending: Ending, percent: int) -> str:
    rounding = abs(percent / 100 - ending.fights / odds.fights)
    what = f"{bold(ending.side)} {ending.verb}" if ending.side else ending.verb
    return f"{percent}% ±{odds.margin(ending.fights) + rounding:.1%} {what}"


def risk_lines(risk: Risk, fights: int) -> list[str]:
    said = [f"{words} {what}" for what, (_, words) in zip(RISKS, chances(risk, fights), strict=True)]
    return [bold(risk.name), small(" · ".join(said))]


def picture(odds: Odds, percents: dict[Ending, int], key: charts.Key, alt: str) -> Picture:
    bars = [
        {
            "name": f"{key.label(side)} {verb}".strip().partition(" (")[0],
            "share": fights / odds.fights,
            "figure": f"{percent}%",
            "colour": charts.colour(side) if verb == "win" else "grey",
        }
        for (side, verb, fights), percent in [*percents.items()][: charts.MOST_ROWS]
    ]
    at_risk = [*odds.risks.values()][: charts.MOST_ROWS]
    risks = [{"name": key.label(risk.name), "chances": chances(risk, odds.fights)} for risk in at_risk]
    return charts.picture("odds", alt, endings=bars, lengths=columns(odds.rounds), risks=risks)


def endings(odds: Odds) -> list[Ending]:
    found = [Ending(side, "win", count) for side, count in odds.wins.most_common() if side]
    found += [Ending(side, "get away", count) for side, count in odds.getaways.most_common()]
    if odds.wins[""]:
        found.append(Ending("", "no winner", odds.wins[""]))
    if odds.endless:
        found.append(Ending("", f"never ends (still going after {limits.ROUNDS} rounds)", odds.endless))
    return found


def whole_percents(counts: list[int]) -> list[int]:
    """Percentages that add up to 100. The points lost in rounding down go to the largest remainders."""
    parts = [divmod(100 * count, sum(counts)) for count in counts]
    percents = [percent for percent, _ in parts]
    for index in sorted(range(len(parts)), key=lambda index: -parts[index][1])[: 100 - sum(percents)]:
        percents[index] += 1
    return percents


def chances(risk: Risk, fights: int) -> list[tuple[float, str]]:
    """Each risk as a share and in words, in which a small one never reads as none."""
    parts = [count / fights for count in (risk.wounded, risk.fallen, risk.dead)]
    return [
        (part, "under 1%" if 0 < part < 0.01 else "over 99%" if 0.99 < part < 1 else f"{part:.0%}") for part in parts
    ]


def round_by(rounds: Counter[int], part: float) -> int:
    """The round by which that part of the fights had ended."""
    order = sorted(rounds)
    so_far = zip(order, accumulate(rounds[number] for number in order), strict=True)
    return next(number for number, ended in so_far if ended >= rounds.total() * part)


def length(rounds: Counter[int]) -> str:
    low, middle, high = (round_by(rounds, part) for part in (0.1, 0.5, 0.9))
    return f"Likely to end in round {middle}{f' (mostly {low} to {high})' if low < high else ''}."


def columns(rounds: Counter[int]) -> list[tuple[str, float]]:
    """The columns of a histogram of fights' lengths. The last holds the long tail."""
    if not rounds:
        return []
    first = min(rounds)
    last = round_by(rounds, 0.97)
    span = (last - first) // MOST_COLUMNS + 1
    starts = range(first, last + 1, span)
    found = []
    for start in starts:
        end = max(rounds) + 1 if start == starts[-1] else start + span
        count = sum(rounds[number] for number in range(start, end))
        found.append((f"{start}+" if end > start + 1 else str(start), count / rounds.total()))
    return found


def source(odds: Odds) -> str:
    told = f"From {counted(odds.fights, 'fight')}, all on autopilot. Margins are at 95% confidence."
    if odds.fights < ROUGH:
        return f"{told} A fight this long left time for no more, so these figures are rough."
    return told
