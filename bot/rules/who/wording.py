"""Events in words."""

from typing import assert_never

from bot.engine.dice import show_terms
from bot.engine.lines import Line
from bot.engine.markup import bold, figure
from bot.engine.state import Piece
from bot.rules.who import events
from bot.rules.who.levels import Test
from bot.rules.who.tables import EXTREME, RANGES


def range_name(distance: int) -> str:
    return RANGES[distance] if distance <= EXTREME else "beyond extreme"


def tested(lead: str, test: Test, passed: str, failed: str, *reveals: Piece) -> Line:
    result, total = passed if test.passed else failed, f" = {test.roll.total}" * bool(test.roll.faces)
    text = f"{lead} {test.roll}{total}, needs {test.needs} or less (7 {show_terms(test.terms)}), {result}"
    return Line(text, reveals, f"{lead} {result}")


def tell(event: events.Event) -> str | Line:
    match event:
        case events.Initiative(order):
            scores = " · ".join(f"{each.name} ({each.sheet.agility.score})" for each in order)
            lead = f"{bold('Initiative')}, by DEX:"
            return Line(f"{lead} {scores}", tuple(order), f"{lead} {' · '.join(each.name for each in order)}")
        case events.Attacked(who, weapon, target, test):
            hit = bold("critical hit" if test.roll.total == 2 else "hit")
            return tested(f"{bold(who.name)} attacks {target.name} with {weapon}:", test, hit, "miss", who)
        case events.Defended(who, how, attacker, test):
            passed = "dodged" if how == "dodge" else "the shield counts"
            return tested(f"↳ {who.name}, {how}:", test, passed, "fails", who, attacker)
        case events.Dealt(who, target, table_a, roll, critical, adds, total):
            table = f"Table A {table_a}: " if table_a else ""
            working = f"{roll.count}d{roll.sides} {roll}{' × 2 critical' * critical} {show_terms(adds)}".strip()
            return Line(f"💥 {table}{working} = {total} damage", (who, target))
        case events.Stopped(who, worn, roll, add, left):
            rest = f"{left} gets through" if left else "nothing gets through"
            veiled = "" if left else f"↳ {who.name}'s armour stops it all."
            return Line(f"↳ {who.name}'s {worn} {roll}{f' {add:+}' * bool(add)}: {rest}", (who,), veiled)
        case events.Wounded(who, real, temporary, most, current):
            loss = f"{real} real" + f" and {temporary} temporary" * bool(temporary)
            text = f"↳ {who.name} takes {loss}: MAX {figure(most)}, CURR {figure(current)}."
            return Line(text, (who,), f"↳ {who.name} is hurt.")
        case events.Saved(who, test):
            line = tested(f"↳ {who.name}, END save:", test, "stays up", "fails", who)
            return Line(line.text, line.reveals)  # that a save was needed at all gives CURR away
        case events.Fell(who, how):
            return f"↳ {bold(f'{who.name} is {how}.')}"
        case events.Moved(who, closer, target, distance, fled):
            step = f"{'closes in on' if closer else 'backs off from'} {target.name}"
            return f"{bold(who.name)} {step}: {range_name(distance)} range{', and has fled' * fled}."
        case events.Improvised(who, words, test):
            lead = f"{bold(who.name)} tries {f'“{words}”' if words else 'something else'}:"
            return tested(lead, test, "passes. The GM says what follows.", "fails. The GM says what follows.", who)
        case events.EndedTurn(who, ap):
            lead = f"{bold(who.name)} ends the turn"
            return Line(f"{lead}, keeping {ap} AP.", (who,), f"{lead}.")
        case _:
            assert_never(event)
