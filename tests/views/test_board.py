"""How rows are laid out, whatever the rules."""

from bot.engine.lines import OPEN, Board, Gauge, Row, Veil, by_side
from bot.engine.markup import plain
from bot.engine.phone import fits
from bot.engine.pieces import Piece, Status
from bot.engine.state import Setup, State


def row(name, left=30, side="villains", *, cap=None, **more):
    return Row(Piece(id=hash(name), name=name, side=side), [Gauge("", left, 30, cap=cap)], **more)


def drawn(*rows, veil=OPEN, up=0, **more):
    return [plain(line) for line in veil.board(Board("", [], by_side(list(rows)), **more), up)]


def test_the_unhurt_share_a_row_and_so_do_those_who_are_out():
    waiters = [row(f"Waiter {n}") for n in (1, 2, 3, 6)]
    out = [row(f"Waiter {n}", 0, notes=["out cold"], down=True) for n in (5, 7)]
    voss = row("Voss", 18, "heroes")
    assert drawn(*waiters, row("Waiter 4", 15, cap=24), *out, voss, up=voss.piece.id) == [
        "▶️ Voss ▰▰▰▱▱ 18/30",
        "🟥 Waiter 1–3, 6 ▰▰▰▰▰ 30/30",
        "🟥 Waiter 4 ▰▰▨▨▱ 15/24/30",
        "Out cold: Waiter 5, 7",
    ]


def test_a_long_name_costs_the_bar_and_never_the_figures():
    lines = drawn(row("Sergeant Pellam", 29), row("Captain Ines de la Rocha", 29))
    assert lines == ["🟥 Sergeant Pellam ▰▰▱ 29/30", "🟥 Captain Ines de la Rocha 29/30"]
    assert all(map(fits, lines))


def test_a_wreck_keeps_its_row_while_anyone_aboard_is_up():
    wreck = row("Van", 30, notes=["wrecked"], down=True)
    assert drawn(wreck, row("Mo", under=True)) == ["🟥 Van wrecked", "╰ Mo ▰▰▰▰▰ 30/30"]
    assert drawn(wreck, row("Mo", 0, under=True, down=True)) == ["Wrecked: Van · Out: Mo"]


def test_conditions_show_their_turns_and_a_hidden_fight_keeps_their_numbers():
    mo = row("Mo", 16)
    mo.piece.gain(Status(name="dazzled", turns=2, own=-2, against=1))
    assert drawn(mo) == ["🟥 Mo ▰▰▰▱▱ 16/30", "╰ dazzled −2, +1 to be hit (2 turns)"]
    hidden = Veil(State(rules=None, setup=Setup(hidden=True)))
    assert drawn(mo, veil=hidden) == ["🟥 Mo knocked about", "╰ dazzled (2 turns)"]


def test_one_line_draws_the_places():
    def line(*names_and_places):
        rows = [row(name, side=side) for name, side, _ in names_and_places]
        places = {each.piece.id: place for each, (_, _, place) in zip(rows, names_and_places, strict=True)}
        return drawn(*rows, places=places, gap="medium")[0]

    assert (
        line(("Bot 1", "villains", 2), ("Bot 2", "villains", 2), ("Jo", "heroes", 0)) == "🟦 Jo ‧ ‧ 🟥 Bot 1–2 · medium"
    )
    crowd = [("Lieutenant Voss", "heroes", 0), ("Perrin Quill", "heroes", 0), ("Bot", "villains", 1)]
    assert line(*crowd) == "🟦🟦 ‧ 🟥 · medium"
    assert line(*crowd, ("Rex", "villains", 3)) == "🟦🟦 ‧ 🟥 Bot ‧ ‧ 🟥 Rex · medium"


def test_any_other_side_is_named_as_well_as_coloured():
    assert drawn(row("Mo", side="police")) == ["Police", "🟨 Mo ▰▰▰▰▰ 30/30"]


async def test_it_tells_of_entered_dice_until_they_are_used(club):
    await club.gm.does("drones start", scenario="Boat Race Night")
    await club.dice(5, 5)
    assert "2 entered results" in (await club.gm.slash("fight status")).public
    await club.gm.click("Begin")
    assert "entered results" not in (await club.gm.slash("fight status")).public


def test_a_hidden_npc_looks_as_bad_as_its_lowest_gauge():
    mo = row("Mo")
    mo.gauges.append(Gauge("nerve", 1, 10))
    assert drawn(mo, veil=Veil(State(rules=None, setup=Setup(hidden=True)))) == ["🟥 Mo in a bad way"]


def test_every_bar_on_a_board_has_one_width():
    assert drawn(row("Mo", 26), row("Sergeant Pellam")) == ["🟥 Mo ▰▰▱ 26/30", "🟥 Sergeant Pellam ▰▰▰ 30/30"]
    assert drawn(row("Mo"), row("Captain Ines de la Rocha"))[0] == "🟥 Mo ▰▰▰▰▰ 30/30"


def test_a_board_with_an_order_mixes_the_sides_and_only_neighbours_share_a_row():
    rows = [row("Orc 1"), row("Orc 2"), row("Wren", side="heroes"), row("Orc 3"), row("Mo", side="watch")]
    shown = drawn(*rows[::-1], order=[each.piece.id for each in rows])
    assert [line.removesuffix(" ▰▰▰▰▰ 30/30") for line in shown] == [
        "🟨 Watch",
        "🟥 Orc 1–2",
        "🟦 Wren",
        "🟥 Orc 3",
        "🟨 Mo",
    ]
