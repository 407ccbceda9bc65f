"""Any game: the sheet holds the formulas. All of these rules are ours."""

from bot.engine import defaults
from bot.engine.ruleset import Ruleset
from bot.rules.any import (
    board,
    checks,
    initiative,
    overrides,
    pasting,
    procedure,
    recovery,
    setup,
    sheet,
    state,
    wording,
)

BRIEF = """\
For a game that Fracas does not know. It keeps the order and does the arithmetic of an attack, and the rest stays with \
your GM. A sheet has `hp`, `initiative`, `actions`, `stats` such as `AC 15, armour 2, DEX +2`, and `moves`. Each move \
is a button:
- `Sword: d20+5 vs AC for 1d8+3` hits if the total meets the target's AC.
- `Pistol: d100 <= 45 for 1d10` hits if the comparison holds.
- `Axe: for d8` always hits, and `Cure: heals 1d8+2` heals.
- After a comma: `DEX 13 halves`, `Dodge avoids`, `and stunned 2`, `ignores armour`, `limited`, `area`.

**Other** takes a move with `adv`, `dis`, `+2` or `-1d4`. With no moves at all, this is a plain initiative tracker.

**Your own scene:** after `/any start`, the GM adds foes with `/any npc`, or from a book with `/any paste`. Players \
make an `/any character`, and bring it with `/any join`."""

FORM = {
    "hp": "12",
    "initiative": "d20+2",
    "stats": "AC 15, armour 2, DEX +2",
    "moves": "Sword: d20+5 vs AC for 1d8+3",
    "actions": "2",
    "notes": "resists fire",
}

sheet.warm_up()

ANY: Ruleset[state.Battle, sheet.Character] = Ruleset(
    name="any",
    title="Any game",
    brief=BRIEF,
    state=state.Battle,
    fighter=sheet.Character,
    house_rules=sheet.HouseRules,
    create=sheet.create,
    edit=sheet.edit,
    check=sheet.check,
    as_typed=sheet.as_typed,
    form=FORM,
    paragraphs=("moves", "notes"),
    read_stat_block=pasting.read,
    next_point=recovery.next_point,
    latest_point=recovery.latest_point,
    commands={"npc": setup.add_npc},
    lists=("moves",),
    write_scene=lambda fight: setup.with_initiative(fight, defaults.write_scene(ANY, fight)),
    added_together=setup.added_together,
    round=procedure.ROUND,
    steps=procedure.STEPS,
    questions=procedure.QUESTIONS,
    skill_roll=checks.SKILL_ROLL,
    settle=initiative.settle,
    damage=overrides.damage,
    heal=overrides.heal,
    fields=overrides.fields,
    set=overrides.set_field,
    narrate=wording.narrate,
    board=board.board,
    row=board.row,
    describe=sheet.describe,
    explain=board.explain,
    legend=board.legend,
    caveats=board.caveats,
)
