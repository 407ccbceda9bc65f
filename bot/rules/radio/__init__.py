"""Vehicle combat from Host Your Own Old Time Radio Drama RPG, by Philip Craig Robotham."""

from bot.engine.ruleset import Ruleset
from bot.rules.radio import actions, board, damage, overrides, procedure, recovery, setup, sheet, state, tables, wording

BRIEF = """\
Vehicle combat from *Host Your Own Old Time Radio Drama RPG*, by Philip Craig Robotham.
- A skill roll is 2d10 + skill + modifiers, and passes on 12.
- Each round: initiative, a driving choice, perhaps an obstacle, then twice a manoeuvre, position and an action each.
- A hit is doubled on a 6, with +1 for reckless driving and +1 for the better position.
- Damage goes to armour, then passengers, then the driver. At 0 armour the vehicle crashes: 4 damage each on land or \
water, and elsewhere bail out or die.
- A wound heals in a day; a piercing wound takes a week.

**Our rulings:** choices are secret until all are in; an escaping driver does not attack; a mounted weapon fires once \
a phase; a passenger takes over from a fallen driver; wounds are 8 and a squad's pool 4 a head unless given."""

RADIO = Ruleset(
    name="radio",
    title="Old Time Radio Drama",
    brief=BRIEF,
    state=state.Radio,
    fighter=sheet.Person,
    house_rules=state.HouseRules,
    create=sheet.create,
    edit=sheet.edit,
    check=sheet.check,
    next_point=recovery.next_point,
    commands={
        "vehicle": setup.add_vehicle,
        "npc": setup.add_npc,
        "squad": setup.add_squad,
        "obstacle": setup.add_obstacle,
    },
    join=setup.join,
    seats=setup.seats,
    round=procedure.ROUND,
    steps=procedure.STEPS,
    questions=procedure.QUESTIONS,
    skills=actions.skills,
    outcome=procedure.outcome,
    settle=damage.settle,
    damage_kinds=tuple(tables.KINDS),
    damage=overrides.damage,
    heal=overrides.heal,
    fields=overrides.fields,
    set=overrides.set_field,
    remove=setup.remove,
    tell=wording.tell,
    board=board.board,
    row=board.row,
    describe=board.describe,
)
