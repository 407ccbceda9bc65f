"""A small d20 game of our own: roll high, and hit them until they drop."""

from typing import Any

from pydantic import Field

from bot.kit import (
    HOUR,
    STUNNED,
    Action,
    Exact,
    Fighter,
    Gauge,
    Line,
    Play,
    Point,
    Ruleset,
    SkillRoll,
    State,
    Status,
    Working,
    bold,
    working,
)


class Sheet(Exact):
    hp: int = Field(default=12, ge=1)
    attack: int = 2
    defence: int = 12
    skills: dict[str, int] = {}


class Wounds(Exact):
    damage: int = Field(default=0, ge=0)


class Hero(Fighter):
    sheet: Sheet
    condition: Wounds

    @property
    def harm(self) -> int:
        return self.condition.damage

    def fallen(self, rules: Any) -> str:
        return "down" if self.harm >= self.sheet.hp else ""


def damage(play: Play[Any], hero: Hero, amount: int, kind: str = "") -> None:
    hero.condition.damage = min(hero.harm + amount, hero.sheet.hp)
    end = ", and goes down!" if hero.fallen(None) else "."
    play.say(Line(f"💥 {bold(hero.name)} takes {amount}{end}", (hero,), f"💥 {bold(hero.name)} is hurt{end}"))


def heal(play: Play[Any], hero: Hero, amount: int | None) -> None:
    hero.condition.damage = 0 if amount is None else max(hero.harm - amount, 0)


def strike(play: Play[Any], hero: Hero, foe: Hero) -> None:
    check = play.check(hero, 1, 20, "attack", [("attack", hero.sheet.attack)], at=foe)
    hit = check.total >= foe.sheet.defence
    play.say(f"{bold(hero.name)} {'hits' if hit else 'misses'} {bold(foe.name)}.", working(hero, check))
    if hit:
        roll = play.roll(1, 8, "damage", hero.id)
        play.say(Working(f"damage {roll}", (hero,)))
        damage(play, foe, roll.total)
        if check.roll.total == 20:
            foe.gain(Status(name=STUNNED))


def chance_to_hit(state: State[Hero], hero: Hero, foe: Hero) -> float:
    return state.chance(hero, 1, 20, [("attack", hero.sheet.attack)], foe.sheet.defence, at=foe)


def bandage(play: Play[Any], hero: Hero, ally: Hero) -> None:
    roll = play.roll(1, 6, "healing", hero.id)
    heal(play, ally, roll.total)
    play.say(f"🩹 {bold(hero.name)} patches {bold(ally.name)} up.", Working(str(roll), (hero,)))


def next_point(hero: Hero, last: int, rules: Any) -> Point | None:
    return Point(last + HOUR, Wounds(damage=hero.harm - 1)) if hero.harm else None


D20: Ruleset[State[Hero], Hero] = Ruleset(
    name="d20",
    title="A small d20 game",
    brief="Reach their defence on d20 + attack to deal 1d8. A natural 20 stuns. A hit point heals each hour.",
    fighter=Hero,
    health=lambda hero: Gauge("", hero.sheet.hp - hero.harm, hero.sheet.hp),
    initiative=lambda play, hero: play.check(hero, 1, 20, "initiative"),
    actions=[
        Action("strike", "Strike", strike, chance=chance_to_hit),
        Action("heal", "Heal", bandage, on="ally", usable=lambda hero, ally: ally.harm > 0),
    ],
    skill_roll=SkillRoll(1, 20, needs=12),
    damage=damage,
    heal=heal,
    next_point=next_point,
)
