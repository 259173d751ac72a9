"""A page's settings in a visit: kept in the session, mirrored in the URL, shown as controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, Generic

import streamlit as st

from perceptron_lab.explain.numbers import indexed
from perceptron_lab.settings.base import S, Settings, kinds_of
from perceptron_lab.settings.kinds import Choice, Kind, Number, Numbers, Several, Switch, Words
from perceptron_lab.ui import tab
from perceptron_lab.ui.page_state import PageState
from perceptron_lab.ui.text import as_text

Changes = Mapping[str, Any]

MOST_IGNORED = 5
VIEW = {each.name for each in fields(Settings)} - {"step"}  # how a page is shown, not what


@dataclass
class _Control:
    """A widget as it was last shown."""

    value: object
    changes: Callable[[Any], Changes]  # what a new value does to the settings
    replaced: list[object] = field(default_factory=list)  # the browser may still hold these


@dataclass(frozen=True)
class _Offer:
    """A button of the last run, and what it does to the settings that it was shown with."""

    key: str
    settings: Settings
    changes: Changes


class Panel(Generic[S]):
    """`linked=False` keeps the settings out of the URL, for a second panel on a page."""

    def __init__(self, name: str, defaults: S, *, linked: bool = True) -> None:
        self.name, self.defaults = name, defaults
        self._kinds = kinds_of(defaults)
        self._state: PageState[S] = st.session_state.setdefault(
            f"{name}.state", PageState(defaults)
        )
        self._controls: dict[str, _Control] = st.session_state.setdefault(f"{name}.widgets", {})
        # Any use of `st.session_state` can end an overtaken run, so `change` makes none.
        self._offers: list[_Offer] = st.session_state.setdefault("offers", [])
        self._taken = ""  # the key of the offer whose click this run has acted on
        if linked:
            self._catch_up()
            self._take_offer()
            self._follow_link()

    @property
    def settings(self) -> S:
        return self._state.settings

    @property
    def cue(self) -> int:
        """Counts the times that the player was sent to `settings.step`."""
        return self._state.cue

    @property
    def can_undo(self) -> bool:
        return bool(self._state.earlier)

    def change(self, **changes: Any) -> None:
        """Set some settings, from a callback or before a rerun. A bad value changes nothing."""
        try:
            settings = self.settings.changed(**{"step": -1} | changes)
        except ValueError as wanted:
            st.toast(as_text(f"That value must be {wanted}."))
            return
        self._offers.clear()
        self._state.earlier.append(self.settings)
        self._state.cue += "step" in changes
        self._set(settings)

    def undo(self) -> None:
        if self._state.earlier:
            self._set(self._state.earlier.pop())

    def button(self, label: str, changes: Callable[[S], Changes], **options: Any) -> None:
        """Its changes are worked out when the click arrives, after anything typed before it."""

        def press() -> None:
            self._catch_up()
            self.change(**changes(self.settings))

        st.button(label, on_click=press, **options)

    def offer(self, label: str, changes: Changes | Callable[[], Changes]) -> None:
        """A button whose changes follow from this run's result.

        If its click comes with another change, it acts on the result of that one, in a second run.
        So does one whose changes are a function, which the visit must not keep: it holds a result.
        """
        key = f"{self.name}.offer.{label}"
        if st.button(label, key=key, type="primary") and key != self._taken:
            self.change(**(changes() if callable(changes) else changes), step=-1)
            st.rerun()
        if not callable(changes):
            self._offers[:] = [_Offer(key, self.settings, changes)]

    def show(self, *names: str) -> None:
        """A control for each named setting, with its note."""
        for name in names:
            if self._is_shown(name):
                self._control(name, self._kinds[name])
                if note := self.settings.note(name):
                    st.caption(note)

    def show_topics(self) -> None:
        """The setting `part` as a row of tabs. Only the open one is ever computed."""
        if self._is_shown("part"):
            with st.container(key="topics"):
                self._control("part", self._kinds["part"], label_visibility="collapsed")

    def show_numbers(self, name: str, letter: str, count: int) -> None:
        """A box for each of the first `count` numbers of a list, such as w₁ and w₂."""
        kind = self._kinds[name]
        assert isinstance(kind, Numbers)
        count = min(count, kind.most) if self._is_shown(name) else 0

        def padded() -> list[float]:
            return [*map(float, getattr(self.settings, name)), *[0.0] * count][:count]

        def changes(place: int, value: float) -> Changes:
            return {name: tuple(value if j == place else old for j, old in enumerate(padded()))}

        for j, value in enumerate(padded()):
            shared = self._hold(name, f"{self.name}.{name}.{j}", value, partial(changes, j))
            _number(replace(kind.each, label=indexed(letter, j)), value, shared)

    def presets(
        self, presets: Mapping[str, S], otherwise: S | None = None, keep: tuple[str, ...] = ()
    ) -> None:
        """A "try this" button for each set of settings. A second press goes to `otherwise`.

        The settings named in `keep` stay as the visitor has them.
        """
        if self.settings.controls != "open":
            return

        def is_on(preset: S, now: S) -> bool:
            return replace(preset, **{name: getattr(now, name) for name in keep}) == now

        def load(preset: S, now: S) -> Changes:
            goal = (otherwise or self.defaults) if is_on(preset, now) else preset
            return {name: getattr(goal, name) for name in self._kinds.keys() - VIEW - set(keep)}

        with st.container(key="presets", horizontal=True, gap="xxsmall"):
            st.markdown("Try this", width="stretch")
            for title, preset in presets.items():
                look = "primary" if is_on(preset, self.settings) else "secondary"
                self.button(title, partial(load, preset), key=f"preset.{title}", type=look)

    def show_ignored(self) -> None:
        """What was wrong with the opened link. It stays until a setting changes."""
        if ignored := self._state.ignored:
            more = "; and more" if len(ignored) > MOST_IGNORED else ""
            parts = as_text("; ".join(ignored[:MOST_IGNORED]))
            st.warning(f"Part of this link was ignored: {parts}{more}. Defaults stand in.")

    def offer_way_back(self) -> None:
        """A button that returns to work which a preset, other data or a link has replaced."""
        if not self._state.set_aside:
            return
        state, now = self._state, self.settings
        work = replace(state.set_aside[-1], step=-1, **{n: getattr(now, n) for n in VIEW})
        differing = {n for n in self._kinds if getattr(work, n) != getattr(now, n)} - {"step"}
        if all(map(now.is_open, differing)):
            gone = [each for each in work.own_work() if each not in now.own_work()]
            label = f"Bring back my {(gone or work.own_work())[0]}"
            st.button(label, key="way back", on_click=state.bring_back, args=(work,))

    def keep_in_tab(self) -> None:
        tab.connect(self.name, self._state.written())

    def _is_shown(self, name: str) -> bool:
        return self.settings.controls != "hidden" or self.settings.is_open(name)

    def _set(self, settings: S) -> None:
        self._state.set(settings)

    def _take_offer(self) -> None:
        """Act on a click that came alone before anything is drawn, which saves drawing twice."""
        offer = next(iter(self._offers), None)
        self._offers.clear()
        if offer and offer.settings is self.settings and st.session_state.get(offer.key):
            self._taken = offer.key
            self.change(**offer.changes, step=-1)

    def _follow_link(self) -> None:
        """Take up a link that the visitor opened, and write the settings into the URL."""
        link = st.query_params.to_dict()
        self._state.recover(tab.take_kept(self.name))
        self._state.follow(link, arrived=st.session_state.get("linked page") != self.name)
        st.session_state.update({"linked page": self.name, "link": self._state.link})
        if self._state.link != link:
            st.query_params.from_dict(self._state.link)

    def _catch_up(self) -> None:
        """Take each widget's new value. A widget's own callback is lost if a click overtakes it."""
        browser_is_behind = st.query_params.to_dict() != st.session_state.get("link")
        for key, control in list(self._controls.items()):
            value = st.session_state.get(key)
            if not browser_is_behind:
                control.replaced.clear()
            if value not in (None, control.value, *control.replaced):
                control.value = value
                self.change(**control.changes(value))

    def _hold(
        self, name: str, key: str, value: object, changes: Callable[[Any], Changes]
    ) -> dict[str, Any]:
        """Make a widget show a value, and give the arguments that tie it to the settings."""
        is_open, held = self.settings.is_open(name), st.session_state.get(key)
        replaced = self._controls.pop(key).replaced if key in self._controls else []
        if held != value:  # setting it needlessly would fight a hand that is still moving
            st.session_state[key] = value
            replaced = [*replaced, held]
        if is_open:
            self._controls[key] = _Control(value, changes, replaced)
        return {"key": key, "disabled": not is_open, "on_change": self._catch_up}

    def _control(self, name: str, kind: Kind, **options: str) -> None:
        value = getattr(self.settings, name)
        if isinstance(kind, Number):
            value = int(value) if kind.whole else float(value)
        held = list(value) if isinstance(kind, Several) else value
        shared = self._hold(name, f"{self.name}.{name}", held, lambda new: {name: new})
        shared |= {"help": kind.help or None, **options}
        match kind:
            case Number():
                _number(kind, value, shared)
            case Choice():
                names, words = list(kind.options), kind.options.__getitem__
                if kind.inline:
                    st.segmented_control(
                        kind.label, names, format_func=words, required=True, wrap=True, **shared
                    )
                else:
                    st.selectbox(kind.label, names, format_func=words, filter_mode=None, **shared)
            case Several():
                names, words = list(kind.options), kind.options.__getitem__
                st.pills(
                    kind.label,
                    names,
                    selection_mode="multi",
                    format_func=words,
                    wrap=True,
                    **shared,
                )
            case Switch():
                st.toggle(kind.label, **shared)
            case Words():
                st.text_input(kind.label, max_chars=kind.most, **shared)


def _number(kind: Number, value: float, shared: dict[str, Any]) -> None:
    cast = int if kind.whole else float
    if kind.notches:
        notches = sorted({*map(cast, kind.notches), cast(value)})
        # The session's value is sent only once. A browser that misses it shows the default.
        st.select_slider(kind.label, notches, cast(value), format_func="{:,.10g}".format, **shared)
    else:
        low, high, step = cast(kind.low), cast(kind.high), cast(kind.step)
        style = "%d" if kind.whole else "%.10g"
        st.number_input(kind.label, low, high, step=step, format=style, **shared)
