"""Where the table comes from, and how it is read."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypeVar

import streamlit as st

from perceptron_lab.explain.numbers import counted
from perceptron_lab.learning.training import Progress
from perceptron_lab.owndata import needs
from perceptron_lab.owndata.split import usual_epochs
from perceptron_lab.settings.base import from_link, kinds_of, to_link
from perceptron_lab.settings.data import GUESSED, OWN, SAMPLES, UPLOAD, DataSettings, UploadSettings
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.tables import PAGE_LIMITS, Table, TableError, bundled_table
from perceptron_lab.tables.examples import check_learnable
from perceptron_lab.ui import scores
from perceptron_lab.ui.columns import Controls
from perceptron_lab.ui.kept import Kept
from perceptron_lab.ui.memory import NoRoom
from perceptron_lab.ui.panel import Panel
from perceptron_lab.ui.text import as_text, fault
from perceptron_lab.ui.uploads import Upload, forget_after_visit, uploader
from perceptron_lab.ui.work import forget_results, need, privately, remembered

T = TypeVar("T")

LIMITS = f"Up to {PAGE_LIMITS.rows:,} rows and {PAGE_LIMITS.columns:,} columns."
LARGE_NEED, LARGE_TABLE = 16 * 10**6, 100_000  # bytes and cells from which work waits for its turn
PREVIEW_ROWS, PREVIEW_COLUMNS = 10, 100
FOR_A_MODEL = "To get answers for it, choose “Use a saved model”."
NOT_IN_THIS_TAB = (
    "This link was made with someone's own table, and that table is not here. A link never holds "
    "a table, and the table is gone once its tab is closed. Upload the file to see its scores."
)

_bundled = cache(bundled_table)


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    table: Table | None
    fault: str  # why there is no table
    controls: Controls  # of its `ColumnSettings`
    upload: Upload | None = None

    @property
    def is_large(self) -> bool:
        return bool(self.table and self.table.rows * len(self.table.columns) > LARGE_TABLE)


def attempt(
    name: str, key: Hashable, label: str, work: Callable[[], T], *, large: bool
) -> tuple[T | None, str]:
    """A remembered result, or why there is none: a bad file is not read again at every click."""

    def guarded(progress: Progress) -> tuple[T | None, str]:
        try:
            return work(), ""
        except TableError as error:
            return None, str(error)

    return remembered(name, key, label, guarded, large=large)


class Shelf:
    """The tables that a visitor can choose from: the samples, and one of their own."""

    def __init__(self, panel: Panel[DataSettings]) -> None:
        new = Kept("table", int(PAGE_LIMITS.megabytes), needs.for_table_file)
        self.panel, self.kept = panel, st.session_state.setdefault("data.own table", new)
        self.own = Panel("data.upload", UPLOAD, linked=False)
        self.trying = Panel("data.offer", UPLOAD, linked=False)  # how a new file is read

    @property
    def is_own(self) -> bool:
        return self.panel.settings.dataset == OWN

    @property
    def _is_refused(self) -> bool:
        """With no table of their own to return to, a sample's scores would pass for the file's."""
        return bool(self.kept.refusal and not self.is_own)

    def show_controls(self) -> None:
        """For uploading, pasting or picking a table."""
        settings, tag = self.panel.settings, self.kept.tag
        # A link that was made with a table of one's own is of no use until a table is brought.
        invited = self.is_own and (settings.controls == "locked" or not self.kept.upload)
        if settings.is_open("dataset") or invited:
            uploader("A CSV, text or Excel file", "data.uploader", self._offer, self.kept.megabytes)
            st.caption(f"{LIMITS} It stays in this tab until you close it.")
            self._paste()
        options = ({OWN: f"Yours: {tag.name}"} if tag else {}) | SAMPLES
        chosen = settings.dataset if settings.dataset in options and not self._is_refused else None
        Controls(self.panel, settings).select("dataset", options, chosen, self._pick)

    def take_in(self) -> None:
        """Read a new file and use it, or say why not. Keep the tab's copy up to date."""
        kept, epochs = self.kept, self.panel.settings.epochs
        if self.is_own and self.own.settings.epochs != epochs:
            self.own.change(epochs=epochs)
        choices = to_link(self.own.settings, UPLOAD)
        kept.tell_tab(wanted=self.is_own, choices=choices, on_choices=self._restore)
        if self.panel.settings.part == "model" and kept.refusal.endswith(FOR_A_MODEL):
            kept.reconsider()
        with st.container():
            if (upload := kept.offered) and not kept.refusal:
                self._try(upload)
            if kept.refusal:
                self._show_refusal()

    def source(self) -> Source | None:
        """The chosen table; or None, after saying why it is not here."""
        settings, upload = self.panel.settings, self.kept.upload
        if self._is_refused:
            return None
        if not self.is_own:
            name = SAMPLES[settings.dataset]
            return Source(name, _bundled(name), "", Controls(self.panel, settings))
        if upload is None:
            self.kept.show_absence(NOT_IN_THIS_TAB)
            return None
        # Whoever may bring another table may also say how to use it.
        page = replace(settings, controls="open") if settings.is_open("dataset") else settings
        table, why = _read(upload, self.own.settings)
        return Source(upload.tag.name, table, why, Controls(self.own, page), upload)

    def _offer(self, name: str, content: bytes, *, pasted: bool = False) -> None:
        self.trying.change(**vars(UPLOAD))
        self.kept.offer(name, content, pasted=pasted)

    def _paste(self) -> None:
        """The fold is always drawn, so that closing it keeps its text."""
        with st.expander("Or paste a table", key="paste"), st.form("paste", border=False):
            text = st.text_area("Rows, as copied from a spreadsheet", key="data.pasted")
            pressed = st.form_submit_button("Use these rows")
        # A press is lost if another click overtakes it, but the text that it sent is not.
        seen = st.session_state.setdefault("data.pasted before", hash(text))
        if pressed or (text and hash(text) != seen):
            forget_after_visit()
            self._offer("Pasted table", text.encode(errors="replace"), pasted=True)
            st.session_state["data.pasted before"] = hash(text)

    def _try(self, upload: Upload) -> None:
        with privately():
            try:
                table, why = _read(upload, self.trying.settings)
            except NoRoom as error:
                self.kept.dismiss()
                table, why = None, str(error)
        if table and self.panel.settings.part != "model":
            try:
                check_learnable(table)
            except TableError as error:
                table, why = None, f"{error} {FOR_A_MODEL}"
        if table is None:
            self.kept.refuse(upload.tag.name, why)
        else:
            forget_results(but=upload.tag.id)
            self.own.change(**vars(self.trying.settings) | {"epochs": usual_epochs(table.rows)})
            self._turn_to(OWN)
            self.kept.accept(upload)  # last, so that a run which overtakes this one can finish it
        st.rerun()

    def _show_refusal(self) -> None:
        kept = self.kept
        fault(kept.refusal)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if kept.offered:
                controls = Controls(self.trying, UPLOAD)
                _reading_options(controls, kept.offered.tag.name, None, kept.reconsider)
            back = "Keep my table" if self.is_own else "Back to the sample"
            st.button(back, key="data.dismiss", on_click=kept.dismiss)
        if self.is_own and kept.tag:
            st.markdown(f"**{as_text(kept.tag.name)}** is still in use:")

    def _pick(self, name: str) -> None:
        self.kept.dismiss()
        if name != self.panel.settings.dataset:
            self._turn_to(name)

    def _turn_to(self, name: str) -> None:
        """What suited one table can be far too many epochs for the next."""
        epochs = self.own.settings.epochs if name == OWN else UPLOAD.epochs
        free = {"epochs": epochs} if self.panel.settings.is_open("epochs") else {}
        self.panel.change(dataset=name, **GUESSED, **free)

    def _restore(self, choices: dict[str, str]) -> None:
        self.own.change(**vars(from_link(choices, UPLOAD)[0]))


