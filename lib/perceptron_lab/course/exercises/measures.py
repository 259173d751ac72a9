"""Work out the numbers that describe data, a run or a score."""

import numpy as np

from perceptron_lab.course.question import Dice, Question
from perceptron_lab.data.confusion import Confusion
from perceptron_lab.explain.numbers import exact, percent, term

AS_A_SHARE = "You may type a fraction, a percentage, or a decimal rounded to two places."


def mse(dice: Dice) -> Question:
    count = dice.pick((5, 8, 10))
    missed, false = dice.whole(1, 2), dice.whole(1, 2)
    right = [(dice.whole(0, 1),) * 2 for _ in range(count - missed - false)]
    targets, outputs = np.array(dice.shuffled([(1, 0)] * missed + [(0, 1)] * false + right)).T
    errors, wrong = targets - outputs, missed + false
    return Question(
        f"Here are a neuron's outputs for {count} points. What is its MSE, the mean squared error?",
        table=[("Point", *range(1, count + 1)), ("Target", *targets), ("Output", *outputs)],
        blanks=("MSE",),
        answer=[float(np.mean(errors**2))],
        slips=[
            ([float(errors.mean())], "Your errors cancelled. Square each one before you add."),
            ([wrong], "That is the sum of the squares. Divide by the number of points."),
            ([1 - wrong / count], "That is the share that is right. The MSE measures mistakes."),
        ],
        hints=(
            "Find each point's error, target − output, and square it. Then take the mean.",
            f"The errors are {', '.join(map(exact, errors))}.",
        ),
        solution=f"The squared errors are {', '.join(map(exact, errors**2))}. They add up to "
        f"{wrong}, so the MSE is {wrong} ÷ {count} = {exact(wrong / count)}.",
    )


def mistake_bound(dice: Dice) -> Question:
    radius, margin = dice.whole(3, 9), dice.pick((0.1, 0.2, 0.25, 0.5))
    ratio = radius / margin
    return Question(
        f"Some points have the margin γ = {margin}, and R = {radius}. A step neuron trains on them "
        "from zero weights. By the convergence theorem, at most how many updates can it make?",
        blanks=("updates",),
        answer=[ratio**2],
        slips=[
            ([ratio], "That is R/γ. The bound is its square."),
            ([radius * ratio], "You squared only R. Square the whole fraction."),
            (
                [(radius * margin) ** 2],
                "You multiplied by γ. Divide: a narrow margin means more work.",
            ),
        ],
        hints=("The bound is (R/γ)².", f"R/γ = {radius} ÷ {margin} = {exact(ratio)}."),
        solution=f"(R/γ)² = ({radius} ÷ {margin})² = {exact(ratio)}² = {exact(ratio**2)}. "
        "That is an upper limit: a run may need far fewer.",
    )


def standardise(dice: Dice) -> Question:
    mean, spread = 10 * dice.whole(25, 35), dice.pick((20, 40, 50, 80))
    gap = spread * dice.signed(5) / 2
    x = mean + gap
    return Question(
        f"In the training points, an input has the mean {mean} and the standard deviation "
        f"{spread}. One point has x = {exact(x)}. What is that value once standardised?",
        blanks=("standardised x",),
        answer=[gap / spread],
        slips=[
            ([gap], "You subtracted the mean. Now divide by the standard deviation."),
            ([x / spread], "You divided, but did not subtract the mean first."),
            ([-gap / spread], "The sign is wrong. It is x − mean, in that order."),
        ],
        hints=(
            "Subtract the mean. Then divide by the standard deviation.",
            f"x − mean = {exact(gap)}.",
        ),
        solution=f"({exact(x)} − {mean}) ÷ {spread} = {term(gap)} ÷ {spread} = "
        f"{exact(gap / spread)}.",
    )


def flowers(dice: Dice) -> Confusion:
    """Test results with versicolor as class 0 and virginica as class 1."""
    few, more = dice.shuffled([dice.whole(1, 4), dice.whole(5, 9)])
    return Confusion(np.array([[dice.whole(15, 30), few], [more, dice.whole(10, 25)]]))


def _matrix(scores: Confusion) -> list[tuple[object, ...]]:
    return [
        ("Flowers", "Predicted versicolor", "Predicted virginica"),
        ("Truly versicolor", *scores.counts[0]),
        ("Truly virginica", *scores.counts[1]),
    ]


def accuracy(dice: Dice) -> Question:
    scores = flowers(dice)
    (first, _), (_, second) = scores.counts
    total = int(scores.counts.sum())
    return Question(
        f"This confusion matrix counts a neuron's answers on test flowers. What is its accuracy? "
        f"{AS_A_SHARE}",
        table=_matrix(scores),
        blanks=("accuracy",),
        shares=True,
        answer=[scores.accuracy],
        slips=[
            ([1 - scores.accuracy], "That is the share that is wrong. Count the right ones."),
            ([second / total], "You counted only the virginicas. A right versicolor counts too."),
        ],
        hints=(
            "Accuracy is the number of right answers, divided by the number of all answers.",
            f"The prediction matches the truth in two cells: {first} and {second}.",
        ),
        solution=f"{first} + {second} = {first + second} flowers are right, out of {total}. "
        f"That is {percent(scores.accuracy)}.",
    )


def precision_and_recall(dice: Dice) -> Question:
    scores = flowers(dice)
    (_, false), (missed, found) = scores.counts
    precision, recall = scores.precision[1], scores.recall[1]
    return Question(
        f"What are this neuron's precision and recall **for virginica**? {AS_A_SHARE}",
        table=_matrix(scores),
        blanks=("precision", "recall"),
        shares=True,
        answer=[precision, recall],
        slips=[
            ([recall, precision], "You swapped them. Precision divides by those predicted."),
            ([scores.precision[0], scores.recall[0]], "Those are versicolor's. Use virginica's."),
        ],
        hints=(
            "Precision: of the flowers called virginica, what share truly are? "
            "Recall: of the true virginicas, what share was found?",
            f"Both fractions have {found} on top. Divide by its column's total for precision, "
            "and by its row's total for recall.",
        ),
        solution=f"{found + false} flowers were called virginica, and {found} of them are: "
        f"the precision is {percent(precision)}.\n\n{found + missed} flowers truly are virginica, "
        f"and {found} of them were found: the recall is {percent(recall)}.",
    )
