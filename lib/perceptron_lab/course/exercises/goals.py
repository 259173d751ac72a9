"""Meet a goal. Many answers are right, so each one is tried out, not compared with a key."""

from collections.abc import Callable
from itertools import product

import numpy as np

from perceptron_lab.course.exercises.sums import STEP_RULE, described, worked, worked_rows
from perceptron_lab.course.exercises.updates import NAMES
from perceptron_lab.course.question import Dice, Question, Slip, Values
from perceptron_lab.data import problems
from perceptron_lab.data.dataset import Points
from perceptron_lab.data.problems import GATE_NAMES
from perceptron_lab.explain import gates
from perceptron_lab.explain.numbers import exact
from perceptron_lab.geometry.separability import line_exists
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.learning.training import train
from perceptron_lab.replay import replay

# The gates with a line that need both inputs.
BUILDABLE = [outputs for outputs in GATE_NAMES if outputs.count("1") % 2]


def _table(rows: Points) -> list[list[str]]:
    cells = np.column_stack([rows.X, rows.positive])
    return [["x₁", "x₂", "Target"], *([*map(exact, row)] for row in cells)]


def _first_wrong(
    rows: Points, completed: Callable[[Values], Values] = list
) -> Callable[[Values], str | None]:
    """Tries weights and a bias on the rows, and works through a row that they get wrong."""

    def fault(values: Values) -> str | None:
        *w, b = completed(values)
        wrong = rows[Neuron.by_hand(w, b).wrong(rows.X, rows.positive)]
        if not wrong:
            return None
        x, needed = wrong.X[0].tolist(), "0 or more" if wrong.positive[0] else "below 0"
        return (
            f"You have {len(rows) - len(wrong)} of {len(rows)} right. For ({exact(x[0])}, "
            f"{exact(x[1])}) you get z = {worked(w, x, b)}, but it must be {needed}."
        )

    return fault


def _weights_question(
    prompt: str, rows: Points, answer: Values, hints: tuple[str, str]
) -> Question:
    *w, b = answer
    return Question(
        prompt,
        table=_table(rows),
        points=rows,
        blanks=NAMES,
        answer=answer,
        fault=_first_wrong(rows),
        slips=[
            (
                [-value for value in answer],
                "The line is right, but the wrong side fires. Change all three signs.",
            ),
            ([0, 0, 0], "With all three at 0, z is always 0, so the neuron always fires."),
        ],
        hints=hints,
        solution=f"One answer of many is {described(w, b)}.\n\n"
        f"{worked_rows(w, rows.X.tolist(), b)}",
    )


def build_gate(dice: Dice) -> Question:
    outputs = dice.pick(BUILDABLE)
    rows = problems.gate(outputs).train
    fires_once = outputs.count("1") == 1
    odd, side = rows.X[rows.positive == fires_once][0], 1 if fires_once else -1
    w = side * (2 * odd - 1)
    return _weights_question(
        f"Find weights and a bias for the gate **{GATE_NAMES[outputs]}**: the neuron's output "
        f"must equal the target in every row. {STEP_RULE}",
        rows,
        [*w.tolist(), side / 2 - float(w @ odd)],
        (
            f"The row ({odd[0]:g}, {odd[1]:g}) is the only one with its target. Draw a line that "
            "separates it from the rest.",
            f"Try w₁ = {exact(w[0])} and w₂ = {exact(w[1])}. Work out the four sums without a "
            "bias. Then choose b so that only the rows with target 1 reach 0.",
        ),
    )


def _scattered(dice: Dice, each: int) -> tuple[Points, Values]:
    """So many points of each class on a grid, and a line between the classes."""
    w = [dice.signed(2), dice.signed(2)]
    line = [*w, dice.pick((-0.5, 0.5)) - 3 * sum(w)]
    X = np.array(dice.shuffled(product(range(7), repeat=2)), dtype=float)
    grid = Points(X, Neuron.by_hand(w, line[2]).fires(X))
    return grid[grid.positive][:each] + grid[~grid.positive][:each], line


def separate(dice: Dice) -> Question:
    rows, line = _scattered(dice, 3)
    return _weights_question(
        "Inputs need not be 0 or 1. Find weights and a bias so that the neuron fires for the "
        "points with target 1, and for no others.",
        rows,
        line,
        (
            "The weights point towards the side that fires. If that side is to the right, make "
            "w₁ positive. If it is towards the top, make w₂ positive.",
            f"Try w₁ = {exact(line[0])} and w₂ = {exact(line[1])}. Work out the sums without a "
            "bias. Then choose b so that only the points with target 1 reach 0.",
        ),
    )


