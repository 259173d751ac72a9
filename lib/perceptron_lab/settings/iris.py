"""The Iris page's settings."""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.data.problems import MEASUREMENTS, SPECIES
from perceptron_lab.settings.kinds import Choice
from perceptron_lab.settings.training import TEST_SHARE, TrainingSettings

SHORT_NAMES = ("sl", "sw", "pl", "pw")
COLUMNS = {
    f"{SHORT_NAMES[first]}-{SHORT_NAMES[second]}": (first, second)
    for first, second in combinations(range(4), 2)
} | {"all": (0, 1, 2, 3)}


def _title(columns: tuple[int, ...]) -> str:
    names = ", ".join(MEASUREMENTS[column] for column in columns)
    return "All four" if len(columns) == 4 else names.capitalize()


@dataclass(frozen=True)
class IrisSettings(TrainingSettings):
    species: Annotated[
        str,
        Choice(
            "Species",
            "The species for which the neuron should fire. With all three, each species gets its "
            "own neuron.",
            {name: name.capitalize() for name in SPECIES} | {"all": "All three"},
        ),
    ] = "setosa"
    against: Annotated[
        str,
        Choice(
            "Against",
            "The flowers for which it should stay quiet.",
            {"rest": "The rest"} | {name: name.capitalize() for name in SPECIES},
        ),
    ] = "rest"
    columns: Annotated[
        str,
        Choice(
            "Measurements",
            "The neuron's inputs. Sepals are the outer parts of the flower, petals the inner ones.",
            {name: _title(columns) for name, columns in COLUMNS.items()},
        ),
    ] = "sl-sw"
    test: Annotated[float, TEST_SHARE] = 0.5

    def row_noun(self) -> str:
        return "flower"

    def dataset_to_learn(self) -> Dataset:
        against = "rest" if self.against == self.species else self.against
        return problems.iris(self.species, against, COLUMNS[self.columns], self.test, self.seed)

    def note(self, name: str) -> str | None:
        if name == "against" and self.against == self.species:
            return "That is the same species, so the rest are used."
        return super().note(name)


IRIS = IrisSettings(seed=42, start="random", rate=0.02)
CLASSIC = IRIS.changed(standardise=False, start="zeros", rate=0.001, ties="negative")
ALL_THREE = IRIS.changed(species="all", columns="pl-pw", activation="sigmoid")
PRESETS = {
    "The classic run": CLASSIC,
    "Petals": IRIS.changed(columns="pl-pw"),
    "The hard pair": IRIS.changed(
        species="virginica", against="versicolor", columns="pl-pw", seed=1
    ),
    "All three": ALL_THREE,
}
