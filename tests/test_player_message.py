"""What the player is sent, held against the runs themselves and against scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split

from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.fit import Fit
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.player.message import run_part, scene
from perceptron_lab.player.wire import pack
from perceptron_lab.settings.iris import ALL_THREE, IRIS
from perceptron_lab.settings.line import LINE
from perceptron_lab.settings.playground import PLAYGROUND


def last_marks(frames, points):
    return np.unpackbits(frames["wrong"][-((points + 7) // 8) :])[:points].astype(bool)


def wide(rows, columns, **params):
    random = np.random.default_rng(0)
    points = Points(random.normal(size=(rows, columns)), random.random(rows) < 0.5)
    data = Dataset(points, points[:0], tuple(map(str, range(columns)))).prepared(True)
    return Fit.of(data, Hyperparameters(**params))


@pytest.mark.parametrize("activation", ["step", "sigmoid"])
@pytest.mark.parametrize("epochs", [1, 100, 10_000, 200_000])
def test_a_message_stays_small_and_holds_the_step_asked_for(activation, epochs):
    fit = LINE.changed(bias=False, activation=activation, epochs=epochs).fit()
    for step in (1, fit.run.visits // 3, fit.run.visits):
        for message, most in ((scene(fit, step), 180_000), (run_part(fit, step), 20_000)):
            stretch = message["stretch"]
            assert stretch["first"] < step <= stretch["first"] + len(stretch["slots"])
            assert len(pack(message)) < most


def test_its_size_does_not_grow_with_the_inputs():
    assert max(len(pack(scene(wide(500, columns, epochs=30)))) for columns in (9, 900)) < 250_000


def test_the_listed_inputs_and_the_rest_add_up_to_the_sum():
    stretch = scene(wide(40, 30, epochs=1, activation="tanh"), 0)["stretch"]
    weights = stretch["frames"]["values"].reshape(-1, 4)[:-1]
    inputs = stretch["visited"]["inputs"].reshape(-1, 3)[stretch["slots"]]
    sums = (weights[:, :3] * inputs).sum(axis=1) + stretch["numbers"]["rest"] + weights[:, 3]
    assert sums == pytest.approx(stretch["numbers"]["z"])


def test_from_the_side_only_wrong_points_are_on_the_wrong_side():
    fit = IRIS.changed(species="versicolor", columns="all").fit()
    message = scene(fit)
    classes, frames = message["points"]["classes"], message["overview"]
    wrong_side = (frames["across"].reshape(-1, 150) >= 0) != classes
    assert (np.packbits(wrong_side, axis=1).ravel() == frames["wrong"]).all()
    assert wrong_side[-1, :75].sum() == fit.wrong > 0


def test_the_ringed_flowers_are_those_that_scikit_learn_gets_wrong():
    flowers, species = load_iris(return_X_y=True)
    train_X, _, train_y, _ = train_test_split(flowers, species, test_size=0.5, random_state=42)
    model = Perceptron(max_iter=7, tol=None, shuffle=False).fit(train_X, train_y)
    settings = ALL_THREE.changed(
        columns="all", activation="step", ties="mistake", start="zeros", standardise=False, epochs=7
    )
    message = scene(settings.fit())
    ringed = message["points"]["xy"].reshape(-1, 2)[last_marks(message["stretch"]["frames"], 150)]
    wrong = flowers[model.predict(flowers) != species, 2:]
    assert sorted(map(tuple, ringed)) == sorted(map(tuple, wrong))


@pytest.mark.parametrize("shuffle", [False, True])
def test_three_neurons_side_by_side_each_follow_their_own_run(shuffle):
    fit = ALL_THREE.changed(activation="step", epochs=8, shuffle=shuffle).fit()
    assert len({run.visits for run in fit.runs}) > 1
    stretch = scene(fit, 0)["stretch"]
    frames = np.append(0, stretch["updated"].reshape(-1, 3).any(axis=1).cumsum())
    values = stretch["frames"]["values"].reshape(-1, 3, 3)[frames]
    for neuron, part in enumerate(fit.parts):
        own = part.steps()
        assert (stretch["visited"]["rows"][stretch["slots"]][: len(own.rows)] == own.rows).all()
        assert (values[: len(own.rows) + 1, neuron] == own.neurons.values).all()
        assert (values[len(own.rows) :, neuron] == part.run.last.values).all()


@pytest.mark.parametrize("ties", ["positive", "negative", "mistake"])
@pytest.mark.parametrize("activation", ["step", "signum", "sigmoid", "relu", "identity"])
def test_each_sentence_says_what_the_visit_did(activation, ties):
    fit = PLAYGROUND.changed(dataset="xor", rate=0.5, activation=activation, ties=ties).fit()
    message, steps = scene(fit, 0), fit.steps()
    stretch, changes = message["stretch"], np.diff(steps.neurons.values[:, -1])
    assert stretch["numbers"]["amount"] == pytest.approx(abs(changes))
    for visit, case in enumerate(stretch["cases"]):
        said, row = message["sentences"][case], fit.data.train[steps.rows[visit : visit + 1]]
        assert ("rightly" in said) != steps.neurons[visit].wrong(row.inputs, row.y)[0]
        assert [" subtracts " in said, "stay" in said, " adds " in said] == [
            np.sign(changes[visit]) == sign for sign in (-1, 0, 1)
        ]
