"""Turning some of a set-up's NPCs into its ready-made characters."""

from typing import Any

from bot.engine import defaults, typed
from bot.engine.pieces import HEROES, VILLAINS, Fighter
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.scenario import file, options
from bot.engine.state import ReadyMade, State


def make_parts(play: Play[Any], text: str, players: list[str]) -> list[str]:
    """Take the NPCs in that list off the board, and offer them under Join. Returns their names."""
    state = play.state
    setup = play.state.setup
    npcs = named(play, text, players)
    keep_side = are_sides_meant(state, npcs)
    entries = {entry.get("name") or entry.get("who"): entry for entry in play.ruleset.write_scene(state)}
    parts = [part_from(play, npc, entries.get(npc.name, {}), keep_side=keep_side) for npc in npcs]
    names = [part.name for part in parts]
    setup.cast = [part for part in setup.cast if typed.key(part.name) not in map(typed.key, names)] + parts
    if len(setup.cast) > file.MOST_PARTS:
        raise Refusal(f"That would make {len(setup.cast)} parts, and {file.MOST_PARTS} is the limit. Name fewer.")
    setup.recurring = [name for name in setup.recurring if name not in names]
    for npc in npcs:
        play.ruleset.remove(play, npc)
    return names


def named(play: Play[Any], text: str, players: list[str]) -> list[Fighter]:
    people = {fighter.name: fighter for fighter in play.state.fighters.values()}
    names = [text] if typed.same(text, people) else typed.entries(text, "parts")
    others = {each.name: "is in reserve. Bring them on with /cast bring first" for each in play.state.reserves}
    others |= dict.fromkeys(players, "is a player's character. Name a copy of them, made with /fight add")
    for name in names:  # or it might be taken for an NPC with a like name
        if not typed.same(name, people) and (why := typed.same(name, others)):
            raise Refusal(f"A part is made from an NPC on the board, and {typed.quoted(name)} {why}.")
    npcs = {npc.id: npc for npc in (typed.pick(name, people, "NPC in this set-up") for name in names)}
    if not npcs:
        raise Refusal("parts names no one. List NPCs of this fight, with commas between them, or leave it out.")
    for npc in npcs.values():
        if play.state.bearer(npc) is not npc or play.ruleset.write(play.state, npc)["command"] != "npc":
            raise Refusal(f"{npc.name} is one of a group, and a part is one person. Name someone else.")
    return list(npcs.values())


def are_sides_meant(state: State[Any], npcs: list[Fighter]) -> bool:
    """False if they seem to be villains only because an NPC is one by default: they would have no one to fight."""
    if any(npc.side != VILLAINS for npc in npcs):
        return True
    others = {each.side for each in state.fighters.values() if each not in npcs}
    return bool(others) and VILLAINS not in others


def part_from(play: Play[Any], npc: Fighter, entry: typed.Entry, *, keep_side: bool) -> ReadyMade:
    """A part joins where the NPC stood, and as they were armed. Without `keep_side`, it joins the heroes."""
    ruleset = play.ruleset
    entry = ruleset.write(play.state, npc) | entry
    join = {each.parameter: str(entry[name]) for name, each in options.of_join(ruleset).items() if name in entry}
    if npc.side == HEROES or not keep_side:
        join.pop("side", None)
    return ReadyMade(name=typed.name(npc.name), sheet=defaults.figures(ruleset, npc), join=join)
