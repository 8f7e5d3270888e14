"""k-means: groups of nearby points, found without labels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import Columns, as_features
from .._inputs import Floats, Random, Seed, as_count, as_generator, refuse_too_large

# N × (features + 10) × k × restarts. This much takes a minute or two.
_MOST_WORK = 2 * 10**9


@dataclass(frozen=True, eq=False)
class Clustering:
    """The outcome of `kmeans`. Clusters are numbered in order of their centers' coordinates.

    Attributes:
        centers: Shape (k, features).
        clusters: Shape (N,). The number of each row's cluster.
        inertia: The sum of the squared distances from the rows to their centers.
        path: Shape (steps + 1, k, features). The centers at the start and after each step.
    """

    centers: Floats
    clusters: NDArray[np.intp] = field(repr=False)
    inertia: float
    path: Floats = field(repr=False)
    _columns: Columns = field(repr=False)

    def predict(self, X: ArrayLike) -> NDArray[np.intp]:
        """The number of the center nearest to each row."""
        return squared_distances(self._columns.read(X), self.centers).argmin(axis=1)


def squared_distances(X: Floats, centers: Floats) -> Floats:
    """A row for each row of X, and a column for each center."""
    refuse_too_large(len(X) * len(centers), "this X and k")
    return np.array([((X - center) ** 2).sum(axis=1) for center in centers]).T


def lloyd(X: Floats, centers: Floats) -> Iterator[Floats]:
    """Yield the centers at the start, and after each step that moves them."""
    while True:
        yield centers
        distances = squared_distances(X, centers)
        nearest = distances.argmin(axis=1)
        means = centers.astype(float)
        for j in range(len(centers)):
            cluster = X[nearest == j]
            if len(cluster) > 0:
                total = cluster.sum(axis=0)
                means[j] = total / len(cluster)
        if (means == centers).all():
            return
        centers = means


def _run(X: Floats, start: Floats) -> tuple[float, list[Floats]]:
    """The final inertia and the path. A center that ends with no rows gets another start."""
    path: dict[bytes, Floats] = {}
    while start.tobytes() not in path:
        for centers in lloyd(X, start):
            if centers.tobytes() in path:  # rounding has led it in a circle
                break
            path[centers.tobytes()] = centers
        distances, start = squared_distances(X, centers), centers.copy()
        sizes = np.bincount(distances.argmin(axis=1), minlength=len(centers))
        if not sizes.all():
            start[sizes.argmin()] = X[distances.min(axis=1).argmax()]  # the row served worst
    return float(distances.min(axis=1).sum()), list(path.values())


def _start(X: Floats, k: int, rng: Random) -> Floats:
    """Greedy k-means++: each center is the best of a few rows, drawn by their squared distance."""
    rows = [int(rng.random() * len(X))]
    costs = squared_distances(X, X[rows])[:, 0]
    for draws in rng.random((k - 1, 2 + int(math.log(k)))):
        running = costs.cumsum()
        if running[-1] == 0:
            raise ValueError(f"k is {k}, but the number of distinct points in X is {len(rows)}")
        candidates = (running / running[-1]).searchsorted(draws, side="right")
        outcomes = np.minimum(costs, squared_distances(X, X[candidates]).T)
        best = outcomes.sum(axis=1).argmin()
        rows.append(int(candidates[best]))
        costs = outcomes[best]
    return X[rows]


def kmeans(X: ArrayLike, k: int, *, restarts: int = 10, seed: Seed = None) -> Clustering:
    """Split the rows into k clusters by Lloyd's algorithm, from greedy k-means++ starts.

    A run ends when the centers repeat. Its inertia need not be the least there is.

    Args:
        X: Shape (N, features). Distances depend on the units, so consider standardizing.
        k: How many clusters; at most the number of distinct rows.
        restarts: How many runs to make. The one with the least inertia is kept.
        seed: Decides the starts.

    >>> from lfd_core import paradigms
    >>> found = paradigms.kmeans([0, 2, 10, 12], 2, seed=0)
    >>> found.clusters.tolist(), found.inertia
    ([0, 0, 1, 1], 4.0)
    """
    X, columns = as_features(X)
    k, restarts, rng = as_count(k, "k"), as_count(restarts, "restarts"), as_generator(seed)
    if k > len(X):
        raise ValueError(f"k is {k}, but the number of distinct points in X is at most {len(X)}")
    if (work := len(X) * (X.shape[1] + 10) * k * restarts) > _MOST_WORK:
        raise ValueError(
            f"this X and k need {work:,} operations a step, over all restarts; the limit is"
            f" {_MOST_WORK:,}. Use fewer restarts, fewer rows, or a few principal components"
        )
    # Measured from where its range comes closest to 0, a feature wastes no digits in a mean.
    origin = np.clip(0, X.min(axis=0), X.max(axis=0))
    shifted = np.subtract(X, origin, order="F")  # NumPy sums across whole columns fastest
    runs = (_run(shifted, _start(shifted, k, rng)) for _ in range(restarts))
    _, steps = min(runs, key=lambda run: run[0])
    path = origin + np.array(steps)[:, np.lexsort(steps[-1].T[::-1])]
    distances = squared_distances(X, path[-1])
    inertia = float(distances.min(axis=1).sum())
    return Clustering(path[-1], distances.argmin(axis=1), inertia, path, columns)
