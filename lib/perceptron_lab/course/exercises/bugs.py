"""Spot the bug. Each is one that real perceptron programs have."""

from perceptron_lab.course.exercises.measures import flowers
from perceptron_lab.course.question import Dice, Question, choice
from perceptron_lab.explain.numbers import exact

READING = "In the code, * multiplies, and the indented lines run only if the test above them holds."
UPDATE = "    w = w + rate * target * x\n    b = b + rate * target"


def strict_test(dice: Dice) -> Question:
    return choice(
        dice,
        "Many books use the targets −1 and +1. A point is then right when target × z is above 0. "
        "This program runs the lines below for each point, starting from w = 0 and b = 0. "
        f"After {dice.whole(2, 9) * 100} epochs, both are still 0. Why?\n\n{READING}",
        "The test needs ≤ in place of <, or it is never true.",
        {
            "The learning rate is too small.": "You blamed the rate. Even a tiny update would "
            "move the weights off 0, so no update ran at all.",
            "No line separates the points, so the weights stay put.": "You blamed the data. "
            "Points that no line fits cause endless updates. Here there are none.",
            "A perceptron can never learn from zero weights.": "You blamed the start. AND was "
            "learned from zero in the lesson. Look at the test.",
        },
        code=f"z = w * x + b\nif target * z < 0:\n{UPDATE}",
        hints=("Work out z for any point while w and b are 0.", "Is 0 < 0 true?"),
        solution="While w and b are 0, z is 0 for every point. So target × z is 0, which is not "
        "below 0. No update runs, and the weights stay 0 for ever. With ≤ in place of <, "
        "a point on the line counts as a mistake, and learning begins.",
    )


def labels(dice: Dice) -> Question:
    yes, no = dice.pick((("spam", "wanted mail"), ("ripe", "unripe"), ("setosa", "the rest")))
    return choice(
        dice,
        f"This program runs the lines below for each point. The targets are 1 for {yes} and 0 for "
        f"{no}. The points with target 0 never move the line, even when they are wrong. Why?"
        f"\n\n{READING} The < and = together mean ≤.",
        "This form needs the targets −1 and +1.",
        {
            "The test is never true when the target is 0.": "You blamed the test. 0 × z is 0, "
            "and 0 ≤ 0 is true, so the update does run. See what it adds.",
            "The update should subtract, not add.": "You blamed the sign. With a target of 0, "
            "subtracting would change just as little.",
            "The learning rate is too small.": "You blamed the rate. Any rate times 0 is 0.",
        },
        code=f"z = w * x + b\nif target * z <= 0:\n{UPDATE}",
        hints=("Put target = 0 into each line.", "What is rate × 0 × x?"),
        solution="The change is rate × target × x, which is 0 when the target is 0. This form "
        "uses the target's sign to pick the direction, so it needs −1 and +1. "
        "The rule with (target − output) in place of the target works with 0 and 1.",
    )


def cancelling_errors(dice: Dice) -> Question:
    pairs = dice.whole(1, 3)
    errors = dice.shuffled([1, -1] * pairs + [0] * (8 - 2 * pairs))
    return choice(
        dice,
        f"A neuron's errors on eight points are {', '.join(map(exact, errors))}. "
        "Yet this line reports an MSE of 0, and the program stops training. Why?\n\n"
        "In the code, sum adds up, len counts, and the two stars raise to a power.",
        "It adds the errors before squaring them.",
        {
            "It should not divide by the number of points.": "You blamed the division. A mean "
            "needs it, and the result is 0 before dividing.",
            "The MSE was rounded down to 0.": "You blamed rounding. Work it out: it is exactly 0.",
            "Nothing is wrong: the neuron has learned.": "You trusted the score. Every error "
            "that is not 0 is a wrong point.",
        },
        code="mse = sum(errors) ** 2 / len(errors)",
        hints=("Add up the errors as they stand.", "Which should come first: squaring or adding?"),
        solution=f"The errors add up to 0, and 0² is 0. Square first, and each of the {2 * pairs} "
        f"mistakes adds 1. The true MSE is {2 * pairs} ÷ 8 = {exact(pairs / 4)}.",
    )


def swapped_report(dice: Dice) -> Question:
    scores = flowers(dice)
    true, predicted = scores.support, scores.counts.sum(axis=0)
    return choice(
        dice,
        f"A test set has {true[0]} versicolors and {true[1]} virginicas. But the report from this "
        f"code gives their supports as {predicted[0]} and {predicted[1]}. Why?",
        "The two lists are in the wrong order.",
        {
            "The neuron made mistakes, and mistakes change the support.": "You blamed the "
            "neuron. Support counts the true flowers of each class, whatever is predicted.",
            "Some test flowers were dropped.": "You blamed lost flowers. Add up each pair: "
            "the totals are the same.",
            "The report used the training flowers.": "You blamed the split. The code passes "
            "only lists for the test flowers. Look at their order.",
        },
        code="# Use: classification_report(true classes, predicted classes)\n"
        "report = classification_report(test_predictions, test_targets)",
        hints=(
            "Support is the number of flowers that truly are in a class.",
            "Compare the two lines. Which list should come first?",
        ),
        solution="The report counts support in its first list, and was given the predictions: "
        f"{predicted[0]} flowers were called versicolor, and {predicted[1]} virginica. The swap "
        "also exchanges precision and recall. The accuracy stays the same, so it is easy to miss.",
    )
