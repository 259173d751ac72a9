"""Work out what a neuron answers."""

from collections.abc import Sequence

from perceptron_lab.course.question import Dice, Question, Values
from perceptron_lab.explain.gates import CORNERS
from perceptron_lab.explain.numbers import exact, indexed, sum_text, term
from perceptron_lab.learning.activations import step
from perceptron_lab.learning.neuron import Neuron

STEP_RULE = "The output is 1 if z ≥ 0, and 0 otherwise."
PAIRS = [f"({x1:g}, {x2:g})" for x1, x2 in CORNERS]


def listed(letter: str, values: Values) -> str:
    """
    >>> listed("w", [2, -1])
    'w₁ = 2, w₂ = −1'
    """
    return ", ".join(f"{indexed(letter, j)} = {exact(value)}" for j, value in enumerate(values))


def described(weights: Values, bias: float) -> str:
    return f"{listed('w', weights)} and b = {exact(bias)}"


def z_of(weights: Values, x: Values, bias: float = 0) -> float:
    return float(Neuron.by_hand(weights, bias).scores([x])[0])


def worked(weights: Values, x: Values, bias: float | None = None) -> str:
    """The sum with its result. The first lesson has no bias to write."""
    terms = sum_text(weights, x, bias or 0)
    if bias is None:
        terms = terms.removesuffix(" + 0")
    return f"{terms} = {exact(z_of(weights, x, bias or 0))}"


def worked_rows(weights: Values, rows: Sequence[Values], bias: float) -> str:
    return "\n\n".join(
        f"For ({', '.join(map(exact, x))}): z = {worked(weights, x, bias)}, "
        f"so the output is {exact(step(z_of(weights, x, bias)))}."
        for x in rows
    )


def _with_output(z: float) -> Values:
    return z, step(z)


def weighted_sum(dice: Dice) -> Question:
    w, x = [dice.whole(2, 6), -dice.whole(1, 5)], [dice.whole(2, 7), dice.whole(2, 7)]
    return Question(
        f"A neuron has the weights {listed('w', w)}. Its inputs are {listed('x', x)}. "
        "What is the weighted sum z?",
        blanks=("z",),
        answer=[z_of(w, x)],
        slips=[
            ([z_of([w[0], -w[1]], x)], "You lost the minus sign: w₂ is negative, so w₂x₂ is too."),
            ([sum(w) + sum(x)], "You added all four numbers. Multiply each input by its weight."),
            ([z_of(w, x[::-1])], "You mixed up the pairs: w₁ goes with x₁, and w₂ with x₂."),
        ],
        hints=(
            "Multiply each input by its own weight. Then add the two results.",
            f"The first product is {w[0]} × {x[0]}. The second is {term(w[1])} × {x[1]}.",
        ),
        solution=f"z = w₁x₁ + w₂x₂ = {worked(w, x)}.",
    )


def output(dice: Dice) -> Question:
    w = [dice.signed(4), dice.whole(1, 4), -dice.whole(1, 4)]
    x = [dice.whole(1, 5), dice.whole(1, 5), -dice.whole(1, 3)]
    z = z_of(w, x)
    return Question(
        f"This neuron has three inputs, {listed('x', x)}, and the weights {listed('w', w)}. "
        "Work out the weighted sum z. Then give the output: 1 if it fires, 0 if it stays quiet.",
        blanks=("z", "output"),
        answer=_with_output(z),
        slips=[
            (_with_output(z - 2 * w[2] * x[2]), "Check w₃x₃: negative × negative is positive."),
            ((z, z), "You gave z twice. The step activation turns z into 0 or 1."),
            ((z, 1 - step(z)), f"Your sum is right, but the output is not. {STEP_RULE}"),
        ],
        hints=("A third input only adds a third product: z = w₁x₁ + w₂x₂ + w₃x₃.", STEP_RULE),
        solution=f"z = {worked(w, x)}. {STEP_RULE} So it is {exact(step(z))}.",
    )


