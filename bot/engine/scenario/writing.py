"""Writing a set-up back out as the entries that make it, and finding what they leave out."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from bot.engine import defaults, reserves
from bot.engine.dice import Dice
from bot.engine.markup import listed
from bot.engine.numbering import last_number, stem_of
from bot.engine.pieces import Fighter, Piece
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario, conditions, options
from bot.engine.scenario.file import FORMAT
from bot.engine.scenario.order import Order
from bot.engine.scenario.staging import Stage
from bot.engine.state import ReadyMade, Reserve, State
from bot.engine.typed import Entry

NOT_FIGURES = {"id", "kept", "wounded", "from_round"}  # fields of a piece that say nothing of the set-up
SAID_AS = {"statuses": "modifiers or conditions", "condition": "wounds"}


class Written(NamedTuple):
    scenario: Scenario
    left_out: list[str]  # what the set-up has, and the file cannot hold


def write(play: Play[Any], allowance: int | None = None, rolled: Stage | None = None) -> Written:
    """The scenario of a fight that has not begun and has no players. Given its stage, dice are written as dice.

    What is written is staged again, and the file is written from that. So a file always imports, and exports again
    as itself, and the difference between the two fights is what it cannot hold.
    """
    ruleset = play.ruleset
    state = play.state
    again = Stage(Play(ruleset, ruleset.state(rules=state.rules), Dice()), allowance)
    try:
        restage(again, state, entries_of(play))
        left_out = [*differences(state, again.play.state)]
    except Refusal as refusal:
        raise Refusal(f"This set-up cannot be written as the {ruleset.name} commands that make it. {refusal}") from None
    scene = entries_of(again.play)
    for order, names in rolled.rolled if rolled else []:
        scene = with_dice(ruleset, scene, order, names)
    setup = state.setup
    scenario = Scenario(
        format=FORMAT,
        ruleset=ruleset.name,
        title=setup.title,
        story=setup.story,
        hidden=setup.hidden,
        autopilot=setup.autopilot,
        cast=parts_that_can_join(again, setup.cast, left_out),
        scene=counted(again.play, scene),
    )
    if setup.deadline:
        left_out.append("the deadline")
    return Written(scenario, left_out)


def unhurt(play: Play[Any], state: State[Any], piece: Piece) -> Entry:
    """The entry of a piece as it would be if it were whole. `state` is the fight that it is in."""
    aside = Play(play.ruleset, play.ruleset.lift(state, piece), Dice())
    copy = reserves.main_piece(aside.state)
    play.ruleset.heal(aside, copy, None)
    return play.ruleset.write(aside.state, copy)


def part_of(play: Play[Any], part: ReadyMade) -> ReadyMade:
    """The part with every figure of its sheet, defaults too."""
    return part.model_copy(update={"sheet": defaults.figures(play.ruleset, play.ready_made(part))})


# The entries


def entries_of(play: Play[Any]) -> list[Entry]:
    """An entry for each piece, and for whatever else the ruleset's commands have set."""
    state = play.state
    pieces = {piece.name: piece for piece in state.pieces()}
    entries = play.ruleset.write_scene(state)
    for entry in entries:
        if piece := pieces.get(entry.get("name", "")):
            entry |= conditions_of(state, piece)
    vehicles = {name for name, piece in pieces.items() if piece.id not in state.fighters}
    for reserve in state.reserves:
        entries += reserve_entries(play, reserve, vehicles)
        vehicles.add(reserve.name)
    for entry in entries:
        if entry.get("name") in state.setup.recurring:
            entry["recurring"] = True
    return entries


def conditions_of(state: State[Any], piece: Piece) -> Entry:
    takers = state.condition_takers(piece)
    statuses = takers[0].statuses if takers else ()
    shared = [each for each in statuses if not each.is_modifier and all(taker.has(each.name) for taker in takers)]
    return {"conditions": conditions.written(shared)} if shared else {}


def reserve_entries(play: Play[Any], reserve: Reserve, vehicles: set[str]) -> Iterator[Entry]:
    """The reserve's own entry, and then its crew's."""
    vehicle = reserve.vehicle if reserve.vehicle in vehicles else None
    for scene in reserves.scenes_of(play, reserve):
        piece = reserves.main_piece(scene)
        entry = next(each for each in play.ruleset.write_scene(scene) if each.get("name") == piece.name)
        entry = {key: value for key, value in entry.items() if key not in ("vehicle", *play.ruleset.placing)}
        if "side" in entry:
            entry["side"] = reserve.side
        if vehicle:
            entry["vehicle"] = vehicle
        for key, value in reserve.placing.get(piece.name, {}).items():
            if key not in options.of_command(play.ruleset, entry["command"]):
                entry["set"] = entry.get("set", {}) | {key: defaults.as_number(value)}
            elif vehicle or "vehicle" not in options.of_command(play.ruleset, entry["command"]):
                entry[key] = value
        yield entry | conditions_of(scene, piece) | {"round": reserve.round}
        vehicle = reserve.name


