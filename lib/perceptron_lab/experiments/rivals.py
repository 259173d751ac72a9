"""Does the perceptron minimise the MSE? Four ways to place a line, on points with an outlier."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.experiments.answer import Answer, Asked, Exhibit
from perceptron_lab.experiments.points import with_outlier
from perceptron_lab.explain.numbers import counted, number
from perceptron_lab.figures.runs import lines_figure
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.training import Progress

OURS = {
    "Perceptron": Hyperparameters(epochs=10_000),
    # Small steps, or Adaline would circle round its minimum instead of resting there.
    "Adaline": Hyperparameters(activation="identity", learning_rate=1e-5, epochs=30_000),
    "Logistic regression": Hyperparameters(activation="sigmoid", epochs=2000),
}
AIMS = {
    "Perceptron": "no mistakes",
    "Adaline": "the smallest MSE",
    "Logistic regression": "the smallest log-loss",
    "Linear SVM": "the widest margin",
}


@dataclass(frozen=True, eq=False)
class Rival:
    line: Floats
    wrong: int
    mse: float

    @classmethod
    def of(cls, line: Floats, rows: Points, answers: Ints) -> Self:
        """The MSE is that of the weighted sum against targets of ±1.

        Scaling all weights leaves the line where it is, so each line is judged at its best scale.
        """
        z, targets = rows.X @ line[:-1] + line[-1], np.where(rows.positive, 1.0, -1.0)
        scale = max(0.0, float(z @ targets / (z @ z)))
        wrong = int(np.count_nonzero(answers != rows.positive))
        return cls(line, wrong, float(np.mean((targets - scale * z) ** 2)))


def rivals(data: Dataset) -> dict[str, Rival]:
    from sklearn.svm import SVC  # slow to import, and most pages do without

    rows, found = data.train, {}
    for name, params in OURS.items():
        fit = Fit.of(data, params)
        found[name] = Rival.of(fit.boundary_line, rows, fit.answers(rows))
    svm = SVC(kernel="linear", C=1000).fit(rows.X, rows.positive)
    line = np.append(svm.coef_, svm.intercept_)
    return found | {"Linear SVM": Rival.of(line, rows, svm.predict(rows.X))}


def mse(asked: Asked, progress: Progress | None = None) -> Answer:
    data = with_outlier(asked.outlier, asked.seed)
    found = rivals(data)
    best = min(found, key=lambda name: found[name].mse)
    if best == "Perceptron":
        headline, rival = "Here its line happens to have the smallest MSE.", "Adaline"
    else:
        headline, rival = f"No. Of these four, {best} has the smallest MSE.", best
    ours, theirs = found["Perceptron"], found[rival]
    detail = (
        f"The perceptron's line has an MSE of {number(ours.mse, 3)} and gets "
        f"{counted(ours.wrong, 'point')} wrong. {rival}'s has {number(theirs.mse, 3)} and gets "
        f"{theirs.wrong} wrong."
    )
    if theirs.mse < ours.mse and theirs.wrong > ours.wrong:
        detail += " So a smaller MSE can mean more mistakes."
    figure = lines_figure(data, {name: rival.line for name, rival in found.items()})
    rows = ((name, AIMS[name], number(one.mse, 3), str(one.wrong)) for name, one in found.items())
    return Answer(
        headline,
        detail,
        (Exhibit("Four lines, and an outlier at the bottom right", figure, detail),),
        (("Method", "Aims at", "MSE of the weighted sum", "Points wrong"), *rows),
    )
