"""docs/first-game.md, followed to the letter by a GM and two players."""

import re
from pathlib import Path

from bot.demo import pasting
from tests.club import labels

PAGE = Path(__file__).parents[1] / "docs" / "first-game.md"
MOST_PRESSES = 80


async def type_in(club, block):
    for line in block.strip().splitlines():
        name, options = pasting.read(line, club.env.backend.commands[None].values(), [])
        result = await club.gm.does(name, **options)
    return result


async def join(players):
    for name, player in players.items():
        await player.click("Join")
        await player.click(name)


async def play_out(club, players):
    """Whoever is pinged presses their first button, until the recap."""
    for _ in range(MOST_PRESSES):
        board = club.last()
        if "Keep" in labels(board):
            return
        pinged = [player for player in players.values() if player.id in board.ping_user_ids]
        await (pinged or [club.gm])[0].click(labels(board)[0])
    raise AssertionError("the fight did not end")


def wounds_left(text, name):
    return int(re.search(rf"{name} [▰▱]+ (\d+)/", text)[1])


async def test_a_new_gm_gets_from_the_first_fight_to_the_second_episode(club):
    first_fight, own_foe, draft, on_the_night = re.findall("```(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    gm = club.gm
    players = {"Kit Delaney": club.ann, "Nurse Adeyemi": club.bob}

    await type_in(club, first_fight)
    await join(players)
    await gm.click("Begin")
    await play_out(club, players)

    await type_in(club, own_foe)
    await gm.fill("Add", Like="Thug", Count="2")
    await join(players)
    lobby = (await gm.slash("fight status")).public
    assert [wounds_left(lobby, name) for name in (*players, "Madame Vesper", "Thug 1–2")] == [12, 12, 10, 6]
    await gm.click("Begin")
    await gm.does("gm damage", target="Madame Vesper", amount=10)  # out cold, however the dice fall
    await play_out(club, players)
    keep = await gm.click("Keep")
    await gm.submit(keep, dict.fromkeys(keep.boxes, "Madame Vesper"))

    assert not (await type_in(club, draft)).public
    lobby = (await type_in(club, on_the_night)).public
    assert wounds_left(lobby, "Madame Vesper") == 7  # a wound a day
    assert all(wounds_left(lobby, name) for name in players)
    assert "Gunman" not in lobby

    await gm.click("Begin")
    (episode,) = club.files(await gm.slash("fight export")).values()
    assert b"The bridge is up" in episode
    assert episode.count(b"round = 2") == 2
