"""Unions of intervals on a line."""

from bisect import bisect
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, groupby

from .._exact.budget import Budget
from .._exact.fractions import Point
from ..bounds import sauer
from .base import WITNESS_STEPS, HypothesisSet, Labeling, Witness
from .rays import thresholds


@dataclass(frozen=True)
class IntervalUnion(Witness):
    """+1 strictly inside any of the intervals, each a pair (low, high)."""

    intervals: tuple[tuple[Fraction, Fraction], ...]
    _dim = 1

    def _holds(self, x: Point) -> bool:
        return any(low < x[0] < high for low, high in self.intervals)


@dataclass(frozen=True)
class Intervals(HypothesisSet):
    """+1 inside a union of at most k intervals on a line.

    >>> from lfd_core import hypotheses
    >>> hypotheses.Intervals(k=2).count([1, 2, 3, 4, 5])
    31
    """

    k: int = 1
    _dim = 1
    _reason = "The −1 points break the +1 points into more runs than there are intervals."

    @property
    def vc_dimension(self) -> int:
        return 2 * self.k

    def _growth(self, n: int) -> int:
        return sauer(n, 2 * self.k)

    def _shatters(self, points: list[Point], budget: Budget) -> bool:
        return len(set(points)) == len(points)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, IntervalUnion]:
        budget.spend(self.growth(len(set(points))) * (len(points) // 2 + WITNESS_STEPS))
        cuts, found = thresholds([x for (x,) in points]), {}
        gaps_before = [bisect(cuts, x) - 1 for (x,) in points]
        for size in range(0, min(2 * self.k, len(cuts)) + 1, 2):
            for gaps in combinations(range(len(cuts)), size):
                # A point is inside if an odd number of the ends lie before it.
                labels = tuple([1 if bisect(gaps, gap) % 2 else -1 for gap in gaps_before])
                ends = [cuts[gap] for gap in gaps]
                found[labels] = IntervalUnion(tuple(zip(ends[::2], ends[1::2], strict=True)))
        return found

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        budget.spend(30 * len(plus + minus))  # for the sort
        positive = set(plus)
        runs = sum(inside for inside, _ in groupby(x in positive for x in sorted(plus + minus)))
        return runs <= self.k and positive.isdisjoint(minus)
