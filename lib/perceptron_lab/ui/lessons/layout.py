"""What lessons and homework share: the page's frame, the row of numbers and the glossary."""

from collections.abc import Sequence
from functools import cache
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from perceptron_lab.course.course import course
from perceptron_lab.course.settings import LessonSettings
from perceptron_lab.explain.glossary import terms_in
from perceptron_lab.ui.browser import FRONTEND, view
from perceptron_lab.ui.lessons.notebook import Notebook, notebook, show_trouble
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text

FINISHED = (
    "**You have finished every part.** Next, draw points of your own in the Playground, "
    "or see ten neurons read handwriting under Explore, Digits."
)


def open_notebook(panel: Panel[LessonSettings]) -> Notebook:
    """Connect the visitor's progress, and set the page up for reading."""
    book, place = notebook(), panel.settings
    predicted = bool(book.progress.answer(f"{place.lesson}/{place.at}"))
    with st.container(key="unseen"):
        st.html(_style())
        book.connect()
        view("top", "top", {"screen": f"{place.section} {place.lesson} {place.at} {predicted}"})
    with st.container(key="prose-trouble"):
        show_trouble(book)
    return book


@cache
def _style() -> str:
    return f"<style>{(FRONTEND / 'lessons.css').read_text(encoding='utf-8')}</style>"


def prose(name: str) -> DeltaGenerator:
    return st.container(key=f"prose-{name}")


def show_file_notices() -> None:
    """What a teacher should know about their own lesson files."""
    for fault in course().faults:
        st.warning(f"A lesson file was left out. {as_text(fault)}")
    for replacement in course().replacements:
        st.caption(as_text(replacement))


def place_within(panel: Panel[LessonSettings], count: int) -> int:
    """The open part, counted from 1. A link may ask for one that is not there."""
    if panel.settings.at <= count:
        return panel.settings.at
    st.warning(
        f"Part of this link was ignored: at={panel.settings.at} (it must be from 1 to {count}). "
        "The default is used instead."
    )
    return 1


def numbers(panel: Panel[LessonSettings], here: int, done: Sequence[bool]) -> None:
    """A button for each part, ticked once it is done."""
    with st.container(key="numbers", horizontal=True, width="content"):
        for at, ticked in enumerate(done, 1):
            st.button(
                f"{at} ✓" if ticked else str(at),
                key=f"at.{at}",
                type="primary" if at == here else "secondary",
                on_click=panel.change,
                kwargs={"at": at, "step": -1},
            )


def switch(panel: Panel[LessonSettings], label: str, part: str) -> None:
    """A way to another section of the page, unless the link has locked that."""
    if panel.settings.is_open("part"):
        st.button(label, type="tertiary", on_click=panel.change, kwargs={"part": part})


def back_to_lessons(panel: Panel[LessonSettings]) -> None:
    """To the map, unless the link keeps the visitor in one lesson."""
    switch(panel, "Back to the lessons", "map" if panel.settings.is_open("lesson") else "learn")


def glossary(*texts: str) -> None:
    if terms := terms_in(" ".join(texts)):
        entries = "".join(f"<dt>{escape(t)}</dt><dd>{escape(meaning)}</dd>" for t, meaning in terms)
        st.expander("Words on this screen").html(f"<dl class='words'>{entries}</dl>")
