"""Features in spite of rounding: which ones vary, and which only repeat the others."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._inputs import Floats, with_intercept


def rounding_noise(n: int) -> float:
    """Columns of n floats, and of length 1, are collinear if they cancel to within this."""
    return 2e-15 * math.sqrt(n)


def moments(X: Floats) -> tuple[Floats, Floats]:
    """The mean and the standard deviation of each column."""
    # Measured from the first row, a constant column has no spread at all, even after rounding.
    shifted = X - X[0]
    mean = shifted.mean(axis=0)
    return X[0] + mean, lengths(shifted - mean) / math.sqrt(len(X))


def lengths(X: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", X, X))


def varies(X: Floats, precision: Floats) -> NDArray[np.bool_]:
    """Whether each column varies by more than rounding, unlike 0.1 + 0.2 and 0.3.

    `precision` is the relative size of one rounding, for each column or for all.
    """
    size = np.abs(X).max(axis=0)
    _, spread = moments((X - X[0]) / np.where(size > 0, size, 1))
    return spread > 2 * precision


@dataclass(frozen=True, eq=False)
class Basis:
    """Features that can give every score that X can: `features @ u` are those of `weights(u)`.

    Attributes:
        features: (X − mean) @ rotation, after a column of ones if there is an intercept.
        rotation: Perpendicular unit vectors that span the rows of X − mean, or None if X's own
            columns are kept. It leaves ‖w‖ as it is, and makes w the shortest for its scores.
    """

    features: Floats
    intercept: bool
    mean: Floats
    rotation: Floats | None

    def weights(self, u: Floats) -> Floats:
        w = u[self.intercept :] if self.rotation is None else self.rotation @ u[self.intercept :]
        return np.concatenate([u[:1] - self.mean @ w, w]) if self.intercept else w

    def coordinates(self, weights: Floats) -> Floats:
        w = weights[self.intercept :]
        u = w if self.rotation is None else w @ self.rotation
        return np.concatenate([weights[:1] + self.mean @ w, u]) if self.intercept else u


def basis_of(X: Floats, intercept: bool, precision: Floats, *, rotate: bool = True) -> Basis:
    """`precision` is that of each column's type. With `rotate`, the features are independent."""
    n, p = X.shape
    mean = np.ones(n) @ X / n if intercept else np.zeros(p)
    Z, rotation = X - mean, None
    # In units of each column's own length, a small feature is not mistaken for rounding error.
    size = lengths(X)
    size[size == 0] = 1
    noise = rounding_noise(n) + 16 * precision
    if p > n or not _plainly_independent(Z.T @ Z / size / size[:, None], noise):
        _refuse_faint_features(X, precision, 10 * noise)
        if rotate and (rotation := _row_space(Z, size, noise)) is not None:
            Z = Z @ rotation
    return Basis(with_intercept(Z) if intercept else Z, intercept, mean, rotation)


def _plainly_independent(gram: Floats, noise: Floats) -> bool:
    """The usual case, which needs no singular value decomposition."""
    return bool(np.linalg.eigvalsh(gram)[0] > 1e-10 + 100 * noise.max() ** 2)


def _refuse_faint_features(X: Floats, precision: Floats, least: Floats) -> None:
    mean, spread = moments(X)
    for j in np.flatnonzero(varies(X, precision) & (spread < least * np.abs(mean))):
        raise ValueError(
            f"column {j} of X varies by only {spread[j]:.2g}, which is lost in rounding beside"
            f" {abs(mean[j]):.2g}: standardize the features, or drop that one"
        )


def _row_space(Z: Floats, size: Floats, noise: Floats) -> Floats | None:
    """An orthonormal basis of the directions in which the rows of Z differ from 0, if not all."""
    _, singular, directions = np.linalg.svd(Z / size, full_matrices=False)
    real = directions[singular > lengths((directions * noise).T)]
    if len(real) == len(size):
        return None
    # QR keeps the digits of the small features if the large ones come first.
    order = np.argsort(-size)
    return np.linalg.qr((real * size).T[order]).Q[np.argsort(order)]