def with_dice(ruleset: AnyRuleset, entries: list[Entry], order: Order, names: list[str]) -> list[Entry]:
    """Put the dice that an order gave in place of what they came to, in one entry for all whom it made."""
    first = next((entry for entry in entries if entry.get("name") == names[0]), None) if names else None
    if not first:
        return entries
    is_number = {key for key, value in first.items() if type(value) is int and key != "round"}
    first |= {key: value for key, value in order.entry.items() if key in is_number and isinstance(value, str)}
    first.pop("set", None)  # which may turn on how the dice fell
    if order.inherited or order.fields:
        first["set"] = order.inherited | order.fields
    if len(names) == 1 or "count" not in options.of_command(ruleset, order.command):
        return entries
    first |= {"name": stem_of(names[0]), "count": len(names)}
    return [entry for entry in entries if entry is first or entry.get("name") not in names]


def counted(play: Play[Any], entries: list[Entry]) -> list[Entry]:
    """Make one entry with a count of each run of like NPCs who are numbered from 1."""
    if "count" not in options.of_command(play.ruleset, "npc"):
        return entries
    on_board = {each.name: each for each in play.state.fighters.values()}
    scenes = [scene for reserve in play.state.reserves for scene in reserves.scenes_of(play, reserve)]
    waiting = {each.name: each for scene in scenes for each in scene.fighters.values()}
    result: list[Entry] = []
    names: list[str] = []
    start = 0
    while start < len(entries):
        first = entries[start]
        stem = stem_of(first.get("name", ""))
        fighters = waiting if "round" in first else on_board
        count = 1 if last_number(stem, names) else length_of_run(play.ruleset, fighters, entries[start:])
        result.append(first | {"name": stem, "count": count} if count > 1 else first)
        names.append(f"{stem} 1" if count > 1 or "count" in first else first.get("name", ""))
        start += count
    return result


def length_of_run(ruleset: AnyRuleset, fighters: dict[str, Fighter], entries: list[Entry]) -> int:
    """How many entries, from the first, one `npc` command with a count would make."""
    first = entries[0]
    stem = stem_of(first.get("name", ""))
    if first["command"] != "npc" or first["name"] != f"{stem} 1":
        return 1
    for number, entry in enumerate(entries[1:], 2):
        is_next = entry == first | {"name": f"{stem} {number}"}
        if not (is_next and ruleset.added_together(fighters[first["name"]], fighters[entry["name"]])):
            return number - 1
    return len(entries)


def parts_that_can_join(stage: Stage, cast: list[ReadyMade], left_out: list[str]) -> list[ReadyMade]:
    """The GM may have taken a part's seat or name since. Any that is dropped is added to `left_out`."""
    rehearsal = stage.play.rehearsal()
    parts = []
    for part in cast:
        stage.spend(part.sheet, 2)
        for join in (part.join, {}):
            try:
                stage.ruleset.join(rehearsal, rehearsal.ready_made(part), **join)
            except Refusal:
                continue
            parts.append(part_of(rehearsal, part).model_copy(update={"join": join}))
            if join != part.join:
                left_out.append(f"where {part.name} joins")
            break
        else:
            left_out.append(f"the part of {part.name}, who could not join")
    return parts


# What they leave out


def restage(stage: Stage, original: State[Any], entries: list[Entry]) -> None:
    """Run the entries so that each piece gets the id that it had, since pieces refer to each other by those."""
    ids = {piece.name: piece.id for piece in original.pieces()}
    state = stage.play.state
    for entry in counted(Play(stage.ruleset, original, Dice()), entries):
        name = entry.get("name", "")
        if "round" not in entry:
            state.last_id = max(state.last_id, ids.get(name, ids.get(f"{name} 1", 0)) - 1)
        with options.blaming(name or entry["command"]):
            stage.run(stage.read(entry))
    stage.hold_reserves()


def differences(original: State[Any], copy: State[Any]) -> Iterator[str]:
    """Name whatever the original has and the copy has not."""
    yield from piece_differences(original, copy)
    holders = {name for name, value in original if isinstance(value, dict) and holds_pieces(value)}
    for name in sorted(type(original).model_fields.keys() - State.model_fields.keys() - holders):
        if getattr(original, name) != getattr(copy, name):
            yield f"the {name.replace('_', ' ')}"
    for ours, theirs in zip(original.reserves, copy.reserves, strict=False):
        if ours.vehicle != theirs.vehicle:
            yield f"{ours.name}'s place in {ours.vehicle}"
        for scene, its_copy in zip(ours.scenes, theirs.scenes, strict=False):
            model = type(original)
            yield from piece_differences(model.model_validate(scene), model.model_validate(its_copy), {"side"})


def holds_pieces(values: dict[Any, Any]) -> bool:
    return any(isinstance(each, Piece) for each in values.values())


def piece_differences(original: State[Any], copy: State[Any], ignored: Collection[str] = ()) -> Iterator[str]:
    copies = {piece.name: piece for piece in copy.pieces()}
    for piece in original.pieces():
        if not (its_copy := copies.pop(piece.name, None)):
            yield piece.name
            continue
        ours = piece.model_dump()
        theirs = its_copy.model_dump()
        fields = [name for name in ours if ours[name] != theirs[name] and name not in (*NOT_FIGURES, *ignored)]
        if "sheet" in fields:
            cause = listed(name for name in ours["sheet"] if ours["sheet"][name] != theirs["sheet"][name])
            if original.bearer(original.fighters[piece.id]) is piece:
                raise Refusal(f"They would not give {piece.name} the same {cause}.")
        if fields:
            yield f"{piece.name}'s {listed(SAID_AS.get(name, name).replace('_', ' ') for name in fields)}"
    for name in copies:
        yield f"the loss of {name}"
