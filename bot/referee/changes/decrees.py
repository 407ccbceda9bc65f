"""What the GM decides, in words for the table."""

from bot.engine import typed
from bot.engine.lines import Line
from bot.engine.markup import listed
from bot.engine.state import Piece
from bot.referee.messages import Reply
from bot.referee.records import journal


def decree(what: str, reason: str | None, *reveals: Piece) -> Line:
    because = f" Reason: {typed.prose(reason, 'reason')}" if reason else ""
    veiled = f"⚖️ The GM makes a ruling about {listed(piece.name for piece in reveals)}."
    return Line(f"⚖️ The GM {what}.{because}", reveals, veiled)


def receipt(entry: journal.Entry) -> Reply:
    """In a hidden fight, the channel is not told what came of a ruling. The GM is."""
    withheld = [line for line in entry.lines if line not in entry.public]
    return Reply(["✓ For your eyes only:", *withheld]) if withheld else Reply()
