"""What the lessons claim. Numbers in braces come from runs; the rest are held here."""

import re
from fractions import Fraction

import numpy as np
import pytest

from perceptron_lab.course.course import course
from perceptron_lab.course.stage import FACTS
from perceptron_lab.explain import gates
from perceptron_lab.explain.verdict import Outcome, verdict

EXPERIMENTS = {
    screen.name: screen.experiment
    for lesson in course().lessons.values()
    for screen in lesson.screens
    if screen.experiment
}


class Claims:
    def __init__(self, name, answer):
        self.experiment = experiment = EXPERIMENTS[name]
        self.stage = experiment.stage
        self.text = experiment.filled(experiment.intro + experiment.explain)
        assert answer in experiment.choices[experiment.answer]

    def says(self, *phrases):
        assert [phrase for phrase in phrases if phrase not in self.text] == []

    def tried(self, **changes):
        """The stage after moves that its controls can make."""
        assert set(changes) <= set(self.experiment.controls)
        return self.stage.changed(**changes)

    def fit(self, **changes):
        return self.tried(**changes).fit()

    def sums(self, rows, **changes):
        return self.tried(**changes).neuron(len(rows[0])).scores(rows).tolist()


def written(*values):
    *first, last = (f"{value:g}".replace("-", "−") for value in values)
    return f"{', '.join(first)} and {last}" if first else last


def test_there_are_eight_lessons_and_every_experiment_has_a_test_here():
    assert (len(course().lessons), course().faults) == (8, ())
    with open(__file__, encoding="utf-8") as source:  # noqa: PTH123
        assert set(re.findall(r'Claims\("(\S+)",', source.read())) == set(EXPERIMENTS)


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_sums_in_the_text_are_right_and_no_brace_is_left(experiment):
    texts = (experiment.intro, experiment.predict, experiment.task, experiment.explain)
    text = experiment.filled("\n".join(texts))
    assert "{" not in text
    for left, right in re.findall(r"([\d(][\d.()−+× ]*[−+×] [\d.()−]+) = (−?[\d.]*\d)", text):
        python = left.translate(str.maketrans("−×", "-*"))
        assert Fraction(str(eval(python))) == Fraction(right.replace("−", "-"))


def test_the_walk():
    claims = Claims("sum/1", "Stay quiet")
    assert claims.stage.given().tolist() == [2, 1]
    today, tomorrow = claims.sums([[2, 1], [2, 2]])
    assert today >= 0 > tomorrow
    claims.says(f"× 1 = {written(today)}", f"× 2 = {written(tomorrow)},", "w₂ = −1.5")


def test_the_tipping_point():
    claims = Claims("bias/1", "b = −2")
    assert claims.sums([[0], [1.5], [2]], b=-2) == [-2, -0.5, 0]
    assert claims.sums([[0]]) == claims.sums([[0]], w1=2) == [0]


def test_or_into_and():
    claims = Claims("gates/1", "Lower the bias to −1.5")
    claims.says(*(f"sums are {written(*claims.sums(gates.CORNERS, b=b))}." for b in (-0.5, -1.5)))

    def is_and(**changes):
        return [z >= 0 for z in claims.sums(gates.CORNERS, **changes)] == [0, 0, 0, 1]

    claims.says("from −2 up to just below −1")
    assert [is_and(b=b) for b in (-2.01, -2, -1.5, -1.01, -1, 0.5)] == [0, 1, 1, 1, 0, 0]
    assert not is_and(w1=2, w2=2)


def test_the_first_update():
    claims = Claims("update/1", "Only the bias: it falls to −1")
    steps = claims.fit().steps(0, 1)
    assert (steps.z[0], steps.errors[0]) == (0, -1)
    assert steps.neurons.values.tolist() == [[0, 0, 0], [0, 0, -1]]
    claims.says("After 11 updates", "(2, 1) and b = −3", "Epoch 6 finds nothing")


def test_an_update_need_not_fix_its_point():
    claims = Claims("update/2", "closer to 0, but it is still wrong")
    slow, fast = (claims.fit(rate=rate).steps(0, 2) for rate in (claims.stage.rate, 0.5))
    assert slow.errors.tolist() == [0, -1]
    assert claims.stage.step == 1
    _, w2, b = slow.neurons.values[2]
    after = [steps.neurons[2].scores([[0, 1]])[0] for steps in (slow, fast)]
    assert slow.z[1] > after[0] > 0 > after[1]
    claims.says(
        f"w₂ = {written(w2)} and b = {written(b)}",
        f"from {written(slow.z[1])} to {written(after[0])}.",
        f"the sum to {written(after[1])},",
    )
    # "It may spoil a point that was right": in the run of the experiment before this one.
    fit = EXPERIMENTS["update/1"].stage.fit()
    wrong = fit.steps().neurons.wrong(gates.CORNERS, fit.data.train.positive)
    assert (wrong[1:] & ~wrong[:-1]).any()


