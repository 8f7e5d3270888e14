"""Preparing data: polynomial features, and standardizing."""

import math
from dataclasses import dataclass, field
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from .._frames import Columns, as_coarse_as, as_features, precision_of
from .._inputs import LARGEST_INPUT, Floats, as_count, as_points, refuse_too_large
from .._numerics.conditioning import moments, varies


def polynomial(X: ArrayLike, degree: int) -> Floats:
    """Every product of 1 to `degree` features, lowest degree first, with no column of ones.

    >>> from lfd_core import recipe
    >>> recipe.polynomial([[2, 3]], 2).tolist()
    [[2.0, 3.0, 4.0, 6.0, 9.0]]
    """
    X, degree = as_points(X), as_count(degree, "degree")
    n, p = X.shape
    if degree > 1000 or np.abs(X).max() > LARGEST_INPUT ** (1 / degree):
        raise ValueError(
            f"degree must be at most 1,000, and keep the powers of X below {LARGEST_INPUT:g}:"
            " lower it, or standardize X"
        )
    refuse_too_large(max(n, 100) * (math.comb(p + degree, degree) - 1), "this degree")
    products: dict[tuple[int, ...], Floats] = {(): np.ones(n)}
    for d in range(1, degree + 1):
        for factors in combinations_with_replacement(range(p), d):
            products[factors] = products[factors[:-1]] * X[:, factors[-1]]
    return np.array(list(products.values())[1:]).T


@dataclass(frozen=True, eq=False)
class Standardizer:
    """Call it on any inputs to get (X − mean) / scale. Single precision stays single."""

    mean: Floats
    scale: Floats
    _columns: Columns | None = field(default=None, repr=False)

    def __call__(self, X: ArrayLike) -> Floats:
        points = (self._columns or Columns(len(self.mean))).read(X)
        return as_coarse_as(X, (points - self.mean) / self.scale)


def standardizer(X: ArrayLike) -> Standardizer:
    """The map that gives each column of X mean 0 and standard deviation 1.

    Make it from the training set, and use that same map on every other input. A column that is
    constant, or is so but for rounding, is only shifted.

    >>> from lfd_core import recipe
    >>> standardize = recipe.standardizer([[1, 5], [3, 5]])
    >>> standardize([[1, 5], [4, 6]]).tolist()
    [[-1.0, 0.0], [2.0, 1.0]]
    """
    points, columns = as_features(X)
    mean, spread = moments(points)
    scale = np.where(varies(points, precision_of(X)) & (spread > 0), spread, 1.0)
    return Standardizer(mean, scale, columns)
