"""Numbers as a reader wants them."""

from collections.abc import Iterable, Sequence

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4) -> str:
    """So many significant digits, but never fewer than the whole part has.

    >>> number(-0.03960001), number(123456.7), number(-0.0), number(3e-9)
    ('−0.0396', '123,457', '0', '3e−09')
    """
    whole = 10 ** (digits - 1) <= abs(value) < 1e12
    text = f"{value:,.0f}" if whole else f"{value + 0.0:,.{digits}g}"
    return text.replace("-", "−")


def exact(value: float) -> str:
    """All the digits that a pencil would get, without floating point's dust.

    >>> exact(0.1 + 0.2), exact(-1234.5)
    ('0.3', '−1234.5')
    """
    return f"{value + 0.0:.12g}".replace("-", "−")


def term(value: float) -> str:
    """Exact, and in brackets if negative."""
    return f"({exact(value)})" if value < 0 else exact(value)


def sum_text(
    weights: Iterable[float], inputs: Iterable[float], bias: float, threshold: float = 0
) -> str:
    """
    >>> sum_text([2, -1], [1, 0.5], -3)
    '2 × 1 + (−1) × 0.5 + (−3)'
    """
    products = [f"{term(w)} × {term(x)}" for w, x in zip(weights, inputs, strict=True)]
    total = " + ".join([*products, term(bias)])
    return f"{total} − {term(threshold)}" if threshold else total


def equation(a: float, b: float, c: float) -> str:
    """The line a·x + b·y + c = 0 as school writes it.

    >>> equation(400, 600, -180000), equation(2, 0, -1), equation(0, 0, 1)
    ('y = 300 − 0.6667x', 'x = 0.5', 'no boundary yet')
    """
    if b:
        return f"y = {number(-c / b)} {'−' if a / b > 0 else '+'} {number(abs(a / b))}x"
    return f"x = {number(-c / a)}" if a else "no boundary yet"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "epoch"), counted(2000, "epoch")
    ('1 epoch', '2,000 epochs')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(words: Sequence[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def percent(share: float) -> str:
    """One decimal, but never 100% or 0% unless it is so.

    >>> percent(0.96), percent(0.9999), percent(0.0001)
    ('96%', '>99.9%', '<0.1%')
    """
    if 0.9995 <= share < 1:
        return ">99.9%"
    return "<0.1%" if 0 < share < 0.0005 else f"{round(share * 100, 1):g}%"


def indexed(letter: str, index: int) -> str:
    """
    >>> indexed("w", 0)
    'w₁'
    """
    return letter + str(index + 1).translate(SUBSCRIPTS)
