"""The map of the course: every lesson, how much of it is done, and where to go on."""

import streamlit as st

from perceptron_lab.course.course import Place, course
from perceptron_lab.course.settings import LESSONS, MAP, LessonSettings
from perceptron_lab.explain.numbers import counted
from perceptron_lab.settings.base import from_link
from perceptron_lab.ui.lessons.layout import FINISHED, prose, show_file_notices, switch
from perceptron_lab.ui.lessons.notebook import Notebook, show_files
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text


def complete_link() -> None:
    """Only a bare /lessons is the map. A query that names no lesson means the first one."""
    link = st.query_params.to_dict()
    if link and "lesson" not in map(str.lower, link) and from_link(link, MAP)[0].part == "learn":
        st.query_params["lesson"] = LESSONS.lesson


def show_map(panel: Panel[LessonSettings], book: Notebook) -> None:
    lessons, screens = course().lessons, course().screens

    def left(among: list[Place]) -> list[Place]:
        return [place for place in among if screens[place].name not in book.progress.done]

    def go(among: list[Place]) -> None:
        """It looks when the click arrives, since the progress may have been loaded by then."""
        lesson, at = (left(among) or among)[0]
        panel.change(part="learn", lesson=lesson, at=at, step=-1)

    show_file_notices()
    to_do = left(list(screens))
    so_far = f"You have done {len(screens) - len(to_do)} of {len(screens)} parts."
    with st.container(key="onward", horizontal=True, vertical_alignment="center"):
        if to_do:
            begun, (name, at) = len(to_do) < len(screens), to_do[0]
            label = "Continue" if begun else "Start"
            st.button(label, key="start", type="primary", on_click=go, args=(list(screens),))
            st.markdown(
                f"**Lesson {list(lessons).index(name) + 1}, part {at}: "
                f"{as_text(screens[name, at].title)}**  \n"
                + (so_far if begun else "In each lesson you predict, try it, and then practise.")
            )
        else:
            st.markdown(FINISHED)
        if panel.settings.exercises:
            switch(panel, "Open the homework", "homework")

    bars = []
    with st.container(key="map"):
        for count, (name, lesson) in enumerate(lessons.items(), 1):
            places = [place for place in screens if place[0] == name]
            done = len(places) - len(left(places))
            tally = f"{done} of {counted(len(places), 'part')} done"
            # One button is the whole card. The style sheet sets its three texts apart.
            st.button(
                f"**{count}\\. {as_text(lesson.title)}** {as_text(lesson.summary)} "
                f"*{'✓ ' if done == len(places) else ''}{tally}*",
                key=f"card.{count}",
                on_click=go,
                args=(places,),
            )
            bars.append(f".st-key-card-{count} {{ --done: {done}; --parts: {len(places)} }}")
    st.html(f"<style>{''.join(bars)}</style>")
    with prose("end"):
        show_files(book, so_far)
