"""A visitor's progress. The browser keeps it, so it outlives the session and the server."""

import secrets
from dataclasses import dataclass

import streamlit as st

from perceptron_lab.course import progress as saved
from perceptron_lab.course.homework import LONGEST_ID, plain
from perceptron_lab.course.progress import Progress
from perceptron_lab.ui.browser import Report, view
from perceptron_lab.ui.exports import download
from perceptron_lab.ui.page import folded
from perceptron_lab.ui.text import as_text

STORAGE_KEY = "perceptron-lab.progress"
LONGEST_TEXT = 2000  # in one box, or of one choice


@dataclass
class Boxes:
    """The widgets that hold the answer on the screen."""

    name: str  # the answer's
    texts: tuple[str, ...]  # what they held when the server last looked
    best: tuple[str, ...]  # what the progress held then
    edition: str  # widgets take a text from the server only when they are new

    @property
    def keys(self) -> list[str]:
        return [f"answer.{self.name}.{self.edition}.{j}" for j in range(len(self.texts))]


class Notebook:
    """Change it in callbacks only: `connect` sends it to the browser at the top of the page."""

    def __init__(self) -> None:
        self.progress = Progress(_new_seed())
        self.known: str | None = None  # the browser's text when it last reported
        self.damage = ""  # why that text cannot be read; it is then left as it is
        self.set_aside = False
        self.refused = False
        self.student = ""  # this tab's own, whoever signs in on another
        self.notice = ""  # about the last file or restart; it stays until the visitor moves on
        self._boxes: Boxes | None = None

    @property
    def is_loaded(self) -> bool:
        return self.known is not None

    def keep(self, progress: Progress) -> None:
        if progress.fits:
            self.progress = progress
        else:
            st.toast("There is no room for more progress. Save it to a file, then start again.")

    def sign(self, student: str) -> None:
        self.student, self.notice = student.strip()[:LONGEST_ID], ""
        self.keep(self.progress.signed(self.student))

    def boxes(self, name: str, count: int) -> Boxes:
        """Boxes for that answer. A file or another tab that changes it gives them a new edition."""
        best = self.progress.best(name)
        texts = (*best, *[""] * count)[:count]
        if not self._boxes or self._boxes.name != name:
            self._boxes = Boxes(name, texts, best, str(self.progress.restarts))
        elif self._boxes.best != best:
            self._boxes = Boxes(name, texts, best, f"{self._boxes.edition}x")
        return self._boxes

    def take_typed(self) -> None:
        """Keep what is in the boxes. Their own callbacks are lost if a click overtakes them."""
        if not (boxes := self._boxes) or any(key not in st.session_state for key in boxes.keys):
            return
        texts = tuple(str(st.session_state[key] or "")[:LONGEST_TEXT] for key in boxes.keys)
        if texts != boxes.texts:
            self.keep(self.progress.drafted(boxes.name, texts))
            boxes.texts, boxes.best = texts, self.progress.best(boxes.name)

    def submit(self, boxes: Boxes) -> None:
        self.take_typed()
        self.keep(self.progress.answered(boxes.name, boxes.texts))
        boxes.best = self.progress.best(boxes.name)

    def hear(self, report: Report) -> None:
        text, student = report.get("text"), report.get("student")
        was_loaded, restarts = self.is_loaded, self.progress.restarts
        self.refused = not isinstance(text, str)
        self.known = text[: saved.LONGEST + 1] if isinstance(text, str) else self.known or ""
        self.damage, self.set_aside = "", False
        try:
            if self.known:
                self.progress = self.progress.with_stored(self.known)
        except ValueError as fault:
            self.damage = str(fault)
        if not was_loaded and isinstance(student, str) and saved.is_text(student):
            self.student = student[:LONGEST_ID]
        elif self.progress.restarts != restarts:
            self.student = ""
        self.student = self.student or self.progress.student[:LONGEST_ID]

    def connect(self) -> None:
        held_back = not self.is_loaded or self.refused or (self.damage and not self.set_aside)
        message = {
            "key": STORAGE_KEY,
            "longest": saved.LONGEST,
            "wanted": None if held_back else self.progress.written(),
            "keepCopy": self.set_aside,
            "student": self.student,
        }
        known = {"known": self.known} if self.is_loaded else {}
        view("storage", "progress", message | known, self.hear)


def notebook() -> Notebook:
    book: Notebook = st.session_state.setdefault("notebook", Notebook())
    book.take_typed()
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
        st.button(
            "Set it aside and save new progress", on_click=setattr, args=(book, "set_aside", True)
        )
        download("Download it", "damaged-progress.json", lambda: book.known or "", "As it is now.")


def show_files(book: Notebook, summary: str) -> None:
    """Save, load and start again, folded away."""
    if not (fold := folded("Your progress", "progress")):
        book.notice = ""
        return
    upload = st.session_state.get("progress.uploads", 0)

    def load() -> None:
        if file := st.session_state.get(f"progress.file.{upload}"):
            st.session_state["progress.uploads"] = upload + 1  # a new key empties the uploader
            book.notice = _load(book, file.getvalue())

    def restart() -> None:
        if st.session_state.get("progress.sure"):
            book.keep(book.progress.restarted(_new_seed()))
            book.student, book.notice = "", "Your progress has been deleted."
            st.session_state["progress.sure"] = False
        else:
            book.notice = "To start again, first tick the box."

    with fold:
        st.markdown(f"{summary} This browser remembers it.")
        download(
            "Save to a file",
            "perceptron-progress.json",
            book.progress.signed(book.student).written,
            "Load it in another browser to continue there.",
        )
        st.file_uploader(
            "Load a saved file", key=f"progress.file.{upload}", on_change=load, max_upload_size=1
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.checkbox("Delete my progress and homework answers", key="progress.sure")
            st.button("Start again", on_click=restart)
        if book.notice:
            st.info(book.notice)


def _load(book: Notebook, content: bytes) -> str:
    """Returns what to tell the visitor."""
    try:
        book.progress = book.progress.signed(book.student).with_file(content)
    except ValueError as fault:
        return f"That file was not loaded: {fault}."
    book.student, owner = book.progress.student[:LONGEST_ID], saved.read(content).student
    if plain(owner) in ("", plain(book.student)):
        return "Loaded, and added to what you had."
    return (
        f"Loaded. Your id is still **{as_text(book.student)}**. To see the file's homework "
        f"answers, change it to **{as_text(owner[:LONGEST_ID])}**."
    )


def _new_seed() -> int:
    return secrets.randbelow(10**9)
