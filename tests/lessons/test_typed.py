import random

import pytest

from perceptron_lab.course.typed import readings

SPELLINGS = {
    0.5: [
        "0.5",
        "0,5",
        ".5",
        ",5",
        "1/2",
        " 1 / 2 ",
        "½",
        "+0.50",
        "50%",
        "50 %",
        "5e-1",
        "０．５",
    ],
    -3: [
        "-3",
        "−3",
        "–3",
        "- 3",
        "(−3)",
        "z = -3",
        "w₁=−3",
        "-3.",
        "-3.0.",
        "6/-2",
        "−6/2",
        "6/(-2)",
    ],
    -1.5: ["-1,5", "-1 1/2", "−1½", "-3/2", "-(3/2)", "-3 ÷ 2"],
    1296: ["1296", "1,296", "1 296", "1,296.0"],
}


@pytest.mark.parametrize("value", SPELLINGS)
def test_numbers_are_read_as_people_type_them(value):
    assert [text for text in SPELLINGS[value] if value not in readings(text)] == []


@pytest.mark.parametrize(
    "text",
    ["", "-", "two", "1/0", "nan", "inf", "1e999", "2²", "1 2", "2(3)", "--1", "1.2.3", "9" * 99],
)
def test_what_is_no_number_is_not_guessed_at(text):
    assert readings(text) == []


def test_a_leading_zero_settles_the_comma():
    assert readings("0,125") == [0.125]


def test_no_text_raises():
    dice = random.Random(0)
    for _ in range(20_000):
        text = "".join(dice.choices("0123456789 .,/-+%()e=½−٣", k=dice.randrange(8)))
        assert all(abs(value) < 1e12 for value in readings(text))
