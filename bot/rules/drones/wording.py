"""Events, the board and the sheet in words. Phrases vary with what has happened, and roll no dice."""

from typing import assert_never

from bot.engine.lines import Board, Gauge, Line, Row, by_side
from bot.engine.markup import bold, figure, signed, small
from bot.rules.drones import events
from bot.rules.drones.sheet import Drone, HouseRules
from bot.rules.drones.state import Scuffle

STRIKES = ("has a go at", "squares up to", "makes for", "takes a swing at")
BLOWS = ("lands a juicy one on", "fetches a fruity wallop to", "biffs", "gets one home on", "dots one on")
TAPS = ("merely ruffles", "does no more than startle", "disarranges the tie of")
TIES = ("Honours even, and nothing broken.", "Much footwork; no result.", "They circle like two aunts at a sale.")
OUTS = ("takes no further interest in the proceedings", "folds up like a deckchair", "sits down, and stays sat")


def one_of(phrases: tuple[str, ...], number: int) -> str:
    return phrases[number % len(phrases)]


def chose(event: events.Chose) -> str:
    answer = event.answer
    if answer.by == "skip":
        return "does nothing"
    if answer.option == "strike":
        target = event.target.name if event.target else "someone who has gone"
        return f"{one_of(STRIKES, event.who.id + answer.target)} {target}"
    if answer.option == "flee":
        return "tries to flee"
    if answer.option == "yield":
        return "yields, and is out"
    idea = f": “{answer.words}”{f' ({answer.skill})' * bool(answer.skill)}" if answer.words else ""
    return f"has another idea{idea}. The GM says what comes of it"


def tell(event: events.Event) -> str | Line:
    match event:
        case events.NoInitiative():
            return small("There is no initiative: at the Drones, everyone goes at once.")
        case events.Chose(who):
            return f"{bold(who.name)} {chose(event)}."
        case events.Squared(who, check, against, first):
            title = small(f"{who.name} v {against.name}".upper()) + "\n" if first else ""
            return Line(f"{title}{who.name} {check}", (who,), f"{title}{who.name} rolls out of sight.")
        case events.Tied(number):
            return f"↳ A tie. {one_of(TIES, number)}"
        case events.Evaded(who, pursuer):
            return f"↳ {bold(who.name)} wins, and slips past {pursuer.name} without striking back."
        case events.Landed(winner, loser, weapon, factor, difference, damage):
            lead = f"↳ {bold(winner.name)} {one_of(BLOWS if damage else TAPS, difference + loser.id)} {loser.name}"
            result = f"{damage} damage" if damage else "no damage"
            veiled = f"↳ {bold(winner.name)} gets the better of {loser.name}."
            return Line(f"{lead}: {difference} × {factor} {weapon} = {result}.", (winner, loser), veiled)
        case events.Hurt(who, vim, appearance, turned_serious, out):
            end = " It is serious." * turned_serious + f" {bold(who.name)} {one_of(OUTS, who.id)}: out!" * out
            text = f"↳ {who.name} is at Vim {figure(vim)} and Appearance {figure(appearance)}.{end}"
            return Line(text, (who,), f"↳ {who.name} is the worse for it.{end}")
        case events.Ran(who, away):
            return f"{bold(who.name)} {'legs it, and gets clean away' if away else 'is collared, and is still here'}."
        case _:
            assert_never(event)


def row(drone: Drone, rules: HouseRules) -> Row:
    now, out = drone.condition, drone.fallen(rules) or drone.gone
    gauges = [
        Gauge("Vim", now.vim, drone.sheet.vim, rules.out_at),
        Gauge("Appearance", now.appearance, drone.sheet.appearance, rules.out_at),
    ]
    return Row(drone, gauges, [out, "serious" * now.serious], down=bool(out))


def board(state: Scuffle) -> Board:
    rows = []
    for drone in state.fighters.values():
        rows.append(shown := row(drone, state.rules))
        shown.icon = "🎩"
        shown.notes.insert(0, f"{drone.weapon} ×{drone.factor}")
    return Board("all at once", [], by_side(rows))


def describe(drone: Drone, _: HouseRules) -> list[str]:
    sheet = drone.sheet
    return [
        f"Vim & Vigour {figure(sheet.vim)} · Appearance {figure(sheet.appearance)}",
        f"Skills: {', '.join(f'{skill} {signed(bonus)}' for skill, bonus in sheet.skills.items()) or 'none'}",
    ]
