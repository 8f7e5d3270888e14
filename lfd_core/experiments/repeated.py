"""Learning again and again, on fresh targets and fresh data."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import (
    Floats,
    Integers,
    Random,
    Seed,
    as_count,
    as_generator,
    as_weights,
    refuse_too_large,
)
from .area import areas_between

# Examples in memory at one time, however many runs there are.
_BATCH = 10**6
# PLA makes about n updates a run, and each looks at n examples. This many take about a minute.
_MOST_WORK = 10**10


@dataclass(frozen=True, eq=False)
class Repeats:
    """The outcome of `learn_random_lines`, one row a run.

    Attributes:
        targets: Shape (runs, 3). The weights of f, intercept first, of length 1.
        weights: Shape (runs, 3). The weights of g.
        e_in: Shape (runs,). The fraction of its own examples that g gets wrong.
        e_out: Shape (runs,). The fraction of the square that g gets wrong, exactly.
        updates: Shape (runs,). PLA's updates; all zero for a learner of your own. A few runs
            take far more than the rest, so the median says more than the mean.
    """

    targets: Floats
    weights: Floats
    e_in: Floats
    e_out: Floats
    updates: Integers


def _scores(w: Floats, X: Floats) -> Floats:
    return (w[:, None, :] @ X)[:, 0]


def _draw(n: int, runs: int, rng: Random) -> tuple[Floats, Floats, Floats]:
    """For each run a target f, its inputs X as columns with x0 = 1, and their labels y."""
    points = rng.uniform(-1, 1, (runs, 3, n + 2))
    points[:, 0] = 1
    # The cross product gives both of the first two points a score of zero.
    f, X = np.cross(points[..., 0], points[..., 1]), points[..., 2:]
    f /= np.linalg.norm(f, axis=1, keepdims=True)
    return f, X, np.where(_scores(f, X) > 0, 1.0, -1.0)


def _pla_together(X: Floats, y: Floats, rng: Random) -> tuple[Floats, Integers]:
    """PLA on many separable data sets in step. X is (runs, features + 1, n), and y is (runs, n)."""
    runs, n = y.shape
    weights, updates = np.zeros(X.shape[:2]), np.zeros(runs, dtype=np.int64)
    # The example (x, y) acts on PLA exactly as (yx, +1) does, which saves carrying the labels.
    Z = X * y[:, None, :]
    w, active, step = weights.copy(), np.arange(runs), 0
    rows, edges = np.arange(runs), np.arange(runs + 1) * n
    while len(active) > 0:
        (wrong,) = (_scores(w, Z) <= 0).ravel().nonzero()
        starts = wrong.searchsorted(edges[: len(w) + 1])  # where each run's mistakes begin
        first, count = starts[:-1], starts[1:] - starts[:-1]
        if np.count_nonzero(count) < len(w):  # set aside the runs that have converged
            weights[active], updates[active] = w, step
            w, active, Z, first, count = (a[count > 0] for a in (w, active, Z, first, count))
        picked = wrong[first + (rng.random(len(w)) * count).astype(np.intp)] % n
        w, step = w + Z[rows[: len(w)], :, picked], step + 1
    return weights, updates


def learn_random_lines(
    n: int,
    runs: int,
    *,
    learner: Callable[[Floats, Integers], ArrayLike] | None = None,
    seed: Seed = None,
) -> Repeats:
    """Learn many targets, each from n examples of its own, drawn as in `data.random_line`.

    Args:
        n: Examples in each data set. A small one may have only one class.
        runs: How many times to draw a target and a data set, and learn.
        learner: A function from X, shape (n, 2), and y, each ±1, to three weights, intercept
            first. By default PLA, from zero, with a random mistake at each step.
        seed: One seed gives every learner the same targets and data.

    >>> from lfd_core import experiments
    >>> repeats = experiments.learn_random_lines(10, runs=5000, seed=0)
    >>> print(repeats.e_in.max(), f"{experiments.Estimate.of(repeats.e_out):.3f}")
    0.0 0.109 ± 0.001
    """
    n, runs, rng = as_count(n, "n"), as_count(runs, "runs"), as_generator(seed)
    refuse_too_large(10 * max(n, runs), "this n and runs")
    if learner is None and runs * n**2 > _MOST_WORK:
        raise ValueError(f"runs × n² is {runs * n**2:,}; for PLA the limit is {_MOST_WORK:,}")
    if learner is not None and not callable(learner):
        raise ValueError(f"learner must be a function of X and y, not {learner!r}")
    (picks,) = rng.spawn(1)  # so that PLA's choices leave the data as any learner gets it
    batches, size = [], max(1, _BATCH // (n + 20))
    for done in range(0, runs, size):
        f, X, y = _draw(n, min(size, runs - done), rng)
        if learner is None:
            g, updates = _pla_together(X, y, picks)
        else:
            answers = map(learner, X[:, 1:].mT.copy(), y.astype(np.int64))
            g = np.array([as_weights(w, 2, "the result of learner") for w in answers])
            updates = np.zeros(len(g), dtype=np.int64)
        e_in = np.mean((_scores(g, X) > 0) != (y > 0), axis=1)
        batches.append((f, g, e_in, areas_between(f, g), updates))
    return Repeats(*map(np.concatenate, zip(*batches, strict=True)))
