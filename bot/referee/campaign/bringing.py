"""/cast bring: the cast, reserves and the players' characters come into a fight."""

from collections.abc import Sequence

from bot.engine import reserves, typed
from bot.engine.markup import bold, few, small
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve
from bot.referee.call import Call
from bot.referee.campaign.reserving import read_round, until
from bot.referee.messages import Post, Reply
from bot.referee.people import groups
from bot.referee.play import party as cast_party
from bot.referee.play.advance import play_on
from bot.referee.records import cast, lookup
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.cast_member import Member, crew_of, require_resting
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.store.cast import CastRow
from bot.store.characters import CharacterRow

Comer = Reserve | CastRow | CharacterRow


def candidates(fight: Fight) -> dict[str, Comer]:
    """Of those who share a name, a reserve has it, and the others are told apart by what they are."""
    call, found = fight.call, dict[str, Comer]()
    waiting = cast.played(fight.play)
    kinds: dict[str, Sequence[Comer]] = {
        "reserve": fight.state.reserves,
        "cast": [row for row in cast.named(call).values() if row.id not in waiting or not waiting[row.id].reserve],
        "player's": [row for row in lookup.resting(call).values() if row.table_id == call.table.id],
    }
    taken: dict[str, int] = {}
    for kind, comers in kinds.items():
        for comer in comers:
            key = typed.key(comer.name)
            taken[key] = times = taken.get(key, 0) + 1
            found[comer.name if times == 1 else f"{comer.name} ({kind}) #{times}"] = comer
    return found


def can_come(fight: Fight, comer: Comer) -> bool:
    if isinstance(comer, Reserve):
        return True
    listed = isinstance(comer, CharacterRow) and comer.id in fight.state.setup.invited
    return comer.ruleset == fight.ruleset.name and not (comer.fight_id or listed)


def named(fight: Fight, who: str) -> list[Comer]:
    """A side is its reserves, if it has any. “party” is those of the last fight who are not here yet."""
    options, here = candidates(fight), {*fight.players(), *fight.state.setup.invited}
    kept, waiting = dict[str, list[Comer]](), dict[str, list[Comer]]()
    for comer in options.values():
        if isinstance(comer, Reserve):
            waiting.setdefault(comer.side, []).append(comer)
        elif isinstance(comer, CastRow) and comer.ruleset == fight.ruleset.name and comer.fight_id != fight.id:
            kept.setdefault(comer.side, []).append(comer)
    party: list[Comer] = [row for row in groups.last_party(fight.call) if row.id not in here]
    if here and not party and typed.key(who) == groups.PARTY and not typed.same(who, options):
        raise Refusal("The party is here already. To bring another of this table's characters, give their name.")

    def one(name: str) -> Comer:
        if not typed.same(name, options):
            refuse_the_present(fight, name)
        return typed.pick(name, options, "one to bring", "/cast list shows the cast and the reserves.")

    return groups.pick(who, options, "one to bring", {**kept, **waiting, groups.PARTY: party}, one)


def refuse_the_present(fight: Fight, name: str) -> None:
    if part := typed.same(name, {part.piece.name: part for part in cast.parts(fight.play)}):
        if part.reserve:
            raise Refusal(f"{part.piece.name} is in reserve aboard {part.reserve.name}. Bring that instead.")
        raise Refusal(f"{part.piece.name} is in this fight already. /fight status shows who else is.")


def bring(call: Call, who: str, side: str | None, vehicle: str | None, round: int | None) -> Reply:
    fight = Fight.running(call)
    comers, round = named(fight, who), read_round(fight, round)
    side = fight.state.side(side, "") if side else None
    party = [*{each.id: each for each in comers if isinstance(each, CharacterRow)}.values()]
    if party and round:
        raise Refusal(f"{party[0].name} is a player's character, and only NPCs wait in reserve. Leave round out.")

    troupes = gather(fight, [each for each in comers if isinstance(each, CastRow)])
    waiting = [each for each in comers if isinstance(each, Reserve)]
    names = few([each.name for each in comers])
    stage = fight.play.rehearsal() if round else fight.play  # one who could not come now is refused now
    for troupe in troupes:
        for member in troupe:
            member.enlist(fight.id)
        scenes = [member.state for member in troupe]
        if round:
            reserves.hold(fight.play, scenes, round, side, vehicle)
        reserves.bring(stage, scenes, side, vehicle)
    for reserve in waiting:
        if round:
            reserve.round, reserve.side, reserve.vehicle = round, side or reserve.side, vehicle or reserve.vehicle
        else:
            reserves.arrive(fight.play, reserve, side, vehicle)
    if round:
        play_on(fight, secret(f"holding {names} in reserve"))
        return Reply([f"In reserve {until(round)}: {bold(names)}. The players are told nothing."])

    notice = bring_party(fight, party, cast_party.options_of(fight, side=side, vehicle=vehicle)) if party else None
    play_on(fight, f"bringing {names}", notice=notice)
    return Reply([] if fight.draft else [f"You bring {bold(names)}."])


def bring_party(fight: Fight, party: list[CharacterRow], options: cast_party.Options) -> Post | None:
    """Returns what their owners are to be told."""
    call, brought = fight.call, {row.id for row in party}
    for row in cast.resting(call).values():
        if not options and any(rider.character in brought for rider in crew_of(row)):
            fix = "bring it before Reveal" if fight.draft else "use /gm undo, and name it with them"
            call.tell(small(f"{row.name} stays in the cast. To seat them in it, {fix}."))
    if fight.draft:
        cast_party.invite(fight, party, options)
        return None
    cast_party.join(fight, party, options)
    return Post(story=[cast_party.notice(fight, party)], pings=sorted({row.owner_id for row in party}))


def gather(fight: Fight, rows: list[CastRow]) -> list[list[Member]]:
    """Each who comes alone, and each vehicle with those of its kept crew who can come."""
    call, rows = fight.call, sorted(rows, key=lambda row: not crew_of(row))
    cast.require_room(fight, len(rows))
    clock = CastClock(call, call.table)
    free = {typed.key(name): row for name, row in cast.named(call).items() if row.ruleset == fight.ruleset.name}
    troupes = []
    for row in rows:
        if row.ruleset != fight.ruleset.name:
            raise Refusal(f"{row.name} was kept from a {row.ruleset} fight, and this is a {fight.ruleset.name} one.")
        if not free.pop(typed.key(row.name), None):  # has a seat already
            continue
        require_resting(call, row)
        troupe = [Member(call, row, clock)]
        for key in [typed.key(rider.name) for rider in crew_of(row) if not rider.character]:
            if key in free and (why := hindrance(member := Member(call, free[key], clock))):
                call.tell(small(f"{member.name} is {why}, and does not come in {row.name}."))
            elif key in free:
                troupe.append(member)
                del free[key]
        troupes.append(troupe)
    cast.require_room(fight, sum(map(len, troupes)))
    return troupes


def hindrance(member: Member) -> str:
    if member.row.fight_id:
        return "in a fight already"
    return member.piece.fallen(member.state.rules) if isinstance(member.piece, Fighter) else "not a person"
