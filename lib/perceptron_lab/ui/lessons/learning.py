"""The guided path: one experiment or one exercise at a time."""

from typing import Any

import streamlit as st

from perceptron_lab.course.course import Place, course
from perceptron_lab.course.homework import Task
from perceptron_lab.course.lesson import Experiment, Screen
from perceptron_lab.course.settings import LESSONS, LessonSettings
from perceptron_lab.settings.training import TrainingSettings
from perceptron_lab.ui.lessons.layout import (
    FINISHED,
    glossary,
    numbers,
    place_within,
    prose,
    show_file_notices,
    switch,
)
from perceptron_lab.ui.lessons.notebook import Notebook, show_files
from perceptron_lab.ui.lessons.question import ask
from perceptron_lab.ui.lessons.stage import preview, show_stage
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text

PLAYER_WORDS = (
    "boundary class epoch error MSE output rate standardised target update weight vector z"
)


def learn(panel: Panel[LessonSettings], book: Notebook) -> None:
    lessons = course().lessons
    if panel.settings.lesson not in lessons:  # its file has just been removed or broken
        st.toast("That lesson is no longer there. Here is the first one.")
        panel.change(lesson=LESSONS.lesson)
    screens, done = lessons[panel.settings.lesson].screens, book.progress.done
    path = {
        place: screen
        for place, screen in course().screens.items()
        if place[0] == panel.settings.lesson or panel.settings.is_open("lesson")
    }
    to_do = [place for place, screen in path.items() if screen.name not in done]
    with prose("notices"):
        show_file_notices()
        here = panel.settings.lesson, place_within(panel, len(screens))

    with st.container(key="places", horizontal=True, vertical_alignment="center"):
        if panel.settings.is_open("lesson") or panel.settings.controls == "locked":
            with st.container(width=330):
                panel.show("lesson")
        numbers(panel, here[1], [screen.name in done for screen in screens])
        st.space("stretch")
        if panel.settings.exercises:
            switch(panel, "Open the homework", "homework")
        if panel.settings.is_open("lesson"):
            st.button("All lessons", type="tertiary", on_click=lambda: panel.change(part="map"))

    screen = path[here]
    kind = "Experiment" if screen.experiment else "Exercise"
    st.subheader(f"{kind} · {screen.title}", anchor=False)
    if screen.experiment:
        texts = _experiment(panel, book, screen.name, screen.experiment)
    else:
        with prose("exercise"):
            texts = _exercise(book, screen.name)

    with prose("end"):
        _onward(panel, path, here, to_do)
        glossary(*texts)
        show_files(book, f"You have done {len(path) - len(to_do)} of {len(path)} parts.")


def _experiment(
    panel: Panel[LessonSettings], book: Notebook, name: str, experiment: Experiment
) -> list[str]:
    """Predict, try, explain. Returns the texts that are on the screen."""
    try:
        intro, predict, task, explain = (
            experiment.filled(text)
            for text in (experiment.intro, experiment.predict, experiment.task, experiment.explain)
        )
    except ValueError as fault:
        st.warning(f"This lesson's file has a fault. {as_text(str(fault))}")
        return []
    guess = next((text for text in book.progress.answer(name) if text in experiment.choices), None)
    # A link that was shared from the middle of an experiment opens on the picture.
    if guess is None and not panel.settings.tried and panel.settings.step < 0:
        with st.container(key="question"):
            prose("intro").markdown(intro)
            with st.container():
                preview(experiment.stage)
            with prose("predict"):
                _predict(book, name, predict, experiment.choices)
        return [intro, predict]

    prose("task").markdown(f"**Try it.** {task.strip()} The lesson goes on below.")
    show_stage(panel, experiment)
    texts = [intro, task, PLAYER_WORDS * isinstance(experiment.stage, TrainingSettings)]
    with prose("explain"):
        st.expander("Read the question again").markdown(f"{intro}\n\n**Predict.** {predict}")
        if name not in book.progress.done:
            st.button(
                "Explain what happened",
                type="primary",
                on_click=lambda: book.keep(book.progress.finished(name)),
            )
            return texts
        right = experiment.choices[experiment.answer]
        if guess == right:
            st.success(f"**You predicted it.** {right}")
        elif guess:
            st.info(f"**You predicted:** {guess}\n\n**The answer:** {right}")
        else:
            st.info(f"**The answer:** {right}")
        st.markdown(explain)
    return [*texts, explain]


def _predict(book: Notebook, name: str, prompt: str, choices: tuple[str, ...]) -> None:
    boxes = book.boxes(name, 1)
    chosen = choices.index(boxes.texts[0]) if boxes.texts[0] in choices else None

    def try_it() -> None:
        book.take_typed()
        if any(boxes.texts):
            book.submit(boxes)
        else:
            st.toast("Pick a prediction first.")

    st.radio(f"**Predict.** {prompt}", choices, chosen, key=boxes.keys[0])
    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: a quick click would come before the server has enabled it.
        st.button("Try it", type="primary", on_click=try_it)
        st.caption("Pick one first. It is fine to be wrong.", width="content")


def _exercise(book: Notebook, name: str) -> list[str]:
    if not book.is_loaded:  # the numbers depend on the seed that the browser holds
        st.caption("Loading your progress…")
        return []
    task = Task(name, book.progress.seed_for(name), "practice")
    ask(task, book)
    if task.question.blanks:
        st.button(
            "Practise with new numbers",
            type="tertiary",
            on_click=lambda: book.keep(book.progress.next_round(name)),
        )
    return [task.question.prompt, *task.question.options, *task.question.hints]


def _onward(
    panel: Panel[LessonSettings], path: dict[Place, Screen], here: Place, to_do: list[Place]
) -> None:
    places = list(path)
    later = places[places.index(here) + 1 :]
    if later:
        where = f"lesson: {course().lessons[later[0][0]].title}" if later[0][0] != here[0] else ""
        if here in to_do:
            _go(panel, "Skip for now", later[0], type="tertiary")
        else:
            _go(panel, f"Next {where}", later[0], type="primary")
    elif not to_do:
        st.success(FINISHED)
    elif to_do[0] != here:
        _go(panel, f"Back to the first part that is left: {path[to_do[0]].title}", to_do[0])


def _go(panel: Panel[LessonSettings], label: str, place: Place, **style: Any) -> None:
    lesson, at = place
    st.button(label, on_click=lambda: panel.change(lesson=lesson, at=at, step=-1), **style)
