import numpy as np
import pytest

from perceptron_lab.data.dataset import Dataset, Points
from perceptron_lab.explain.evidence import evidence
from perceptron_lab.explain.formulas import firing_rule
from perceptron_lab.explain.verdict import Outcome, verdict
from perceptron_lab.fit import Fit
from perceptron_lab.geometry import halfplanes
from perceptron_lab.learning.activations import ACTIVATIONS
from perceptron_lab.learning.hyperparameters import Hyperparameters
from perceptron_lab.settings.limits import most_epochs
from tests.pencil import AND, NAND, OR, ROWS, XOR


def fit(X, y, standardise=False, **rule):
    rows = Points(np.array(X, float), np.array(y, int))
    classes = tuple(map(str, range(max(2, max(y) + 1))))
    names = tuple(f"column {j}" for j in range(rows.X.shape[1]))
    data, params = (
        Dataset(rows, rows[:0], names, classes).prepared(standardise),
        Hyperparameters(**rule),
    )
    return Fit.of(data, params, limit=most_epochs(data, params))


OUTLIER = [[-1], [-0.9], [-0.8], [-0.7], [-0.5], [5]], [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("problem", "rule", "outcome", "words"),
    [
        (
            (ROWS, AND),
            {},
            Outcome.LEARNED,
            "Learned in epoch 5. All 4 training points are right at the end of the run. Epoch 6",
        ),
        ((ROWS, AND), {"epochs": 5}, Outcome.LEARNED, "Learned in epoch 5."),
        (
            ([[10], [11]], [0, 1]),
            {"epochs": 200, "keep": "average"},
            Outcome.LEARNED,
            "get 1 wrong",
        ),
        ((ROWS, AND), {"epochs": 4}, Outcome.NEEDS_EPOCHS, "2 of 4 training points are wrong"),
        (([[10], [11]], [0, 1]), {}, Outcome.NEEDS_EPOCHS, "needs more epochs"),
        ((ROWS, XOR), {}, Outcome.NO_LINE, "however long you train"),
        ((ROWS, XOR), {"activation": "sigmoid", "epochs": 2000}, Outcome.NO_LINE, "No line"),
        (([[1, 1], [1, 1]], [0, 1]), {}, Outcome.NO_LINE, "No line"),
        ((ROWS, OR), {"fit_intercept": False}, Outcome.NO_LINE, "without a bias"),
        ((ROWS, OR), {"fit_intercept": False, "at_zero": "negative"}, Outcome.LEARNED, "Learned"),
        ((ROWS, AND), {"fit_intercept": False, "threshold": 50}, Outcome.NEEDS_EPOCHS, "exists"),
        ((ROWS, XOR), {"mse_goal": 0.6}, Outcome.MET_GOAL, "2 of 4 training points are wrong"),
        ((ROWS, AND), {"activation": "tanh"}, Outcome.RIGHT_BUT_ADJUSTING, "the updates go on"),
        (OUTLIER, {"activation": "identity", "learning_rate": 0.02}, Outcome.STUCK, "1 of 6"),
        (OUTLIER, {"activation": "identity", "learning_rate": 1e-4}, Outcome.STUCK, "will not"),
        (
            ([[100, 200], [300, 100]], [0, 1]),
            {"activation": "identity"},
            Outcome.DIVERGED,
            "smaller",
        ),
        (
            (ROWS, AND),
            {"activation": "relu", "threshold": 2, "learning_rate": 0.01, "epochs": 30},
            Outcome.NEEDS_EPOCHS,
            "will end with none wrong",
        ),
        (
            (ROWS, NAND),
            {"activation": "identity", "learning_rate": 0.5, "epochs": 30},
            Outcome.NEEDS_EPOCHS,
            "will end with none wrong",
        ),
        (
            (ROWS, AND),
            {"activation": "identity", "learning_rate": 1.5, "epochs": 2},
            Outcome.DIVERGED,
            "will diverge",
        ),
        ((ROWS, AND), {"rule": "mistake", "epochs": 2}, Outcome.NEEDS_EPOCHS, "will end with none"),
        ((ROWS, AND), {"rule": "mistake", "margin": 0.2}, Outcome.LEARNED, "changed nothing"),
        (
            ([[-1], [1]], [0, 1]),
            {"rule": "mistake", "margin": 90},
            Outcome.RIGHT_BUT_ADJUSTING,
            "the margin",
        ),
        ((ROWS, XOR), {"rule": "mistake", "batch_size": None}, Outcome.NO_LINE, "No line"),
        ((ROWS, AND), {"rule": "hebb"}, Outcome.UNDECIDED, "never looks at the output"),
        (([[-1], [1]], [0, 1]), {"rule": "hebb"}, Outcome.RIGHT_BUT_ADJUSTING, "right or wrong"),
        (
            (ROWS, AND),
            {"rule": "gradient", "activation": "relu"},
            Outcome.STUCK,
            "ReLU has no slope",
        ),
        ((ROWS, AND), {"rule": "gradient", "activation": "sigmoid"}, Outcome.NEEDS_EPOCHS, "Epoch"),
        (
            (ROWS, AND),
            {
                "activation": "identity",
                "learning_rate": 0.4,
                "batch_size": 4,
                "reduction": "sum",
                "epochs": 2,
            },
            Outcome.DIVERGED,
            "will diverge",
        ),
        ((ROWS, [0, 1, 2, 2]), {"multiclass": "argmax"}, Outcome.LEARNED, "All 4"),
        (
            (ROWS, [0, 1, 2, 2]),
            {"multiclass": "argmax", "epochs": 1},
            Outcome.NEEDS_EPOCHS,
            "Epoch",
        ),
        (([[1], [2], [3], [4]], [0, 1, 2, 0]), {"multiclass": "argmax"}, Outcome.NO_LINE, "No set"),
        ((ROWS, [1, 1, 1, 1]), {}, Outcome.ONE_CLASS, "one class"),
    ],
)
def test_verdicts(problem, rule, outcome, words):
    said = verdict(fit(*problem, **rule))
    assert said.outcome is outcome
    assert words in f"{said.headline} {said.detail}"


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_success_is_claimed_only_when_no_point_is_wrong(activation):
    random = np.random.default_rng(0)
    for _ in range(40):
        X, y = random.integers(-2, 3, (5, 2)), [0, 1, *random.integers(2, size=3)]
        done = fit(X, y, activation=activation, epochs=int(random.choice([2, 50])))
        success = verdict(done).outcome in (Outcome.LEARNED, Outcome.RIGHT_BUT_ADJUSTING)
        assert success == (done.wrong == 0)


