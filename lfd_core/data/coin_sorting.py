"""Two invented coins, as a vending machine measures them: diameter in mm, and mass in g."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import check_rows, precision_of
from .._inputs import (
    Floats,
    Integers,
    Seed,
    as_count,
    as_floats,
    as_generator,
    as_number,
    as_points,
    as_signs,
    as_weights,
    refuse_too_large,
)
from .._numerics.conditioning import varies


@dataclass(frozen=True, eq=False)
class CoinModel:
    """Two equally common coins, read with independent Gaussian errors.

    Attributes:
        small: The mean readings of the coin labeled −1.
        large: The mean readings of the coin labeled +1.
        spread: The standard deviation of each reading, the same for both coins.
    """

    small: Floats
    large: Floats
    spread: Floats

    def __post_init__(self) -> None:
        for name in ("small", "large", "spread"):
            object.__setattr__(self, name, as_floats(getattr(self, name), name).flatten())
        if not len(self.small) == len(self.large) == len(self.spread) or min(self.spread) <= 0:
            raise ValueError("small, large and spread must have one length, with spread positive")

    @staticmethod
    def estimate(X: ArrayLike, y: ArrayLike) -> "CoinModel":
        """The model that labeled readings suggest."""
        check_rows(X=X, y=y)
        X, precision = as_points(X), precision_of(X)
        is_large = as_signs(y, len(X))[0] > 0
        if not (len(X) > 2 and 0 < is_large.sum() < len(X)):
            raise ValueError("y must hold both coins, and at least 3 examples")
        if not np.all(varies(X[is_large], precision) | varies(X[~is_large], precision)):
            raise ValueError("X has a feature that varies for neither coin, so it has no spread")
        return estimate_coins(X, is_large)

    def boundary(self) -> Floats:
        """The weights, intercept first, that make the fewest mistakes if this model is true."""
        # large and small are the centers.
        # gap is Δ, and spread is σ.
        gap = self.large - self.small
        m = (self.large + self.small) / 2
        w = gap / self.spread**2
        return np.append(-w @ m, w)

    def error(self, weights: ArrayLike) -> float:
        """The exact chance that these weights sort a coin wrongly, if this model is true."""
        w = as_weights(weights, len(self.spread))
        width = math.sqrt(2) * math.hypot(*w[1:] * self.spread)
        if width == 0:
            return 0.5  # every coin gets the same answer
        low, high = w[0] + w[1:] @ self.small, w[0] + w[1:] @ self.large
        return (math.erfc(-low / width) + math.erfc(high / width)) / 4


def estimate_coins(
    X: Floats,
    is_large: NDArray[np.bool_],
) -> CoinModel:
    small = X[~is_large].mean(axis=0)
    large = X[is_large].mean(axis=0)
    misses = X.copy()
    misses[~is_large] -= small
    misses[is_large] -= large
    total = np.sum(misses**2, axis=0)
    sigma = np.sqrt(total / (len(X) - 2))
    return CoinModel(small, large, sigma)


@dataclass(frozen=True, eq=False)
class Coins:
    """Readings `X` and labels `y` drawn from `truth`, and the `specification` on paper."""

    X: Floats
    y: Integers
    specification: CoinModel
    truth: CoinModel


def vending_coins(n: int, *, drift: float = 0.0, seed: Seed = None) -> Coins:
    """`n` synthetic coins, small and large in turn, on a scale that reads `drift` grams too high.

    >>> from lfd_core import data
    >>> coins = data.vending_coins(4, drift=0.25, seed=0)
    >>> coins.y.tolist(), (coins.truth.small - coins.specification.small).tolist()
    ([-1, 1, -1, 1], [0.0, 0.25])
    """
    n, shift = as_count(n, "n"), np.array([0, as_number(drift, "drift", -4, 4)])
    refuse_too_large(2 * n, "this n")
    paper = CoinModel(np.array([21.0, 5.0]), np.array([22.0, 5.5]), np.array([0.5, 0.15]))
    truth = CoinModel(paper.small + shift, paper.large + shift, paper.spread)
    y = np.arange(n, dtype=np.int64) % 2 * 2 - 1
    centers = np.where(y[:, None] > 0, truth.large, truth.small)
    return Coins(as_generator(seed).normal(centers, truth.spread), y, paper, truth)
