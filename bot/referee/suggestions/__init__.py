"""Autocomplete: each function gives what its option would accept from this caller, here and now."""

from bot.referee.suggestions.for_gms import (
    asked,
    attackers,
    damage_kinds,
    fields,
    from_piece,
    pieces,
    targets,
)
from bot.referee.suggestions.for_scenarios import saved_scenarios, scenarios
from bot.referee.suggestions.in_fights import (
    autopilots,
    controlled,
    controlled_people,
    from_play,
    joinable,
    leavers,
    own_sides,
    sides,
    skills,
)
from bot.referee.suggestions.of_characters import (
    bystanders,
    deletable,
    editable,
    exportable,
    house_rule_values,
    house_rules,
    visible,
)

__all__ = [
    "asked",
    "attackers",
    "autopilots",
    "bystanders",
    "controlled",
    "controlled_people",
    "damage_kinds",
    "deletable",
    "editable",
    "exportable",
    "fields",
    "from_piece",
    "from_play",
    "house_rule_values",
    "house_rules",
    "joinable",
    "leavers",
    "own_sides",
    "pieces",
    "saved_scenarios",
    "scenarios",
    "sides",
    "skills",
    "targets",
    "visible",
]
