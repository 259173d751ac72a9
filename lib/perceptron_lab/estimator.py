"""The perceptron as a scikit-learn classifier."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, assert_all_finite, check_random_state, compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from perceptron_lab.arrays import Floats, Ints
from perceptron_lab.data.encoding import Encoding
from perceptron_lab.learning.epochs import Ending
from perceptron_lab.learning.hyperparameters import (
    Hyperparameters,
    Keep,
    Multiclass,
    Reduction,
    Ties,
    is_number,
)
from perceptron_lab.learning.model import Model
from perceptron_lab.learning.multiclass import kept_neurons, neurons_for, train_classes
from perceptron_lab.learning.neuron import Neuron, random_weights, rows_of
from perceptron_lab.learning.training import Run

Labels = NDArray[Any]

TABLE = {"accept_sparse": "csr", "dtype": np.float64, "order": "C"}


class DivergenceError(ValueError):
    """The weights grew without limit."""


@dataclass(frozen=True, eq=False)
class History:
    """The record of a fit: one run, or one for each class against the rest."""

    runs: tuple[Run, ...]

    @property
    def updates(self) -> Ints:
        """The updates in each epoch, of all runs together."""
        total = np.zeros(max(run.epochs for run in self.runs), dtype=np.int64)
        for run in self.runs:
            total[: run.epochs] += run.updates
        return total


@dataclass(eq=False, repr=False)
class Perceptron(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One neuron that learns, by default, by `w += learning_rate * (target - f(z)) * x`.

    Parameters
    ----------
    learning_rate : float
    epochs : int
        The most passes over the rows. Training ends sooner if a pass changes nothing.
    activation : {"step", "sign", "signum", "identity", "relu", "sigmoid", "tanh"}
    at_zero : {"positive", "negative", "mistake"}
        What step and sign answer at a tie. "mistake" always updates, as scikit-learn does.
    threshold : float
        The activation is given z = w·x + b − threshold.
    fit_intercept : bool
        Whether there is a bias.
    shuffle : bool
        Whether each epoch takes the rows in a new order.
    random_state : int, RandomState or None
        Seeds the random start and the shuffling.
    init : "zeros", "random" or array
        Given weights are one for each input, and then the bias (0 if left out).
        For several classes, give one such row for all, or one for each.
    init_scale : float
        A random start is uniform within ±init_scale.
    mse_goal : float or None
        Stop once the MSE after an epoch is below this.
    keep : {"last", "best", "average"}
        Which weights predict: the last, those with the fewest wrong rows (the pocket),
        or the average over all visits.
    rule : {"error", "mistake", "hebb", "gradient"}
        What is added to the weights, with y = ±1: rate × (target − f(z)) × x; rate × y × x if
        y × z ≤ margin; rate × y × x always; or rate × (target − f(z)) × f′(z) × x.
    margin : float
        For the mistake rule. It bounds the score y × z, and is not a distance.
    targets : (0, 1), (-1, 1) or None
        None takes the activation's own. The class flips midway between them.
    batch_size : int or None
        The rows that are judged by the same weights before an update. None means all.
    reduction : {"mean", "sum"}
        How the corrections of a batch are combined.
    multiclass : {"ovr", "argmax"}
        Each class against the rest; or, on a mistake, rate × x is added to the true class and
        taken from the winner.
    class_weight : dict, "balanced" or None
        As in scikit-learn.
    warm_start : bool
        Whether `fit` goes on from the present weights.

    Attributes
    ----------
    coef_, intercept_, classes_ : as in scikit-learn
    n_iter_ : int
        The epochs run.
    converged_ : bool
        Whether the last epoch changed nothing, with every row right.
    history_ : History
    peaks_ : array
        The largest size that each weight and the bias has had. It tells a tie from a near miss.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"]
    >>> model = Perceptron(learning_rate=1).fit(X, y)
    >>> model.coef_.tolist(), model.intercept_.tolist(), model.history_.updates.tolist()
    ([[2.0, 1.0]], [-3.0], [2, 3, 3, 2, 1, 0])
    >>> model.predict([[1, 1]]).tolist()
    ['yes']
    """

    learning_rate: float = 0.1
    epochs: int = 100
    _: KW_ONLY
    activation: str = "step"
    at_zero: Ties = "positive"
    threshold: float = 0.0
    fit_intercept: bool = True
    shuffle: bool = False
    random_state: int | np.random.RandomState | None = None
    init: str | ArrayLike = "zeros"
    init_scale: float = 1.0
    mse_goal: float | None = None
    keep: Keep = "last"
    rule: str = "error"
    margin: float = 0.0
    targets: tuple[int, int] | None = None
    batch_size: int | None = 1
    reduction: Reduction = "mean"
    multiclass: Multiclass = "ovr"
    class_weight: Mapping[Any, float] | Literal["balanced"] | None = None
    warm_start: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train. Warn if the epochs run out, and raise if the weights diverge."""
        params, warm = self._params(), self.warm_start and self.__sklearn_is_fitted__()
        with self._all_or_nothing():
            X, y = self._checked(X, y, reset=not warm)
            classes = _classes(y)
            if warm and not np.array_equal(classes, self.classes_):
                raise ValueError(f"warm_start needs the same classes as before: {self.classes_!r}.")
            self._train(X, y, sample_weight, classes, params, resume=warm)
            if reason := _unfinished(self.history_.runs, y, len(classes)):
                warnings.warn(reason, ConvergenceWarning, stacklevel=2)
        return self

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Run one epoch from where training left off. The first call needs all the `classes`."""
        params, first = replace(self._params(), epochs=1), not self.__sklearn_is_fitted__()
        for name, value in (("keep", "best"), ("keep", "average"), ("class_weight", "balanced")):
            if getattr(self, name) == value:
                raise ValueError(f'{name}="{value}" needs all the rows at once: use fit.')
        if first and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit.")
        known = unique_labels(classes) if first else self.classes_
        if classes is not None and not np.array_equal(unique_labels(classes), known):
            raise ValueError(f"classes={classes!r} is not the same as before: {known!r}.")
        with self._all_or_nothing():
            X, y = self._checked(X, y, reset=first)
            if len(unknown := np.setdiff1d(y, known)):
                raise ValueError(f"y holds labels that are not among the classes: {unknown!r}.")
            self._train(X, y, sample_weight, known, params, resume=not first)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """How far each weighted sum is past the boundary: one column a class if more than two."""
        return self._model().decision_function(self._to_predict(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The label of each row. With several classes, the highest score wins."""
        return self._model().predict(self._to_predict(X))

    @available_if(lambda self: self.activation == "sigmoid")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """The sigmoid's output for each class. Those of several neurons are scaled to add to 1."""
        z = self.decision_function(X)
        return expit(np.column_stack([-z, z])) if z.ndim == 1 else softmax(log_expit(z), axis=1)

    def to_model(self) -> Model:
        """What `save_model` writes: the weights, the classes and the inputs' names."""
        model, count = self._model(), self.n_features_in_
        names = getattr(self, "feature_names_in_", [f"column {j + 1}" for j in range(count)])
        return replace(model, features=tuple(names), classes=tuple(self.classes_.tolist()))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _model(self) -> Model:
        """Made anew each time, because scikit-learn's users may set `coef_` by hand."""
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        values = np.column_stack([self.coef_, self.intercept_])
        neurons = Neuron.of(values, self.history_.runs[0].params, self.peaks_)
        return Model((), self.classes_, Encoding.unscaled(self.n_features_in_), neurons)

    def _params(self) -> Hyperparameters:
        for name in ("shuffle", "warm_start"):
            if not isinstance(getattr(self, name), bool | np.bool_):
                raise ValueError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        given: dict[str, Any] = {
            field.name: getattr(self, field.name, None) for field in fields(Hyperparameters)
        }
        if np.ndim(given["targets"]) == 1:
            given["targets"] = tuple(given["targets"])
        given["shuffle_seed"] = self._seed() if self.shuffle else None
        return Hyperparameters(**given)

    def _seed(self) -> int:
        if isinstance(self.random_state, int | np.integer) and self.random_state >= 0:
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _is_plain(self, X: object) -> bool:
        """Whether X can skip scikit-learn's conversions, which outlast a small fit."""
        return (
            type(X) is np.ndarray
            and X.dtype == np.float64
            and X.ndim == 2
            and X.size > 0
            and not hasattr(self, "feature_names_in_")
        )

    def _checked(self, X: Any, y: Any, *, reset: bool) -> tuple[Floats, Labels]:
        plain_labels = type(y) is np.ndarray and y.dtype.kind in "biuU"
        if reset and self._is_plain(X) and plain_labels and y.shape == X.shape[:1]:
            self.n_features_in_ = X.shape[1]
            return X, y
        # Training stops at NaN or infinity by itself, which saves a pass over the table.
        X, y = validate_data(self, X, y, reset=reset, ensure_all_finite=False, **TABLE)
        check_classification_targets(y)
        return X, y

    def _to_predict(self, X: Any) -> Any:
        if self._is_plain(X) and X.shape[1] == self.n_features_in_:
            return X
        return validate_data(self, X, reset=False, **TABLE)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """A fit that fails leaves the earlier model whole."""
        before = dict(vars(self))
        try:
            yield
        except BaseException:
            self.__dict__ = before
            raise

    def _starts(self, params: Hyperparameters, shape: tuple[int, int], resume: bool) -> Neuron:
        """`shape` is (neurons, inputs + 1)."""
        if resume:
            present = self._model().neurons
            if len(present.state) < shape[0]:  # argmax has two, of which `coef_` is the difference
                return Neuron.of(present.values * [[-0.5], [0.5]], params, present.peaks)
            return replace(present, params=params)
        if not (is_number(self.init_scale) and self.init_scale >= 0):
            raise ValueError(f"init_scale must be a number from 0 up, not {self.init_scale!r}.")
        if not isinstance(self.init, str):
            values = _given_weights(self.init, shape, has_bias=params.fit_intercept)
        elif self.init == "zeros":
            values = np.zeros(shape)
        elif self.init == "random":
            values = random_weights(shape, self.init_scale, self._seed())
            values[:, -1] *= params.fit_intercept
        else:
            raise ValueError(f'init must be "zeros", "random" or weights, not {self.init!r}.')
        return Neuron.of(values, params)

    def _train(
        self,
        X: Floats,
        y: Labels,
        sample_weight: ArrayLike | None,
        classes: Labels,
        params: Hyperparameters,
        *,
        resume: bool,
    ) -> None:
        if len(classes) < 2:
            raise ValueError(f"y holds one class only ({classes[0]}); a perceptron needs two.")
        rows, class_weight = rows_of(X), None
        if sample_weight is not None:
            rows = rows._replace(sample_weight=_weights("sample_weight", sample_weight, len(y)))
        if self.class_weight is not None:
            class_weight = compute_class_weight(self.class_weight, classes=classes, y=y)
            class_weight = _weights("class_weight", class_weight, len(classes))
        starts = self._starts(params, (neurons_for(len(classes), params), X.shape[1] + 1), resume)
        if not resume:
            self._origins = starts  # where training began, however many partial fits follow
        runs = train_classes(
            rows, y, classes, params, starts, origins=self._origins, class_weight=class_weight
        )
        for run in runs:
            if run.ending is Ending.DIVERGED:
                assert_all_finite(X, input_name="X")
                raise DivergenceError(
                    f"Training diverged in epoch {run.epochs}: the weights grew without limit. "
                    "Use a smaller learning_rate, or standardise the inputs."
                )
        kept = kept_neurons(runs)
        values = kept.values
        self.classes_, self.history_, self.peaks_ = classes, History(runs), kept.peaks
        self.coef_, self.intercept_ = values[:, :-1].copy(), values[:, -1].copy()
        self.n_iter_ = max(run.epochs for run in runs)
        self.converged_ = all(run.ending is Ending.CLEAN for run in runs)


def _classes(y: Labels) -> Labels:
    if y.dtype.kind in "biu":  # two whole-number labels are found without sorting
        ends = np.array([y.min(), y.max()])
        if ends[0] < ends[1] and ((y == ends[0]) | (y == ends[1])).all():
            return ends
    return np.unique(y)


def _given_weights(init: ArrayLike, shape: tuple[int, int], *, has_bias: bool) -> Floats:
    given = np.atleast_2d(np.asarray(init, dtype=float))
    neurons, width = shape
    if given.ndim > 2 or len(given) not in (1, neurons) or width - given.shape[1] not in (0, 1):
        raise ValueError(
            f"init must hold {width - 1} weights, and may add the bias; its shape is {given.shape}."
        )
    if not np.isfinite(given).all():
        raise ValueError("init holds NaN or infinity.")
    values = np.zeros(shape)
    values[:, : given.shape[1]] = given
    if values[:, -1].any() and not has_bias:
        raise ValueError("init gives a bias, but fit_intercept is False.")
    return values


def _weights(name: str, given: ArrayLike, count: int) -> Floats:
    """A copy, because the run keeps it."""
    given = np.full(count, given) if is_number(given) else given
    weights: Floats = check_array(
        given, ensure_2d=False, dtype=np.float64, order="C", copy=True, input_name=name
    )
    if weights.shape != (count,):
        raise ValueError(f"{name} must hold {count} numbers, but its shape is {weights.shape}.")
    if weights.min() < 0 or not weights.any():
        raise ValueError(f"{name} must hold no negative weights, and some above zero.")
    return weights


def _unfinished(runs: tuple[Run, ...], y: Labels, classes: int) -> str | None:
    """Why a fit has not converged, unless it met its goal."""
    params, endings = runs[0].params, {run.ending for run in runs}
    if Ending.STUCK in endings:
        return (
            "Training stopped with rows still wrong, because the activation has no slope at any "
            "of them. Start from other weights, as with init='random'."
        )
    if Ending.OUT_OF_EPOCHS not in endings:
        return None
    text = f"All {params.epochs} epochs ran and "
    if all(run.right_since is not None for run in runs):
        text += "the last still made updates, but no row is wrong now."
    else:
        text += "some rows are still wrong. separability(X, y) tells whether a line can fit them."
    in_order = params.shuffle_seed is None and params.batch_size is not None
    if in_order and np.count_nonzero(y[1:] != y[:-1]) < classes:
        text += " The rows are sorted by class, which slows learning. Try shuffle=True."
    return text
