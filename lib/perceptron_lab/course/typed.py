"""Numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

LONGEST = 40  # characters in one answer

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | {"⁄": "/", "÷": "/", "٫": "."})
DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d\d?)?"
QUOTIENT = re.compile(rf"(?:(\d+) (?=\d+/\d+$))?({DECIMAL})(?:/([+-]?{DECIMAL}))?")
GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")


def readings(text: str) -> list[float]:
    """All that the text can mean: nothing if it is no number, and two things for "1,250".

    >>> [readings(text) for text in ("0,5", "1/2", "−3", "1½", "50 %", "z = (-2)", "two")]
    [[0.5], [0.5], [-3.0], [1.5], [0.5], [-2.0], []]
    >>> readings("1,250")
    [1250.0, 1.25]
    """
    text = text.rpartition("=")[2]
    if len(text) > LONGEST or re.search("[⁰¹²³⁴-⁹₀-₉]", text):  # normalising would read 2² as 22
        return []
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text))
    text = " ".join(text.translate(DASHES).lower().split())
    text = re.sub(r" ?([-+/%()]) ?", r"\1", text)
    text = re.sub(r"(?<![\d.,])\(([^()]*)\)(?![\d.,])", r"\1", text).removesuffix(".")
    scale = Fraction(-1 if text.startswith("-") else 1, 100 if text.endswith("%") else 1)
    text = re.sub(r"^[+-]|%$", "", text)

    values = [Fraction(re.sub("[, ]", "", text))] if GROUPED.fullmatch(text) else []
    if parts := QUOTIENT.fullmatch(text):
        whole, top, bottom = (
            Fraction((part or missing).replace(",", "."))
            for part, missing in zip(parts.groups(), "001", strict=True)
        )
        values += [whole + top / bottom] if bottom else []
    return [float(scale * value) for value in values if abs(value) < 10**12]
