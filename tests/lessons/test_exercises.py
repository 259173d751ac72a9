"""The oracles read only what a learner reads, and work in exact fractions."""

import random
import re
from fractions import Fraction
from itertools import combinations, product

import pytest

from perceptron_lab.course.course import course
from perceptron_lab.course.exercises import EXERCISES, question

SEEDS = [str(seed) for seed in range(200)]
CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


def exactly(text):
    return Fraction(str(text).replace("−", "-"))


def numbers(text):
    return [exactly(found) for found in re.findall(r"−?[0-9]+(?:\.[0-9]+)?", text)]


def cells(asked, skip=0):
    return [[exactly(cell) for cell in row[skip:]] for row in asked.table[1:]]


def dot(w, x):
    return sum(a * b for a, b in zip(w, x, strict=True))


def fired(z):
    return [z, int(z >= 0)]


def updated(w, x, target, rate):
    error = target - (dot(w, x) >= 0)
    return [weight + rate * error * value for weight, value in zip(w, x, strict=True)]


def mistake(n):
    x = [n[4], n[5], 1]
    return updated(n[:3], x, n[6], n[3]), x


def other_rate(n, asked):
    gate = re.search(r"learns (\w+)", asked.prompt)[1]
    targets = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0)}[gate]

    def run(rate):
        w, updates = [0, 0, 0], 0
        for x, target in list(zip(CORNERS, targets, strict=True)) * 10:
            before, w = w, updated(w, [*x, 1], target, rate)
            updates += w != before
        return [updates, *w]

    assert run(n[1]) == n[2:6]
    return run(n[-1])[:2]


def hidden_layer(n, asked):
    *hidden, last = cells(asked, 1)
    h = [int(dot(neuron, [*n[:2], 1]) >= 0) for neuron in hidden]
    return [*h, dot(last, [*h, 1])]


def mse(n, asked):
    return [sum((t - o) ** 2 for t, o in zip(*cells(asked, 1), strict=True)) / n[0]]


def scores(asked):
    (a, b), (c, d) = cells(asked, 1)
    return [(a + d) / (a + b + c + d), d / (b + d), d / (c + d)]


WORKED_OUT = {
    "sum": lambda n, _: [dot(n[:2], n[2:])],
    "output": lambda n, _: fired(dot(n[:3], n[3:6])),
    "biased-sum": lambda n, _: fired(dot(n[:3], [*n[3:5], 1])),
    "set-bias": lambda n, _: [-n[0] * n[1]],
    "truth-table": lambda n, _: [int(dot(n[:3], [*x, 1]) >= 0) for x in CORNERS],
    "update": lambda n, _: mistake(n)[0],
    "after-update": lambda n, _: fired(dot(*mistake(n))),
    "mse": mse,
    "bound": lambda n, _: [(n[1] / n[0]) ** 2],
    "other-rate": other_rate,
    "standardise": lambda n, _: [(n[2] - n[0]) / n[1]],
    "accuracy": lambda _, asked: scores(asked)[:1],
    "recall": lambda _, asked: scores(asked)[1:],
    "hidden-layer": hidden_layer,
}


def fits(asked, w):
    return all((dot(w, [x1, x2, 1]) >= 0) == target for x1, x2, target in cells(asked))


def has_no_line(asked, point):
    """A separating line can be turned until it is parallel to a pair of points, or square to it."""
    rows = [*cells(asked), [*point, 0]]
    for (ax, ay, _), (bx, by, _) in combinations(rows, 2):
        for w in ((bx - ax, by - ay), (ay - by, bx - ax)):
            zeros, ones = ([dot(w, row[:2]) for row in rows if row[2] == t] for t in (0, 1))
            if max(zeros) < min(ones) or max(ones) < min(zeros):
                return False
    return True


def diverges(asked, answer):
    _, x, _, limit = numbers(asked.prompt)
    return 2 / x**2 < answer[0] < limit


def solves_xor(asked, answer):
    w1, w2, b = numbers(asked.prompt)
    return all((w1 * x + w2 * y + answer[0] * x * y + b >= 0) == (x != y) for x, y in CORNERS)


GOALS = {
    "build-gate": fits,
    "separate": fits,
    "spoil": has_no_line,
    "diverge": diverges,
    "third-input": solves_xor,
}
CHOICES = {
    "negative-weight": "z falls",
    "why-bias": "same sign",
    "bug-stuck": "needs ≤",
    "converged": "Every training point",
    "more-epochs": "may even be more",
    "bug-one-sided": "needs the targets −1 and +1",
    "peeking": "Probably less",
    "bug-perfect": "before squaring",
    "bug-report": "wrong order",
    "sigmoid-xor": "still a straight line",
}


