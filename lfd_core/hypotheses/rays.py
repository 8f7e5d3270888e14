"""Positive rays, and the thresholds that are worth trying along one feature."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from .._exact.budget import Budget
from .._exact.fractions import Point
from .base import WITNESS_STEPS, HypothesisSet, Labeling, Witness


@dataclass(frozen=True)
class Ray(Witness):
    """+1 above the threshold."""

    threshold: Fraction
    _dim = 1

    def _holds(self, x: Point) -> bool:
        return x[0] > self.threshold


def thresholds(xs: list[Fraction]) -> list[Fraction]:
    """One in each gap between the values, and one beyond each end, from left to right."""
    values = sorted(set(xs))
    spread = values[-1] - values[0]
    # About one gap, or 1 if there is none.
    room = spread / len(values) if spread > 0 else 1
    ends = [values[0] - room, *values, values[-1] + room]
    return [(a + b) / 2 for a, b in pairwise(ends)]


def ray_dichotomies(xs: list[Fraction]) -> dict[Labeling, Ray]:
    found = {}
    for t in thresholds(xs):
        labels = [+1 if x > t else -1 for x in xs]
        # A key can be a tuple, not a list.
        found[tuple(labels)] = Ray(t)
    return found


def all_below(low: list[Point], high: list[Point], j: int) -> bool:
    """Whether some threshold on feature j has the first points below it and the others above."""
    return not low or not high or max(x[j] for x in low) < min(x[j] for x in high)


@dataclass(frozen=True)
class Rays(HypothesisSet):
    """Positive rays on a line: +1 to the right of a threshold.

    >>> from lfd_core import hypotheses
    >>> hypotheses.Rays().dichotomies([1, 2])[-1, 1]
    Ray(threshold=Fraction(3, 2))
    """

    vc_dimension = 1
    _dim = 1
    _reason = "A +1 lies at or to the left of a −1."

    def _growth(self, n: int) -> int:
        return n + 1

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Ray]:
        budget.spend(self.growth(len(set(points))) * (len(points) + WITNESS_STEPS))
        return ray_dichotomies([x for (x,) in points])

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        return all_below(minus, plus, 0)
