"""Sets that are linear in their weights: perceptrons, and discs through the feature x1² + x2²."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._exact.algebra import Rows, rank, whole
from .._exact.arrangement import cells
from .._exact.budget import Budget
from .._exact.clearance import keep_clear
from .._exact.fractions import Point
from .._exact.separability import is_separable
from ..bounds import sauer
from .base import HypothesisSet, Labeling, Witness


def perceptrons_shatter(points: list[Point]) -> bool:
    return rank([(1, *x) for x in points]) == len(points)


def _separable(plus: list[Point], minus: list[Point], budget: Budget) -> bool:
    X = np.array(plus + minus, dtype=object)
    budget.spend(1000 + X.size * (4 + min(X.shape) // 10))
    return is_separable(X, np.repeat([1.0, -1.0], [len(plus), len(minus)]))


@dataclass(frozen=True)
class Halfspace(Witness):
    """+1 where the score is above zero. The weights put the intercept first."""

    weights: tuple[Fraction | int, ...]

    @property
    def _dim(self) -> int:
        return len(self.weights) - 1

    def _holds(self, x: Point) -> bool:
        return sum(w * z for w, z in zip(self.weights, whole((1, *x)), strict=True)) > 0


@dataclass(frozen=True)
class Perceptrons(HypothesisSet):
    """sign(wᵀx) on `dim` features, with an intercept.

    >>> from lfd_core import hypotheses
    >>> square = [[0, 0], [1, 0], [1, 1], [0, 1]]
    >>> found = hypotheses.Perceptrons(dim=2).dichotomies(square)
    >>> len(found), (1, -1, 1, -1) in found
    (14, False)
    """

    dim: int = 2
    _reason = "The convex hulls of the +1 points and of the −1 points meet."

    @property
    def _dim(self) -> int:
        return self.dim

    @property
    def vc_dimension(self) -> int:
        return self.dim + 1

    def _growth(self, n: int) -> int:
        return 2 * sauer(n - 1, self.dim)

    def _shatters(self, points: list[Point], budget: Budget) -> bool:
        return perceptrons_shatter(points)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Halfspace]:
        inputs: Rows = [(1, *x) for x in points]
        found = {}
        for labels, w in keep_clear(inputs, cells(inputs, budget)):
            found[labels] = Halfspace(tuple(w))
            found[tuple([-y for y in labels])] = Halfspace(tuple([-x for x in w]))
        return found

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        return _separable(plus, minus, budget)


@dataclass(frozen=True)
class Disc(Witness):
    """+1 strictly inside a circle."""

    center: Point
    radius_squared: Fraction

    @property
    def radius(self) -> float:
        return float(self.radius_squared) ** 0.5

    _dim = 2

    def _holds(self, x: Point) -> bool:
        return sum((a - b) ** 2 for a, b in zip(x, self.center, strict=True)) < self.radius_squared


def _lifted(points: list[Point]) -> Rows:
    """Inside a disc is w·(1, x, y, −x² − y²) > 0 with w₃ > 0, which the first row demands."""
    width = max(max(column) - min(column) for column in zip(*points, strict=True)) or 1
    return [(0, 0, 0, Fraction(width**2, 4)), *((1, x, y, -x * x - y * y) for x, y in points)]


def _on_sphere(x: Point) -> Point:
    """The stereographic projection, under which circles stay circles."""
    square = x[0] ** 2 + x[1] ** 2
    return tuple(z / (1 + square) for z in (*x, square))


@dataclass(frozen=True)
class Discs(HypothesisSet):
    """+1 inside a circle in the plane.

    >>> from lfd_core import hypotheses
    >>> hypotheses.Discs().growth(4), hypotheses.Discs().count([[0, 0], [1, 0], [1, 1], [0, 1]])
    (15, 14)
    """

    vc_dimension = 3
    _dim = 2
    _reason = "Every disc that holds these +1 points also holds one of these −1 points."

    def _growth(self, n: int) -> int:
        return sauer(n, 3)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Disc]:
        rows, found = _lifted(points), {}
        for labels, w in keep_clear(rows, cells(rows, budget)):
            a, b = Fraction(w[1], 2 * w[3]), Fraction(w[2], 2 * w[3])
            radius_squared = max(Fraction(w[0], w[3]) + a * a + b * b, Fraction(0))
            found[labels[1:]] = Disc((a, b), radius_squared)
        return found

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        budget.spend(60 * len(plus + minus))
        # On a sphere, a disc is what a plane cuts off, as long as it leaves out the north pole.
        north = (Fraction(0), Fraction(0), Fraction(1))
        return _separable([*map(_on_sphere, plus)], [*map(_on_sphere, minus), north], budget)
