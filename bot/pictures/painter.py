"""A worker: it is asked with a picture's kind and data, and answers with a PNG."""

import json
import math
from collections.abc import Callable
from typing import Any

from bot.pictures.canvas import COLOURS, FAINT, LEFT, RIGHT, SMALL, TRACK, Canvas

Data = dict[str, Any]
NAMES = 290  # the width of the column of names
PITCH = 56  # from one line of a table to the next
COLUMNS = 230  # the height of the odds' chart of rounds
STRIP_NAMES = 320
STRIP_PITCH, STRIP_DEPTH = 60, 50
SIGN = 46  # the room for a cross or a highlight's number
ROUND_LABEL = 54  # and for a round's


def course(rows: list[Data], rounds: list[int], left_out: int) -> Canvas:
    """A strip for each fighter, as deep in each round as what they had left at its end. Round 0 is the start."""
    top = 72
    foot = top + STRIP_PITCH * len(rows)
    left = LEFT + STRIP_NAMES
    column = (RIGHT - left) / len(rounds)
    canvas = Canvas(foot + (48 if left_out else 12))
    canvas.text(LEFT, 38, "Round", size=SMALL, ink=FAINT)
    every = math.ceil(ROUND_LABEL / column)
    for place in range(0, len(rounds), every):
        label = str(rounds[place] or ("start" if column > 80 else 0))
        canvas.text(left + (place + 0.5) * column, 38, label, size=SMALL, ink=FAINT, align="m")
    for number, row in enumerate(rows):
        strip(canvas, row, left, top + STRIP_PITCH * number, column)
    if left_out:
        canvas.text(LEFT, foot + 16, f"and {left_out} more", size=SMALL - 2, ink=FAINT)
    return canvas


def strip(canvas: Canvas, row: Data, left: float, top: float, column: float) -> None:
    """One fighter's rounds, with a cross for a fall and a number for a highlight."""
    floor = top + STRIP_DEPTH
    middle = top + STRIP_DEPTH / 2
    gap = 2 if column > 12 else 0
    canvas.text(LEFT, middle, row["name"], size=SMALL, room=STRIP_NAMES - 12)
    for place, share in enumerate(row["shares"]):
        start = left + place * column + gap
        end = left + (place + 1) * column - gap
        depth = max(STRIP_DEPTH * share, 3) if share else 0
        canvas.box(start, top, end, floor, TRACK)
        canvas.box(start, floor - depth, end, floor, COLOURS[row["colour"]])
    taken = []
    for place in row["falls"]:
        taken.append(left + (place + 0.5) * column)
        canvas.cross(taken[-1], middle)
    for place, label in row["marks"]:
        taken.append(free_spot(left + (place + 0.5) * column, taken))
        canvas.badge(taken[-1], middle, label)


def free_spot(wanted: float, taken: list[float]) -> float:
    """The nearest place in a strip at which a sign covers no other."""
    spots = [wanted + SIGN * steps for steps in (0, 1, -1, 2, -2, 3, -3)]
    free = (x for x in spots if x <= RIGHT and all(abs(x - other) >= SIGN - 1 for other in taken))
    return next(free, wanted)


def odds(endings: list[Data], lengths: list[tuple[str, float]], risks: list[Data]) -> Canvas:
    """How a fight tends to end, in which round, and at what risk to each of the party."""
    lengths_top = 50 + PITCH * len(endings)
    risks_top = lengths_top + (COLUMNS if lengths else 0)
    canvas = Canvas(risks_top + 50 + (80 + PITCH * len(risks) if risks else 0))
    canvas.text(LEFT, 50, "How it ends")
    for number, ending in enumerate(endings, 1):
        y = 50 + PITCH * number
        canvas.text(LEFT, y, ending["name"], size=SMALL, room=NAMES + 60)
        meter(canvas, LEFT + NAMES + 76, RIGHT - 110, y, ending["share"], ending["colour"])
        canvas.text(RIGHT, y, ending["figure"], size=SMALL, align="r")
    if lengths:
        draw_lengths(canvas, lengths, lengths_top)
    if risks:
        draw_risks(canvas, risks, risks_top + 76)
    return canvas


def draw_lengths(canvas: Canvas, lengths: list[tuple[str, float]], top: float) -> None:
    canvas.text(LEFT, top + 76, "In which round")
    foot = top + COLUMNS
    width = (RIGHT - LEFT) / max(len(lengths), 6)
    tallest = max(share for _, share in lengths)
    for number, (label, share) in enumerate(lengths):
        x = LEFT + number * width
        canvas.box(x + 4, foot - 28 - 90 * share / tallest, x + width - 4, foot - 26, COLOURS["gold"])
        canvas.text(x + width / 2, foot, label, size=SMALL - 4, ink=FAINT, align="m")


def draw_risks(canvas: Canvas, risks: list[Data], top: float) -> None:
    width = (RIGHT - LEFT - NAMES) / 3
    canvas.text(LEFT, top, "Risk of")
    for column, label in enumerate(("a wound", "going out", "death")):
        canvas.text(LEFT + NAMES + column * width, top, label, size=SMALL, ink=FAINT)
    for number, risk in enumerate(risks, 1):
        y = top + PITCH * number
        canvas.text(LEFT, y, risk["name"], size=SMALL, room=NAMES - 16)
        for column, (share, figure) in enumerate(risk["chances"]):
            x = LEFT + NAMES + column * width
            canvas.text(x, y - 6, figure, size=SMALL)
            canvas.box(x, y + 14, x + width - 20, y + 22, TRACK)
            canvas.box(x, y + 14, x + (width - 20) * share, y + 22, COLOURS["red"])


def timeline(title: str, rows: list[Data], ticks: list[tuple[float, str]]) -> Canvas:
    """A bar for each one's wait, which runs from now and has its length written above it."""
    pitch = 92
    top = 96
    canvas = Canvas(top + pitch * len(rows) + 64)
    canvas.text(LEFT, 50, title)
    for number, row in enumerate(rows):
        y = top + pitch * number + 22
        canvas.text(LEFT, y, row["name"], size=SMALL + 2, room=420)
        canvas.text(RIGHT, y, row["figure"], size=SMALL, ink=FAINT, align="r")
        meter(canvas, LEFT, RIGHT, y + 40, row["share"], row["colour"])
    foot = top + pitch * len(rows)
    for share, label in ticks:
        x = LEFT + (RIGHT - LEFT) * share
        canvas.box(x - 1, foot - 8, x + 1, foot + 8, FAINT)
        canvas.text(x, foot + 30, label, size=SMALL, ink=FAINT, align="l" if not share else "r" if share > 0.9 else "m")
    return canvas


def meter(canvas: Canvas, left: float, right: float, y: float, share: float, colour: str) -> None:
    canvas.box(left, y - 14, right, y + 14, TRACK)
    canvas.box(left, y - 14, left + (right - left) * share, y + 14, COLOURS[colour])


KINDS: dict[str, Callable[..., Canvas]] = {"rounds": course, "odds": odds, "timeline": timeline}


def paint(request: bytes) -> bytes:
    picture = json.loads(request)
    return KINDS[picture["kind"]](**picture["data"]).png()
