"""Combat from Host Your Own Old Time Radio Drama RPG, by Philip Craig Robotham."""

from bot.engine.ruleset import Ruleset
from bot.rules.radio import (
    board,
    damage,
    endings,
    explaining,
    overrides,
    pieces,
    procedure,
    recovery,
    reserves,
    seating,
    setup,
    sheet,
    skills,
    state,
    tables,
    wording,
    writing,
)

BRIEF = """\
Vehicle combat from *Host Your Own Old Time Radio Drama RPG*, by Philip Craig Robotham.
- A skill roll is 2d10 + skill + modifiers, and passes on 12.
- Each round: initiative, a driving choice, perhaps an obstacle, then twice a manoeuvre, position and an action each.
- A hit is doubled on a 6, with +1 for reckless driving and +1 for the better position.
- Damage goes to armour, then passengers, then the driver. At 0 armour the vehicle crashes: 4 damage each on land or \
water, and elsewhere bail out or die.
- A wound heals in a day; a piercing wound takes a week.

**Our rulings:** choices are secret until all are in; an escaping driver does not attack; a mounted weapon fires once \
a phase; a passenger takes over from a fallen driver; wounds are 8 and a squad's pool 4 a head unless given.

**Beyond the vehicle, mostly ours:**
- On foot a round is four actions each: attack, take cover (−4 to be hit), flee, or first aid (heals 4, once).
- A passenger may leap to an enemy's vehicle, and takes the wheel once its crew are out cold.
- In a chase a passed manoeuvre gains 1 place, or 2 if reckless. The quarry is away at a gap of 6, and caught at 0.

**Your own scene:**
- The GM adds a `/radio vehicle`, a `/radio npc`, a `/radio squad` in vehicles or a `/radio gang` on foot.
- `/radio chase` makes it a chase, `/radio obstacle` prepares a hazard, and `/radio seat` moves someone.
- Players make a `/radio character`, and `/radio join` picks their seat."""

RADIO = Ruleset(
    name="radio",
    title="Old Time Radio Drama",
    brief=BRIEF,
    state=state.Radio,
    fighter=sheet.Person,
    house_rules=pieces.HouseRules,
    create=sheet.create,
    edit=sheet.edit,
    check=sheet.check,
    as_typed=sheet.as_typed,
    form=sheet.FORM,
    next_point=recovery.next_point,
    commands={
        "vehicle": setup.add_vehicle,
        "npc": setup.add_npc,
        "squad": setup.add_squad,
        "gang": setup.add_gang,
        "obstacle": setup.add_obstacle,
        "chase": setup.call_chase,
        "seat": setup.move,
    },
    option_names={"class": "size"},
    placing=("seat",),
    write=writing.write,
    write_scene=writing.write_scene,
    fill_in=writing.fill_in,
    join=seating.join,
    seats=seating.seats,
    lift=reserves.lift,
    bring=reserves.bring,
    round=procedure.ROUND,
    steps=procedure.STEPS,
    questions=procedure.QUESTIONS,
    skill_roll=skills.SKILL_ROLL,
    outcome=endings.outcome,
    settle=damage.settle,
    take_up=endings.take_up,
    damage_kinds=tuple(tables.KINDS),
    damage=overrides.damage,
    heal=overrides.heal,
    fields=overrides.fields,
    set=overrides.set_field,
    remove=reserves.remove,
    narrate=wording.narrate,
    board=board.board,
    row=board.row,
    describe=board.describe,
    describe_piece=board.describe_piece,
    explain=explaining.explain,
    legend=explaining.legend,
)
