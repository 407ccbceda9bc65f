"""A hidden fight is played twice, with other figures for its NPCs. Players must be shown the very same."""

import json
import re

import pytest

from bot.store import fights
from tests.club import parts, text_of
from tests.rules.script import roll, told
from tests.table.scenes import begun, drones, fight_id, keep, who

NAMING = {"who", "target", "theirs", "character", "field", "skill", "vehicle", "attacker", "against", "their-skill"}


async def radio_play(club, hidden, strong):
    gm, ann = club.gm, club.ann
    await gm.does("radio start", hidden=hidden, autopilot=False)
    await ann.does("radio character", name="Jake", weapons="pistol +3")
    await ann.does("radio vehicle", name="Tank", **{"class": "huge"})
    await ann.does("radio join", character="Jake")
    await gm.does("radio vehicle", name="Lorry", side="villains", **{"class": "huge" if strong else "heavy"})
    await gm.does("radio npc", name="Boss", vehicle="Lorry", skill=2 + strong, wounds=20 + strong, weapons="club")
    await gm.does(
        "radio squad", name="Gang", skill=2 + strong, pool=60 + strong, **{"class": "heavy" if strong else "huge"}
    )
    await gm.does("radio npc", name="Spare", vehicle="Lorry", weapons="none", wounds=9 + strong)
    await gm.click("Begin")
    for person, name in ((ann, "Jake"), (gm, "Boss"), (gm, "Gang")):
        await person.click("Standard", under=name)
    await ann.select("Gang 1")
    await ann.click("Pistol")
    await gm.click("Club")
    await gm.fill("Other")
    await gm.does("gm damage", target="Boss", amount=2 + strong, kind="piercing")
    await gm.does("gm set", target="Boss", field="dots", value=str(1 + strong))
    await gm.does("gm damage", target="Gang 1", amount=22 + strong)
    await gm.does("gm heal", target="Gang 1", amount=2 + strong)


async def drones_play(club, hidden, strong):
    gm, ann = club.gm, club.ann
    await gm.does("drones start", hidden=hidden, autopilot=False)
    await ann.does("drones character", name="Jake", vim=8)
    await ann.does("drones join", character="Jake")
    await gm.does("drones npc", name="Boss", vim=3 + strong, appearance=strong, skills=f"boxing {strong}")
    await gm.does("drones grab", weapon="poker", factor=f"1/{30 + strong}", who="Boss")
    await gm.does("drones npc", name="Aunt", vim=4 - strong, weapon=f"lorgnette 1/{40 + strong}")
    await gm.does("gm set", target="Aunt", field="factor", value=f"1/{20 + strong}")
    await gm.click("Begin")
    await gm.does("drones npc", name="Spare", vim=9 + strong)
    await ann.click("Strike", under="Jake")
    await gm.click("Strike", under="Boss")
    await gm.click("Strike", under="Aunt")
    await ann.does("drones contest", ours="Jake", theirs="Boss")
    await ann.slash("drones grab", weapon="umbrella", who="Boss")
    await gm.does("gm set", target="Boss", field="vim", value=str(strong), reason=f"{strong} is fairer")
    await ann.select("Aunt")


async def who_play(club, hidden, strong):
    gm, ann = club.gm, club.ann
    await gm.does("who start", hidden=hidden, autopilot=False)
    await ann.does("who character", name="Jake", dex="30", end="30", weapons="dagger VII")
    await ann.does("who join", character="Jake")
    await gm.does("who npc", name="Boss", end=str(28 + strong), dex=str(10 + 4 * strong), armour=f"{1 + strong}d6")
    await gm.does("gm set", target="Boss", field="skills", value=f"staring {1 + strong}")
    await gm.does("who npc", name="Guard", end=str(29 - strong), dex="6")
    await gm.does("who npc", name="Spare", dex="1", skills=f"staring {1 + strong}", range="long")
    await gm.click("Begin")
    await club.dice(4, 12)  # a hit that is not dodged
    await ann.click("Dagger")
    await ann.click("End turn")
    await club.dice(12)
    await gm.click("Punch")
    await gm.click("End turn")
    await gm.does("who hit", attacker="Jake", target="Guard", weapon="punch")
    await club.dice(99)  # dropped, at Boss's armour dice
    await gm.does("gm damage", target="Boss", amount=11 + 6 * strong)
    await gm.does("gm set", target="Boss", field="ap", value=str(1 + strong))


