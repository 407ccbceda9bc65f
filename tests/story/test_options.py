"""What the buttons say is at stake, what the ? button adds, and what the board shows."""

from pytest import approx

from bot.engine.lines import OPEN
from bot.engine.markup import plain
from tests.rules import drones_cast, radio_cast, who_cast


def options(fight):
    return {fight.key(option): option for option in next(iter(fight.prompts().values())).options}


def explained(fight):
    prompt = next(iter(fight.prompts().values()))
    return plain("\n".join(map(OPEN.say, fight.ruleset.explain(fight.state, prompt.about, prompt))))


def board(fight):
    return plain("\n".join(OPEN.board(fight.ruleset.board(fight.state))))


def test_radio_damage_is_the_mean_with_doubling_and_the_drivers_bonuses():
    fight = radio_cast.cast()
    fight.begin("6 1")
    assert options(fight)["reckless"].gain == "+1 dmg"
    assert options(fight)["escape"].chance == approx(5 / 6)
    radio_cast.drive(fight, "6  15 15  15 5", jake="reckless")
    assert options(fight)["c:pistol"].damage == approx((3 * 5 + 6) / 6 + 2)


def test_weapons_of_one_name_are_told_apart():
    fight = radio_cast.cast(car={"mounted": "machine gun, machine gun 2 piercing"}, weapons="machine gun")
    fight.begin("6 1")
    radio_cast.drive(fight)
    labels = [option.label for option in options(fight).values()]
    assert labels[:3] == ["Machine gun (3)", "Machine gun (2)", "Machine gun (held)"]


def test_a_chase_shows_the_places_at_stake_and_the_track():
    fight = radio_cast.cast()
    fight.command("chase", quarry="heroes", lead=3)
    fight.begin("6 1")
    assert [option.gain for option in options(fight).values()] == ["+1 place", "+2 places"]
    assert board(fight).count("‧") == 3
    assert "gap 3 of 6" in board(fight)


def test_radio_says_why_there_is_no_first_aid():
    fight = radio_cast.afoot(Ann={})
    fight.command("npc", name="Rex")
    fight.begin("6 1")
    assert "no one of yours has a wound" in explained(fight)
    fight.damage("Ann", 1, "piercing")
    assert "piercing" in explained(fight)
    fight.damage("Ann", 2, "clubbing")
    assert options(fight)["aid@Ann"].gain == "heals 2"
    assert "There is no First aid" not in explained(fight)


def test_who_damage_is_the_mean_of_the_articles_dice_and_adds():
    damage = {key: each.damage for key, each in options(who_cast.cast(weapons="laser V, club II")).items()}
    assert damage["w:laser"] == approx((3 + 3 + 5 + 5 + 5 + 7) / 6 * 3.5)
    assert damage["w:club"] == 3 * 3.5 + 4
    assert damage["w:punch"] == 3.5 + 4 + 1


def test_who_says_what_is_out_of_reach():
    fight = who_cast.cast(opening="short", weapons="laser V, dagger III")
    assert "No one is within reach of the dagger or the punch." in explained(fight)


def test_a_drone_has_the_same_bar_away_from_the_board():
    fight = drones_cast.cast({"name": "Bill"})
    fight.damage("Fred", 2)
    (line,) = OPEN.row(fight.ruleset.row(fight["Fred"], fight.state.rules))
    assert "5/7 · Vim −2 (usually 0)" in line


def test_a_drones_bar_counts_down_to_out():
    fight = drones_cast.cast({"name": "Bill", "vim": -9}, {"name": "Gus"}, weapon="umbrella")
    assert options(fight)["strike"].gain == "×1/2 dmg"

    def gauges():
        return [(row.gauges[0].left, row.gauges[0].full) for row in fight.ruleset.board(fight.state).rows]

    assert gauges() == [(7, 7), (1, 1), (7, 7)]
    fight.damage("Fred", 6)
    fight.damage("Bill", 1)
    assert gauges() == [(1, 7), (0, 1), (7, 7)]
