"""Players' characters whom the GM brings along."""

import inspect
from typing import Any

from bot.engine.markup import bold, listed, mention
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.play.entering import admit, understudy_for
from bot.referee.records.cast_member import crew_of
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import Fight
from bot.referee.records.lookup import require_free, require_ruleset
from bot.store import cast, characters
from bot.store.characters import CharacterRow

Options = dict[str, str]


def options_of(fight: Fight, **typed: str | None) -> Options:
    options = {name: value for name, value in typed.items() if value}
    for name in options.keys() - inspect.signature(fight.ruleset.join).parameters.keys():
        raise Refusal(f"A {fight.ruleset.name} character joins with no {name}. Leave {name} out.")
    return options


def seated(fight: Fight, wanted: dict[int, Options]) -> dict[int, Options]:
    """Those given no place go back to the kept vehicle that remembers them, its driver first."""
    crews = {row.id: crew_of(row) for row in cast.in_fight(fight.call.db, fight.id)}
    seats: dict[int, Options] = {}
    for vehicle in fight.state.pieces():
        for rider in crews.get(vehicle.kept, []):
            if wanted.get(rider.character) == {}:
                seats[rider.character] = {"vehicle": vehicle.name}
    return seats | {key: options for key, options in wanted.items() if key not in seats}


def try_out(fight: Fight, rehearsal: Play[Any], character: Character, options: Options) -> None:
    """Refuses what joining would, and changes nothing."""
    require_ruleset(character.row, fight.ruleset)
    require_free(fight.call, character.row)
    if not understudy_for(fight, character):
        fight.ruleset.join(rehearsal, character.fighter.model_copy(deep=True), **options)


def invite(fight: Fight, rows: list[CharacterRow], options: Options) -> None:
    """A draft only lists them, so that their owners can find nothing out."""
    rehearsal = fight.play.rehearsal()
    for row in rows:
        if row.id in fight.state.setup.invited:
            raise Refusal(f"{row.name} is listed in this draft already, and joins at Reveal.")
        try_out(fight, rehearsal, Character(fight.call, row), options)
        fight.state.setup.invited[row.id] = options
    fight.play.emit(f"Joining at Reveal: {listed(bold(row.name) for row in rows)}.")


def join(fight: Fight, rows: list[CharacterRow], options: Options) -> None:
    by_id = {row.id: row for row in rows}
    for key, seat in seated(fight, dict.fromkeys(by_id, options)).items():
        admit(fight, Character(fight.call, by_id[key]), seat)


def join_invited(fight: Fight) -> list[CharacterRow]:
    """At Reveal. One who cannot come any more stays out, and the GM is told why."""
    call, setup, joined = fight.call, fight.state.setup, []
    wanted, setup.invited = seated(fight, setup.invited), {}
    rehearsal = fight.play.rehearsal()
    for character in readable(call, filter(None, (characters.get(call.db, key) for key in wanted))):
        try:
            if character.row.table_id != call.table.id:
                raise Refusal("They have gone to another table since.")
            try_out(fight, rehearsal, character, wanted[character.row.id])
        except Refusal as refusal:
            call.tell(f"{bold(character.name)} stays out. {refusal}")
            continue
        admit(fight, character, wanted[character.row.id])
        joined.append(character.row)
    return joined


def notice(fight: Fight, rows: list[CharacterRow]) -> str:
    """What their owners are told."""
    names = listed(f"{bold(row.name)} ({mention(row.owner_id)})" for row in rows)
    leaving = "" if fight.state.begun else " Until Begin, /fight leave takes yours out."
    return f"The GM brings {names} along.{leaving}"
