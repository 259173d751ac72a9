"""A visitor's progress. The browser keeps it, so it outlives the session and the server."""

import secrets

import streamlit as st

from perceptron_lab.lessons import progress as saved
from perceptron_lab.lessons.progress import Progress
from perceptron_lab.ui.browser import Report, view
from perceptron_lab.ui.exports import download
from perceptron_lab.ui.page import folded

STORAGE_KEY = "perceptron-lab.progress"


class Notebook:
    """Change it in callbacks only: `connect` sends it to the browser at the top of the page."""

    def __init__(self) -> None:
        self.progress = Progress(_new_seed())
        self.known: str | None = None  # the browser's text when it last reported
        self.damage = ""  # why that text cannot be read; it is then left as it is
        self.set_aside = False
        self.refused = False

    @property
    def is_loaded(self) -> bool:
        return self.known is not None

    def keep(self, progress: Progress) -> None:
        if progress.fits:
            self.progress = progress
        else:
            st.toast("There is no room for more progress. Save it to a file, then start again.")

    def hear(self, report: Report) -> None:
        text = report.get("text")
        self.refused = not isinstance(text, str)
        self.known = text[: saved.LONGEST + 1] if isinstance(text, str) else self.known or ""
        self.damage, self.set_aside = "", False
        try:
            if self.known:
                self.progress = self.progress.with_stored(self.known)
        except ValueError as fault:
            self.damage = str(fault)

    def connect(self) -> None:
        held_back = not self.is_loaded or self.refused or (self.damage and not self.set_aside)
        message = {
            "key": STORAGE_KEY,
            "longest": saved.LONGEST,
            "wanted": None if held_back else self.progress.written(),
            "keepCopy": self.set_aside,
        }
        known = {"known": self.known} if self.is_loaded else {}
        view("storage", "progress", message | known, self.hear)


def notebook() -> Notebook:
    book: Notebook = st.session_state.setdefault("notebook", Notebook())
    return book


def show_trouble(book: Notebook) -> None:
    if book.refused:
        st.warning(
            "This browser will not store your progress. Before you leave, save it to a file "
            "under **Your progress**."
        )
    elif book.damage and not book.set_aside:
        st.warning(
            f"The progress in this browser cannot be read: {book.damage}. It has been left as "
            "it is, and nothing new is being saved."
        )
        st.button("Set it aside and save anew", on_click=setattr, args=(book, "set_aside", True))
        download("Download it", "damaged-progress.json", lambda: book.known or "", "As it is now.")


def show_files(book: Notebook, summary: str) -> None:
    """Save, load and start again, folded away."""
    if not (fold := folded("Your progress", "progress")):
        return
    upload = st.session_state.get("progress.uploads", 0)

    def load() -> None:
        if file := st.session_state.get(f"progress.file.{upload}"):
            st.session_state["progress.uploads"] = upload + 1  # a new key empties the uploader
            try:
                book.progress = book.progress.with_file(file.getvalue())
                st.session_state["progress.said"] = "Loaded, and added to what you had."
            except ValueError as fault:
                st.session_state["progress.said"] = f"That file was not loaded: {fault}."

    def restart() -> None:
        book.keep(book.progress.restarted(_new_seed()))
        st.session_state["progress.sure"] = False

    with fold:
        st.markdown(f"{summary} This browser remembers it.")
        note = "Load it in another browser to carry on there."
        download("Save to a file", "perceptron-progress.json", book.progress.written, note)
        st.file_uploader(
            "Load a saved file", key=f"progress.file.{upload}", on_change=load, max_upload_size=1
        )
        if said := st.session_state.pop("progress.said", ""):
            st.info(said)
        with st.container(horizontal=True, vertical_alignment="center"):
            sure = st.checkbox("Wipe my progress and homework answers", key="progress.sure")
            st.button("Start again", disabled=not sure, on_click=restart)


def _new_seed() -> int:
    return secrets.randbelow(10**9)
