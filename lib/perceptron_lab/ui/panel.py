"""A page's settings in a visit: kept in the session, mirrored in the URL, shown as controls."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, Generic

import streamlit as st

from perceptron_lab.player.wire import Message
from perceptron_lab.settings.base import S, Settings, kinds_of
from perceptron_lab.settings.kinds import Numbers
from perceptron_lab.ui import tab
from perceptron_lab.ui.browser import Report, hear, view
from perceptron_lab.ui.controls import Presets, controls, read
from perceptron_lab.ui.page_state import PageState
from perceptron_lab.ui.text import as_text

Changes = Mapping[str, Any]

MOST_IGNORED = 5
VIEW = {each.name for each in fields(Settings)} - {"step"}  # how a page is shown, not what


class Panel(Generic[S]):
    """`linked=False` keeps the settings out of the URL, for a second panel on a page."""

    def __init__(self, name: str, defaults: S, *, linked: bool = True) -> None:
        self.name, self.defaults = name, defaults
        self._kinds = kinds_of(defaults)
        if (state := st.session_state.get(f"{name}.state")) is None:
            state = st.session_state[f"{name}.state"] = PageState(defaults)
        self.state: PageState[S] = state
        if linked:
            self._follow_link()

    @property
    def settings(self) -> S:
        return self.state.settings

    @property
    def cue(self) -> int:
        """Counts the times that the player was sent to `settings.step`."""
        return self.state.cue

    def change(self, **changes: Any) -> None:
        """Set some settings, from a callback or before a rerun. A bad value changes nothing."""
        try:
            settings = self.settings.changed(**{"step": -1} | changes)
        except ValueError as wanted:
            st.toast(as_text(f"That value must be {wanted}."))
            return
        self.state.earlier.append(self.settings)
        self.state.cue += "step" in changes
        self._set(settings)

    def undo(self) -> None:
        if self.state.earlier:
            self._set(self.state.earlier.pop())

    def button(self, label: str, changes: Callable[[S], Changes], **options: Any) -> None:
        """Its changes are worked out when the click arrives, after anything typed before it."""

        def press() -> None:
            hear()
            self.change(**changes(self.settings))

        st.button(label, on_click=press, **options)

    def show(self, *names: str, weights: int = 0, presets: Presets[S] | None = None) -> None:
        """A control for each named setting, with its note. A list gets so many `weights`."""
        presets = presets if self.settings.controls == "open" else None

        def on_report(report: Report) -> None:
            self.take(report)
            if presets and self.settings.controls == "open":
                goal = presets.chosen(report.get("title"), self.settings, self.defaults)
                if goal:
                    names = self._kinds.keys() - VIEW - {"verdict", *presets.keep}
                    self.change(**{name: getattr(goal, name) for name in names})

        if shown := self.controls(*names, weights=weights):
            buttons = presets.buttons(self.settings) if presets else []
            message = {"controls": shown, "buttons": buttons, "panel": self.name}
            view("controls", f"{self.name}.controls.{names[0]}", message, on_report)

    def show_topics(self) -> None:
        """The setting `part` as a row of tabs. Only the open one is ever computed."""
        self.show("part")

    def controls(self, *names: str, weights: int = 0) -> list[Message]:
        """Those that the link does not hide. Their reports are for `take`."""
        settings, shown = self.settings, []
        for name in names:
            kind, value, is_open = (
                self._kinds[name],
                getattr(settings, name),
                settings.is_open(name),
            )
            if isinstance(kind, Numbers):
                value = [*value, *[0] * weights][: min(weights, kind.most)]
            if is_open or settings.controls != "hidden":
                common = {"name": name, "locked": not is_open, "note": settings.note(name)}
                shown += [common | control for control in controls(kind, value)]
        return shown

    def take(self, report: Report) -> None:
        """A control's new value."""
        match report:
            case {"kind": "set", "name": str(name), "value": str(text)} if name in self._kinds:
                if not self.settings.is_open(name):
                    return
                try:
                    value = self._read(name, text, report)
                except ValueError as wanted:
                    st.toast(as_text(f"{self._kinds[name].label} must be {wanted}."))
                else:
                    if value != getattr(self.settings, name):
                        self.change(**{name: value})

    def show_ignored(self) -> None:
        """What was wrong with the opened link. It stays until a setting changes."""
        if ignored := self.state.ignored:
            more = "; and more" if len(ignored) > MOST_IGNORED else ""
            parts = as_text("; ".join(ignored[:MOST_IGNORED]))
            st.warning(f"Part of this link was ignored: {parts}{more}. The defaults are used.")

    def offer_way_back(self) -> None:
        """A button that returns to work which a preset, other data or a link has replaced."""
        if not self.state.set_aside:
            return
        state, now = self.state, self.settings
        work = replace(state.set_aside[-1], step=-1, **{n: getattr(now, n) for n in VIEW})
        differing = {n for n in self._kinds if getattr(work, n) != getattr(now, n)} - {"step"}
        if all(map(now.is_open, differing)):
            gone = [each for each in work.own_work() if each not in now.own_work()]
            label = f"Bring back my {(gone or work.own_work())[0]}"
            st.button(label, key="way back", on_click=state.bring_back, args=(work,))

    def _set(self, settings: S) -> None:
        self.state.set(settings)

    def _read(self, name: str, text: str, report: Report) -> Any:
        """A box of a list reports only its own number, so that it cannot undo another's."""
        kind = self._kinds[name]
        match kind, report:
            case Numbers(), {"place": int(place), "of": int(count)} if count <= kind.most:
                old = [*getattr(self.settings, name), *[0.0] * count][:count]
                return tuple(read(kind.each, text) if j == place else w for j, w in enumerate(old))
        return read(kind, text)

    def _follow_link(self) -> None:
        """Take up a link that the visitor opened, and write the settings into the URL."""
        link, arrived = st.query_params.to_dict(), st.session_state.get("linked page") != self.name
        self.state.recover(tab.take_kept(self.name))
        if arrived:
            if not link and self.state.is_new and not st.context.is_embedded:
                link = self.defaults.welcome()
            st.session_state["linked page"] = self.name
        self.state.follow(link, arrived=arrived)
        if arrived or self.state.link != link:
            st.query_params.from_dict(self.state.link)
