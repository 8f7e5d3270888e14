"""The perceptron learning algorithm (PLA), its pocket variant, and the mistake bound."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._exact.separability import is_separable
from ._frames import Columns, as_features, check_rows
from ._inputs import (
    Floats,
    Random,
    Seed,
    TwoClasses,
    as_count,
    as_generator,
    as_points,
    as_signs,
    as_weights,
    with_intercept,
)

__all__ = ["Run", "Trace", "margin", "mistake_bound", "pla", "pocket"]

Rows: TypeAlias = NDArray[np.intp]


def mistakes(w: Floats, X: Floats, y: Floats) -> Rows:
    """The row numbers of the examples that w gets wrong. A score of zero is a mistake."""
    scores = X @ w
    return np.flatnonzero(y * scores <= 0)


def updates(
    w: Floats,
    X: Floats,
    y: Floats,
    rng: Random,
) -> Iterator[tuple[int, Floats]]:
    """PLA. After each update, yield the row that it used and the new weights."""
    wrong = mistakes(w, X, y)
    while len(wrong) > 0:
        place = rng.random() * len(wrong)
        n = wrong[int(place)]
        w = w + y[n] * X[n]
        yield n, w
        wrong = mistakes(w, X, y)


def keep_best(
    visited: Iterable[Floats],
    X: Floats,
    y: Floats,
) -> Floats:
    """The pocket: of the weights that PLA visited, the first with the fewest mistakes."""
    fewest = math.inf
    for w in visited:
        count = len(mistakes(w, X, y))
        if count < fewest:
            in_pocket = w
            fewest = count
    return in_pocket


def least_margin(w: Floats, X: Floats, y: Floats) -> float:
    """γ, the margin of the example that has the least."""
    closest_call = np.min(y * (X @ w))
    return closest_call / np.linalg.norm(w)


def most_updates(X: Floats, gamma: float) -> float:
    """The bound of the convergence theorem."""
    # The squared length of each row.
    squares = np.sum(X**2, axis=1)
    R_squared = float(squares.max())
    return R_squared / gamma / gamma


def replay(w: Floats, X: Floats, y: Floats, examples: Iterable[int]) -> Iterator[Floats]:
    """The weights of a run that used these rows, from its start on."""
    yield w
    for n in examples:
        w = w + y[n] * X[n]
        yield w


@dataclass(frozen=True, eq=False)
class Trace:
    """Every step of a run of T updates.

    Attributes:
        examples: Shape (T,). The row of X that each update used.
        errors: Shape (T + 1,). The fraction of mistakes after 0, 1, ..., T updates.
        weights: Shape (T + 1, features + 1). The weights at those same moments.
    """

    examples: Rows
    _start: Floats = field(repr=False)
    _X: Floats = field(repr=False)
    _y: Floats = field(repr=False)

    @cached_property
    def errors(self) -> Floats:
        return np.array([len(mistakes(w, self._X, self._y)) for w in self._replay()]) / len(self._y)

    @cached_property
    def weights(self) -> Floats:
        return np.array(list(self._replay()))

    def _replay(self) -> Iterator[Floats]:
        # A long run in many dimensions has too many weights to keep, so they are made on request.
        return replay(self._start, self._X, self._y, self.examples)


@dataclass(frozen=True, eq=False)
class Run:
    """The outcome of `pla` or `pocket`.

    Attributes:
        weights: The final hypothesis, intercept first.
        updates: How many updates the algorithm made.
        converged: Whether `weights` gets every training example right.
        trace: The run, step by step.
    """

    weights: Floats
    updates: int
    converged: bool
    trace: Trace = field(repr=False)
    _classes: TwoClasses = field(repr=False)
    _columns: Columns = field(repr=False)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """A label for each row. A point exactly on the boundary gets the label of −1."""
        return self._classes.decode(with_intercept(self._columns.read(X)) @ self.weights)


def in_doubt(w: Floats, X: Floats, y: Floats) -> Rows:
    """The mistakes, and the rows whose score could be zero if it were added up in another order."""
    rounding = len(w) * np.finfo(float).eps * (np.abs(X) @ np.abs(w))
    return np.flatnonzero(y * (X @ w) <= rounding)


def _updates_until_sure(
    w: Floats, X: Floats, y: Floats, rng: Random
) -> Iterator[tuple[int, Floats]]:
    """With inputs such as 0.1, `updates` can stop at a score that is zero but for rounding."""
    while True:
        for n, w in updates(w, X, y, rng):  # noqa: B020 (the run goes on from its last weights)
            yield n, w
        if not len(doubtful := in_doubt(w, X, y)):
            return
        n = doubtful[0]
        w = w + y[n] * X[n]
        yield n, w


def budgeted_updates(
    w: Floats, X: Floats, y: Floats, rng: Random, max_updates: int | None
) -> Iterator[tuple[int, Floats]]:
    """`updates`, cut off at `max_updates`. With None, it converges or a ValueError says why not.

    X is taken as it is, with or without x0 = 1 as its first column.
    """
    steps = _updates_until_sure(w, X, y, rng)
    if max_updates is not None:
        yield from islice(steps, min(as_count(max_updates, "max_updates", 0), sys.maxsize))
        return
    budget = _default_budget(X)
    for t, step in enumerate(steps):
        # Easy data has converged by now, and never pays for the question.
        if t == budget // 100 and (separable := _separable(X, y)) is False:
            raise ValueError(
                "the data is not linearly separable, so pla would never stop (hypotheses.separate"
                " shows why). Use perceptron.pocket for the best weights within a budget"
            )
        if t == budget:
            cause = "is linearly separable, but" if separable else "is not linearly separable, or"
            raise ValueError(
                f"pla has not converged in {budget:,} updates: the data {cause} its margin is tiny."
                " Standardize the features, or set max_updates, or get separating weights from"
                " hypotheses.separate, or use perceptron.pocket for the best within a budget"
            )
        yield step


def _default_budget(X: Floats) -> int:
    """The updates of a few seconds, or up to a minute on large data, alike on every machine."""
    in_a_second = 10**9 // (X.size + 4 * len(X) + 15_000)
    return max(6 * in_a_second, min(60 * in_a_second, 20_000))


def _separable(X: Floats, y: Floats) -> bool | None:
    """None if finding out would take longer than PLA's whole budget, or X has no x0 = 1."""
    with suppress(ValueError):
        if min(X.shape) <= 300 and (X[:, 0] == 1).all():
            return is_separable(X[:, 1:], y)
    return None