def spoil(dice: Dice) -> Question:
    rows, _ = _scattered(dice, 3)
    ones = rows.X[rows.positive]
    middle = ones[:2].mean(axis=0)
    first, second = (f"({x:g}, {y:g})" for x, y in ones[:2])

    def fault(values: Values) -> str | None:
        more = rows + Points(np.array([values], dtype=float), np.array([False]))
        try:
            exists = line_exists(more.X, more.positive)
        except ValueError:
            return "That point is too close to a line to check. Try a point with fewer digits."
        return "A line can still separate them. It only has to move or turn." if exists else None

    zeros = rows.X[~rows.positive]
    slips: list[Slip] = [
        (
            zeros[:2].mean(axis=0).tolist(),
            "That point lies among its own class, so the same line still works.",
        )
    ]
    return Question(
        "A line can separate these points. Add one more point, **with target 0**, so that no "
        "line can. Where do you put it?",
        table=_table(rows),
        points=rows,
        drawn_as="point",
        blanks=("x₁", "x₂"),
        answer=middle.tolist(),
        fault=fault,
        slips=slips,
        hints=(
            "If two points are on the same side of a line, so is every point between them.",
            f"Any line that works has both {first} and {second} on its firing side.",
        ),
        solution=f"One answer of many is ({middle[0]:g}, {middle[1]:g}), halfway between {first} "
        f"and {second}. A neuron that fires for those two must fire between them. "
        "But the new point has target 0.",
    )


def diverge(dice: Dice) -> Question:
    x, target = dice.pick((0.5, 1, 2, 4, 5, 10, 20)), dice.pick((-1, 1))
    lands = 1 / x**2  # the rate at which one update removes the whole error
    limit = dice.pick((4, 5, 6)) * lands

    def errors(rate: float) -> list[float]:
        params = Hyperparameters(rate, epochs=3, activation="identity", fit_intercept=False)
        found: list[float] = replay(
            [[x]], [target > 0], train([[x]], [target > 0], params)
        ).errors.tolist()
        return found

    def fault(values: Values) -> str | None:
        if not 0 < values[0] < limit * (1 - 1e-12):
            return f"The rate must be above 0 and below {exact(limit)}."
        first, second, *_ = errors(values[0])
        if abs(second) > abs(first) * (1 + 1e-12):
            return None
        return f"The error goes from {exact(first)} to {exact(second)}. It does not grow."

    return Question(
        f"A neuron has the identity activation, so its output is z. It has no bias and one weight, "
        f"which starts at 0. It trains again and again on one point: x = {x}, with target "
        f"{exact(target)}. Find a learning rate **below {exact(limit)}** at which it diverges: "
        "the error grows in size with every update.",
        blanks=("rate",),
        answer=[3 * lands],
        fault=fault,
        slips=[
            ([lands], "That rate lands exactly on the target. To diverge, it must overshoot."),
            (
                [2 * lands],
                "That rate is exactly on the limit: the error changes its sign but keeps its size.",
            ),
        ],
        hints=(
            "An update changes the weight by rate × error × x. So it changes the output by "
            "rate × error × x². It must jump past the target, and land further away than it was.",
            f"The output must move by more than twice the error: rate × {exact(x**2)} > 2.",
        ),
        solution=f"Each update multiplies the error by 1 − rate × x². That is below −1 for any "
        f"rate above 2 ÷ {exact(x**2)} = {exact(2 * lands)}. At rate {exact(3 * lands)} the "
        f"errors are {', '.join(map(exact, errors(3 * lands)))}, and so on.",
    )


def third_input(dice: Dice) -> Question:
    lifted = gates.learned(problems.GATES["xor"], ("x1x2",)).data.train
    rows = Points(lifted.inputs, lifted.y)
    b = -dice.whole(1, 4)
    w = [dice.whole(1, 4) - b, dice.whole(1, 4) - b]
    both = sum(w) + b
    answer = -both - 1
    return Question(
        f"A neuron gets the product x₁x₂ as a third input, so z = w₁x₁ + w₂x₂ + w₃x₁x₂ + b. "
        f"It has {described(w, b)}. Find a w₃ with which it computes XOR.",
        table=_table(problems.gate(problems.GATES["xor"]).train),
        blanks=("w₃",),
        answer=[answer],
        fault=_first_wrong(rows, lambda values: [*w, values[0], b]),
        slips=[
            ([-both], "That makes z exactly 0 for (1, 1), and z = 0 still fires."),
            ([-answer], "A positive w₃ raises z for (1, 1). That row must stay quiet."),
        ],
        hints=(
            "The product x₁x₂ is 0 in three of the rows, so w₃ changes only the row (1, 1).",
            f"For (1, 1), z = {both} + w₃. It must be below 0.",
        ),
        solution=f"Any w₃ below {exact(-both)} works. With w₃ = {exact(answer)}, and the inputs "
        f"written as (x₁, x₂, x₁x₂):\n\n{worked_rows([*w, answer], rows.X.tolist(), b)}",
    )
