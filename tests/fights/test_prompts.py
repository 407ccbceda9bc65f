"""What a prompt offers, in a crowd and in a hidden fight, and whom it names."""

from tests.club import parts
from tests.rules import road, scuffle
from tests.rules.script import asked, names, piece, roll


async def test_first_aid_is_offered_for_each_of_38_allies_beside_20_weapons(club):
    gm, ann = club.gm, club.ann
    await gm.does("who start", range="point-blank")
    await ann.does(
        "who character", name="Leela", dex="30", weapons=", ".join(f"knife{'s' * n} V 1d6" for n in range(20))
    )
    await ann.does("who join", character="Leela")
    await gm.does("who npc", name="Rebel", count=38, side="heroes", end="30")
    await gm.does("gm damage", target="heroes", amount=4, kind="temporary")
    await gm.does("who npc", name="Guard")
    await gm.does("gm deadline", time="1h")
    await gm.click("Begin")
    board = club.last()
    offered = [each["label"] for each in parts(board, 2)]
    offered += [each["label"] for menu in parts(board, 3) for each in menu["options"]]
    patients = {label.split(" · ")[0] for label in offered if label.startswith("First aid")}
    assert patients == {f"First aid: {name}" for name in ("Leela", *(f"Rebel {n}" for n in range(1, 39)))}
    assert {"End turn", "Plan ahead", "GM"} <= set(offered)
    await roll(club, "3 7", ann.select(offered[-1]))
    assert piece(club, "Rebel 35").aided


async def test_a_hidden_npcs_buttons_do_not_tell_what_it_can_afford(club):
    gm = club.gm
    await gm.does("who start", range="point-blank", hidden=True, autopilot=False)
    await gm.does("who npc", name="Guard", dex="3")  # 5 AP
    await gm.does("who npc", name="Rebel", dex="1", side="heroes")
    fresh = names(await gm.click("Begin"))
    assert names(await roll(club, "12", gm.click("Punch"))) == fresh
    assert "with 2 AP" in await club.refusal(gm.click("Punch"))
    assert "2 AP" not in await club.refusal(club.ann.click("Punch"))
    assert "Punch" not in names(await gm.click("Choose in private"))


async def test_a_secret_other_whose_skill_stops_matching_is_rolled_unlisted(club):
    await scuffle.cast(club, skills="darts +4")
    await club.ann.fill("Other", {"Or type": "dar"}, under="Fred")
    await club.gm.does("gm set", target="Fred", field="skills", value="darning +4, daring +4")
    await roll(club, "5 4", club.gm.click("Flee", under="Bill"))
    assert asked(club) == []


async def test_a_squad_is_named_and_described_as_a_squad(club):
    await road.heroes(club)
    added = await road.squad(club, count=2, pool=30)
    assert "pool 30/30" in added.private
    assert "Wounds" not in added.private
    await road.begin(club)
    assert (await club.gm.click("Standard", under="Bikers")).public.endswith("Chosen: Bikers")
