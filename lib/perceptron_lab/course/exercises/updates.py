"""Predict what the learning rule does. The answers come from the real loop."""

import numpy as np

from perceptron_lab.arrays import Floats
from perceptron_lab.course.exercises.sums import described, listed, worked, z_of
from perceptron_lab.course.question import Dice, Question
from perceptron_lab.data import problems
from perceptron_lab.explain.numbers import exact, term
from perceptron_lab.learning.activations import step
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.learning.neuron import Neuron
from perceptron_lab.learning.training import train

NAMES = ("w₁", "w₂", "b")
RULE = "New weight = old weight + rate × error × input. The bias's input is always 1."


class _Mistake:
    """A step neuron, a point that it gets wrong, and the update that follows."""

    def __init__(self, dice: Dice, rates: tuple[float, ...]) -> None:
        self.before: Floats = np.array([dice.signed(4) for _ in NAMES], dtype=float)
        self.x, self.rate = [dice.whole(1, 4), dice.signed(3)], dice.pick(rates)
        w, b = self.before[:2].tolist(), self.before[2]
        self.z = z_of(w, self.x, b)
        output = step(self.z)
        target = 1 - output
        self.error = target - output
        params = Hyperparameters(learning_rate=self.rate, epochs=1)
        self.after = train([self.x], [target], params, Neuron.of(self.before, params)).last.values
        self.story = (
            f"A step neuron has {described(w, b)}. The learning rate is {self.rate}. "
            f"It is shown the point {listed('x', self.x)}, whose target is {target:g}."
        )
        self.judging = (
            f"z = {worked(w, self.x, b)}, so the output is {output:g}. "
            f"The error is {target:g} − {output:g} = {exact(self.error)}."
        )
        self.updating = "\n\n".join(
            f"{name} = {exact(old)} + {self.rate} × {term(self.error)} × {term(x)} = {exact(new)}"
            for name, old, x, new in zip(NAMES, self.before, [*self.x, 1], self.after, strict=True)
        )


def next_update(dice: Dice) -> Question:
    case = _Mistake(dice, (0.1, 0.2, 0.5, 2))
    before, after = case.before, case.after
    change = after - before
    slips = [
        (before - change, "You went the wrong way. The error is target − output, in that order."),
        (before + change / case.rate, "You left out the learning rate."),
        (
            before + case.rate * case.error,
            "You left out the inputs. Each weight's change is multiplied by its own input.",
        ),
        (np.append(after[:2], before[2]), "You left the bias as it was. It is updated too."),
        (change, "Those are the changes. Add each one to its old value."),
        (before, "You made no update, but this point is wrong. Compare output and target."),
    ]
    return Question(
        f"{case.story} What are the weights and the bias afterwards?",
        blanks=NAMES,
        answer=after.tolist(),
        slips=[(values.tolist(), reply) for values, reply in slips],
        hints=(
            "Find z, then the output, then the error: target − output.",
            f"{case.judging} {RULE}",
        ),
        solution=f"{case.judging}\n\n{case.updating}",
    )


def after_update(dice: Dice) -> Question:
    case = _Mistake(dice, (0.1, 0.2, 0.5))
    w, b = case.after[:2].tolist(), case.after[2]
    z = z_of(w, case.x, b)
    fixed = step(z) != step(case.z)
    unbiased = z_of(w, case.x, case.before[2])
    return Question(
        f"{case.story} Make the update. Then show it the same point again: "
        "what are z and the output now?",
        blanks=("z", "output"),
        answer=(z, step(z)),
        slips=[
            ((case.z, step(case.z)), "That is the sum before the update. Use the new weights."),
            ((unbiased, step(unbiased)), "You left the bias as it was. It is updated too."),
            (
                (z, 1 - step(z)),
                "Your sum is right. Read the output from its sign: an update may or may not "
                "fix its point.",
            ),
        ],
        hints=(f"{case.judging} {RULE}", f"After the update, {described(w, b)}."),
        solution=f"{case.judging}\n\n{case.updating}\n\nNow z = {worked(w, case.x, b)}, so the "
        f"output is {step(z):g}. "
        + (
            "This time one update was enough."
            if fixed
            else "The sum is closer to 0, but the point is still wrong."
        ),
    )


def other_rate(dice: Dice) -> Question:
    outputs = problems.GATES[dice.pick(("and", "or", "nand"))]
    rows, rate = problems.gate(outputs).train, dice.pick((0.1, 0.2, 0.5, 1))
    times = dice.pick((2, 3, 4, 5, 10))
    slow, fast = (
        train(rows.X, rows.positive, Hyperparameters(rate * factor)) for factor in (1, times)
    )
    updates, (*w, b) = int(slow.updates.sum()), slow.last.values
    new = float(fast.last.weights[0])
    return Question(
        f"A step neuron starts with its weights and bias at 0, and learns "
        f"{problems.GATE_NAMES[outputs]} at rate {rate}. It makes {updates} updates, and ends at "
        f"{described(w, b)}. You start again from 0, at rate {exact(rate * times)}. "
        "How many updates does it make now, and where does w₁ end?",
        blanks=("updates", "w₁"),
        answer=(int(fast.updates.sum()), new),
        slips=[
            ((updates, w[0]), "The line is the same, but not the weights. Every change is larger."),
            (
                (updates / times, w[0]),
                "A larger rate saves no updates here, because no output changes.",
            ),
            ((updates / times, new), "w₁ is right. But larger weights give the same outputs."),
        ],
        hints=(
            f"From 0, a weight is only a sum of changes. Each is now {times} times as large.",
            f"Multiplying z by {times} never changes its sign. So which points are wrong?",
        ),
        solution=f"Every weight, and so every z, is {times} times what it was. No sign changes, "
        f"so the same points are wrong at the same moments: {updates} updates again. "
        f"w₁ ends at {times} × {term(w[0])} = {exact(new)}.",
    )
