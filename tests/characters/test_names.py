"""A typed name reaches the character that it means, and every character can be reached."""

from tests.campaign.helpers import DAY, clubbed, scuffle, wounds


def names(club):
    return [name for (name,) in club.sql("SELECT name FROM characters ORDER BY id")]


async def test_another_spelling_is_the_same_character_unless_both_are_stored(club):
    await club.ann.does("radio character", name="Émile", drive=2)
    await club.ann.does("radio character", name="Emile", drive=3)
    assert names(club) == ["Émile"]
    await club.ann.does("radio character", name="Other", drive=5)
    club.sql("UPDATE characters SET name = 'Emile' WHERE name = 'Other'")
    for name, drive in (("Émile", 3), ("émile", 3), ("Emile", 5), ("EMILE", 5)):
        assert (await club.ann.export(name))["sheet"]["drive"] == drive
    await club.ann.does("character delete", name="emile")
    assert names(club) == ["Émile"]


async def test_namesakes_and_a_name_like_their_labels_all_stay_reachable(club):
    for number, (person, name) in enumerate(((club.ann, "Jake"), (club.bob, "Jake"), (club.bob, "Jake #1")), 1):
        await person.does("radio character", name=name, wounds=10 + number)
    for person in (club.gm, club.ann):
        offered = await person.suggestions("character show", "name")
        shown = [(await person.slash("character show", name=name)).private for name in offered]
        assert [sum(f"{full}/{full}" in text for text in shown) for full in (11, 12, 13)] == [1, 1, 1]
    assert "13/13" in (await club.gm.slash("character show", name="Jake #1")).private
    assert "11/11" in (await club.ann.slash("character show", name="Jake")).private


async def test_part_of_a_name_deletes_only_once_confirmed(club):
    await club.ann.does("radio character", name="Jakeman")
    await club.ann.slash("character delete", name="Jake")
    assert names(club) == ["Jakeman"]
    button = club.ann.button("Delete Jakeman")
    await club.ann.press(*button)
    assert names(club) == []


async def test_renaming_keeps_wounds_timers_and_the_fight(club):
    await clubbed(club, club.ann, "Jake", 2)
    await club.ann.does("radio character", name="Spare")
    assert "already have" in await club.ann.refused("character rename", name="Jake", to="spare")
    await club.wait(DAY / 2)
    await club.ann.does("character rename", name="Jake", to="Jacob")
    await club.wait(DAY / 2)
    assert await wounds(club.ann, "Jacob") == 1

    await scuffle(club, club.bob, "Pongo")
    assert "already has" in await club.bob.refused("character rename", name="Pongo", to="Oates")
    elsewhere = club.bob.at(club.guild.create_text_channel("other"))
    assert f"<#{club.channel.id}>" in await elsewhere.refused("character rename", name="Pongo", to="Bingo")
    await club.bob.does("character rename", name="Pongo", to="Bingo")
    assert club.state().find("Bingo").character and "Bingo" in names(club)
    await club.gm.does("gm undo")
    assert club.state().find("Pongo").character and "Pongo" in names(club)


async def test_a_gm_sees_any_npcs_sheet_and_a_player_none(club):
    await club.gm.does("radio start", hidden=True)
    await club.gm.does("radio vehicle", name="Lorry", side="villains", **{"class": "heavy"})
    await club.gm.does("radio npc", name="Baron", vehicle="Lorry", wounds=13)
    for name, figure in (("Baron", "13/13"), ("Lorry", "15/15")):
        assert figure in (await club.gm.slash("character show", name=name)).private
        assert figure not in await club.ann.refused("character show", name=name)
    await club.gm.does("cast keep", who="Baron")
    await club.gm.does("fight end")
    assert "13/13" in (await club.gm.slash("character show", name="Baron", public=True)).public
    assert await club.ann.suggestions("character show", "name") == []