async def shown_to_ann(club, play, hidden, strong):
    gm, ann, first = club.gm, club.ann, len(club.messages())
    await play(club, hidden, strong)
    await gm.does("gm modifier", who="Boss", amount=1 + strong, reason=f"potion {strong}")
    await gm.does("gm heal", target="Boss", amount=1 + strong)
    await gm.does("gm undo")
    await gm.does("gm condition", who="Boss", name="dazzled", turns=3, own=-1 - strong, against=1 + strong)
    await gm.does("gm reserve", who="Spare", round=5 + strong)
    await gm.does("cast keep", who="Boss")
    await ann.does("check", skill="staring", against="Boss", modifier=20)
    await gm.does("check", skill="staring", who="Boss", modifier=20)
    await ann.slash("check", skill="staring", against="Boss", modifier=20, **{"their-skill": "boxng"})
    for person in (gm, ann):
        await person.slash("fight status")
    for button in ("choose:{}", "gm:{}", "plan:{}", "join:{}:", "gm-form:{}:damage"):
        await ann.press(club.last(), button.format(fight_id(club)))
    for command in ("fight odds", "cast list", "character list", "table show", "recovery status"):
        await ann.slash(command)
    await ann.slash("gm set", target="Boss", field="wounds_taken", value="999")
    for command, option in (("character show", "name"), ("recovery status", "character"), ("character export", "name")):
        await ann.slash(command, **{option: "Boss"})
    seen = [re.sub('"at": ".*?"', "", file.decode()) for file in club.files(await ann.slash("fight log")).values()]
    for command in club.bot.tree.walk_commands():
        for option in [each.display_name for each in getattr(command, "parameters", []) if each.autocomplete]:
            if option in NAMING:
                seen.append(json.dumps(await ann.member.autocomplete(club.channel, command.qualified_name, option, "")))
    for message in club.messages()[first:]:
        if message.visible_to(ann.id):
            seen += [text_of(message), json.dumps(parts(message, 2) + parts(message, 3), ensure_ascii=False)]
            seen += [
                club.env.backend.cdn.get(file["url"]) for file in message.attachments if file["filename"][-3:] == "png"
            ]
    return seen


@pytest.mark.parametrize("play", [radio_play, drones_play, who_play])
async def test_what_a_player_is_shown_does_not_depend_on_npcs_figures(club, source, play, monkeypatch):
    monkeypatch.setattr(fights.secrets, "randbelow", lambda _: 0)
    source.randrange = lambda sides: sides - 2
    blank, runs = keep(club), []
    for strong in (0, 1):
        blank()
        club.sql("DELETE FROM sqlite_sequence")
        runs.append(await shown_to_ann(club, play, True, strong))
    assert runs[0] == runs[1]
    assert "knocked about" in str(runs[0])


async def test_the_gm_gets_the_figures_in_private_and_everyone_does_at_the_end(club):
    await begun(club, who, hidden=True)
    await club.dice(1)
    blow = await club.gm.does("gm damage", target="Boss", amount=8, reason="a falling beam")
    assert "53/60" in blow.private
    assert "makes a ruling about Boss" in blow.public
    status = await club.gm.slash("fight status")
    assert "53/60" in status.private
    assert "53" not in blow.public.replace(str(club.ann.id), "")
    assert "/60" not in status.public
    assert b"for 7" in club.files(await club.gm.slash("fight log"))["doctor-who.md"]
    assert b"for 7" not in club.files(await club.ann.slash("fight log"))["doctor-who.md"]

    assert "53/60" in (await club.gm.does("fight end")).public
    assert b"a falling beam" in club.files(await club.ann.slash("fight log"))["doctor-who.md"]


async def test_players_see_their_own_dice_and_not_what_they_needed(club):
    await club.gm.does("who start", hidden=True, autopilot=False)
    await club.ann.does("who character", name="Jake", dex="30", weapons="dagger V", armour="leather", shield="wood")
    await club.ann.does("who join", character="Jake")
    await club.gm.does("who npc", name="Boss", end="30", weapons="club II", armour="leather")
    await club.gm.click("Begin")
    mine = await roll(club, "3 12  9 4", club.ann.click("Dagger"))
    assert "-# to hit 3, needs 8 or less (7 +5 skill −4 difficulty) · damage 9 on 2d6 +5 skill\n" in told(mine)
    assert "10" not in mine.public.splitlines()[0]
    await club.ann.click("End turn")
    theirs = await roll(club, "4 12 11  7 6 5", club.gm.click("Club"))
    assert "-# dodge 12 · shield 11 · less leather 6 · less wood shield 5\n" in told(theirs)
    assert "3d6" in theirs.private and "4 AP" in theirs.private


async def test_the_menu_starts_on_whoever_looks_worst(club):
    await drones(club, hidden=True)
    await club.gm.does("drones npc", name="Aunt", vim=9)
    await club.gm.does("gm damage", target="Aunt", amount=1)
    await club.gm.click("Begin")
    assert "Strike → Aunt" in (await club.ann.click("Strike", under="Jake")).private


async def test_a_target_chosen_in_secret_stays_off_the_public_menu(club):
    await drones(club)
    await club.gm.does("drones npc", name="Aunt", vim=5)
    await club.gm.click("Begin")
    assert not (await club.ann.select("Aunt")).posts
    await club.bob.slash("fight status")
    menus = parts(club.last(), 3)
    assert [menu["placeholder"] for menu in menus] == ["Target: chosen in secret", "Target: Boss"]
    assert not any(each.get("default") for menu in menus for each in menu["options"])  # or it could not be chosen
    assert parts(club.last(), 2)[0]["label"] == "Strike · ×1/3 dmg"  # its chance would tell
    assert "Strike → Aunt" in (await club.ann.click("Strike", under="Jake")).private
