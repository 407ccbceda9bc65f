"""A worker: it is asked with a picture's kind and data, and answers with a PNG."""

import json
from collections.abc import Callable
from typing import Any

from bot.pictures.canvas import COLOURS, FAINT, GROUND, LEFT, MARGIN, RIGHT, SMALL, TRACK, Canvas

Data = dict[str, Any]
NAMES = 290  # the width of the column of names


def course(title: str, rows: list[Data], rounds: list[tuple[int, str]]) -> Canvas:
    """A strip for each fighter, as deep at each step as what they had left."""
    pitch, depth, top, left = 66, 52, 146, LEFT + NAMES
    canvas = Canvas(top + pitch * len(rows) + MARGIN // 2)
    canvas.text(LEFT, 50, title)
    canvas.text(LEFT, 114, "Round", size=SMALL, ink=FAINT)
    step = (RIGHT - left) / len(rows[0]["shares"])
    for number, row in enumerate(rows):
        floor = top + pitch * number + depth
        canvas.text(LEFT, floor - depth / 2, row["name"], size=SMALL + 2, room=NAMES - 16)
        canvas.box(left, floor - depth, RIGHT, floor, TRACK)
        for at, share in enumerate(row["shares"]):
            canvas.box(left + at * step, floor - depth * share, left + (at + 1) * step, floor, COLOURS[row["colour"]])
    free = 0.0
    for at, label in rounds:
        if free <= (x := left + at * step) <= RIGHT - 18 * len(label):
            canvas.box(x - 1, top, x + 1, top + pitch * len(rows), GROUND)
            canvas.text(x, 114, label, size=SMALL, ink=FAINT)
            free = x + 20 * len(label) + 16
    for number, row in enumerate(rows):
        middle, free = top + pitch * number + depth / 2, 0.0
        for at, label in row["marks"]:
            x = max(left + at * step, free)
            canvas.badge(x, middle, label)
            free = x + 44
        if row["fell"] is not None:
            canvas.cross(min(max(left + row["fell"] * step + 24, free), RIGHT + 12), middle)
    return canvas


def odds(endings: list[Data], lengths: list[tuple[str, float]], risks: list[Data]) -> Canvas:
    pitch, columns = 56, 230 if lengths else 0
    canvas = Canvas(100 + pitch * len(endings) + columns + (80 + pitch * len(risks) if risks else 0))
    canvas.text(LEFT, y := 50, "How it ends")
    for ending in endings:
        y += pitch
        canvas.text(LEFT, y, ending["name"], size=SMALL, room=NAMES + 60)
        meter(canvas, LEFT + NAMES + 76, RIGHT - 110, y, ending["share"], ending["colour"])
        canvas.text(RIGHT, y, ending["figure"], size=SMALL, align="r")
    if lengths:
        canvas.text(LEFT, y + 76, "In which round")
        y += columns
        width, tallest = (RIGHT - LEFT) / max(len(lengths), 6), max(share for _, share in lengths)
        for number, (label, share) in enumerate(lengths):
            x = LEFT + number * width
            canvas.box(x + 4, y - 28 - 90 * share / tallest, x + width - 4, y - 26, COLOURS["gold"])
            canvas.text(x + width / 2, y, label, size=SMALL - 4, ink=FAINT, align="m")
    if risks:
        y += 76
        width = (RIGHT - LEFT - NAMES) / 3
        canvas.text(LEFT, y, "Risk of")
        for column, label in enumerate(("a wound", "going out", "death")):
            canvas.text(LEFT + NAMES + column * width, y, label, size=SMALL, ink=FAINT)
        for risk in risks:
            y += pitch
            canvas.text(LEFT, y, risk["name"], size=SMALL, room=NAMES - 16)
            for column, (share, figure) in enumerate(risk["chances"]):
                x = LEFT + NAMES + column * width
                canvas.text(x, y - 6, figure, size=SMALL)
                canvas.box(x, y + 14, x + width - 20, y + 22, TRACK)
                canvas.box(x, y + 14, x + (width - 20) * share, y + 22, COLOURS["red"])
    return canvas


def timeline(title: str, rows: list[Data], ticks: list[tuple[float, str]]) -> Canvas:
    """Each one's wait runs from now, with its length written above it."""
    pitch, top = 92, 96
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


KINDS: dict[str, Callable[..., Canvas]] = {"course": course, "odds": odds, "timeline": timeline}


def paint(request: bytes) -> bytes:
    picture = json.loads(request)
    return KINDS[picture["kind"]](**picture["data"]).png()
