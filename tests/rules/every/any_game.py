from bot.rules.any import setup
from bot.rules.any.sheet import HouseRules

ATTACKS = ("Sword: d20+5 vs AC for 1d8+3", "Pistol: d100 <= 55 for 1d10", "Axe (d8)", "Hex: 2d6 vs Will for d6")
OTHER_MOVES = (
    "Breath: for 3d6 fire, DEX 13 halves, and burning 2, area, limited",
    "Web: DEX 12 avoids, and stunned",
    "Spear: d20+2 vs AC for 2d4, Dodge avoids, ignores armour",
    "Dodge: d100 <= 40",
    "Cure: heals 1d4",
)
STATS = ("AC 14, DEX +3", "AC 10, armour 1, Will 7", "AC 12, armour d4", "none")


def house_rules(source):
    return HouseRules(initiative=source.choice(["once", "each round"]), criticals=source.random() < 0.7)


def sheet(source):
    return {
        "hp": source.randint(1, 25),
        "initiative": source.choice(["d20", "d20+3", "10"]),
        "actions": source.choice([1, 1, 2, 3]),
        "stats": source.choice(STATS),
        "moves": "; ".join([source.choice(ATTACKS), *source.sample(OTHER_MOVES, source.randint(0, 3))]),
    }


def add_npcs(play, source, name, side):
    options = sheet(source) | source.choice([{}, {}, {"hp": "2d8+2"}, {"moves": "none"}])
    setup.add_npc(play, name, count=source.randint(1, 3), side=side, **options)


def add_player(play, source, fighter):
    play.ruleset.edit(fighter, sheet(source))
    play.ruleset.join(play, fighter)


def meddle(play, source):
    character = source.choice([*play.state.fighters.values()])
    play.ruleset.set(play, character, "initiative", str(source.randint(-5, 30)))


def standing(character):
    return character.condition.damage < character.sheet.hp and not character.fate


def may_be_asked(state, character):
    """Whoever waits for the GM's Hit or Miss may have fallen since they rolled."""
    return bool(state.attack) or (standing(character) and character.used < character.sheet.actions)


def may_be_healed(state, character):
    return any("heals" in move for ally in state.allies(character) for move in ally.sheet.moves)


def sides_left(state):
    return {character.side for character in state.fighters.values() if standing(character)}


def check(state):
    assert all(0 <= each.condition.damage <= each.sheet.hp for each in state.fighters.values())
    assert state.outcome or len(sides_left(state)) > 1


async def largest(club, name, players):
    moves = "; ".join(f"{name(n)}: d20+5 vs AC for 1d8+3" for n in range(20))
    for number in range(40):
        options = {"name": name(number), "stats": "AC 15", "moves": moves}
        if number < len(players):
            await players[number].slash("any character", hp=999, **options)
            await players[number].slash("any join", character=name(number))
        else:
            await club.gm.slash("any npc", hp="999", side=name(200 + number % 4), **options)


async def npcs_alone(club):
    for side in ("heroes", "villains"):
        await club.gm.does("any npc", name=side.title(), side=side, count=20, hp="999", moves="Axe (d8)")
