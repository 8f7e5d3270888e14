"""Convex sets in the plane."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from .._exact.algebra import dot, whole
from .._exact.budget import Budget
from .._exact.fractions import Point
from .base import WITNESS_STEPS, HypothesisSet, Labeling, Witness, labels_of

TURN_STEPS = 25


def _turn(a: Point, b: Point, c: Point) -> int:
    """Positive if c lies to the left of the line from a to b, and zero if it lies on it."""
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).numerator


def _hull(points: list[Point], budget: Budget) -> tuple[Point, ...]:
    """The corners of the convex hull, by walking its lower side and then its upper."""
    budget.spend(5 * TURN_STEPS * len(points))
    corners, ordered = [], sorted(set(points))
    for walk in (ordered, ordered[::-1]):
        side: list[Point] = []
        for x in walk:
            while len(side) > 1 and _turn(side[-2], side[-1], x) <= 0:
                side.pop()
            side.append(x)
        corners += side[:-1]
    return tuple(corners or ordered)


def _polygons(
    points: list[Point], left: Callable[[int, int], set[int]]
) -> Iterator[tuple[list[int], set[int]]]:
    """Each convex polygon with corners among the points: those rows, and all the rows in it.

    A polygon starts at its least corner and grows counterclockwise. `left(a, b)` has the rows
    strictly to the left of the line from a to b.
    """

    def grow(
        corners: list[int], inside: set[int], ahead: set[int]
    ) -> Iterator[tuple[list[int], set[int]]]:
        """The edges so far leave the rows `inside`, and any row `ahead` can be the next corner."""
        first, last = corners[0], corners[-1]
        for c in ahead:
            within = inside - left(c, last)
            yield [*corners, c], within - left(first, c)
            yield from grow([*corners, c], within, ahead & left(last, c) & left(first, c))

    yield [], set()
    at: dict[Point, set[int]] = {x: set() for x in sorted(set(points))}
    for n, x in enumerate(points):
        at[x].add(n)
    order, onward = [min(rows) for rows in at.values()], set(range(len(points)))
    while order:
        a, *order = order
        yield [a], (up_to := at[points[a]])
        for b in order:
            up_to = up_to | at[points[b]]
            yield [a, b], up_to - left(a, b) - left(b, a)
            yield from grow([a, b], onward - left(b, a), left(a, b).intersection(order))
        onward = onward - at[points[a]]


@dataclass(frozen=True)
class Polygon(Witness):
    """+1 on and inside a convex polygon. Its vertices, if it has any, run counterclockwise."""

    vertices: tuple[Point, ...]
    _dim = 2

    def _holds(self, x: Point) -> bool:
        v = self.vertices
        edges = pairwise(v + v[:1])
        return bool(v) and min(v) <= x <= max(v) and all(_turn(a, b, x) >= 0 for a, b in edges)


@dataclass(frozen=True)
class ConvexSets(HypothesisSet):
    """+1 inside any convex region of the plane. Each witness is the hull of its +1 points.

    >>> from lfd_core import hypotheses
    >>> hypotheses.ConvexSets().shatters([[x, x**2] for x in range(100)])
    True
    """

    vc_dimension = math.inf
    _dim = 2
    _reason = "A −1 lies in the convex hull of the +1 points."

    def _shatters(self, points: list[Point], budget: Budget) -> bool:
        return len(_hull(points, budget)) == len(points)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Polygon]:
        rows, found = [whole((1, *x)) for x in points], {}

        @cache
        def left(a: int, b: int) -> set[int]:
            budget.spend(2 * len(rows))
            (s, x, y), (t, u, v) = rows[a], rows[b]
            line = (x * v - y * u, y * t - s * v, s * u - x * t)
            return {n for n, row in enumerate(rows) if dot(line, row) > 0}

        for corners, inside in _polygons(points, left):
            budget.spend(len(rows) // 2 + WITNESS_STEPS)
            found[labels_of(inside, len(rows))] = Polygon(tuple(points[n] for n in corners))
        return found

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        hull = Polygon(_hull(plus, budget))
        budget.spend(TURN_STEPS * len(hull.vertices) * len(minus))
        return not any(map(hull._holds, minus))
