"""The odds in words, and as a picture."""

from collections import Counter
from itertools import accumulate

from bot.engine import limits
from bot.engine.markup import bold, counted, heading, plain, small
from bot.engine.simulation import ROUGH, Odds, Risk
from bot.referee.messages import Reply
from bot.referee.views import charts

MOST_COLUMNS = 10
Ending = tuple[str, str, int]  # a side, what became of it, and in how many fights


def report(odds: Odds) -> Reply:
    found = endings(odds)
    percents = whole_percents([count for _, _, count in found])
    lines = [heading("Rough odds" if odds.fights < ROUGH else "Odds")]
    for (side, verb, count), percent in zip(found, percents, strict=True):
        margin = odds.margin(count) + abs(percent / 100 - count / odds.fights)  # it covers the rounding too
        lines.append(f"{percent}% ±{margin:.1%} {f'{bold(side)} ' if side else ''}{verb}")
    if odds.rounds:
        lines.append(length(odds.rounds))
    alt = plain("; ".join(lines))
    for risk in odds.risks.values():
        said = zip(("wounded", "out", "death"), chances(risk, odds.fights), strict=True)
        lines += [bold(risk.name), small(" · ".join(f"{words} {what}" for what, (_, words) in said))]
    key = charts.Key()
    bars = [
        {
            "name": f"{key.label(side)} {verb}".strip().partition(" (")[0],
            "share": count / odds.fights,
            "figure": f"{percent}%",
            "colour": charts.colour(side) if verb == "win" else "grey",
        }
        for (side, verb, count), percent in [*zip(found, percents, strict=True)][: charts.MOST_ROWS]
    ]
    at_risk = [*odds.risks.values()][: charts.MOST_ROWS]
    risks = [{"name": key.label(risk.name), "chances": chances(risk, odds.fights)} for risk in at_risk]
    picture = charts.picture("odds", alt, endings=bars, lengths=columns(odds.rounds), risks=risks)
    return Reply([*lines, *key.lines(), *odds.caveats, small(source(odds))], pictures=[picture])


def endings(odds: Odds) -> list[Ending]:
    found = [(side, "win", count) for side, count in odds.wins.most_common() if side]
    found += [(side, "get away", count) for side, count in odds.getaways.most_common()]
    if odds.wins[""]:
        found.append(("", "no winner", odds.wins[""]))
    if odds.endless:
        found.append(("", f"never ends (still going after {limits.ROUNDS} rounds)", odds.endless))
    return found


def whole_percents(counts: list[int]) -> list[int]:
    """They add up to 100: the points lost in rounding down go to the largest remainders."""
    parts = [divmod(100 * count, sum(counts)) for count in counts]
    percents = [percent for percent, _ in parts]
    for index in sorted(range(len(parts)), key=lambda index: -parts[index][1])[: 100 - sum(percents)]:
        percents[index] += 1
    return percents


def chances(risk: Risk, fights: int) -> list[tuple[float, str]]:
    """A small risk of death must not read as none."""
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
    """Of a histogram, whose last holds the long tail."""
    if not rounds:
        return []
    first, last = min(rounds), round_by(rounds, 0.97)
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
