"""A chase: the vehicle round on a track, until the quarry gets away or is caught."""

from bot.engine.markup import bold, counted
from bot.engine.pieces import Piece
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.engine.story import the
from bot.rules.radio import driving, events, skills, track
from bot.rules.radio.damage import settle, wound
from bot.rules.radio.pieces import Chase, Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import DRIVING, FALL_PLACES, FALL_WOUNDS, TARGET

PHASES = (Step("moves"), Step("gaps"), Step("positions"), Step("actions"))
ROUND = (Step("initiative"), Step("pace"), Step("obstacle"), *PHASES, *PHASES)
ONCE_CAUGHT = (Step("positions"), Step("actions"), Step("end of chase"))
HINT = "The chance is of gaining ground. Reckless aims worse."


def prepare(play: RadioPlay) -> None:
    """As a round starts: a chase that was called begins, and one with no quarry left is over."""
    state = play.state
    called = state.called
    chase = called or state.chase
    state.chase = state.called = None
    if not chase or not track.places(state, chase, quarry=True):
        return
    state.chase = chase
    state.pursued = []
    chase.paces = {}
    chase.clear = []
    if called:
        play.emit(f"🚨 {bold('The chase is on!')} After {the(chase.quarry)}!")
    runners = state.on_foot()
    outpaced = any(vehicle.side == chase.quarry for vehicle in state.running())
    for runner in runners:
        runner.footing = "left behind" if outpaced else "standing"
    if runners and outpaced:
        play.emit(events.LeftBehind(runners))
        chase.won = not track.places(state, chase, quarry=False)
    chase.places = track.line_up(state, chase)


def under_way(state: Radio) -> Chase:
    assert state.chase
    return state.chase


def pacers(state: Radio) -> list[Person]:
    """The drivers and the runners, in initiative order."""
    drivers = {driver.id for driver in state.drivers()}
    return [each for each in state.in_order() if each.id in drivers or (each.on_foot and state.is_in(each))]


def who(state: Radio, _: Step) -> list[Person]:
    return sorted(pacers(state), key=lambda person: person.id) if state.chase else []


def prompt(state: Radio, person: Person) -> Prompt:
    skill = person.skill("run") if person.on_foot else ("drive", person.sheet.drive)
    options = []
    for pace in ("standard", "reckless"):
        chance = skills.chance(state, person, [skill, (pace, DRIVING[pace].drive)])
        options.append(Option(pace, pace.title(), chance, gain=f"+{counted(DRIVING[pace].places, 'place')}", main=True))
    hint = HINT if state.round == 1 and person.character else ""
    return Prompt(state.bearer(person).name, "your pace", options, hint=hint)


def autopilot(state: Radio, person: Person) -> Answer:
    """Go Reckless, unless that would spoil someone's aim or one place would settle it."""
    chase = under_way(state)
    convoy = state.convoy(person)
    crew = [each for vehicle in convoy for each in state.crew(vehicle)] or [person]
    weapons = [weapon for each in crew for weapon in each.sheet.weapons]
    weapons += [weapon for vehicle in convoy for weapon in vehicle.mounted]
    here = track.place(state, chase, person)
    if person.side == chase.quarry:
        near = here - max(track.places(state, chase, quarry=False), default=here) >= state.rules.chase_escape - 1
    else:
        near = min(track.places(state, chase, quarry=True), default=here) - here <= 1
    return Answer("standard" if near or any(weapon.shoots for weapon in weapons) else "reckless")


def reveal(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    for person, answer in answers:
        if person.on_foot:
            under_way(play.state).paces[person.id] = answer.option
            play.emit(events.DrivingChosen(person, answer.option, "foot"))
        else:
            driving.reveal(play, [(person, answer)])


def moves(play: RadioPlay, _: Step) -> None:
    play.state.phase += 1
    play.next(*[Step("run" if person.on_foot else "drive on", person.id) for person in pacers(play.state)])


def drive_on(play: RadioPlay, step: Step) -> None:
    """Make a driver's manoeuvre, and move up the track if it passes."""
    state = play.state
    driving.manoeuvre(play, step)
    if driver := state.fighters.get(step.who):
        for vehicle in state.convoy(driver):
            if vehicle.manoeuvred:
                track.advance(under_way(state), vehicle, DRIVING[vehicle.driving].places)


def run(play: RadioPlay, step: Step) -> None:
    """Make a runner's manoeuvre. Their crash is a fall."""
    state = play.state
    chase = under_way(state)
    runner = state.fighters.get(step.who)
    if not (runner and runner.on_foot and state.is_in(runner)):
        return
    pace = chase.paces.get(runner.id, "standard")
    terms = [runner.skill("run"), *driving.hazards(state, pace, blocked=runner.id not in chase.clear)]
    check = play.check(runner, 2, 10, "manoeuvre", terms)
    mishap = None if check.total >= TARGET else play.roll(1, 6, "mishap", runner.id)
    play.emit(events.Manoeuvred(runner, "foot", check, mishap))
    if not mishap:
        chase.clear.append(runner.id)
        track.advance(chase, runner, DRIVING[pace].places)
    elif mishap.total == 6:
        track.advance(chase, runner, -FALL_PLACES)
        wound(play, runner, FALL_WOUNDS, "clubbing", told=True)
        settle(play)
    else:
        play.complication(runner)


def gaps(play: RadioPlay, _: Step) -> None:
    """Measure the quarry's lead, and settle who has got away or been caught."""
    state = play.state
    chase = under_way(state)
    if not (pursuers := track.places(state, chase, quarry=False)):
        return  # the fight is over but for a bail-out
    quarry = [piece for piece in state.in_fight() if piece.side == chase.quarry]
    foremost = max(pursuers)
    gap = {piece.id: track.place(state, chase, piece) - foremost for piece in quarry}
    away = [piece for piece in quarry if gap[piece.id] >= state.rules.chase_escape]
    left = [each for each in gap.values() if each < state.rules.chase_escape]
    if away:
        get_away(play, away)
    if away and not left:
        chase.won = True
    elif left and min(left) > 0:
        play.emit(events.GapMeasured(min(left)))
    else:
        if left:
            play.emit(events.Caught(chase.quarry))
        state.agenda = list(ONCE_CAUGHT)


def get_away(play: RadioPlay, movers: list[Piece]) -> None:
    play.emit(events.Outran(movers))
    for mover in movers:
        if isinstance(mover, Vehicle):
            mover.status = "escaped"
        else:
            play.state.fighters[mover.id].footing = "away"


def end(play: RadioPlay, _: Step) -> None:
    if not under_way(play.state).won:
        play.state.chase = None


PACE = Question(who, prompt, autopilot, reveal, skip="standard", secret=True, gm_decides=True, turn=False)
STEPS = {"moves": moves, "drive on": drive_on, "run": run, "gaps": gaps, "end of chase": end}
