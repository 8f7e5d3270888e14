"""Objectives: what a score costs, given the right answer, and the slope of that cost."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._inputs import Floats


class Objective(Protocol):
    """Any object with these two methods. Both work on many examples at once.

    `y` holds numbers for a regression and ±1 for two classes, whatever the caller's labels were.
    Naive Bayes has a column of scores for each class, and then `y` holds column numbers.
    An objective that also has a positive `curvature(scores, y)` can be given to `Newton`.
    The example's loss grows only linearly with a large miss, so one outlier moves the fit little.

    >>> import numpy as np
    >>> from lfd_core import recipe
    >>> class Robust:
    ...     def loss(self, scores, y):
    ...         return np.hypot(1, scores - y)
    ...     def slope(self, scores, y):
    ...         return (scores - y) / self.loss(scores, y)
    >>> X, y = [0, 1, 2, 3, 4], [0, 1, 50, 3, 4]
    >>> g = recipe.fit(X, y, recipe.LinearRegression(), Robust())
    >>> g.weights.round(2).tolist()
    [0.26, 1.0]
    """

    def loss(self, scores: Floats, y: NDArray[Any]) -> Floats:
        """The loss of each example."""

    def slope(self, scores: Floats, y: NDArray[Any]) -> Floats:
        """The derivative of each example's loss with respect to its score."""


@np.errstate(over="ignore")  # 1 / inf is the right answer, 0
def sigmoid(s: ArrayLike) -> Floats:
    """1 / (1 + exp(−s)), for scores of any size.

    >>> from lfd_core import recipe
    >>> recipe.sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    return 1 / (1 + np.exp(-np.asanyarray(s, float)))


def logistic_loss(s: Floats, y: Floats) -> Floats:
    """ln(1 + exp(−ys)), for scores s and labels y = ±1."""
    # One loss for each example.
    # logaddexp(a, b) is ln(e^a + e^b).
    return np.logaddexp(0, -y * s)


def logistic_slope(s: Floats, y: Floats) -> Floats:
    """The derivative of the logistic loss with respect to the score."""
    return -y * sigmoid(-y * s)


def log_softmax(scores: Floats) -> Floats:
    """The logarithms of exp(scores), scaled to sum to 1 along the last axis."""
    # A row for each example. Axis -1 runs along a row.
    # `keepdims` lines each result up with its row.
    largest = scores.max(axis=-1, keepdims=True)
    shifted = scores - largest
    total = np.exp(shifted).sum(axis=-1, keepdims=True)
    # This is ln(e^shifted / total).
    return shifted - np.log(total)


@dataclass(frozen=True)
class SquaredError:
    """(score − y)², with no ½."""

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return (scores - y) ** 2

    def slope(self, scores: Floats, y: Floats) -> Floats:
        return 2 * (scores - y)

    def curvature(self, scores: Floats, y: Floats) -> Floats:
        return np.full(len(y), 2.0)


@dataclass(frozen=True)
class PerceptronLoss:
    """max(0, −y · score): how far a mistake is on the wrong side."""

    def loss(self, scores: Floats, y: Floats) -> Floats:
        return np.where(y * scores < 0, -y * scores, 0.0)

    def slope(self, scores: Floats, y: Floats) -> Floats:
        # At the kink, take the slope of a mistake.
        return np.where(y * scores <= 0, -y, 0.0)


@dataclass(frozen=True)
class JointLikelihood:
    """−ln p(x, y), for a model whose scores are ln p(x, class). Its minimum is the MLE."""

    def loss(self, scores: Floats, y: NDArray[Any]) -> Floats:
        return -scores[np.arange(len(y)), y]

    def slope(self, scores: Floats, y: NDArray[Any]) -> Floats:
        return -1.0 * (y[:, None] == np.arange(scores.shape[1]))


@dataclass(frozen=True)
class ConditionalLikelihood:
    """−ln P(y | x). Its minimum is the MCLE.

    One score an example is read as the log-odds of +1, and one score a class as ln p(x, class).
    """

    def loss(self, scores: Floats, y: NDArray[Any]) -> Floats:
        if scores.ndim == 1:
            return logistic_loss(scores, y)
        return JointLikelihood().loss(log_softmax(scores), y)

    def slope(self, scores: Floats, y: NDArray[Any]) -> Floats:
        if scores.ndim == 1:
            return logistic_slope(scores, y)
        posterior = np.exp(log_softmax(scores))
        return posterior + JointLikelihood().slope(scores, y)

    def curvature(self, scores: Floats, y: NDArray[Any]) -> Floats:
        unlikely = sigmoid(-np.abs(scores))
        return unlikely * (1 - unlikely)
