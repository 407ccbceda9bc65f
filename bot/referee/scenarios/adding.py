"""/fight add and the Add form: fresh copies of anything in the fight, in the cast or on the shelf."""

from bot.engine import limits, typed
from bot.engine.markup import bold, few
from bot.engine.numbering import stem_of
from bot.engine.refusal import Refusal
from bot.engine.scenario import writing
from bot.engine.scenario.order import Order
from bot.engine.scenario.staging import Stage
from bot.engine.story import the
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Box, Control, Form, Reply
from bot.referee.people.directory import Directory, Named, Place
from bot.referee.play.advance import play_on
from bot.referee.play.begin_button import offer_begin
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.views.board import sheets

MOST_CHOICES = 25
LONGEST_NOTE = 100


Original = Named | typed.Entry


def originals(fight: Fight) -> dict[str, Original]:
    """All that can be copied, by name. Of those who share one, the fight's has it, and then the cast's."""
    here = {label: each for label, each in Directory(fight.call, fight).labelled.items() if can_copy(fight, each)}
    found: dict[str, Original] = dict(here)
    taken = set(map(typed.key, here))
    for name, named in here.items():  # Guard, for any of Guard 1 and Guard 2
        if typed.key(stem_of(name)) not in taken:
            found[stem_of(name)] = named
            taken.add(typed.key(stem_of(name)))
    for name, entry in fight.ruleset.shelf.items():
        found[f"{name} (shelf)" if typed.key(name) in taken else name] = entry
    return found


def can_copy(fight: Fight, named: Named) -> bool:
    """A squad's henchmen and vehicles are copied only with their squad."""
    if not named.here:
        return named.place is Place.CAST and named.ruleset == fight.ruleset.name
    first = next(iter(named.state.members(named.piece)), None)
    return not first or any(named.state.bearer(first) is each for each in (first, named.piece))


def offered(fight: Fight) -> dict[str, str]:
    """The names to suggest, each with a line about it: the shelf first, and then one of each kind of NPC."""
    shelf: dict[str, str] = {}
    npcs: dict[str, tuple[str, str]] = {}
    for name, original in originals(fight).items():
        if not isinstance(original, Named):
            shelf[name] = str(original.get("about", "From the shelf"))[:LONGEST_NOTE]
        elif not original.is_player:
            where = "the cast" if original.place is Place.CAST else "this fight"
            npcs.setdefault(stem_of(name), (name, f"An unhurt copy of the one in {where}, for {the(original.side)}"))
    return shelf | dict(npcs.values())


def order_for(fight: Fight, stage: Stage, original: Original) -> Order:
    if not isinstance(original, Named):
        return stage.from_shelf(original)
    entry = writing.unhurt(fight.play, original.state, original.piece)
    return stage.read(entry | {"name": stem_of(original.name), "side": original.side})


def add(
    call: Call,
    like: str,
    count: int | None = None,
    name: str | None = None,
    side: str | None = None,
    vehicle: str | None = None,
    round: int | None = None,
) -> Reply:
    fight = Fight.running(call)
    original = typed.pick(like, originals(fight), "one in this fight, in the cast or on the shelf")
    stage = Stage(fight.play)
    given = {"count": count, "name": name, "side": side, "vehicle": vehicle}
    order = stage.copy_of(order_for(fight, stage, original), typed.given(given))
    if round is not None:
        order.round = typed.within(round, "round", fight.state.round + 1, fight.state.round + limits.ROUNDS)
    made = stage.run(order)
    names = few([piece.name for piece in made])
    if round is None:
        lines = sheets(fight, made) or [f"You add {bold(names)}."]
        play_on(fight, f"adding {names}")
    else:
        stage.hold_reserves()
        lines = [f"In reserve until round {round}: {bold(names)}. The players are told nothing."]
        play_on(fight, secret(f"holding {names} in reserve"))
    offer_begin(fight)
    return Reply(lines)


@button("add", NUMBER, Who.GM, shown_as="Add")
def form(call: Call, fight_id: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    filled = call.caller.form
    if filled is None:
        return Reply(form=Form("Add to the fight", boxes(fight)))
    like = filled.get("like", "")
    if like not in originals(fight):  # or it might be taken for another with a like name
        raise Refusal(f"{typed.quoted(like)} is no longer there to copy, so nothing was added. Choose again.")
    return add(call, like, typed.number(filled.get("count") or 1, "Count", 1, limits.PEOPLE))


def boxes(fight: Fight) -> list[Box]:
    choices = [Control(id=name, label=name, note=note) for name, note in offered(fight).items()]
    if not choices:
        raise Refusal(f"This game has no shelf, and there is no one to copy yet. Use /{fight.ruleset.name} npc.")
    hint = "For any that are not listed, use /fight add" if len(choices) > MOST_CHOICES else ""
    return [
        Box("like", "Like", hint, required=True, choices=choices[:MOST_CHOICES]),
        Box("count", "Count", "How many", value="1"),
    ]
