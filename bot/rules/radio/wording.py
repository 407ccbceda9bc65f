"""Events in words."""

from typing import assert_never

from bot.engine.dice import Check, show_terms
from bot.engine.lines import Line
from bot.engine.markup import bold, counted, signed, small
from bot.engine.state import Piece
from bot.rules.radio import events
from bot.rules.radio.state import Squad
from bot.rules.radio.tables import COMPLICATIONS, CRASH_DAMAGE, SURFACE, TARGET

PHASES = ("driving", "phase 1, manoeuvre", "phase 2, actions", "phase 3, manoeuvre", "phase 4, actions")


def tried(who: Piece, what: str, check: Check, passed: str, failed: str) -> Line:
    lead, result = f"{bold(who.name)} {what}", passed if check.total >= TARGET else failed
    return Line(f"{lead} {check}, {result}", (who,), f"{lead} {result}")


def tell(event: events.Event) -> str | Line:
    match event:
        case events.Initiative(rolls):
            order = [f"{slot.name} {', then '.join(map(str, thrown))}" for slot, thrown in rolls]
            return f"{bold('Initiative')} {' · '.join(order)}"
        case events.DrivingChosen(choices):
            return f"{bold('Driving')} {' · '.join(f'{who.name}: {driving}' for who, driving in choices)}"
        case events.RoadAhead(roll, obstacle):
            lead = f"{bold('Obstacle')} {roll or 'placed by the GM'}"
            if not obstacle:
                return f"{lead}, none"
            modifier = f" ({signed(obstacle.modifier)} to drive)" if obstacle.modifier else ""
            return f"{lead}: 🚧 {obstacle.description}{modifier}"
        case events.PhaseBegan(phase):
            return small(PHASES[phase].upper())
        case events.Manoeuvred(who, check, mishap):
            failed = ""
            if mishap:
                idea = COMPLICATIONS[(check.roll.total + mishap.total) % len(COMPLICATIONS)]
                result = bold("a crash") if mishap.total == 6 else f"a complication (perhaps {idea})"
                failed = f"fails. {mishap}: {result}"
            return tried(who, "manoeuvre:", check, "passes", failed)
        case events.Stunted(who, check):
            return tried(who, "stunt:", check, "passes", "fails")
        case events.Positioned(who, score):
            return f"{bold(who.name)} position: {score or '0, for the failed manoeuvre'}"
        case events.Attacked(who, weapon, target, check):
            what = f"rams {target.name}:" if weapon == "ram" else f"attacks {target.name} with {weapon}:"
            return tried(who, what, check, bold("hit"), "miss")
        case events.Dealt(target, doubling, (weapon, damage), extras, total):
            base = f"{damage} {weapon}{' × 2' * (doubling.total == 6)} {show_terms(extras)}".strip()
            doubled = "doubled" if doubling.total == 6 else "not doubled"
            return Line(f"💥 {base} = {total} damage · {doubling}, {doubled}", (target,))
        case events.Improvised(who, words, check):
            what = f"tries “{words}”:" if words else "tries something else:"
            return tried(who, what, check, "passes. The GM says what follows.", "fails. The GM says what follows.")
        case events.Passed(who):
            return f"{bold(who.name)} passes."
        case events.Dented(vehicle, lost, left, by_own_ram):
            cause = " by ramming" * by_own_ram
            text = f"↳ {vehicle.name} loses {lost} armour{cause}, leaving {left}."
            return Line(text, (vehicle,), f"↳ {vehicle.name} is damaged{cause}.")
        case events.Wounded(who, lost, left, dot):
            if isinstance(who, Squad):
                loss, end = f"pool loses {lost}", "" if left else " The squad is beaten."
            else:
                loss, end = (
                    f"takes {counted(lost, 'wound')}{' and a piercing dot' * dot}",
                    "" if left else " Unconscious!",
                )
            return Line(f"↳ {who.name} {loss}, leaving {left}.{end}", (who,), f"↳ {who.name} is hurt.{end}")
        case events.Crashed(vehicle):
            lead = f"🔥 {bold(f'{vehicle.name} crashes!')}"
            if vehicle.medium not in SURFACE:
                return f"{lead} It is death to stay aboard."
            return Line(f"{lead} {CRASH_DAMAGE} damage to each aboard.", (vehicle,), lead)
        case events.Stopped(vehicle):
            return f"↳ {vehicle.name} comes to a stop."
        case events.TookWheel(who, vehicle):
            return f"{bold(who.name)} takes the wheel of {vehicle.name}."
        case events.TriedToBail(who, attempt):
            if not attempt:
                return f"💀 {bold(who.name)} cannot bail out, and dies."
            return tried(who, "bails out:", attempt, "🪂 safe", f"💀 {bold('dead')}")
        case events.TriedToEscape(who, roll):
            return f"{bold(who.name)} escape: {roll}, {'pursued!' if roll.total == 6 else 'gets away'}"
        case _:
            assert_never(event)
