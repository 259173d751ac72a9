"""A file that a visitor works with. The server and the visitor's tab each keep a copy.

The server's copy ends with the session. The tab then says which file it was and what was chosen
for it, and sends it again when it is wanted: see `frontend/keeper.js`.
"""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, field

import streamlit as st

from perceptron_lab.ui.browser import Report, view
from perceptron_lab.ui.memory import NoRoom
from perceptron_lab.ui.text import as_text, fault
from perceptron_lab.ui.uploads import (
    TURNED_AWAY,
    Tag,
    Upload,
    forget_after_visit,
    keep,
    still_kept,
    uploader,
)

LONGEST_NOTE = 20_000


@dataclass(eq=False)
class Kept:
    """The file in use, and a newer one that takes its place only once it has been read."""

    noun: str
    megabytes: int
    need_of: Callable[[bytes], int]
    tag: Tag | None = None
    upload: Upload | None = None  # None while only the tab has it
    offered: Upload | None = None
    refusal: str = ""  # why the newest file is not in use
    heard: bool = False  # whether the tab has said what it has
    lost: bool = False  # whether the tab has no copy either
    delay: str = ""  # why the tab's copy could not be taken
    errand: str = field(default_factory=lambda: secrets.token_hex(8))  # one request for that copy

    def offer(self, name: str, content: bytes, *, pasted: bool = False) -> None:
        self.dismiss()
        if len(content) > self.megabytes * 2**20:
            self.refuse(name, f"The file is larger than the limit of {self.megabytes} MB.")
            return
        try:
            self.offered = keep(Tag.of(name, content, pasted=pasted), content, self.need_of)
        except NoRoom as error:
            self.refuse(name, str(error))

    def accept(self, upload: Upload) -> None:
        self.tag, self.upload, self.lost, self.delay = upload.tag, upload, False, ""
        self.dismiss()

    def refuse(self, name: str, why: str) -> None:
        self.refusal = f"{name} was not used. {why}"

    def reconsider(self) -> None:
        self.refusal = ""

    def dismiss(self) -> None:
        self.offered, self.refusal = None, ""

    def tell_tab(
        self,
        *,
        wanted: bool,
        choices: dict[str, str] | None = None,
        on_choices: Callable[[dict[str, str]], None] | None = None,
    ) -> None:
        """Have the tab keep the file and its `choices`. If `wanted`, it sends back what is gone."""

        def on_report(report: Report) -> None:
            if report.get("kind") == "lost":
                self.lost = self.upload is None
            elif report.get("kind") == "note":
                self.heard = True
                if not self.tag and (note := _read_note(report.get("text"))):
                    self.tag, self.upload = note[0], still_kept(note[0])
                    if on_choices:
                        on_choices(note[1])

        if self.upload:
            forget_after_visit()
        fetch = wanted and self.tag and not (self.upload or self.lost or self.delay)
        message = {
            "noun": self.noun,
            "tag": self.tag and asdict(self.tag),
            "note": self.tag and json.dumps({"tag": asdict(self.tag), "choices": choices or {}}),
            "ask": not (self.heard or self.tag),
            "wanted": wanted,
            "errand": self.errand if fetch else None,
        }
        with st.container(key=f"unseen-{self.noun}"):
            view("keeper", f"keeper.{self.noun}", message, on_report)
            if fetch:
                uploader("The tab's copy", self.errand, self._take_back, self.megabytes)
        if fetch and self.upload:
            st.rerun()

    def show_absence(self, otherwise: str = "") -> None:
        """Say why the file is not here. `otherwise` is for a tab that has never had one."""
        name = f"Your {self.noun} “{self.tag.name}”" if self.tag else ""
        if self.lost:
            why = "The server no longer has it, and this tab could not keep a copy."
            st.warning(as_text(f"{name} is gone. {why} Upload it again."))
        elif self.tag:
            if self.delay:
                fault(f"{name} cannot come back yet. {self.delay}")
            else:
                st.info(as_text(f"{name} is being loaded again from this tab…"))
            st.button("Try again", key=f"again.{self.noun}", on_click=self._ask_again)
        elif otherwise:
            st.info(otherwise if self.heard else f"Looking for your {self.noun} in this tab…")

    def _ask_again(self) -> None:
        self.errand, self.delay = secrets.token_hex(8), ""

    def _take_back(self, name: str, content: bytes) -> None:
        if self.upload or not self.tag:
            return
        if content != TURNED_AWAY and Tag.of(name, content).checksum != self.tag.checksum:
            self.lost = True
            return
        try:
            self.upload = keep(self.tag, content, self.need_of)
        except NoRoom as error:
            self.delay = str(error)


def _read_note(text: object) -> tuple[Tag, dict[str, str]] | None:
    """A note comes from the browser, so it can hold anything."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if isinstance(text, str) and len(text) <= LONGEST_NOTE:
            note = json.loads(text)
            tag = Tag(**note["tag"])
            if [*map(type, astuple(tag))] == [str, str, int, int, bool]:
                return tag, {name: str(value) for name, value in note["choices"].items()}
    return None
