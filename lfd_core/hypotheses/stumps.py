"""Decision stumps: a ray along any one feature, facing either way."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from .._exact.budget import Budget
from .._exact.fractions import Point
from .base import WITNESS_STEPS, HypothesisSet, Labeling, Witness
from .rays import all_below, ray_dichotomies


@dataclass(frozen=True)
class Stump(Witness):
    """The label `sign` where one feature is above the threshold, and the other label elsewhere."""

    feature: int
    threshold: Fraction
    sign: int

    def _holds(self, x: Point) -> bool:
        return (x[self.feature] > self.threshold) == (self.sign > 0)


@dataclass(frozen=True)
class Stumps(HypothesisSet):
    """Decision stumps: a threshold on any one of `dim` features, facing either way.

    The formula for the VC dimension is from Leboeuf, LeBlanc and Marchand (2020).

    >>> from lfd_core import hypotheses
    >>> hypotheses.Stumps().growth(5), hypotheses.Stumps(dim=10).vc_dimension
    (10, 6)
    """

    dim: int = 1
    _reason = "Along no feature do all the +1 points lie to one side of all the −1 points."

    @property
    def _dim(self) -> int:
        return self.dim

    @property
    def vc_dimension(self) -> int:
        d = 1
        while comb(d + 1, (d + 1) // 2) <= 2 * self.dim:
            d += 1
        return d

    def _growth(self, n: int) -> int:
        return 2 * n if self.dim == 1 else super()._growth(n)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Stump]:
        columns = [list(xs) for xs in zip(*points, strict=True)]
        budget.spend(sum(len(set(xs)) + 1 for xs in columns) * (len(points) + WITNESS_STEPS))
        found: dict[Labeling, Stump] = {}
        for j, xs in enumerate(columns):
            for labels, ray in ray_dichotomies(xs).items():
                found.setdefault(labels, Stump(j, ray.threshold, 1))
                found.setdefault(tuple([-y for y in labels]), Stump(j, ray.threshold, -1))
        return found

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        return any(all_below(minus, plus, j) or all_below(plus, minus, j) for j in range(self.dim))
