"""FASA's Doctor Who, as mended by Nigel Cole in White Dwarf, inside a stand-in fight of ours."""

from bot.engine.ruleset import Ruleset
from bot.rules.who import (
    board,
    explaining,
    levels,
    overrides,
    procedure,
    reading,
    recovery,
    setup,
    sheet,
    state,
    wording,
    writing,
)

BRIEF = """\
FASA's *Doctor Who Role Playing Game*, with Nigel Cole's four house rules from White Dwarf (August 1986).
- Contact weapons but the dagger gain a die, and add STR or skill level. Unarmed blows add both.
- Only every fourth point of an unarmed blow is real. The rest is temporary, and stops at UNC THRESH.
- Armour stops dice of damage, and costs DEX levels, skill and AP. A shield counts after a DEX save.
- Lasers roll as projectile weapons.

**Our stand-ins, not FASA's:** a test is 2d6 at or under 7 + level − difficulty; the highest DEX goes first; an attack \
or first aid costs 3 AP, and a step or taking cover 2; AP that you keep pay for dodges; a natural 2 is critical; CURR \
returns every 30 minutes and MAX every day. The board's 15/24/30 is CURR, MAX and the unhurt figure. If you own the \
books, roll to hit by them and use `/who hit`.

**Your own scene:** the GM adds foes with `/who npc`. Players make a `/who character`, and bring it with `/who join`."""

FORM = {
    "str": "10, or a level such as IV",
    "end": "15, or a level such as V",
    "dex": "12, or a level such as IV",
    "weapons": "laser IV, dagger III",
    "skills": "medicine VI, lockpicking III",
    "armour": "leather",
    "shield": "wood",
    "suit": "III",
}

WHO = Ruleset(
    name="who",
    title="Doctor Who",
    brief=BRIEF,
    state=state.Skirmish,
    fighter=sheet.Character,
    house_rules=sheet.HouseRules,
    create=sheet.create,
    edit=reading.edit,
    check=reading.check,
    as_typed=reading.as_typed,
    form=FORM,
    next_point=recovery.next_point,
    latest_point=recovery.latest_point,
    commands={"range": setup.set_range, "npc": setup.add_npc},
    option_names={"range": "distance"},
    placing=("range", "position"),
    write=writing.write,
    write_scene=writing.write_scene,
    join=setup.join,
    bring=setup.bring,
    round=procedure.ROUND,
    steps=procedure.STEPS,
    questions=procedure.QUESTIONS,
    skill_roll=levels.SKILL_ROLL,
    damage_kinds=overrides.KINDS,
    damage=overrides.damage,
    heal=overrides.heal,
    fields=overrides.fields,
    set=overrides.set_field,
    narrate=wording.narrate,
    board=board.board,
    row=board.row,
    describe=board.describe,
    explain=explaining.explain,
    legend=explaining.legend,
)
