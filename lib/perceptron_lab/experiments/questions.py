"""The ready-made questions. An entry added here appears on the page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from perceptron_lab.experiments import bending, over_seeds, rivals
from perceptron_lab.experiments.answer import Answer, Asked
from perceptron_lab.experiments.measures import MEASURES
from perceptron_lab.learning.training import Progress

DOTS = "Each dot is one run. The bar is their median, and the box holds the middle half of them."


@dataclass(frozen=True)
class Question:
    title: str
    ask: Callable[[Asked, Progress | None], Answer]
    method: str
    controls: tuple[str, ...] = ("seeds", "seed")


QUESTIONS = {
    "rate": Question(
        "Does the learning rate matter?",
        over_seeds.rate,
        f"{DOTS} Each seed draws 100 new points on the two sides of a line. From zero, every "
        "weight is the rate times a sum of inputs, and the step activation uses only the sign of "
        "the weighted sum, as do Sign and Signum. A random start does not shrink with the rate, "
        "and Identity uses the size of the sum too. A run **diverges** when its weights grow "
        "without limit.",
    ),
    "order": Question(
        "Does the order of the points matter?",
        over_seeds.order,
        f"{DOTS} All runs start from zero and shuffle the points before each epoch, each in its "
        "own way. The perceptron stops at the first line that fits, and many lines do.",
    ),
    "margin": Question(
        "Does a narrow margin cause more mistakes?",
        over_seeds.margin,
        f"{DOTS} The **margin** is the empty strip on each side of the true line, in pixels. "
        f"Each mistake causes one update. {MEASURES['bound'].meaning} γ and R are "
        "measured on each run's own standardised points.",
    ),
    "truth": Question(
        "Is the learned line the true line?",
        over_seeds.truth,
        f"{DOTS} A known line sorts random points on a canvas, and the neuron sees only the "
        "points. **Disagreement** is the share of the canvas that the two lines put in different "
        "classes.",
    ),
    "sigmoid": Question(
        "Does a sigmoid bend the boundary?",
        bending.sigmoid,
        "The shading is the neuron's output, from 0 (orange) to 1 (blue). A sigmoid gives 0.5 "
        "exactly where the weighted sum is 0, and for inputs x₁ and x₂ that is a line. "
        "What can bend a boundary is a new input, or a hidden layer.",
        ("seed",),
    ),
    "mse": Question(
        "Does the perceptron minimise the MSE?",
        rivals.mse,
        "Here the **MSE** is the mean of (target − weighted sum)², with targets of ±1 and each "
        "line's weights scaled to make it as small as possible. It also grows when a point is far "
        "away on its own side. So an **outlier**, a point far from the rest, moves the line with "
        "the smallest MSE. (The MSE of the step activation's output, which other pages plot, only "
        "counts the wrong points.) Adaline and logistic regression are this neuron with identity "
        "and sigmoid. The SVM, or support vector machine, is scikit-learn's.",
        ("outlier", "seed"),
    ),
}


def answer(name: str, asked: Asked, progress: Progress | None = None) -> Answer:
    """A class asks the same question at the same time, so recent answers are shared."""
    shelf = _shelf(name, asked)
    if not shelf:
        shelf[:] = [QUESTIONS[name].ask(asked, progress)]
    return shelf[0]


@lru_cache(maxsize=32)
def _shelf(name: str, asked: Asked) -> list[Answer]:
    """A place for one answer. Caching `answer` itself would key it by a visitor's `progress`."""
    return []
