"""Scuffles from The Drones, by Ian Crowther, Sheila Thomas and Victoria Uren."""

from bot.engine.ruleset import Ruleset
from bot.rules.drones import board, explaining, overrides, procedure, recovery, setup, sheet, state, wording, writing

BRIEF = """\
Scuffles from *The Drones*, by Ian Crowther, Sheila Thomas and Victoria Uren.
- Vim & Vigour and Appearance run from −10 to +10, and 0 is average.
- In an exchange both roll d10 + current Vim + skill. The loser takes the difference × the winner's weapon's factor, \
rounded down, off both scores.
- `/drones contest` settles a group effort with one d10 a side, and hurts no one.
- The next point of Vim takes as many hours as you are points down.

**Our rulings:** everyone chooses Strike, Flee, Yield or Other in secret; a fighter is out at Vim −7; one who flees \
gets away unless they lost an exchange; a factor above 1, or Vim −10, makes it serious, and then hours become days.

**Your own scene:**
- The GM adds foes with `/drones npc`, and marks or clears a serious injury with `/drones serious`.
- Players make a `/drones character`, bring it with `/drones join`, and `/drones grab` whatever comes to hand."""

DRONES = Ruleset(
    name="drones",
    title="The Drones",
    brief=BRIEF,
    state=state.Scuffle,
    fighter=sheet.Drone,
    house_rules=sheet.HouseRules,
    create=sheet.create,
    edit=sheet.edit,
    check=sheet.check,
    form={"vim": "0 is average; from -10 to 10", "appearance": "2", "skills": "boxing +1, darts +2"},
    next_point=recovery.next_point,
    commands={"npc": setup.add_npc},
    write=writing.write,
    join=setup.join,
    round=procedure.ROUND,
    steps=procedure.STEPS,
    questions=procedure.QUESTIONS,
    skill_roll=sheet.SKILL_ROLL,
    damage_kinds=overrides.KINDS,
    damage=overrides.damage,
    heal=overrides.heal,
    fields=overrides.fields,
    set=overrides.set_field,
    narrate=wording.narrate,
    board=board.board,
    row=board.row,
    describe=board.describe,
    describe_piece=board.describe_piece,
    explain=explaining.explain,
    legend=explaining.legend,
)
