"""Principal components: a few new features that keep most of the variation in many."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .._frames import Columns, as_features, precision_of
from .._inputs import Floats, as_count, as_points
from .._numerics.conditioning import varies


@dataclass(frozen=True, eq=False)
class Components:
    """The outcome of `principal_components`.

    Attributes:
        mean: Shape (features,). The average row.
        directions: Shape (k, features). Perpendicular unit vectors, each with its largest
            entry positive.
        shares: Shape (k,). The fraction of the total variance along each, largest first.
    """

    mean: Floats = field(repr=False)
    directions: Floats = field(repr=False)
    shares: Floats
    _columns: Columns = field(repr=False)

    def encode(self, X: ArrayLike) -> Floats:
        """The k coordinates of each row."""
        X = self._columns.read(X)
        return (X - self.mean) @ self.directions.T

    def decode(self, Z: ArrayLike) -> Floats:
        """The rows that these coordinates stand for."""
        Z = as_points(Z, "Z", features=len(self.directions))
        return self.mean + Z @ self.directions


def leading_directions(
    X: Floats,
    k: int,
) -> tuple[Floats, Floats]:
    """The first k principal components, as rows, and each one's share of the variance."""
    centered = X - X.mean(axis=0)
    # `False` drops the parts that only multiply zeros of S.
    svd = np.linalg.svd(centered, full_matrices=False)
    # C's eigenvectors, and N times its eigenvalues, largest first.
    directions = svd.Vh
    squares = svd.S**2
    shares = squares / squares.sum()
    return directions[:k], shares[:k]


def principal_components(X: ArrayLike, k: int) -> Components:
    """The k directions from which the rows can be rebuilt with the least squared error.

    >>> from lfd_core import paradigms
    >>> line = paradigms.principal_components([[0, 0], [3, 4], [6, 8]], 1)
    >>> line.directions.round(2).tolist(), line.encode([[6, 8]]).round(2).tolist()
    ([[0.6, 0.8]], [[5.0]])
    """
    (X, columns), precision, k = as_features(X), precision_of(X), as_count(k, "k")
    if k > min(X.shape):
        raise ValueError(f"k must be at most {min(X.shape)} for X of shape {X.shape}, not {k}")
    # Neither a column's own rounding nor that of its mean may pass for variation.
    shifted = (X - X[0]) * varies(X, precision)
    if not shifted.any():
        raise ValueError(
            "X has only one distinct row, rounding aside, so it varies in no direction"
        )
    mean = X[0] + shifted.mean(axis=0)
    shifted /= np.abs(shifted).max()  # or tiny units would underflow when squared
    directions, shares = leading_directions(shifted, k)
    # A direction and its opposite are equally good; this choice does not depend on the machine.
    largest = directions[np.arange(k), np.abs(directions).argmax(axis=1)]
    return Components(mean, directions * np.sign(largest)[:, None], shares, columns)
