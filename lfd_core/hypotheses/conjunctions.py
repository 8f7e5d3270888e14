"""Conjunctions of bits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike, NDArray

from .._exact.budget import Budget
from .._exact.fractions import Point
from .base import WITNESS_STEPS, HypothesisSet, Labeling, Witness, labels_of


def _check_bits(values: Iterable[object]) -> None:
    if not set(values) <= {0, 1}:
        raise ValueError("X must hold only 0 and 1, or booleans, for conjunctions")


@dataclass(frozen=True)
class Conjunction(Witness):
    """+1 where all these features are 1. With none, that is everywhere."""

    features: tuple[int, ...]

    def _holds(self, x: Point) -> bool:
        _check_bits(x)
        return all(x[j] for j in self.features)


@dataclass(frozen=True)
class Conjunctions(HypothesisSet):
    """The AND of any of `bits` features, with no negation.

    To let a conjunction require a 0 as well, add the opposite of each feature: use
    ``Conjunctions(2 * p)`` on ``np.hstack([X, 1 - X])``, and `vc_dimension_on` for its dimension.

    >>> from lfd_core import hypotheses
    >>> hypotheses.Conjunctions(3).dichotomies([[0, 1, 1], [1, 0, 1], [1, 1, 0]])[-1, 1, -1]
    Conjunction(features=(0, 2))
    """

    bits: int
    _reason = "A −1 has every bit that the +1 points have in common."

    @property
    def _dim(self) -> int:
        return self.bits

    @property
    def vc_dimension(self) -> int:
        return self.bits

    def _growth(self, n: int) -> int:
        return super()._growth(min(n, self.bits))

    def _check(self, X: ArrayLike) -> NDArray[Any]:
        given = super()._check(X)
        _check_bits(given.astype(float).flat)
        return given

    def _shatters(self, points: list[Point], budget: Budget) -> bool:
        # Each point needs a bit that it alone lacks; ANDs of those give every other labeling.
        alone = {bits.index(0) for bits in zip(*points, strict=True) if bits.count(0) == 1}
        return len(alone) == len(points)

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Conjunction]:
        n = len(points)
        found = {frozenset(range(n)): Conjunction(())}
        for j in range(self.bits):
            has_bit = {row for row in range(n) if points[row][j]}
            budget.spend(len(found) * (2 + n // 20))
            for rows, h in list(found.items()):
                if (fewer := rows & has_bit) not in found:
                    budget.spend(n // 2 + WITNESS_STEPS)
                    found[fewer] = Conjunction((*h.features, j))
        return {labels_of(rows, n): h for rows, h in found.items()}

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        common = [j for j in range(self.bits) if all(x[j] for x in plus)]
        return not any(all(x[j] for j in common) for x in minus)
