"""A visitor who opens a random link, and then works the controls at random."""

import math
import re
from functools import partial

import numpy as np
import streamlit as st
from streamlit.testing.v1.element_tree import Widget

from perceptron_lab.data import drawing
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.settings.base import kinds_of
from perceptron_lab.settings.kinds import Choice, Number, Numbers, Several, Switch
from perceptron_lab.settings.playground import Drawing
from perceptron_lab.ui import browser
from tests import views
from tests.apps import messages, opened, run_with
from tests.topics import defaults_of

JUNK_TEXT = ["", " ", "-1", "0", "1e999", "1e-320", "1,5", "1/0", "٣", "²", "%", "_", "..", "\0"]
JUNK_TEXT += ["<b>*[", "9" * 400, "rate=5&epochs=0", "rate=10&activation=identity", "a=b~c"]
JUNK_VALUES = [None, True, -1, 0, 3, 10**9, 10**400, 0.5, math.nan, "", "{", "\ud800", [], {}]
JUNK_VALUES += [[0, 0], [0.5, -1], [9e5, 0], [1e-320, 0], [math.inf, 0], [10**400, 0.5], [1, "a"]]
JUNK_VALUES += [[1e-170, 0], "[]", "[" * 5000, '{"version": 1}']
JUNK_VALUES += [{"playground": 1}, {"playground": [None, "b=1&rate=x", "\ud800=%"], "other": []}]
REPORTS = ["seek", "add", "move", "erase", "line", "undo", "share", "stored", "refused", None, []]
REPORTS += ["set", "preset", "reach", "cure"]
FIELDS = ["step", "at", "from", "to", "positive", "text", "address", "click", "pages"]
FIELDS += ["name", "value", "place", "of", "title"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf|infinity)\b", re.IGNORECASE)


class Monkey:
    def __init__(self, random, monkeypatch):
        self.random, self.reports = random, []
        monkeypatch.setattr(browser, "pack", self._packed(browser.pack))
        monkeypatch.setattr(st, "expander", partial(st.expander, expanded=True))

    def visit(self, page, part, moves):
        """pytest shows what is printed here when a visit fails."""
        kinds = kinds_of(defaults_of(page))
        share = self.random.choice([0.1, 0.3, 0.7])
        link = {n: self._text(kind) for n, kind in kinds.items() if self.random.random() < share}
        link |= {"part": part} if part else {}
        if self.random.random() < 0.7:  # locked controls leave little to do
            link.pop("controls", None)
        app = self.open(page, link)
        for _ in range(moves):
            self._move(app)
            self.run(app)

    def open(self, page, link):
        print(page, link)
        self.report("progress", {"text": ""})
        app = _sound(opened(page, **link))
        return self.run(app) if page == "lessons" else app

    def run(self, app):
        reports, self.reports = self.reports, []
        return _sound(run_with(app, *reports))

    def report(self, key, report):
        """Have a view send this in the next run."""
        print(key, ascii(report)[:600])
        self.reports += [self.random.choice(JUNK_VALUES), views.numbered(key, report)]

    def _text(self, kind):
        pick = self.random.choice
        if self.random.random() < 0.1:
            return pick(JUNK_TEXT)
        match kind:
            case Number():
                return kind.write(self._number(kind.low, kind.high, kind.whole, kind.notches))
            case Numbers():
                return "_".join(self._text(kind.each) for _ in range(pick(range(kind.most + 1))))
            case Choice():
                return pick(list(kind.options))
            case Several():
                return ".".join(self._some(kind.options))
            case Switch():
                return pick(["on", "off"])
            case Drawing():
                count = pick([2, 3, 8])  # on few places, so that points coincide and line up
                X = np.reshape(self.random.choices([-10.0, 0, 0.01, 10], k=2 * count), (-1, 2))
                points = Points(X, np.arange(count) % 2 == 0)
                return drawing.write(Dataset(points, points[:0]))
        return pick(JUNK_TEXT)

    def _number(self, low, high, whole, notches=()):
        near_zero = [value for value in (0, 1, 2, 3, -1, 1e-300) if low <= value <= high]
        value = self.random.choice([low, high, self.random.uniform(low, high), *near_zero])
        if notches and self.random.random() < 0.5:
            value = self.random.choice(notches)
        return int(value) if whole else float(value)

    def _some(self, options):
        return [option for option in options if self.random.random() < 0.4]

    def _move(self, app):
        pick = self.random.choice
        controls = [node for node in app.main if getattr(node, "disabled", True) is False]
        controls = [node for node in controls if isinstance(node, Widget)]
        sent, chance = messages(app), self.random.random()
        own, buttons = views.controls_in(sent), views.buttons_in(sent)
        if chance < 0.2 or not (controls or own):
            report = {"kind": pick(REPORTS)} | {name: pick(JUNK_VALUES) for name in FIELDS}
            return self.report(pick(sorted(sent)), report)
        if chance < 0.3 and buttons:
            return self.report(*pick(list(buttons.values())))
        if own and self.random.randrange(len(own) + len(controls)) < len(own):
            label = pick(sorted(own))
            return self.report(
                own[label]["view"], views.setting(sent, label, self._value(own[label]))
            )
        control = pick(controls)
        self._work(control)
        print(control.type, control.label, ascii(control.value)[:80])
        return None

    def _value(self, control):
        pick, options = self.random.choice, [value for value, _ in control.get("options", ())]
        match control["kind"]:
            case "several":
                return ".".join(self._some(options))
            case "switch":
                return pick(["on", "off"])
            case "number":
                return self._number(control["low"], control["high"], control["step"] == 1)
        return pick(options if options and self.random.random() < 0.9 else JUNK_TEXT)

    def _work(self, control):
        pick = self.random.choice
        match control.type:
            case "button":
                control.click()
            case "toggle" | "checkbox":
                control.set_value(not control.value)
            case "number_input":
                whole = isinstance(control.value, int)
                limits = (-1e9, 1e9) if control.min is None else (control.min, control.max)
                control.set_value(self._number(*limits, whole))
            case "text_input" | "text_area":
                control.set_value(pick(JUNK_TEXT))
            case "selectbox" | "radio" | "select_slider" | "button_group" | "multiselect":
                # A browser sends the words on the screen, so the test does too.
                several = isinstance(control.value, list)
                shown = list(control.options)
                control.root.session_state["$$STREAMLIT_INTERNAL_KEY_TESTING"][control.id] = str
                control.set_value(self._some(shown) if several else pick(shown))

    @staticmethod
    def _packed(pack):
        def checked_pack(message):
            _check_message(message)
            return pack(message)

        return checked_pack


def _check_message(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            _check_message(item)
    elif isinstance(value, str):
        assert not NOT_A_NUMBER.search(value), value
    elif isinstance(value, np.ndarray) and value.dtype.kind == "f":
        assert not np.isinf(value).any()  # NaN is how a figure lifts its pen


def _sound(app):
    for node in app.main:
        if (proto := getattr(node, "proto", None)) is not None:
            assert not NOT_A_NUMBER.search(getattr(proto, "body", "")), proto.body
    return app