def pla(
    X: ArrayLike,
    y: ArrayLike,
    weights: ArrayLike | None = None,
    max_updates: int | None = None,
    seed: Seed = None,
) -> Run:
    """Update on one misclassified example, picked at random, until there is none.

    Args:
        X: Shape (N, features).
        y: Shape (N,), two classes.
        weights: Where to start; zero by default.
        max_updates: Stop after this many, converged or not. Left at None, a ValueError says
            that the data is not separable, or that a few seconds' work (up to a minute
            on large data) was not enough.
        seed: Decides which mistake is picked at each step.

    >>> from lfd_core import perceptron
    >>> run = perceptron.pla([1, 2, 4, 5], ["no", "no", "yes", "yes"], seed=0)
    >>> run.converged, run.predict([0, 6]).tolist()
    (True, ['no', 'yes'])
    """
    check_rows(X=X, y=y)
    points, columns = as_features(X)
    X = with_intercept(points)
    y, classes = as_signs(y, len(X))
    start = np.zeros(X.shape[1]) if weights is None else as_weights(weights, X.shape[1] - 1)
    w, examples = start, []
    for n, latest in budgeted_updates(start, X, y, as_generator(seed), max_updates):
        w = latest
        examples.append(n)
    trace = Trace(np.array(examples, dtype=np.intp), start, X, y)
    return Run(w, len(examples), len(in_doubt(w, X, y)) == 0, trace, classes, columns)


def pocket(X: ArrayLike, y: ArrayLike, max_updates: int = 1000, seed: Seed = None) -> Run:
    """Run PLA within a budget, and keep the first weights that made the fewest mistakes.

    >>> from lfd_core import perceptron
    >>> run = perceptron.pocket([1, 2, 3, 4, 5, 6], [0, 0, 1, 1, 0, 1], seed=0)
    >>> run.converged, run.predict([1, 2, 3, 4, 5, 6]).tolist()
    (False, [0, 0, 1, 1, 1, 1])
    """
    run = pla(X, y, max_updates=as_count(max_updates, "max_updates", 0), seed=seed)
    if run.converged:
        return run
    return replace(run, weights=keep_best(run.trace._replay(), run.trace._X, run.trace._y))


def margin(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> float:
    """The least of y wᵀx / ‖w‖ over the examples: positive exactly when w separates them.

    The norm includes the intercept, as in the convergence theorem.

    >>> from lfd_core import perceptron
    >>> perceptron.margin([-1, 2], [-1, 1], weights=[0, 5])
    1.0
    """
    check_rows(X=X, y=y)
    X = as_points(X)
    y, _ = as_signs(y, len(X))
    w = as_weights(weights, X.shape[1])
    if not w.any():
        raise ValueError("weights are all zero, so they have no boundary and no margin")
    w /= np.abs(w).max()  # or the norm of tiny weights would underflow
    return float(least_margin(w, with_intercept(X), y))


def mistake_bound(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> float:
    """The most updates that PLA can make from zero, given any weights that separate the data.

    >>> from lfd_core import perceptron
    >>> perceptron.mistake_bound([-1, 2], [-1, 1], weights=[0, 5])
    5.0
    """
    gamma = margin(X, y, weights)
    if gamma <= 0:
        raise ValueError("weights must separate the data")
    return most_updates(with_intercept(as_points(X)), gamma)  # x0 = 1 counts toward R
