"""Naive Bayes: generative models in which the features are independent, given the class.

The flat weights hold one row a class: the log of its prior, and then its features' parameters as
logs or log-odds. Any real numbers are then a valid model, so a descent can fit one too.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._inputs import Floats, as_labels, as_number, has_fractions, refuse_too_large
from .._numerics.conditioning import moments
from .features import standardizer
from .models import Backward, Labels, Model
from .objectives import (
    JointLikelihood,
    Objective,
    PerceptronLoss,
    SquaredError,
    log_softmax,
    logistic_loss,
    sigmoid,
)
from .penalties import Penalty

# Stands for infinite log-odds, since 0 · inf would be NaN.
CERTAIN = 1e30
# A spread this small, relative to the mean, is what rounding leaves of a constant.
ROUNDING = 1e-13


def bernoulli_estimate(
    X: Floats,
    y: Labels,
    alpha: float,
) -> tuple[Floats, Floats]:
    """The prior of each class, and its chance of a 1 in each feature, smoothed by alpha."""
    priors, theta = [], []
    for c in np.unique(y):
        rows = X[y == c]
        N_c = len(rows)
        N_cj = rows.sum(axis=0)
        # The prior is the class's share.
        priors.append(N_c / len(X))
        theta.append((N_cj + alpha) / (N_c + 2 * alpha))
    return np.array(priors), np.array(theta)


def gaussian_estimate(
    X: Floats,
    y: Labels,
    floor: Floats,
) -> tuple[Floats, Floats, Floats]:
    """The prior of each class, and its mean and variance in each feature, raised by the floor."""
    priors, means, variances = [], [], []
    for c in np.unique(y):
        rows = X[y == c]
        # The prior is the class's share.
        priors.append(len(rows) / len(X))
        means.append(rows.mean(axis=0))
        variances.append(rows.var(axis=0) + floor)
    return (
        np.array(priors),
        np.array(means),
        np.array(variances),
    )


@dataclass(frozen=True)
class Smoothing:
    """Smoothing as a penalty, so that every optimizer aims at the weights that counting gives."""

    value: Callable[[Floats], float]
    gradient: Callable[[Floats], Floats]


@dataclass(frozen=True)
class NaiveBayes(Model):
    """Scores each class by ln p(x, class) = ln P(class) + Σ ln p(feature | class)."""

    smoothing: float
    natural_objective = JointLikelihood()

    def __post_init__(self) -> None:
        as_number(self.smoothing, "smoothing", 0, ends="[)")

    @abstractmethod
    def estimate(self, X: Floats, y: Labels) -> Floats:
        """The weights that maximize the smoothed joint likelihood."""

    @abstractmethod
    def _width(self, features: int) -> int:
        """The number of weights a class."""

    @abstractmethod
    def _likelihoods(self, table: Floats, X: Floats) -> tuple[Floats, Backward]:
        """ln p(x | class), and the chain rule back to the table."""

    @abstractmethod
    def _smoothing(self, X: Floats, y: Labels) -> Smoothing: ...

    def _table(self, w: Floats, features: int) -> Floats:
        return w.reshape(-1, self._width(features))

    def forward(self, w: Floats, X: Floats) -> tuple[Floats, Backward]:
        table = self._table(w, X.shape[1])
        refuse_too_large(len(X) * len(table), "a score for each example and class")
        log_priors = log_softmax(table[:, 0])
        log_likelihoods, rest = self._likelihoods(table[:, 1:], X)

        def backward(slopes: Floats) -> Floats:
            first = slopes.sum(axis=0) - slopes.sum() * np.exp(log_priors)
            return np.column_stack([first, rest(slopes)]).ravel()

        return log_priors + log_likelihoods, backward

    def penalized(self, X: Floats, y: Labels) -> NDArray[np.bool_]:
        return np.ones((y.max() + 1) * self._width(X.shape[1]), dtype=bool)

    def read_targets(self, y: ArrayLike, n: int) -> tuple[Labels, Labels]:
        labels = as_labels(y, n)
        names = np.unique(labels)
        columns = np.searchsorted(names, labels)
        if _are_measurements(names.tolist(), np.bincount(columns)):
            raise ValueError(
                f"y has {len(names):,} different numbers, which look like measurements and not"
                " classes: use LinearRegression, or bin them. Pass any classes as text"
            )
        return columns, names

    def check_objective(self, objective: Objective) -> None:
        if objective in (SquaredError(), PerceptronLoss()):
            raise ValueError(
                f"{type(objective).__name__} needs one score an example, and {type(self).__name__}"
                " has one a class: use JointLikelihood or ConditionalLikelihood"
            )

    def penalty_for(self, given: Penalty | None, X: Floats, y: Labels) -> Penalty:
        if given is not None:
            raise ValueError(f"{type(self).__name__} takes no penalty: its smoothing does that job")
        return self._smoothing(X, y)

    def probabilities(self, w: Floats, X: Floats) -> Floats:
        scores, _ = self.forward(w, X)
        if impossible := np.isneginf(scores).all(axis=1).sum():
            raise ValueError(
                f"{impossible} of the inputs have probability 0 in every class:"
                " set smoothing above 0"
            )
        return np.exp(log_softmax(scores))

    def predict(self, w: Floats, X: Floats, classes: Any) -> Labels:
        return classes[self.probabilities(w, X).argmax(axis=1)]


def _surprise(log_odds: Floats) -> Floats:
    """−ln of the chance that has these log-odds."""
    return logistic_loss(log_odds, np.ones(()))


def _are_measurements(values: list[Any], counts: NDArray[Any]) -> bool:
    if len(values) <= 2 or not isinstance(values[0], int | float):
        return False
    return has_fractions(values) or (len(values) > 10 and counts.min() == 1)


@dataclass(frozen=True)
class BernoulliNaiveBayes(NaiveBayes):
    """For features that are 0 or 1. `smoothing` is added to the count of each of the two values.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([1, 1, 0], ["a", "a", "b"], recipe.BernoulliNaiveBayes())
    >>> g.parameters["probabilities"].round(2).tolist()
    [[0.75], [0.33]]
    """

    smoothing: float = 1.0

    def estimate(self, X: Floats, y: Labels) -> Floats:
        priors, ones = bernoulli_estimate(X, y, self.smoothing)
        _, zeros = bernoulli_estimate(1 - X, y, self.smoothing)  # 1 − ones would lose a tiny chance
        with np.errstate(divide="ignore"):
            odds = np.log(ones / zeros).clip(-CERTAIN, CERTAIN)
        return np.column_stack([np.log(priors), odds]).ravel()

    def _width(self, features: int) -> int:
        return 1 + features

    def _likelihoods(self, table: Floats, X: Floats) -> tuple[Floats, Backward]:
        logs = -(X @ _surprise(table).T + (1 - X) @ _surprise(-table).T)
        logs[logs <= -CERTAIN] = -np.inf
        return logs, lambda slopes: slopes.T @ X - slopes.sum(axis=0)[:, None] * sigmoid(table)

    def _smoothing(self, X: Floats, y: Labels) -> Smoothing:
        # The loss of the imagined examples, of which the priors get none.
        share = np.tile(np.arange(X.shape[1] + 1) > 0, y.max() + 1) * self.smoothing / len(y)
        return Smoothing(
            value=lambda w: float(share @ (_surprise(w) + _surprise(-w))),
            gradient=lambda w: share * np.tanh(w / 2),
        )

    def prepare(self, X: Floats) -> Floats:
        if ((X != 0) & (X != 1)).any():
            raise ValueError(
                "X must hold only 0 and 1 for Bernoulli naive Bayes:"
                " pass X > threshold, or use GaussianNaiveBayes"
            )
        return X

    def start(self, X: Floats, y: Labels) -> Floats:
        return np.zeros((y.max() + 1) * self._width(X.shape[1]))

    def parameters(self, w: Floats, features: int) -> dict[str, Any]:
        table = self._table(w, features)
        return {"priors": np.exp(log_softmax(table[:, 0])), "probabilities": sigmoid(table[:, 1:])}

    def sampler(self, w: Floats, features: int) -> Callable[..., Floats]:
        theta = self.parameters(w, features)["probabilities"]
        return lambda c, n, rng: (rng.random((n, features)) < theta[c]).astype(float)


@dataclass(frozen=True)
class GaussianNaiveBayes(NaiveBayes):
    """Each feature is normal within each class.

    Every variance is raised by `smoothing` times the variance of that feature over all classes, so
    the units do not matter. A feature that never varied in training has no say in predictions.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([1, 3, 7, 9], ["a", "a", "b", "b"], recipe.GaussianNaiveBayes())
    >>> g.parameters["means"].tolist(), g.probabilities([5]).round(2).tolist()
    ([[2.0], [8.0]], [[0.5, 0.5]])
    """

    smoothing: float = 1e-9

    def estimate(self, X: Floats, y: Labels) -> Floats:
        floor, constant = self._floor(X)
        priors, means, variances = gaussian_estimate(X, y, floor)
        if not self.smoothing and (variances <= (ROUNDING * means) ** 2).any():
            raise ValueError("a feature is constant within a class: set smoothing above 0")
        # Rounding must not tell the classes apart.
        means[:, constant], variances[:, constant] = X[0, constant], floor[constant]
        return np.column_stack([np.log(priors), means, np.log(variances)]).ravel()

    def _floor(self, X: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """What smoothing adds to each feature's variances, and which features are constant."""
        mean, spread = moments(X)
        constant = spread <= ROUNDING * np.abs(mean)
        return self.smoothing * np.where(constant, 1 + mean**2, spread**2), constant

    def _width(self, features: int) -> int:
        return 1 + 2 * features

    def _likelihoods(self, table: Floats, X: Floats) -> tuple[Floats, Backward]:
        means, logs = table[:, : X.shape[1]], table[:, X.shape[1] :]
        precisions = np.exp(-logs)
        distances = [(X - m) ** 2 @ a for m, a in zip(means, precisions, strict=True)]

        def backward(slopes: Floats) -> Floats:
            rows = zip(slopes.T, means, precisions, strict=True)
            return np.array(
                [np.append(s @ (X - m) * a, s @ ((X - m) ** 2 * a - 1) / 2) for s, m, a in rows]
            )

        return -(np.transpose(distances) + np.sum(logs + np.log(2 * np.pi), axis=1)) / 2, backward

    def _smoothing(self, X: Floats, y: Labels) -> Smoothing:
        # The loss of blurring each example by the floor, which falls on the log-variances alone.
        p = X.shape[1]
        blur = np.outer(np.bincount(y) / len(y), self._floor(X)[0] / 2)

        def costs(w: Floats) -> Floats:
            return blur * np.exp(-self._table(w, p)[:, p + 1 :])

        return Smoothing(
            value=lambda w: float(costs(w).sum()),
            gradient=lambda w: np.pad(-costs(w), [(0, 0), (p + 1, 0)]).ravel(),
        )

    def start(self, X: Floats, y: Labels) -> Floats:
        z = standardizer(X)
        return np.tile([0, *z.mean, *np.log(z.scale**2)], y.max() + 1)

    def units(self, w: Floats, X: Floats, y: Labels) -> Floats:
        return np.tile([1, *standardizer(X).scale, *np.ones(X.shape[1])], y.max() + 1)

    def probabilities(self, w: Floats, X: Floats) -> Floats:
        # A feature that all classes model alike cancels, but its huge term could drown the rest.
        _, means, variances = self.parameters(w, X.shape[1]).values()
        alike = np.all((means == means[0]) & (variances == variances[0]), axis=0)
        return super().probabilities(w, np.where(alike, means[0], X))

    def parameters(self, w: Floats, features: int) -> dict[str, Any]:
        first, means, logs = np.hsplit(self._table(w, features), [1, features + 1])
        priors = np.exp(log_softmax(first[:, 0]))
        return {"priors": priors, "means": means, "variances": np.exp(logs)}

    def sampler(self, w: Floats, features: int) -> Callable[..., Floats]:
        _, means, variances = self.parameters(w, features).values()
        return lambda c, n, rng: rng.normal(means[c], np.sqrt(variances[c]), (n, features))
