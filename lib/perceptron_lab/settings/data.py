"""The settings of the page for a visitor's own table."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters, Keep
from perceptron_lab.learning.training import Progress
from perceptron_lab.owndata.results import last_if_right
from perceptron_lab.owndata.split import USUAL_TEST_SHARE
from perceptron_lab.settings.base import Settings, kinds_of
from perceptron_lab.settings.kinds import Choice, Number, Switch, Words
from perceptron_lab.settings.training import EPOCHS, TEST_SHARE, TrainingSettings
from perceptron_lab.tables import BUNDLED, PAGE_LIMITS, Choices, Table, read_table

OWN = "own"  # in a link, in place of a sample's name
SAMPLES = {name.replace(" ", "-"): name.capitalize() for name in BUNDLED}
NO_INPUTS = "none"
GUESSED = {"label": 0, "positive": "", "inputs": "", "onehot": False}
DECIMALS: dict[str, Literal[".", ","]] = {"point": ".", "comma": ","}

_keep = kinds_of(TrainingSettings())["keep"]
assert isinstance(_keep, Choice)
KEEP = replace(_keep, options={"auto": "Last if no row is wrong, else average", **_keep.options})
LABEL = Number("Label", "The column to predict.", 0, PAGE_LIMITS.columns, whole=True)
POSITIVE = Words("Positive class", "The rows for which the neuron should fire.", most=1000)
INPUTS = Words("Inputs", "The columns that the neuron sees.", most=5000)


@dataclass(frozen=True)
class ColumnSettings(Settings):
    """Columns are counted from 1. What is 0 or empty is guessed."""

    label: Annotated[int, LABEL] = 0
    positive: Annotated[str, POSITIVE] = ""
    inputs: Annotated[str, INPUTS] = ""  # joined by dots, or NO_INPUTS
    onehot: Annotated[
        bool,
        Switch("One-hot label", "The label is one of several 0/1 columns, one for each class."),
    ] = False

    def choices(self, table: Table) -> Choices:
        """A column that the table lacks, which only a link can name, is ignored."""
        names = {str(number): name for number, name in enumerate(table.names, start=1)}
        features = tuple(names[number] for number in self.inputs.split(".") if number in names)
        return Choices(
            label=names.get(str(self.label)),
            positive=self.positive or None,
            features=features if features or self.inputs == NO_INPUTS else None,
            one_hot=self.onehot,
        )


def column_settings(table: Table, choices: Choices) -> dict[str, Any]:
    """The other way round: the values of `ColumnSettings` that give these choices."""
    numbers = {name: number for number, name in enumerate(table.names, start=1)}
    cut = "" if choices.threshold is None else f">={choices.threshold}"
    return {
        "label": numbers[str(choices.label)],
        "positive": choices.positive or cut,
        "inputs": ".".join(str(numbers[name]) for name in choices.features or ()),
        "onehot": choices.one_hot,
    }


@dataclass(frozen=True)
class UploadSettings(ColumnSettings):
    """How a visitor's own table is read. These stay out of the link, as the table does."""

    header: Annotated[
        str,
        Choice(
            "First row",
            "Whether the table begins with the names of its columns.",
            {"guess": "Guess", "names": "Names", "data": "Data"},
            inline=True,
        ),
    ] = "guess"
    separator: Annotated[
        str,
        Choice(
            "Separator",
            "The character between the cells of a text file.",
            {n: n.capitalize() for n in ("guess", "comma", "semicolon", "tab", "bar", "spaces")},
        ),
    ] = "guess"
    decimal: Annotated[
        str,
        Choice(
            "Decimal mark",
            "It decides whether 1,234 means a little over one, or over a thousand.",
            {"guess": "Guess", "point": "Point", "comma": "Comma"},
            inline=True,
        ),
    ] = "guess"
    sheet: Annotated[str, Words("Sheet", "The part of the workbook that holds the table.")] = ""
    epochs: Annotated[int, EPOCHS] = 100  # put aside here during a look at a sample
    # A link cannot tell a test share of 0.2 that was asked for from the default.
    split: Annotated[bool, Switch("Split", "Whether a test share was chosen for this table.")] = (
        False
    )

    def read(self, content: bytes | str, *, as_written: bool = False) -> Table:
        return read_table(
            content,
            header=None if self.header == "guess" else self.header == "names",
            sheet=self.sheet or None,
            separator=None if self.separator == "guess" else self.separator,
            decimal=DECIMALS.get(self.decimal),
            as_written=as_written,
            limits=PAGE_LIMITS,
        )


@dataclass(frozen=True)
class DataSettings(TrainingSettings, ColumnSettings):
    dataset: Annotated[
        str,
        Choice(
            "Table",
            "Your own, or one that comes with scikit-learn.",
            SAMPLES | {OWN: "Your own"},
        ),
    ] = "breast-cancer"
    part: Annotated[
        str,
        Choice(
            "Topic",
            "",
            {"train": "Train", "table": "See the table", "model": "Use a saved model"},
            inline=True,
        ),
    ] = field(default="train", compare=False)
    test: Annotated[float, TEST_SHARE] = USUAL_TEST_SHARE
    keep: Annotated[Keep | Literal["auto"], KEEP] = "auto"  # type: ignore[assignment]

    def params(self) -> Hyperparameters:
        keep = "average" if self.keep == "auto" else self.keep
        return TrainingSettings.params(replace(self, keep=keep))

    def fit_to(self, data: Dataset, progress: Progress | None, limit: int | None = None) -> Fit:
        fit = super().fit_to(data, progress, limit)
        return last_if_right(fit) if self.keep == "auto" else fit

    def note(self, name: str) -> str | None:
        return None if name == "bias" else super().note(name)  # that note needs a built-in dataset


DATA = DataSettings(shuffle=True)
UPLOAD = UploadSettings()
