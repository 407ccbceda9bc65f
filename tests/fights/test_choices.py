"""What a prompt's buttons say, and their order."""

from bot.engine.lines import OPEN, Line, Veil
from bot.engine.prompts import Option, Prompt, Target
from bot.referee.views.choices import choices
from bot.rules import RULESETS

DRONES = RULESETS["drones"]
STATE = DRONES.state(rules=DRONES.house_rules(), setup={"hidden": True})
ADA, NEAR, FAR = (
    STATE.enter(DRONES.create().model_copy(update={"name": name, "character": int(name == "Ada")}))
    for name in ("Ada", "Near", "Far")
)


def drawn(veil=OPEN, target=NEAR, fighter=ADA):
    options = [
        Option("fist", "Fist", aims={NEAR.id: 0.79}, damage=1, tells=True),
        Option("club", "Club", aims={NEAR.id: 0.72, FAR.id: 0.1}, damage=2, tells=True),
        Option("gun", "Gun", aims={NEAR.id: 0.2, FAR.id: 0.2}, damage=3.5, tells=True),
        Option("flee", "Flee", 0.83, chance_of="to get away"),
        Option("reckless", "Reckless", 0.64, gain="+1 dmg"),
    ]
    prompt = Prompt(fighter.name, "", options, [Target(each, Line("")) for each in (NEAR, FAR)], fighter=fighter)
    return choices(prompt, veil, target.id, str, str)


def labels(**options):
    return [button.label for button in drawn(**options).buttons]


def test_the_best_attack_leads_and_each_button_says_what_is_at_stake():
    # 0.72 × 2 beats 0.79 × 1, which beats 0.2 × 3.5.
    assert labels() == [
        "Club · 72% · 2 dmg",
        "Fist · 79% · 1 dmg",
        "Gun · 20% · 3.5 dmg",
        "Flee · 83% to get away",
        "Reckless · 64% · +1 dmg",
    ]


def test_the_order_stays_when_the_target_changes():
    assert labels(target=FAR)[:2] == ["Club · 10% · 2 dmg", "Gun · 20% · 3.5 dmg"]
    assert [entry.label for entry in drawn(target=FAR).menu] == ["Near", "Target: Far"]


def test_neither_label_nor_order_tells_a_hidden_figure():
    assert labels(veil=Veil(STATE))[:3] == ["Gun · 3.5 dmg", "Club · 2 dmg", "Fist · 1 dmg"]
    assert labels(veil=Veil(STATE), fighter=FAR) == ["Fist", "Club", "Gun", "Flee", "Reckless"]
