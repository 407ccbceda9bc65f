"""Damage, healing and changes of figure, by the rules, in a fight or outside one."""

from collections.abc import Callable
from typing import Any

from bot import notation
from bot.engine import limits, typed
from bot.engine.lines import Working
from bot.engine.markup import bold, figure
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece
from bot.referee.call import Call
from bot.referee.gm.targets import Override, bearers, carry_out, picker
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.views.decrees import decree, whom


class Amount:
    """A number, or one roll for all the targets. With neither, `total` is None."""

    def __init__(self, call: Call, amount: int | None, dice: str | None, why: str) -> None:
        if amount is not None and dice is not None:
            raise Refusal("Give either an amount or dice, not both. Dice can include a number, as in 2d6+1.")
        self.total = amount
        self.working = ""
        if dice is not None:
            rolled = notation.roll(dice, call.dice, why=why)
            if rolled.total > limits.AMOUNT:
                raise Refusal(
                    f"Those dice came to {figure(rolled.total)}, and {limits.AMOUNT} is the most. Roll fewer."
                )
            self.total = max(rolled.total, 0)
            self.working = str(rolled)
            call.tell(*rolled.notes)
        elif amount is not None:
            typed.within(amount, "amount", 1, limits.AMOUNT)

    def announce(self, play: Play[Any], what: str, reason: str | None, pieces: list[Piece]) -> None:
        """Tell the table, with the dice. What a player takes is no secret, even if hidden NPCs take it too."""
        reveals = tuple(pieces) if all(map(play.state.is_npc, pieces)) else ()
        play.emit(decree(what, reason, *reveals))
        if self.working:
            play.emit(Working(self.working, reveals))


def damage(
    call: Call, target: str, amount: int | None, kind: str | None, reason: str | None, dice: str | None = None
) -> Reply:
    def apply(play: Play[Any], pieces: list[Piece]) -> None:
        kinds = play.ruleset.damage_kinds
        pieces = bearers(play.state, pieces)
        chosen = typed.word(kind, kinds, f"kind of {play.ruleset.name} damage") if kind else kinds[0]
        dealt.announce(play, f"deals {dealt.total} {chosen} damage to {whom(pieces)}", reason, pieces)
        if dealt.total:
            for piece in pieces:
                play.ruleset.damage(play, piece, dealt.total, chosen)

    dealt = Amount(call, amount, dice, "the GM's damage")
    if dealt.total is None:
        raise Refusal("Say how much: an amount such as 3, or dice such as 2d6+1.")
    finder = picker(call, people=True)
    return carry_out(Override(f"/gm damage of {dealt.total}", apply), finder, finder.pick(target))


def heal(call: Call, target: str, amount: int | None, reason: str | None, dice: str | None = None) -> Reply:
    def apply(play: Play[Any], pieces: list[Piece]) -> None:
        pieces = bearers(play.state, pieces)
        how_far = "in full" if healed.total is None else f"by {healed.total}"
        healed.announce(play, f"heals {whom(pieces)} {how_far}", reason, pieces)
        if healed.total != 0:
            for piece in pieces:
                play.ruleset.heal(play, piece, healed.total)

    healed = Amount(call, amount, dice, "the GM's healing")
    what = "/gm heal" if healed.total is None else f"/gm heal of {healed.total}"
    finder = picker(call)
    return carry_out(Override(what, apply), finder, finder.pick(target))


def set_field(
    call: Call, target: str, field: str, value: str, reason: str | None, ruleset: AnyRuleset | None = None
) -> Reply:
    def apply(play: Play[Any], pieces: list[Piece]) -> None:
        name = field_of(play.ruleset, pieces, field)
        if name == "name":
            rename(play, pieces, value, reason)
        elif name == "side":
            change_side(play, pieces, value, reason)
        else:
            is_long = name in play.ruleset.paragraphs
            text = value if is_long else typed.prose(value, "value")
            shown = typed.prose(typed.clean(text)[: limits.TEXT], "value")
            play.emit(decree(f"sets {whom(pieces)}'s {name.replace('_', ' ')} to {shown}", reason, *pieces))
            for piece in bearers(play.state, pieces):
                play.ruleset.set(play, piece, name, text)

    finder = picker(call, ruleset, people=typed.key(field) != "side")
    what = f"/gm set of {typed.clean(field)} to {typed.clean(value)[:40]}"
    return carry_out(Override(what, apply), finder, finder.pick(target))


def fields(ruleset: AnyRuleset, piece: Piece) -> list[str]:
    """What /gm set can change. A character is on a side only in a fight."""
    resting = isinstance(piece, Fighter) and piece.character and not piece.from_round
    return [*ruleset.fields(piece), "name"] if resting else [*ruleset.fields(piece), "side", "name"]


def field_of(ruleset: AnyRuleset, pieces: list[Piece], text: str) -> str:
    """Read the name of a field that they all have. Radio's `wounds` is `full_wounds`, and never `wounds_taken`."""
    offered = [fields(ruleset, piece) for piece in pieces]
    known = {name: name for name in offered[0]}
    name = typed.same(text, known) or typed.same(f"full {text}", known)
    name = name or typed.pick(text, known, f"field of {pieces[0].name}")
    for piece, its in zip(pieces, offered, strict=True):
        if name not in its:
            raise Refusal(f"{piece.name} has no {name} to set. Leave them out, or choose another field.")
    return name


def rename(play: Play[Any], pieces: list[Piece], value: str, reason: str | None) -> None:
    if len(pieces) > 1:
        raise Refusal("Two cannot have the same name. Rename them one at a time.")
    name = typed.name(value)
    play.emit(decree(f"renames {whom(pieces)} to {bold(name)}", reason))
    play.state.rename(pieces[0], name)


def change_side(play: Play[Any], pieces: list[Piece], value: str, reason: str | None) -> None:
    side = play.state.side(value, "")
    if all(piece.side == side for piece in pieces):
        raise Refusal(f"That would change nothing: {side} is already the side of {groups.names(pieces)}.")
    play.emit(decree(f"moves {whom(bearers(play.state, pieces))} over to {side}", reason))
    for piece in pieces:
        play.state.change_side(piece, side)


def by_ruleset(
    call: Call, ruleset: AnyRuleset, names: list[str], what: str, action: Callable[..., None], reason: str | None
) -> Reply:
    """Carry out one ruleset's own override. The action is given the play, then the pieces that were named."""

    def apply(play: Play[Any], pieces: list[Piece]) -> None:
        play.emit(decree(what, reason))
        action(play, *pieces)

    finder = picker(call, ruleset)
    targets = [finder.directory.find(name, finder.check) for name in names]
    return carry_out(Override(f"/{call.command}", apply), finder, targets)