def _read(upload: Upload, how: UploadSettings) -> tuple[Table | None, str]:
    need(upload.need)
    key, large = how.changed(**GUESSED, epochs=1, split=False), upload.need > LARGE_NEED
    return attempt(upload.tag.id, key, "Reading…", lambda: how.read(upload.content), large=large)


def show_table(source: Source) -> None:
    """What was understood, or why nothing was; and the ways to read it otherwise."""
    if source.table:
        _preview(source, source.table)
    else:
        fault(f"{source.name}: {source.fault}")
    if isinstance(source.controls.panel.settings, UploadSettings):
        with st.container(horizontal=True):
            _reading_options(source.controls, source.name, source.table)


def _reading_options(
    controls: Controls, file: str, table: Table | None, then: Callable[[], None] = lambda: None
) -> None:
    """Another reading can give other columns, so what was chosen among them is guessed again."""
    how: UploadSettings = controls.panel.settings

    def change(name: str, value: str) -> None:
        controls.panel.change(**{name: value}, **GUESSED)
        then()

    for name in ("header", "separator", "decimal"):
        kind = kinds_of(how)[name]
        assert isinstance(kind, Choice)
        controls.select(name, kind.options, getattr(how, name), partial(change, name))
    if table and len(table.sheets) > 1:
        options = {"": "The largest"} | {name: name for name in sorted(table.sheets)}
        controls.select("sheet", options, how.sheet and table.sheets[0], partial(change, "sheet"))
    elif table is None and ".xls" in file.lower():
        # Another sheet may be readable, but their names are not known.
        shared = controls.widget("sheet", how.sheet, partial(change, "sheet"))
        if shared:
            st.text_input(value=how.sheet, **shared)


def _preview(source: Source, table: Table) -> None:
    header = "The first row names the columns." if table.has_header else "There is no header."
    size = f"{counted(table.rows, 'row')} and {counted(len(table.columns), 'column')}"
    st.markdown(f"**{as_text(source.name)}** has {size}. {header} {as_text(' '.join(table.notes))}")
    shown = table.preview(PREVIEW_ROWS, PREVIEW_COLUMNS)
    scores.table(list(shown), zip(*shown.values(), strict=True))
    cut = f" and {PREVIEW_COLUMNS} columns" if len(table.columns) > PREVIEW_COLUMNS else ""
    st.caption(f"The first {min(table.rows, PREVIEW_ROWS)} rows{cut}, as they were understood.")