def test_a_narrower_margin():
    claims = Claims("convergence/1", "sure to converge")
    fits = [claims.fit(), claims.fit(points=50), claims.fit(points=100)]
    assert len(fits[0].data.train) == 10
    margins, updates = [], []
    for fit in fits:
        proof = fit.proof()
        assert verdict(fit).outcome is Outcome.LEARNED
        assert fit.run.updates.sum() <= proof.mistake_bound
        margins.append(proof.margin)
        updates.append(fit.run.updates.sum())
    assert margins[0] > margins[1]
    assert updates[0] < updates[1] > 5 * updates[2]


def test_converged_is_not_true():
    claims = Claims("convergence/2", "perhaps far from our line")
    few, many = claims.fit(), claims.fit(points=500)
    assert (len(few.data.train), few.wrong, many.wrong) == (10, 0, 0)
    grid = np.stack(np.meshgrid(np.arange(600) + 0.5, np.arange(400) + 0.5, 1), axis=-1)
    shares = [
        ((grid @ t.data.true_line >= 0) != (grid @ t.boundary_line >= 0)).mean()
        for t in (few, many)
    ]
    claims.says(*(f"disagree on {100 * share:.1f}%" for share in shares))
    assert shares[0] > 0.1 > 0.01 > shares[1]
    assert few.test_scores.accuracy < 0.9


def test_more_epochs_can_be_worse():
    claims = Claims("convergence/3", "perhaps more")
    short, long = claims.fit(), claims.fit(epochs=500)
    assert (short.run.epochs, verdict(long).outcome) == (20, Outcome.NO_LINE)
    assert long.wrong > short.wrong
    assert long.run.updates.all()


def test_a_bigger_rate_is_not_always_faster():
    claims = Claims("rate/1", "up as well as down")
    assert claims.stage.rate == 0.01
    epochs = [claims.fit(rate=r).run.right_since for r in (0.1, 0.2, 0.5, 1, 2, 5, 10)]
    assert max(epochs) < claims.fit().run.right_since / 3
    assert np.diff(epochs[1:5]).min() < 0 < np.diff(epochs[1:5]).max()
    slow, fast = (claims.stage.changed(start="zeros", rate=r).fit() for r in (0.01, 10))
    assert slow.run.last.values * 1000 == pytest.approx(fast.run.last.values)


def test_the_identity_diverges_and_the_sigmoid_does_not():
    claims = Claims("rate/2", "grow without limit")
    assert (claims.stage.rate, claims.fit().wrong) == (0.1, 0)
    assert verdict(claims.fit(rate=1)).outcome is Outcome.DIVERGED
    sigmoid = claims.fit(rate=1, activation="sigmoid")
    assert verdict(sigmoid).outcome is Outcome.RIGHT_BUT_ADJUSTING


def test_standardising_helps():
    claims = Claims("rate/3", "Far fewer")
    raw, scaled = claims.fit(), claims.fit(standardise=True)
    assert raw.run.right_since > 100 * scaled.run.right_since
    assert abs(raw.run.last.bias) > 100 * abs(raw.run.last.weights).max()


def test_the_flowers():
    claims = Claims("evaluation/1", "below 100%")
    fit = claims.fit()
    assert (len(fit.data.train + fit.data.test), fit.wrong, claims.stage.seed) == (100, 0, 42)
    assert fit.data.classes == ("versicolor", "virginica")
    (right, false), (missed, found) = fit.test_scores.counts
    claims.says(
        f"{false} versicolors were called virginica, and {missed} virginicas",
        f"Of the {false + found} flowers called virginica, {found} are",
        f"Of the {missed + found} true virginicas, {found} were found",
        f"The {missed + found} is the class's",
    )
    assert 0.75 < (right + found) / len(fit.data.test) < 1
    assert FACTS["test_accuracy"](fit) != FACTS["test_accuracy"](claims.fit(seed=1))


def test_a_sigmoid_does_not_solve_xor():
    claims = Claims("xor/1", "still a straight line")
    assert gates.cycle(claims.fit())
    assert verdict(claims.fit(activation="sigmoid", epochs=1000)).outcome is Outcome.NO_LINE


def test_a_hidden_layer_does():
    Claims("xor/2", "AND")
    network = gates.wired_network()
    assert network.hidden_outputs(gates.CORNERS).tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    assert network.output.fires(gates.CORNERS).tolist() == [0, 0, 0, 1]
    assert network.fires(gates.CORNERS).tolist() == [0, 1, 1, 0]
    assert gates.learned("0110", ("x1x2",)).wrong == 0
