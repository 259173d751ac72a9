"""Open a saved model, and let it answer for a table."""

import numpy as np
import streamlit as st

from perceptron_lab.data.names import listing, quote
from perceptron_lab.explain.numbers import counted
from perceptron_lab.exports.model_file import ModelError, from_json
from perceptron_lab.exports.sheets import to_csv
from perceptron_lab.learning.model import NONE, Model
from perceptron_lab.learning.training import Progress
from perceptron_lab.owndata import needs
from perceptron_lab.owndata.applying import Answers
from perceptron_lab.settings.data import UploadSettings
from perceptron_lab.tables import PAGE_LIMITS, Table
from perceptron_lab.tables.guesses import MAX_CATEGORIES
from perceptron_lab.ui import scores
from perceptron_lab.ui.data import MOST_CLASSES
from perceptron_lab.ui.exports import download
from perceptron_lab.ui.kept import Kept
from perceptron_lab.ui.memory import NoRoom
from perceptron_lab.ui.source import Source, attempt
from perceptron_lab.ui.text import as_text, fault
from perceptron_lab.ui.uploads import Upload, uploader
from perceptron_lab.ui.work import need, remembered

MODEL_MEGABYTES = 10


def use_model(source: Source, table: Table) -> None:
    st.markdown(
        "Every training page saves its model under **Download**. Open one here, and it answers "
        f"for each row of **{as_text(source.name)}**. The table needs no label."
    )
    new = Kept("model", MODEL_MEGABYTES, needs.for_model_file)
    kept: Kept = st.session_state.setdefault("data.own model", new)
    uploader("A model file", "data.model uploader", kept.offer, kept.megabytes)
    if offered := kept.offered:
        try:
            _opened(offered)
            kept.accept(offered)
        except (ModelError, NoRoom) as error:
            kept.dismiss()
            kept.refuse(offered.tag.name, str(error))
    kept.tell_tab(wanted=True)
    with st.container():
        if kept.refusal:
            fault(kept.refusal)
    if not (upload := kept.upload):
        kept.show_absence()
        return
    model = _opened(upload)
    extent = f"{counted(len(model.features), 'input')}: {listing(model.features, 8)}"
    st.caption(as_text(f"{upload.tag.name} is in use. It takes {extent}."))
    how, own = source.controls.panel.settings, source.upload
    if own:
        need(own.need + needs.for_answers(own.tag.size))

    def apply() -> Answers:
        """Only answers need each cell's text and line, so the file is read again for them."""
        if own and isinstance(how, UploadSettings):
            return Answers.of(model, how.read(own.content, as_written=True))
        return Answers.of(model, table)

    key, large = (model, table), source.is_large
    answers, why = attempt("data.answers", key, "Answering…", apply, large=large)
    if answers:
        _answers(answers)
    else:
        fault(f"The model does not fit this table. {why}")


def _opened(upload: Upload) -> Model:
    def read(progress: Progress) -> Model:
        model = from_json(upload.content)
        if len(model.classes) > MAX_CATEGORIES or len(model.features) > 2 * PAGE_LIMITS.columns:
            raise ModelError("The model has more classes or inputs than a table here can have.")
        return model

    need(upload.need)
    return remembered("data.model", upload.tag, "Reading…", read)


def _answers(answers: Answers, most: int = 10) -> None:
    classes, judged = answers.classes, answers.scores
    counts = np.bincount(answers.predicted[answers.predicted != NONE], minlength=len(classes))
    tally = ", ".join(
        f"{count:,} × {quote(name)}" for name, count in zip(classes, counts, strict=True)
    )
    st.markdown(as_text(f"It answers {tally}."))
    if judged:
        st.markdown(
            f"Accuracy **{scores.accuracy_text(judged)}**. "
            "If the model was trained on these rows, it may do worse on new data."
        )
    elif answers.true is None and (label := answers.model.label):
        st.markdown(as_text(f"There is no score, as the table has no {quote(label.column)}."))
    if answers.notes:
        st.warning("\n".join(f"- {as_text(note)}" for note in answers.notes))
    download(
        "Answers (CSV)",
        "answers.csv",
        lambda: to_csv(answers.lines()),
        "Your table, with the answer in front of each row.",
    )
    shown = answers.table.preview(most, most)
    if (written := answers.table.written) is not None:
        shown = {name: [cell[:60] for cell in written[name].iloc[:most]] for name in shown}
    names = [*classes, "–"]
    scores.table(
        ["Answer", *shown],
        zip((names[k] for k in answers.predicted[:most]), *shown.values(), strict=True),
    )
    if judged and len(classes) <= MOST_CLASSES:
        scores.show_scores(judged, classes, "data.applied")
