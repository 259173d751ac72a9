"""The kinds of setting. Each reads a value from a link's text, and writes it back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Kind:
    label: str
    help: str

    def read(self, text: str) -> Any:
        """The value, or a ValueError that says what the text must be."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Kind):
    """A slider over `notches`, or a box to type in. A link may hold any value within the limits."""

    low: float
    high: float
    notches: tuple[float, ...] = ()
    step: float = 1
    whole: bool = False
    typed: bool = False  # a slider with a box beside it, for values between the notches

    def read(self, text: str) -> float:
        noun = "whole number" if self.whole else "number"
        wanted = f"a {noun} from {self.low:,g} to {self.high:,.10g}"
        try:
            value = float(text.replace("−", "-"))
        except ValueError:
            raise ValueError(wanted) from None
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(wanted)
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return f"{value:.15g}"


@dataclass(frozen=True)
class Numbers(Kind):
    """A short list, such as starting weights."""

    each: Number
    most: int

    def read(self, text: str) -> tuple[float, ...]:
        parts = text.split("_") if text else []
        if len(parts) > self.most:
            raise ValueError(f"at most {self.most} numbers")
        return tuple(self.each.read(part) for part in parts)

    def write(self, value: tuple[float, ...]) -> str:
        return "_".join(map(self.each.write, value))


@dataclass(frozen=True)
class Choice(Kind):
    options: Mapping[str, str]  # the name in a link: the words on the screen
    inline: bool = False  # all options in sight, instead of a drop-down list

    def read(self, text: str) -> str:
        if (name := text.strip().lower()) not in self.options:
            raise ValueError("one of " + ", ".join(self.options))
        return name


@dataclass(frozen=True)
class Several(Kind):
    options: Mapping[str, str]

    def read(self, text: str) -> tuple[str, ...]:
        names = set(text.lower().split(".")) - {""}
        if not names <= set(self.options):
            raise ValueError("some of " + ", ".join(self.options) + ", joined by dots")
        return tuple(name for name in self.options if name in names)

    def write(self, value: tuple[str, ...]) -> str:
        return ".".join(value)


@dataclass(frozen=True)
class Switch(Kind):
    def read(self, text: str) -> bool:
        if text.lower() not in ("on", "off", "1", "0", "true", "false"):
            raise ValueError("on or off")
        return text.lower() in ("on", "1", "true")

    def write(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Words(Kind):
    most: int = 200

    def read(self, text: str) -> str:
        if len(text) > self.most:
            raise ValueError(f"at most {self.most} characters")
        return text


def decades(low: int, high: int) -> tuple[float, ...]:
    """1, 2, 5, 10, 20, ... from 10**low to 10**high: the notches of a logarithmic slider."""
    below = (float(f"{first}e{power}") for power in range(low, high) for first in (1, 2, 5))
    return (*below, 10.0**high)