def test_every_exercise_has_an_oracle_and_a_place_in_the_lessons_in_the_same_order():
    assert {*WORKED_OUT, *GOALS, *CHOICES} == set(EXERCISES)
    screens = [screen for lesson in course().lessons.values() for screen in lesson.screens]
    assert [screen.name for screen in screens if not screen.experiment] == list(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_key_passes_and_each_slip_gets_its_own_reply(name):
    for seed in SEEDS:
        asked = question(name, seed)
        assert asked.check(asked.written(asked.answer)).right
        assert asked.slips
        for slip, named in asked.slips:
            reply = asked.check(asked.written(slip))
            assert (reply.right, reply.text) == (False, named)
        assert not asked.check([]).right
        assert len({*asked.hints, asked.solution}) == 3
    assert len({(question(name, s).key, str(question(name, s).table)) for s in SEEDS}) >= 4


@pytest.mark.parametrize("name", WORKED_OUT)
def test_the_pencil_answer_is_accepted_and_is_in_the_worked_solution(name):
    for seed in SEEDS:
        asked = question(name, seed)
        answer = WORKED_OUT[name](numbers(asked.prompt), asked)
        assert asked.check([str(value) for value in answer]).right
        assert asked.check(
            [f"{float(v):g}".replace(".", ",").replace("-", "−") for v in answer]
        ).right
        assert not asked.check([str(value + Fraction(1, 50)) for value in answer]).right
        if asked.shares:
            assert asked.check([f"{float(value):.2f}" for value in answer]).right
            assert asked.check([f"{float(100 * value):.0f}" for value in answer]).right
            answer = [exactly(f"{float(value) * 100:.1f}") for value in answer]
        assert set(answer) <= set(numbers(asked.solution))


@pytest.mark.parametrize("name", GOALS)
def test_a_goal_accepts_exactly_the_answers_that_meet_it(name):
    dice, verdicts = random.Random(name), []
    for seed in SEEDS:
        asked = question(name, seed)
        key = [exactly(text) for text in asked.written(asked.answer)]
        assert GOALS[name](asked, key)
        assert set(key) <= set(numbers(asked.solution))
        for _ in range(4):
            size = key[0] / 3 if name == "diverge" else Fraction(1, dice.choice((1, 2, 10)))
            answer = [value + size * dice.randint(-3, 3) for value in key]
            verdicts.append(asked.check([str(value) for value in answer]).right)
            assert verdicts[-1] == GOALS[name](asked, answer), (seed, answer)
    assert 40 < sum(verdicts) < 760


@pytest.mark.parametrize("name", CHOICES)
def test_only_the_right_explanation_passes(name):
    for seed in SEEDS:
        asked = question(name, seed)
        for letter, option in zip("ABCD", asked.options, strict=True):
            assert asked.check([letter]).right == (CHOICES[name] in option)


@pytest.mark.parametrize(
    ("name", "slipped", "named"),
    [
        ("sum", lambda n: [n[0] * n[2] - n[1] * n[3]], "minus sign"),
        ("biased-sum", lambda n: fired(dot(n[:2], n[3:5])), "left out the bias"),
        ("truth-table", lambda n: [int(dot(n[:3], [*x, 1]) > 0) for x in CORNERS], "exactly 0"),
        ("update", lambda n: updated(n[:3], [*n[4:6], 1], n[6], -n[3]), "wrong way"),
        ("update", lambda n: updated(n[:3], [*n[4:6], 1], n[6], 1), "learning rate"),
        ("update", lambda n: [*mistake(n)[0][:2], n[2]], "left the bias"),
        ("bound", lambda n: [n[1] / n[0]], "its square"),
    ],
)
def test_a_slip_made_on_paper_is_named(name, slipped, named):
    for seed in SEEDS:
        asked = question(name, seed)
        assert named in asked.check([str(value) for value in slipped(numbers(asked.prompt))]).text


def ran(code, **values):
    exec(code, values)
    return values


def test_the_buggy_code_does_what_its_question_says():
    stuck, one_sided = (question(name, "0").code for name in ("bug-stuck", "bug-one-sided"))
    for x, target in product((-2, 3), (-1, 1)):
        given = {"w": 0, "b": 0, "x": x, "target": target, "rate": 1}
        assert ran(stuck, **given)["b"] == 0
        assert ran(stuck.replace("<", "<="), **given)["b"] == target
        assert ran(one_sided, **given | {"w": x, "target": 0})["w"] == x
    for seed in SEEDS:
        asked = question("bug-perfect", seed)
        errors = numbers(asked.prompt)[:8]
        assert ran(asked.code, errors=errors)["mse"] == 0
        assert numbers(asked.solution)[-1] == dot(errors, errors) / 8 > 0


def test_swapped_arguments_do_to_scikit_learns_report_what_the_solution_says():
    from sklearn.metrics import classification_report

    truth, said = [0, 0, 0, 1], [0, 1, 1, 1]
    right = classification_report(truth, said, output_dict=True)
    swapped = ran(
        question("bug-report", "0").code,
        classification_report=lambda *lists: classification_report(*lists, output_dict=True),
        test_predictions=said,
        test_targets=truth,
    )["report"]
    assert swapped["1"]["support"] == sum(said)
    assert swapped["1"]["recall"] == right["1"]["precision"] != right["1"]["recall"]
    assert swapped["accuracy"] == right["accuracy"]


@pytest.mark.parametrize("name", GOALS)
def test_extreme_answers_get_a_reply(name):
    asked = question(name, "0")
    for typed in product(("0", "1e-99", "-999999999999", "3"), repeat=len(asked.blanks)):
        reply = asked.check(typed)
        assert reply.text
        assert not re.search(r"\b(nan|inf)\b", reply.text)
