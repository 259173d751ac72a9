import warnings

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import Perceptron
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split

from perceptron_lab.explain import digits
from perceptron_lab.explain.multiclass import overall_verdict
from perceptron_lab.settings.digits import DIGITS

LIKE_THEIRS = DIGITS.changed(ties="mistake")
X, TEST_X, Y, TEST_Y = train_test_split(
    *load_digits(return_X_y=True), test_size=0.25, random_state=0
)


def theirs(epochs, rows=None):
    with warnings.catch_warnings(action="ignore"):
        return Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(X[:rows], Y[:rows])


@pytest.mark.parametrize(
    ("moment", "epochs", "rows"),
    [
        ("After 100 digits of epoch 1", 1, 100),
        ("After epoch 1", 1, None),
        ("After epoch 9", 9, None),
    ],
)
def test_each_frame_is_scikit_learns_model_at_that_moment(moment, epochs, rows):
    film, model = digits.film(LIKE_THEIRS.fit(), "digit"), theirs(epochs, rows)
    frame = film.moments.index(moment)
    assert (film.weights[frame] == model.coef_).all()
    assert film.accuracy[frame] == model.score(TEST_X, TEST_Y)


def test_a_long_run_has_few_frames_that_still_name_their_epochs_rightly():
    film = digits.film(LIKE_THEIRS.changed(epochs=450).fit(), "digit")
    assert len(film.moments) <= 30
    assert film.moments[-1] == "After epoch 450"
    epochs = int(film.moments[-6].split()[-1])
    assert (film.weights[-6] == theirs(epochs).coef_).all()


def test_the_last_frame_holds_the_weights_that_predict():
    whole = DIGITS.changed(keep="average").fit()
    film = digits.film(whole, "digit")
    assert film.moments[-2:] == ["After epoch 10", "The average weights"]
    assert film.accuracy[-1] == whole.test_scores.accuracy != film.accuracy[-2]


def test_misread_digits_and_their_scores_are_scikit_learns():
    whole, model = LIKE_THEIRS.fit(), theirs(10)
    read = model.predict(TEST_X)
    wrong = read != TEST_Y
    found = digits.misread(whole)
    assert (TEST_X[wrong] == found.rows.X).all()
    assert (found.scores == model.decision_function(TEST_X[wrong])).all()
    assert (digits.misread(whole, 8).read == read[wrong & (TEST_Y == 8)]).all()
    assert (whole.test_scores.counts == confusion_matrix(TEST_Y, read)).all()
    assert overall_verdict(whole, "digit", 10)[0].startswith(f"{(~wrong).sum()} of 450 test digits")
    assert np.allclose(digits.average_pictures(whole)[3], X[Y == 3].mean(axis=0))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"activation": "identity"}, "10 of the 10 neurons diverged"),
        ({"test": 0.9, "epochs": 1000}, "Every neuron learned"),
        ({"test": 0, "epochs": 1}, "of 1,797 training digits"),
    ],
)
def test_the_verdict_says_how_training_ended(changes, words):
    settings = DIGITS.changed(**changes)
    assert words in " ".join(overall_verdict(settings.fit(), "digit", settings.epochs))
