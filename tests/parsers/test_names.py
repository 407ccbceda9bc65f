import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import typed
from bot.engine.refusal import Refusal

FULL_WIDTH_PLUS = "\uff0b"


@pytest.mark.parametrize(
    ("text", "names", "found"),
    [
        ("Waiter 1", ["Waiter 10", "Waiter 11"], []),
        ("waiter1", ["Waiter 1", "Waiter 10"], ["Waiter 1"]),
        ("Waiter 1", ["Head Waiter 10"], []),
        ("Jake #1", ["Jake #12"], []),
        ("Unit 12", ["Unit 1-2"], []),
        ("Henry I", ["Henry II", "Henry IV"], []),
        ("Henry I", ["Henry Irving"], ["Henry Irving"]),
        ("1", ["Waiter 1"], []),
        ("wai", ["Waiter 10"], ["Waiter 10"]),
        ("Archie", ["Uncle Archie", "Aunt Agatha"], ["Uncle Archie"]),
        ("Archie", ["Uncle Archie", "Archie"], ["Archie"]),
        ("ace", ['Jake "Ace" Smith', "Grace"], ['Jake "Ace" Smith']),
        ("Jake", ["Jakeman", "Big Jake"], ["Jakeman", "Big Jake"]),
        ("machine", ["machine gun", "heavy machine gun"], ["machine gun"]),
        ("Emile", ["Émile", "Emile"], ["Emile"]),
        ("émile", ["Émile", "Emile"], ["Émile"]),
        ("\u2800", ["\u2800", "\u3164"], ["\u2800"]),
        ("-", ["Jake"], []),
    ],
)
def test_what_a_typed_name_means(text, names, found):
    assert typed.matching(text, names) == found


def test_one_name_however_the_keyboard_spells_it():
    alike = [("Emile", "Émile"), ('"Doc"', "“Doc”"), ("Red ❤", "Red ❤\ufe0f"), ("Soren", "Søren"), ("A-B", "A–B")]
    for plain, fancy in [*alike, ("Jake", "Jake\u2800"), ("O'Neil", "O’Neil"), ("ivan", "İvan")]:
        assert typed.key(plain) == typed.key(fancy)
    for one, other in [("がき", "かき"), ("किम", "कम"), ("Зои", "Зой")]:
        assert typed.key(one) != typed.key(other)


def test_a_list_stored_with_two_spellings_of_a_name_still_passes():
    assert typed.bonuses("épée +1, epee +2", "skills", "run +1") == {"épée": 1, "epee": 2}


@pytest.mark.parametrize("text", ["\u2800", "\u3164 \u3164", "\u115f\u1160", "\ufe0f", "\u200d\u2800", "\u0301", " "])
def test_a_name_must_be_visible(text):
    with pytest.raises(Refusal, match="empty"):
        typed.name(text)


@given(st.sets(st.integers(0, 120), max_size=8), st.integers(0, 120), st.sampled_from(["Waiter ", "waiter", "Guard "]))
def test_a_number_finds_only_its_own_bearer(present, wanted, start):
    names = [f"{kind} {number}" for number in present for kind in ("Waiter", "Night Guard")]
    found = typed.matching(f"{start}{wanted}", names)
    assert [int(each.split()[-1]) for each in found] == ([wanted] if wanted in present else [])


@given(st.sets(st.text("eéEÉ 1-’'\u2800❤\ufe0f", min_size=1, max_size=3).map(typed.clean).filter(bool), max_size=6))
def test_every_stored_name_is_reached_by_typing_it(names):
    assert [typed.word(each, names, "character") for each in names] == list(names)


def test_a_bonus_keeps_its_sign_or_is_refused():
    read = typed.bonuses(f"skid —2, run {FULL_WIDTH_PLUS}1, Area 51 +3, half–pipe: 2, hop=1", "stunts", "skid +1")
    assert read == {"skid": -2, "run": 1, "Area 51": 3, "half–pipe": 2, "hop": 1}
    for text in ["run 1.5", "run .5", "run 1/2", "run +3 +2", "run +3 skid -1", "run --1", "run 3+2", "run 1d6", "—2"]:
        with pytest.raises(Refusal):
            typed.bonuses(text, "stunts", "skid +1")


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("climb", []),
        ("dive", []),
        ("sail", []),
        ("clbu", ["club"]),
        ("drve", ["drive"]),
        ("lokpicking", ["lockpicking"]),
    ],
)
def test_a_guess_is_close_and_a_real_word_is_not_a_slip(text, guess):
    assert typed.near(text, ["club", "drive", "bail", "lockpicking"]) == guess


def test_what_has_two_names_is_guessed_once():
    scenario = object()
    with pytest.raises(Refusal) as refused:
        typed.pick("The Coats Road", {"The Coast Road": scenario, "Coast Road": scenario}, "scenario")
    assert str(refused.value).count("Coast Road") == 1
