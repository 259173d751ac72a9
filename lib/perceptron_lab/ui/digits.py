"""The three topics of the Digits page."""

import zlib
from functools import partial
from typing import Any

import streamlit as st

from perceptron_lab.data.problems import DARKEST, SIDE
from perceptron_lab.explain import digits
from perceptron_lab.explain.numbers import counted, number, percent
from perceptron_lab.figures.style import CLASSES
from perceptron_lab.fit import Fit
from perceptron_lab.settings.digits import DigitsSettings
from perceptron_lab.ui.browser import view
from perceptron_lab.ui.live import Live, take_reach
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.scores import show_scores
from perceptron_lab.ui.work import remembered

MOST_MISREAD = 24
SHADES = 127
FILM = "digits.film"


def _film(fit: Fit) -> dict[str, Any]:
    film, rows = digits.film(fit, "digit"), fit.data.judged_name
    largest = abs(film.weights).max(axis=2, keepdims=True)
    shades = (film.weights / (largest + (largest == 0)) * SHADES).round().ravel()
    return {
        "id": zlib.crc32(film.weights.tobytes()),
        "classes": fit.data.classes,
        "side": SIDE,
        "colours": [look.colour for look in CLASSES[:2]],
        "shades": {"values": shades, "full": SHADES},
        "averages": {"values": digits.average_pictures(fit).round().ravel(), "full": DARKEST},
        "captions": [
            f"{moment}: {percent(accuracy)} of the {rows} digits are right."
            for moment, accuracy in zip(film.moments, film.accuracy.tolist(), strict=True)
        ],
        "scales": [f"±{number(size, 3)}" for size in largest.ravel().tolist()],
    }


def weights(panel: Panel[DigitsSettings], fit: Fit) -> None:
    message = remembered(FILM, fit, "Drawing…", lambda _: _film(fit))
    live = Live(panel, FILM, fit.data, lambda _settings, fit, *_: _film(fit)).message()
    view("pictures", FILM, message, partial(take_reach, panel, FILM), shared=live)
    standardised = " The weights are for standardised pixels." if panel.settings.standardise else ""
    st.caption(
        "Each digit has its own neuron, with one weight for each of the 64 pixels. Ink on a blue "
        "pixel raises that neuron's score, and ink on an orange one lowers it. An update adds a "
        "missed digit's picture to the weights, or subtracts a false alarm's. "
        f"The small pictures are the average training digits.{standardised}"
    )


def confusion(panel: Panel[DigitsSettings], fit: Fit) -> None:
    rows = fit.data.judged_name
    counts = fit.scores.counts
    st.markdown(
        f"The **confusion matrix** counts the {rows} digits by what they are (rows) and what they "
        "were read as (columns). Off the diagonal is a mistake. "
        + digits.commonest_mistake(counts, fit.data.classes)
    )
    show_scores(fit.scores, fit.data.classes, "digits.confusion")


def misread(panel: Panel[DigitsSettings], fit: Fit) -> None:
    digit = panel.settings.digit
    found = digits.misread(fit, None if digit == "all" else fit.data.classes.index(digit))
    count, shown = len(found.rows), slice(MOST_MISREAD)
    noun = f"{fit.data.judged_name} {'digit' if digit == 'all' else digit}"
    words, choice = st.columns([3, 1], vertical_alignment="center")
    words.markdown(
        f"**{counted(count, noun)} {'was' if count == 1 else 'were'} misread.** "
        + (f"Here are the first {MOST_MISREAD}. " if count > MOST_MISREAD else "")
        + "A **score** is one neuron's weighted sum. The highest wins, even if all are below 0; "
        "in a tie, the smallest digit does. ✓ marks the true digit and ✗ the winner."
    )
    with choice:
        panel.show("digit")
    cards = [
        {"pixels": pixels, "truth": true, "read": read, "scores": scores}
        | {"texts": [number(score) for score in scores.tolist()]}
        for pixels, true, read, scores in zip(
            found.rows.X[shown], found.rows.y, found.read, found.scores, strict=False
        )
    ]
    message = {"classes": fit.data.classes, "side": SIDE, "full": DARKEST, "cards": cards}
    if cards:
        view("misread", "digits.misread", message)


PARTS = {"weights": weights, "confusion": confusion, "misread": misread}
