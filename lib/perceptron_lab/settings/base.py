"""A page's settings are one frozen dataclass, and its link is that dataclass written out.

A field's name is its name in the link, and its annotation carries its `Kind`. A link holds only
what differs from the page's defaults, so released names and defaults must not change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Self, TypeVar, get_type_hints

from perceptron_lab.settings.kinds import Choice, Kind, Number, Switch, Words


@dataclass(frozen=True)
class Settings:
    """What every page's link can say. These change the view only, so they are not compared."""

    step: Annotated[
        int, Number("Place", "Where the player opens; −1 is the end.", -1, 1e10, whole=True)
    ] = field(default=-1, compare=False)
    controls: Annotated[
        str,
        Choice(
            "Controls",
            "What those who open the link can change.",
            {"open": "Open", "locked": "Locked", "hidden": "Hidden"},
            inline=True,
        ),
    ] = field(default="open", compare=False)
    free: Annotated[str, Words("Except", "Settings that stay open, joined by dots.", most=400)] = (
        field(default="", compare=False)
    )
    large: Annotated[bool, Switch("Large type", "For a projector.")] = field(
        default=False, compare=False
    )

    def note(self, name: str) -> str | None:
        """A line to show beside a control, above all why it cannot matter just now."""
        return None

    def own_work(self) -> tuple[str, ...]:
        """What the visitor has made here by hand. A change that drops it leaves a way back."""
        return ()

    def welcome(self) -> dict[str, str]:
        """The link that a visitor with no query is put on. It does not change the defaults."""
        return {}

    def changed(self, **changes: Any) -> Self:
        """With new values. Each is checked as if it came from a link: browsers are not trusted."""
        kinds = kinds_of(self)
        checked = {name: kinds[name].read(kinds[name].write(new)) for name, new in changes.items()}
        return replace(self, **checked)

    def is_open(self, name: str) -> bool:
        return self.controls == "open" or name in self.free.split(".")


S = TypeVar("S", bound=Settings)


def kinds_of(settings: Settings) -> dict[str, Kind]:
    settings_class: type = type(settings)
    return _kinds_of(settings_class)


@cache
def _kinds_of(settings_class: type) -> dict[str, Kind]:
    hints = get_type_hints(settings_class, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


def to_link(settings: Settings, defaults: Settings) -> dict[str, str]:
    return {
        name: kind.write(getattr(settings, name))
        for name, kind in kinds_of(settings).items()
        if getattr(settings, name) != getattr(defaults, name)
    }


def page_link(settings: Settings, defaults: Settings) -> dict[str, str]:
    """For an address. Where no query leads to a welcome, the defaults must be asked for."""
    link, kinds = to_link(settings, defaults), kinds_of(settings)
    named = list(defaults.welcome())[:1]
    return link or {name: kinds[name].write(getattr(settings, name)) for name in named}


def from_link(link: Mapping[str, str], defaults: S) -> tuple[S, list[str]]:
    """The settings that a link holds, and why each part that was ignored could not be used."""
    kinds, values, ignored = kinds_of(defaults), {}, []
    for name, text in link.items():
        kind = kinds.get(name.lower())
        if kind is None:
            ignored.append(f"{_short(name)} (this page has no such setting)")
            continue
        try:
            values[name.lower()] = kind.read(text)
        except ValueError as wanted:
            ignored.append(f"{name}={_short(text)} (it must be {wanted})")
    return replace(defaults, **values), ignored


def _short(text: str) -> str:
    return text if len(text) <= 24 else text[:24] + "…"
