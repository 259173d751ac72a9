"""One run of an experiment, and a list of such runs in a link."""

from dataclasses import dataclass, fields
from typing import Annotated

from perceptron_lab.data.dataset import Dataset
from perceptron_lab.data.problems import SHAPES
from perceptron_lab.experiments.points import PIXELS, WIDEST_MARGIN, prepared
from perceptron_lab.settings.base import from_link, to_link
from perceptron_lab.settings.kinds import Choice, Kind, Number, Switch
from perceptron_lab.settings.playground import DATASET, POINTS
from perceptron_lab.settings.training import TrainingSettings

MOST_PINS = 5


@dataclass(frozen=True)
class RunSettings(TrainingSettings):
    dataset: Annotated[
        str,
        Choice(
            DATASET.label,
            DATASET.help,
            {"line": "Two sides of a line"} | {name: kind.title for name, kind in SHAPES.items()},
        ),
    ] = "line"
    points: Annotated[int, POINTS] = 100
    margin: Annotated[
        float,
        Number(
            "Margin",
            "No point is placed closer to the true line than this many pixels.",
            0,
            WIDEST_MARGIN,
            notches=(0, 5, 10, 20, 40, WIDEST_MARGIN),
        ),
    ] = 0.0
    noise: Annotated[
        float,
        Number(
            "Noise",
            f"How far each point is moved at random. For “Two sides of a line”, 1 means {PIXELS} "
            "pixels.",
            0,
            2,
            notches=(0, 0.1, 0.2, 0.5, 1, 2),
        ),
    ] = 0.0
    sort: Annotated[
        bool, Switch("Sort by class", "Take all points of one class first, then the others.")
    ] = False

    def data(self) -> Dataset:
        return prepared(
            *(self.dataset, self.points, self.margin, self.noise),
            *(self.sort, self.standardise, self.seed),
        )

    def dataset_to_learn(self) -> Dataset:
        return self.data()

    def run(self) -> "RunSettings":
        """Only what decides the run, without the rest of a page's settings."""
        deciding = (field.name for field in fields(RunSettings) if field.compare)
        return RunSettings(**{name: getattr(self, name) for name in deciding})

    def note(self, name: str) -> str | None:
        if name == "margin" and self.dataset != "line":
            return "This data has no true line, so this setting does nothing."
        if name == "sort" and self.shuffle:
            return "Shuffling undoes any sorting."
        return super().note(name)


RUN = RunSettings()


class Pins(Kind):
    """Each run is written as its differences from `RUN`.

    >>> Pins("", "").write((RUN.changed(rate=1, seed=3), RUN))
    'rate:1,seed:3~plain'
    """

    def read(self, text: str) -> tuple[RunSettings, ...]:
        runs = [] if text in ("", "none") else text.split("~")
        if len(runs) > MOST_PINS:
            raise ValueError(f"at most {MOST_PINS} runs")
        return tuple(dict.fromkeys(map(self._read_one, runs)))

    def write(self, value: tuple[RunSettings, ...]) -> str:
        links = (to_link(run, RUN).items() for run in value)
        return "~".join(",".join(map(":".join, link)) or "plain" for link in links) or "none"

    @staticmethod
    def _read_one(text: str) -> RunSettings:
        parts = [] if text == "plain" else [part.partition(":") for part in text.split(",")]
        run, ignored = from_link({name: value for name, _, value in parts}, RUN)
        if ignored:
            raise ValueError(f"runs like rate:1,seed:3~plain, without {ignored[0]}")
        return run.run()
