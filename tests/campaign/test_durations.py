import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.refusal import Refusal
from bot.referee import durations
from tests.campaign.helpers import DAY, HOUR, MINUTE, clubbed

TYPED = {
    "3d": 3 * DAY,
    "6 Hours": 6 * HOUR,
    "90 min": 90 * MINUTE,
    "1 week, 2 days": 9 * DAY,
    "1 week 2 days": 9 * DAY,
    "1h30m": 90 * MINUTE,
    "1D": DAY,
    "1W 2H 3S": 7 * DAY + 2 * HOUR + 3,
    "1.5D": 36 * HOUR,
    "+2 days": 2 * DAY,
    "half a day": 12 * HOUR,
    "½ day": 12 * HOUR,
    "1½ hours": 90 * MINUTE,
    "1/2 day": 12 * HOUR,
    "1d6h": 30 * HOUR,
    "1d 6 hours": 30 * HOUR,
    "twenty five min": 25 * MINUTE,
    "1,000 s": 1000,
    "3650d": 3650 * DAY,
}
REFUSED = {
    "1 second to 10 years": ["9999999d", "9" * 30 + "d", "0m", "11 years"],
    "negative": ["-1h", "−1h", "1d -2h", "2-3 days", "—1h"],
    "cannot read": ["soon", "3", "9" * 30, "1h30", "1:30", "2 days ago", "nan d", "inf d", "1/0 day"],
    "like dice": ["1d6 days", "2D4 hours", "1d6hours", "1d10 h", "d6 days", "1d6+1 days"],
    "decimal point": ["1,5h", "0,125 d"],
    "fraction": ["one / of", "1 day / 2"],
    "Two numbers": ["two three days", "2 and 3 days", "1 1/2 hours"],
    "minutes or months": ["1H 30M"],
}


@pytest.mark.parametrize(("text", "seconds"), TYPED.items())
def test_it_is_read_as_meant(text, seconds):
    assert durations.read(text) == seconds


async def test_a_bad_one_is_refused_with_its_cause_and_an_example(club):
    await clubbed(club, club.ann, "Jake", 5)
    for cause, texts in REFUSED.items():
        for text in texts:
            refusal = await club.gm.refused("recovery advance", time=text)
            assert cause in refusal, text
            assert "Try 3d" in refusal


UNITS = {"s": 1, "min": MINUTE, "m": MINUTE, "h": HOUR, "hours": HOUR, "d": DAY, "days": DAY, "w": 7 * DAY}
PART = st.tuples(
    st.sampled_from(["", " ", ", ", " and ", " + ", " - ", "—"]),
    st.integers(1, 99),
    st.sampled_from(["", " "]),
    st.sampled_from([*UNITS, ""]),
)


@given(st.lists(PART, min_size=1, max_size=3))
def test_every_number_and_sign_counts_or_it_is_refused(parts):
    text = "".join(f"{joint or ('' if unit else ' ')}{number}{gap}{unit or ' '}" for joint, number, gap, unit in parts)
    try:
        seconds = durations.read(text)
    except Refusal:
        return
    assert not {"-", "—"} & set(text)
    assert seconds == sum(number * UNITS[unit] for _, number, _, unit in parts)


def test_a_wait_is_rounded_up_to_two_units():
    assert durations.roughly(DAY + 1) == "1 day 1 hour"
    assert durations.roughly(2 * HOUR - 1) == "2 hours"
    assert durations.roughly(61) == "1 minute 1 second"