def test_printed_weights_keep_each_row_in_its_class():
    latitudes = [51.5071, 51.5072, 51.5073, 51.5078, 51.5079, 51.5080]
    done = fit([[x] for x in latitudes], [0, 0, 0, 1, 1, 1], standardise=True)
    inequality = firing_rule(done).translate(
        str.maketrans({"−": "-", "×": "*", "≥": ">=", ",": ""})
    )
    answers = [eval(inequality.replace("column 0", str(x))) for x in latitudes]
    assert answers == [False] * 3 + [True] * 3


def test_the_bound_is_given_only_where_it_is_a_theorem():
    assert "at most (R/γ)² = 51 updates. This run made 11." in evidence(fit(ROWS, AND))
    for rule in ({"threshold": 1}, {"activation": "sigmoid"}):
        assert "at most" not in evidence(fit(ROWS, AND, **rule))
    assert "The 4 marked points prove it" in evidence(fit(ROWS, XOR))


@pytest.mark.filterwarnings("error")
def test_standardised_weights_come_back_in_the_datas_units():
    done = fit([[100, 0.1], [200, 0.1], [130, 0.1]], [0, 1, 0], standardise=True)
    weight, constant, bias = done.model.values[0]
    assert 130 < -bias / weight <= 200
    assert constant == 0
    scores = done.data.train.X @ [weight, constant] + bias
    assert scores == pytest.approx(done.run.last.scores(done.data.train.inputs))


@pytest.mark.filterwarnings("error")
def test_a_vertical_line_and_no_line_divide_by_no_weight():
    box = ((-2, 2), (-1, 1))
    line = fit([[-1, 0], [1, 0]], [0, 1]).boundary_line
    x, y = halfplanes.crossing(box, line).T
    assert line.tolist() == [0.1, 0, -0.1]
    assert x == pytest.approx([1, 1])
    assert sorted(y) == [-1, 1]
    assert not len(halfplanes.crossing(box, (0, 0, 0)))


def test_disagreement_matches_a_count_on_a_grid():
    grid = np.stack(np.meshgrid(*[np.linspace(0.001, 0.999, 500)] * 2, [1]), axis=-1).reshape(-1, 3)
    for first, second in np.random.default_rng(0).normal(size=(30, 2, 3)):
        counted = np.mean((grid @ first >= 0) != (grid @ second >= 0))
        share = halfplanes.disagreement(first, second, ((0, 1), (0, 1)))
        assert share == pytest.approx(counted, abs=0.003)
