from bot.rules.who import overrides, setup, tables
from bot.rules.who.sheet import HouseRules

WEAPONS = (*tables.WEAPONS, "gun 4d8-3 ddf -3", "cutlass 3d6 strength")
BARE = (None,) * 5


def house_rules(source):
    options = {"ranged_die": source.random() < 0.5, "ranged_adds": source.random() < 0.5}
    return HouseRules(inact_save=source.randint(0, 20), unc_thresh=source.randint(0, 10), **options)


def sheet(source):
    weapons = ", ".join(f"{name} {source.choice(tables.LEVELS)}" for name in source.sample(WEAPONS, 2))
    gear = {"armour": source.choice([*tables.SUITS, *BARE]), "shield": source.choice([*tables.SHIELDS, *BARE])}
    end = source.randint(3, source.choice([12, 12, 30]))  # mostly frail, so that fights are short
    return {"weapons": weapons, **gear, "str": source.randint(3, 30), "dex": source.randint(3, 30), "end": end}


def add_npcs(play, source, name, side):
    if not play.state.fighters:
        setup.open_at(play, source.choice(tables.RANGES))
    setup.add_npc(play, name, source.randint(1, 2), side, **sheet(source))


def add_player(play, source, fighter):
    play.ruleset.edit(fighter, sheet(source))
    setup.join(play, fighter)


def meddle(play, source):
    attacker, target = source.choices([*play.state.fighters.values()], k=2)
    overrides.hit(play, attacker, target, source.choice([*tables.WEAPONS]), critical=source.random() < 0.2)


def standing(character):
    now = character.condition
    return now.max_op_end > 0 and not (now.unconscious or now.dead or character.fled)


def may_be_asked(state, character):
    return standing(character) and character.ap and character.from_round <= state.round


def may_be_healed(_, fighter):
    return fighter.aided


def sides_left(state):
    return {character.side for character in state.fighters.values() if standing(character)}


def check(state):
    assert all(0 <= each.ap <= each.sheet.agility.ap for each in state.fighters.values())
    assert state.outcome or len(sides_left(state)) > 1


async def largest(club, name, players):
    weapons = ", ".join(f"{name(n)} VII 30d100+99 ddf -10" for n in range(20))
    gear = {"weapons": weapons, "armour": f"{name(0)} 30d100+99", "shield": f"{name(1)} 30d100+99"}
    for number in range(40):
        side = name(200 + number % 4)
        if number < len(players):
            await players[number].slash("who character", name=name(number), dex="30", **gear)
            await players[number].slash("who join", character=name(number), side=side)
        else:
            await club.gm.slash("who npc", name=name(number), side=side, **gear)


async def npcs_alone(club):
    for side in ("heroes", "villains"):
        await club.gm.does("who npc", name=side.title(), side=side, count=20, dex="30", end="30", armour="20d6")