def biased_sum(dice: Dice) -> Question:
    w, x = [dice.signed(5) / 2, dice.signed(4)], [dice.whole(1, 5), dice.whole(1, 4)]
    b = dice.signed(9) / 2
    z = z_of(w, x, b)
    return Question(
        f"A neuron has {described(w, b)}. Its inputs are {listed('x', x)}. "
        "Work out z, and the output (1 or 0).",
        blanks=("z", "output"),
        answer=_with_output(z),
        slips=[
            (_with_output(z - b), "You left out the bias. It is added to every sum."),
            (_with_output(z - 2 * b), "You subtracted the bias. Add it, with the sign it has."),
            ((z, 1 - step(z)), f"Your sum is right, but the output is not. {STEP_RULE}"),
        ],
        hints=("z = w₁x₁ + w₂x₂ + b.", f"Before the bias, the sum is {worked(w, x)}."),
        solution=f"z = {worked(w, x, b)}. {STEP_RULE} So it is {exact(step(z))}.",
    )


def set_bias(dice: Dice) -> Question:
    w, limit = dice.pick((0.5, 1.5, 2, 3, 4)), dice.whole(16, 32)
    b = -z_of([w], [limit])
    return Question(
        f"A neuron switches a fan on. Its one input x₁ is the temperature, and w₁ = {w}. "
        f"Which bias makes it fire at {limit} degrees and above, and at no lower temperature?",
        blanks=("b",),
        answer=[b],
        slips=[
            ([-b], "The size is right, the sign is not. A positive bias makes firing easier."),
            ([-limit], f"You forgot the weight. The input is multiplied by {w} first."),
            ([limit], "That is the temperature. The bias must cancel weight × temperature."),
        ],
        hints=(
            "The neuron changes its answer where z is exactly 0.",
            f"Solve {w} × {limit} + b = 0.",
        ),
        solution=f"At {limit} degrees z must be 0. So {w} × {limit} + b = 0, and b = {exact(b)}.",
    )


def truth_table(dice: Dice) -> Question:
    w, b = [dice.signed(4), dice.signed(4)], dice.signed(4)
    z = Neuron.by_hand(w, b).scores(CORNERS)
    return Question(
        f"A neuron has {described(w, b)}. Give its output, 1 or 0, for each pair (x₁, x₂).",
        blanks=tuple(PAIRS),
        answer=[step(each) for each in z],
        slips=[
            ([step(each - b) for each in z], "You left out the bias. It counts in every row."),
            ([float(each > 0) for each in z], "Look at the row where z is exactly 0. It fires."),
            (z.tolist(), "Those are the sums. Now turn each one into 0 or 1."),
        ],
        hints=(
            "An input of 0 removes its weight from the sum. So for (0, 0), z is only the bias.",
            f"The four sums are b, then w₂ + b, then w₁ + b, then w₁ + w₂ + b. {STEP_RULE}",
        ),
        solution=worked_rows(w, CORNERS.tolist(), b),
    )


def hidden_layer(dice: Dice) -> Question:
    x = dice.pick(((0, 1), (1, 0), (1, 1)))
    first, second, last = ([dice.signed(3) for _ in range(3)] for _ in range(3))
    sums = [z_of(neuron[:2], x, neuron[2]) for neuron in (first, second)]
    h = [step(z) for z in sums]

    def last_z(inputs: Values) -> float:
        return z_of(last[:2], inputs, last[2])

    named = (("Hidden neuron h₁", first), ("Hidden neuron h₂", second), ("Output neuron", last))
    return Question(
        f"Three step neurons form a network. The two hidden ones both get {listed('x', x)}. "
        "Their outputs, h₁ and h₂, are the inputs of the output neuron. "
        "Work out h₁, h₂ and the output neuron's weighted sum z.",
        table=[("Neuron", "w₁", "w₂", "b"), *((name, *map(exact, n)) for name, n in named)],
        blanks=("h₁", "h₂", "z"),
        answer=[*h, last_z(h)],
        slips=[
            (
                [*sums, last_z(sums)],
                "You left out the step activation. A hidden neuron passes on 0 or 1.",
            ),
            ([*h, last_z(x)], "You gave x₁ and x₂ to the output neuron. It sees only h₁ and h₂."),
        ],
        hints=(
            f"Treat each hidden neuron as a neuron on its own. {STEP_RULE}",
            f"The hidden neurons' sums are {exact(sums[0])} and {exact(sums[1])}.",
        ),
        solution="".join(
            f"For {indexed('h', j)} the sum is {worked(n[:2], x, n[2])}, "
            f"so it answers {h[j]:g}.\n\n"
            for j, n in enumerate((first, second))
        )
        + f"For the output neuron, z = {worked(last[:2], h, last[2])}.",
    )
