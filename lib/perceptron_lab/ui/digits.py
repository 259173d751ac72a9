"""The three topics of the Digits page."""

import zlib
from typing import Any

import streamlit as st

from perceptron_lab import pictures
from perceptron_lab.figures.style import CLASSES
from perceptron_lab.labelled import DARKEST, SIDE
from perceptron_lab.settings.digits import DigitsSettings
from perceptron_lab.team import Team
from perceptron_lab.ui import team as team_parts
from perceptron_lab.ui.browser import view
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.work import remembered
from perceptron_lab.wording import counted, number, percent

MOST_MISREAD = 24
SHADES = 127


def _film(team: Team) -> dict[str, Any]:
    film, rows = pictures.film(team, "digit"), team_parts.judged_on(team)
    largest = abs(film.weights).max(axis=2, keepdims=True)
    shades = (film.weights / (largest + (largest == 0)) * SHADES).round().ravel()
    return {
        "id": zlib.crc32(film.weights.tobytes()),
        "classes": team.data.classes,
        "side": SIDE,
        "colours": [look.colour for look in CLASSES[:2]],
        "shades": {"values": shades, "full": SHADES},
        "averages": {"values": pictures.average_pictures(team).round().ravel(), "full": DARKEST},
        "captions": [
            f"{moment}: {percent(accuracy)} of the {rows} digits are right."
            for moment, accuracy in zip(film.moments, film.accuracy.tolist(), strict=True)
        ],
        "scales": [f"±{number(size, 3)}" for size in largest.ravel().tolist()],
    }


def weights(panel: Panel[DigitsSettings], team: Team) -> None:
    message = remembered("digits.film", team, "Drawing…", lambda _: _film(team))
    view("pictures", "digits.weights", message)
    standardised = " The weights are for standardised pixels." * panel.settings.standardise
    st.caption(
        "Each digit has its own neuron, with one weight for each of the 64 pixels. Ink on a blue "
        "pixel raises that neuron's score, and ink on an orange one lowers it. An update adds a "
        "missed digit's picture to the weights, or subtracts a false alarm's. "
        f"The small pictures are the average training digits.{standardised}"
    )


def confusion(panel: Panel[DigitsSettings], team: Team) -> None:
    rows = team_parts.judged_on(team)
    counts = team.confusion(test=rows == "test").counts
    st.markdown(
        f"The **confusion matrix** counts the {rows} digits by what they are (rows) and what they "
        "were read as (columns). Off the diagonal is a mistake. "
        + pictures.commonest_mistake(counts, team.data.classes)
    )
    team_parts.scores(team, "digits.confusion")


def misread(panel: Panel[DigitsSettings], team: Team) -> None:
    digit = panel.settings.digit
    found = pictures.misread(team, None if digit == "all" else team.data.classes.index(digit))
    count, shown = len(found.true), slice(MOST_MISREAD)
    noun = f"{team_parts.judged_on(team)} {'digit' if digit == 'all' else digit}"
    words, choice = st.columns([3, 1], vertical_alignment="center")
    words.markdown(
        f"**{counted(count, noun)} {'was' if count == 1 else 'were'} misread.** "
        + f"Here are the first {MOST_MISREAD}. " * (count > MOST_MISREAD)
        + "A **score** is one neuron's weighted sum. The highest wins, even if all are below 0; "
        "in a tie, the smallest digit does. ✓ marks the true digit and ✗ the winner."
    )
    with choice:
        panel.show("digit")
    cards = [
        {"pixels": pixels, "truth": true, "read": read, "scores": scores}
        | {"texts": [number(score) for score in scores.tolist()]}
        for pixels, true, read, scores in zip(
            found.pixels[shown], found.true, found.read, found.scores, strict=False
        )
    ]
    message = {"classes": team.data.classes, "side": SIDE, "full": DARKEST, "cards": cards}
    if cards:
        view("misread", "digits.misread", message)


PARTS = {"weights": weights, "confusion": confusion, "misread": misread}
