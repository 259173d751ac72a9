"""Accuracy, the confusion matrix and the classification report."""

import math
from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from perceptron_lab.data.confusion import Confusion
from perceptron_lab.explain.numbers import percent
from perceptron_lab.figures.confusion import confusion_figure
from perceptron_lab.ui.browser import chart


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A small table of text. It costs a fraction of `st.table`, and reads no Markdown."""
    top = "".join(f"<th scope='col'>{escape(name)}</th>" for name in head)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows
    )
    whole = f"<table class='plain'><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    # A wide table scrolls, and a keyboard can scroll only what takes the focus.
    st.html(f"<div tabindex='0' role='group' aria-label='Table'>{whole}</div>")


def accuracy_text(scores: Confusion) -> str:
    return f"{percent(scores.accuracy)} ({scores.counts.trace():,} of {scores.counts.sum():,})"


def show_scores(scores: Confusion, classes: Sequence[str], key: str) -> None:
    """The confusion matrix beside the report that follows from it."""
    matrix, report = st.columns([2, 3], gap="medium")
    with matrix:
        alt = f"Confusion matrix, rows true and columns predicted: {scores.counts.tolist()}."
        chart(confusion_figure(scores.counts, classes), key, alt, min(420, 170 + 35 * len(classes)))
    with report:
        measures = zip(scores.precision, scores.recall, scores.f1, strict=True)
        table(
            ("Class", "Precision", "Recall", "F1", "Support"),
            (
                (
                    name,
                    *("–" if math.isnan(share) else f"{share:.3f}" for share in shares),
                    f"{rows:,}",
                )
                for name, shares, rows in zip(classes, measures, scores.support, strict=True)
            ),
        )
        st.caption(
            "**Precision**: of the points put in a class, the share that belongs there. "
            "**Recall**: of the points that belong there, the share that was found. **F1** = 2 × "
            "precision × recall / (precision + recall). **Support**: the number of points that "
            "truly are in the class."
        )
