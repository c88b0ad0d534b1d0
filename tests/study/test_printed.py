import random
from fractions import Fraction
from math import inf

import pytest

from mlappraise.study.printed import (
    Approximate,
    read_count,
    read_number,
    read_proportion,
    read_quantity,
)


def ends(number):
    return number.low, number.high


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("0.90", "0.89", "0.91"),
        ("0.9", "0.8", "1.0"),
        (".870", "0.869", "0.871"),
        ("87%", "0.86", "0.88"),
        ("87", "0.86", "0.88"),
        ("87.5 %", "0.874", "0.876"),
        ("0,87", "0.86", "0.88"),
        ("0·87", "0.86", "0.88"),
        ("1.5%", "0.014", "0.016"),
        ("104", "1.03", "1.05"),
        ("5e-3", "0.004", "0.006"),
    ],
)
def test_a_proportion_stands_for_one_unit_either_way(text, low, high):
    assert ends(read_proportion(text)) == (float(low), float(high))


def test_a_limit_is_an_open_range():
    assert ends(read_proportion(">0.99")) == (0.98, inf)
    assert ends(read_number("≤ .001")) == (-inf, 0.002)


@pytest.mark.parametrize("text", ["1,949", "1 949", "1\u202f949", "1.949", "1'949", "1949", "1949.0"])
def test_counts_take_any_thousands_separator(text):
    assert read_count(text) == 1949


def test_a_half_typed_number_is_not_taken_for_zero():
    with pytest.raises(ValueError, match="not a number"):
        read_proportion("0.")


def test_an_approximate_count_stays_marked():
    assert isinstance(read_count("~1,200"), Approximate)
    assert str(read_count("~1,200")) == "~1200"


@pytest.mark.parametrize(
    ("read", "text"), [(read_proportion, "1.5"), (read_quantity, "1,234"), (read_count, "2.000")]
)
def test_an_ambiguous_number_is_refused_with_both_readings(read, text):
    with pytest.raises(ValueError, match=r"ambiguous\. Write .* or "):
        read(text)


def test_printing_any_value_gives_bounds_that_hold_it():
    rng = random.Random(1)
    for _ in range(2000):
        true, decimals = Fraction(rng.randrange(10**6), 10**6), rng.randint(1, 4)
        text = rng.choice([f"{float(true):.{decimals}f}", f"{float(true) * 100:.{decimals - 1}f}%"])
        low, high = ends(read_proportion(text))
        assert low <= float(true) <= high


def test_any_text_gives_a_number_or_a_plain_error():
    rng = random.Random(2)
    read_some = 0
    for _ in range(20000):
        text = "".join(rng.choices("0019.,%<>~-−e ·()²٣", k=rng.randint(0, 7)))
        for read in (read_proportion, read_quantity, read_count):
            try:
                read(text)
                read_some += 1
            except ValueError as error:
                assert "Write" in str(error) or "too large" in str(error)
    assert read_some > 1000
