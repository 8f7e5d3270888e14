"""Rectangles in the plane, with sides parallel to the axes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb
from typing import TypeAlias

from .._exact.budget import Budget
from .._exact.fractions import Point
from .base import HypothesisSet, Labeling, Witness, labels_of
from .rays import thresholds

RowSet: TypeAlias = frozenset[int]
Strip: TypeAlias = tuple[Fraction, Fraction, RowSet]


@dataclass(frozen=True)
class Rectangle(Witness):
    """+1 strictly between the lower left corner `low` and the upper right corner `high`."""

    low: Point
    high: Point
    _dim = 2

    def _holds(self, x: Point) -> bool:
        return all(a < b < c for a, b, c in zip(self.low, x, self.high, strict=True))


def strips(xs: list[Fraction]) -> Iterator[Strip]:
    """Each pair of thresholds, the closest first, with the rows whose x lies between them."""
    ts = thresholds(xs)
    for width in range(len(ts)):
        for i in range(len(ts) - width):
            low, high = ts[i], ts[i + width]
            rows = [n for n, x in enumerate(xs) if low < x < high]
            yield low, high, frozenset(rows)


def rectangle_dichotomies(points: list[Point]) -> dict[RowSet, Rectangle]:
    """Each set of rows that can get +1, with the smallest rectangle that gives it."""
    vertical = strips([x1 for x1, x2 in points])
    horizontal = strips([x2 for x1, x2 in points])
    found = {}
    for v, h in product(vertical, horizontal):
        left, right, in_v = v
        bottom, top, in_h = h
        inside = in_v & in_h
        if inside not in found:
            low, high = (left, bottom), (right, top)
            found[inside] = Rectangle(low, high)
    return found


@dataclass(frozen=True)
class Rectangles(HypothesisSet):
    """+1 inside a rectangle in the plane, with sides parallel to the axes.

    >>> from lfd_core import hypotheses
    >>> hypotheses.Rectangles().shatters([[0, 1], [1, 0], [0, -1], [-1, 0]])
    True
    """

    vc_dimension = 4
    _dim = 2
    _reason = "A −1 lies in the smallest rectangle around the +1 points."

    def _growth(self, n: int) -> int:
        # Only the order along each axis matters, and these come from trying all n! orders.
        searched = {5: 28, 6: 49, 7: 77, 8: 121}
        return searched[n] if n in searched else super()._growth(n)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Rectangle]:
        n = len(points)
        across, up = (comb(len(set(xs)) + 2, 2) for xs in zip(*points, strict=True))
        budget.spend(2 * n * (across + up) + across * up * (2 + n // 30))
        return {labels_of(rows, n): h for rows, h in rectangle_dichotomies(points).items()}

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        if not plus:
            return True
        (left, right), (bottom, top) = ((min(xs), max(xs)) for xs in zip(*plus, strict=True))
        return not any(left <= x1 <= right and bottom <= x2 <= top for x1, x2 in minus)
