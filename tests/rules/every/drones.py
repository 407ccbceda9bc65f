from bot.rules.drones import setup, tables
from bot.rules.drones.sheet import HouseRules

WEAPONS = (*tables.WEAPONS, "vase 2/7")


def house_rules(source):
    return HouseRules(out_at=source.choice([-7, -7, -10, -5]))


def sheet(source):
    skills = source.choice(["none", "boxing +1", "fencing +3, umbrella -1"])
    return {"vim": source.randint(-4, 10), "appearance": source.randint(-10, 10), "skills": skills}


def add_npcs(play, source, name, side):
    setup.add_npc(play, name, weapon=source.choice(WEAPONS), count=source.randint(1, 3), side=side, **sheet(source))


def add_player(play, source, fighter):
    play.ruleset.edit(fighter, sheet(source))
    setup.join(play, fighter, source.choice(WEAPONS))


def meddle(play, source):
    setup.grab(play, source.choice(WEAPONS), who=source.choice([*play.state.fighters.values()]).name)


def standing(state, drone):
    return (drone.condition.vim > state.rules.out_at or not drone.points_down) and not drone.gone


def may_be_asked(state, drone):
    return standing(state, drone) and drone.from_round <= state.round


def may_be_healed(_, fighter):
    return False


def sides_left(state):
    return {drone.side for drone in state.fighters.values() if standing(state, drone)}


def check(state):
    assert all(drone.harm or not drone.condition.serious for drone in state.fighters.values())
    assert state.outcome or len(sides_left(state)) > 1


async def largest(club, name, players):
    skills = ", ".join(f"{name(n)} +1" for n in range(20))
    for number in range(40):
        gear = {"weapon": f"{name(number % 20)} 999/1000", "side": name(200 + number % 4)}
        if number < len(players):
            await players[number].slash("drones character", name=name(number), skills=skills)
            await players[number].slash("drones join", character=name(number), **gear)
        else:
            await club.gm.slash("drones npc", name=name(number), skills=skills, **gear)


async def npcs_alone(club):
    for side in ("heroes", "villains"):
        await club.gm.does("drones npc", name=side.title(), side=side, count=20, vim=10, weapon="handbag")
