"""/cast bring: the cast, reserves and the players' characters come into a fight."""

from dataclasses import dataclass
from itertools import chain

from bot.engine import reserves, typed
from bot.engine.markup import bold, small
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve
from bot.referee.call import Call
from bot.referee.campaign.reserving import read_round, until
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, Named, Place
from bot.referee.people.groups import Picker
from bot.referee.play import entering
from bot.referee.play.advance import play_on
from bot.referee.play.begin_button import offer_begin
from bot.referee.records import cast
from bot.referee.records.cast_member import Member, crew_of
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.store.cast import CastRow


@dataclass
class Arrival:
    """Where and when the GM wants them."""

    side: str | None
    vehicle: str | None
    round: int  # 0 is now


def can_come(fight: Fight, directory: Directory, named: Named) -> None:
    """The check on whom /cast bring takes."""
    name = named.name
    if named.here and named.here.reserve:
        if named.here.index:
            raise Refusal(f"{name} is in reserve aboard {named.here.reserve.name}. Bring that instead.")
        return
    if named.here:
        if any(other.place is Place.CAST for other in directory.namesakes(named)):
            raise Refusal(has_a_namesake(name))
        raise Refusal(f"{name} is in this fight already. /fight status shows who else is.")
    assert named.row
    if named.row.table_id != fight.call.table.id:
        raise Refusal(f"{name} belongs to another table. Their owner can bring them with Join.")
    if named.ruleset != fight.ruleset.name:
        raise Refusal(f"{name} is from a {named.ruleset} fight, and this is a {fight.ruleset.name} one.")
    entering.require_fit(fight, named.subject)


def has_a_namesake(name: str) -> str:
    return (
        f"This fight has a {name} of its own already, who is not the cast's. "
        "Take that one out with /gm remove, or rename it with /gm set, and then bring the cast's."
    )


def picker(fight: Fight) -> Picker:
    directory = Directory(fight.call, fight)

    def check(named: Named) -> None:
        can_come(fight, directory, named)
        if named.place is Place.CAST and typed.key(named.name) in on_the_board:
            raise Refusal(has_a_namesake(named.name))

    on_the_board = entering.names_in(fight)
    return Picker(directory, check)


def bring(call: Call, who: str, side: str | None, vehicle: str | None, round: int | None) -> Reply:
    """Bring characters, reserves, or the cast with their crews. With `round`, NPCs wait in reserve until then."""
    fight = Fight.running(call)
    finder = picker(fight)
    comers = finder.pick(who)
    arrival = Arrival(fight.state.side(side, "") if side else None, vehicle, read_round(fight, round))
    party = [each.subject for each in comers if each.is_player and isinstance(each.subject, Character)]
    if party and arrival.round:
        raise Refusal(f"{party[0].name} is a player's character, and only NPCs wait in reserve. Leave round out.")

    troupes = with_crews(finder, [each for each in comers if each.place is Place.CAST])
    for subject in chain(party, *troupes):
        subject.as_it_stands()  # a draft may take those who are in another fight
    bring_cast(fight, troupes, arrival)
    for named in comers:
        if named.here and named.here.reserve:
            bring_reserve(fight, named.here.reserve, arrival)
    names = groups.names(comers)
    if arrival.round:
        play_on(fight, secret(f"holding {names} in reserve"))
        offer_begin(fight)
        return Reply([f"In reserve {until(arrival.round)}: {bold(names)}. The players are told nothing."])

    if party:
        bring_party(fight, party, arrival)
    play_on(fight, f"bringing {names}", notice=entering.notice(fight, party))
    offer_begin(fight)
    return Reply([] if fight.draft else [f"You bring {bold(names)}."])


def with_crews(finder: Picker, comers: list[Named]) -> list[list[Member]]:
    """Load each who comes alone, and each vehicle followed by those of its kept crew who can come."""
    directory = finder.directory
    unseated = {typed.key(each.name): each for each in directory.npcs if each.place is Place.CAST}
    troupes = []
    for named in sorted(comers, key=lambda each: not riders_of(each)):
        if not unseated.pop(typed.key(named.name), None):
            continue
        troupe = [named]
        for name in riders_of(named):
            if rider := unseated.get(typed.key(name)):
                why = next(finder.excuses([rider]), "")
                if why or not isinstance(rider.subject.piece, Fighter):
                    directory.call.tell(small(f"{rider.name} does not come in {named.name}. {why}"))
                else:
                    troupe.append(unseated.pop(typed.key(name)))
        troupes.append([each.subject for each in troupe if isinstance(each.subject, Member)])
    return troupes


def riders_of(named: Named) -> list[str]:
    """The names of the NPCs whom a kept vehicle remembers."""
    crew = crew_of(named.row) if isinstance(named.row, CastRow) else []
    return [rider.name for rider in crew if not rider.character]


def bring_cast(fight: Fight, troupes: list[list[Member]], arrival: Arrival) -> None:
    if not troupes:
        return
    cast.require_room(fight.play, sum(map(len, troupes)))
    if arrival.round:  # one who could not come now is refused now
        rehearsal = fight.play.rehearsal()
        for troupe in troupes:
            scenes = [member.scene().model_copy(deep=True) for member in troupe]
            reserves.bring(rehearsal, scenes, arrival.side, arrival.vehicle)
    for troupe in troupes:
        entering.admit_cast(fight, troupe, arrival.side, arrival.vehicle, arrival.round or None)
    if fight.draft and not arrival.round:
        seat_the_listed(fight, [troupe[0] for troupe in troupes])


def seat_the_listed(draft: Fight, brought: list[Member]) -> None:
    """Put a draft's characters who are on foot back into the vehicles, just brought, that remember them."""
    on_foot = {key: each for key, each in draft.players().items() if not draft.state.carrier(each)}
    names = {member.name for member in brought}
    for key, options in cast.seated(draft.call, draft.play, {key: {} for key in on_foot}).items():
        if options.get("vehicle") in names:
            entering.move(draft, on_foot[key], options)


def bring_reserve(fight: Fight, reserve: Reserve, arrival: Arrival) -> None:
    reserve.side = arrival.side or reserve.side
    if arrival.round:
        reserve.round = arrival.round
        reserve.vehicle = arrival.vehicle or reserve.vehicle
        reserve.held_up = ""
    else:
        reserves.arrive(fight.play, reserve, vehicle=arrival.vehicle)


def bring_party(fight: Fight, party: list[Character], arrival: Arrival) -> None:
    options = {name: value for name, value in (("side", arrival.side), ("vehicle", arrival.vehicle)) if value}
    entering.require_options(fight, options)
    by_id = {character.row.id: character for character in party}
    if not options:
        mention_their_vehicles(fight, set(by_id))
    for key, seat in cast.seated(fight.call, fight.play, dict.fromkeys(by_id, options)).items():
        entering.admit(fight, by_id[key], seat)


def mention_their_vehicles(fight: Fight, party: set[int]) -> None:
    """Remind the GM of any kept vehicle that remembers these characters and has not been brought."""
    here = {piece.kept for piece in fight.state.pieces()}
    fix = "bring it before Reveal" if fight.draft else "use /gm undo, and name it with them"
    for row in cast.named(fight.call).values():
        if row.id not in here and not row.fight_id and any(rider.character in party for rider in crew_of(row)):
            fight.call.tell(small(f"{row.name} stays in the cast. To seat them in it, {fix}."))
