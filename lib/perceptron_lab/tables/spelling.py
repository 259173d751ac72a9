"""What one cell can look like. Both Python and Arrow read these patterns."""

import re
from collections.abc import Sequence
from itertools import islice
from unicodedata import normalize

GAP = r"|\?|na|n/a|nan|null|<na>|#n/a|#(?:div/0|value|ref|num|null)!|#name\?"
NUMBER_GAP = GAP + r"|-+|–|—|\.|none|missing"  # in a text column, "-" and "none" can be classes

_EXPONENT = r"(?:e[+-]?\d+)?|inf|infinity"
POINT_NUMBER = rf"(?:(?:\d+|[1-9]\d?\d?(?:[, ']\d\d\d)+)(?:\.\d*)?|\.\d+){_EXPONENT}"
COMMA_NUMBER = rf"(?:(?:\d+|[1-9]\d?\d?(?:[. ']\d\d\d)+)(?:,\d+)?|,\d+){_EXPONENT}"
CURRENCY = r"(?:(?:us|[acr])?[$€£¥₹₩₽₺]|usd|eur|gbp|chf)"
# Such as 5, -$870.00, £-5, (870.00), 12,5 €, 39% and 39.3 mm.
AMOUNT = (
    rf"(?:{CURRENCY} *)?(?:[-+(] *)?(?:{CURRENCY} *)?"
    rf"(?P<digits>{POINT_NUMBER}|{COMMA_NUMBER})"
    rf" *(?:{CURRENCY}|(?P<unit>%|[a-zμ°][a-zμ°/]*[23]?))?[-)]?"
)
NEGATIVE = r"\D*[-(].*|.*\d-"  # among amounts

_amount, _point, _comma, _gap = (
    re.compile(pattern, re.IGNORECASE).fullmatch
    for pattern in (AMOUNT, POINT_NUMBER, COMMA_NUMBER, NUMBER_GAP)
)
is_plain_number = re.compile(r" *-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?").fullmatch


def _parts(cell: str) -> re.Match[str] | None:
    return _amount(normalize("NFKC", cell).replace("−", "-").strip())


def unit_of(cell: str) -> str | None:
    """
    >>> unit_of("39.3 mm"), unit_of("-$5"), unit_of("five")
    ('mm', '', None)
    """
    parts = _parts(cell)
    return parts and (parts["unit"] or "")


def is_number(cell: str) -> bool:
    """One cell alone does not show whether "100m" is a length or a name, so units do not count."""
    return bool(is_plain_number(cell)) or unit_of(cell) in ("", "%")


def is_word(cell: str) -> bool:
    return not is_number(cell) and not _gap(cell.strip())


def proved_mark(rows: Sequence[Sequence[str]]) -> str | None:
    """The decimal mark that the rows prove: 0,5 and 1.234,5 prove the comma, but 1,234 does not."""

    def proofs(mark: str, enough: int | None = None) -> int:
        fits, other = (_point, _comma) if mark == "." else (_comma, _point)
        found = (_parts(cell) for row in rows if mark in "".join(row) for cell in row)
        digits = (parts["digits"] for parts in found if parts)
        return len(list(islice((d for d in digits if fits(d) and not other(d)), enough)))

    commas = proofs(",")
    points = proofs(".", enough=commas + 1)
    return None if points == commas else "." if points > commas else ","
