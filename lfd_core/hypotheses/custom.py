"""Hypothesis sets of your own."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._exact.budget import Budget
from .._inputs import Floats, Integers, as_floats, as_points, as_vector
from .base import HypothesisSet, Labeling, Witness, earliest_conflict

Function: TypeAlias = Callable[[NDArray[Any]], ArrayLike]


@dataclass(frozen=True)
class Rule(Witness):
    """One of your functions, with its answers turned into +1 and −1."""

    function: Function

    def __call__(self, X: ArrayLike) -> Integers:
        X = self._columns.select(X) if self._columns else X
        n, name = len(as_points(X)), "the result of each function"
        if not callable(self.function):
            raise ValueError(f"each hypothesis must be a function of X, not {self.function!r}")
        labels = as_vector(as_floats(self.function(np.array(X)), name), name, n)
        if set(labels[labels != 1].tolist()) not in (set(), {0}, {-1}):
            raise ValueError(f"{name} must be ±1, 0/1 or booleans, not {np.unique(labels)}")
        return np.where(labels > 0, 1, -1).astype(np.int64)


class Custom(HypothesisSet):
    """A set given by its candidates: `candidates(X)` yields functions like those of `Finite`.

    The set may be infinite. Counts are exact if the candidates for X all belong to the set, and
    include one for each labeling of X that it can give.

    >>> from lfd_core import hypotheses
    >>> def centered(X):  # +1 within some distance of zero
    ...     return [lambda x, r=r: abs(x) <= r for r in [-1, *abs(X)]]
    >>> hypotheses.Custom(centered).count([-2, 1, 2])
    3
    """

    def __init__(self, candidates: Callable[[NDArray[Any]], Iterable[Function]]) -> None:
        if not callable(candidates):
            raise ValueError("candidates must be a function of X; for a list, use Finite")
        self.candidates = candidates

    def _ceiling(self) -> float:
        return math.inf

    def _growth(self, n: int) -> int:
        raise ValueError(
            "the growth function of your own set needs a domain: use growth_on,"
            " or bound it by Sauer's sum, bounds.sauer(n, d)"
        )

    def _read(self, X: ArrayLike) -> tuple[NDArray[Any], Budget]:
        self._check(X)  # the functions get X in the caller's own shape and type
        return np.array(X), Budget("use fewer points, or fewer functions")

    def _dichotomies(self, points: Any, budget: Budget) -> dict[Labeling, Rule]:
        found: dict[Labeling, Rule] = {}
        for rule in map(Rule, self.candidates(points.copy())):
            budget.spend(points.size // 4 + 60)
            found.setdefault(tuple(rule(points).tolist()), rule)
        if not found:
            raise ValueError("the set is empty: it needs at least one function")
        return found

    def _conflict(self, points: Any, y: Floats, budget: Budget) -> list[int]:
        wrong = self._table(points, budget) != y  # your functions can only be tried, one by one
        return earliest_conflict(list(range(len(y))), lambda rows: wrong[:, rows].any(1).all())


class Finite(Custom):
    """A list of functions. Each takes all of X, as an array, and gives ±1, 0/1 or booleans.

    >>> from lfd_core import hypotheses
    >>> multiples = hypotheses.Finite([lambda x, k=k: x % k == 0 for k in range(1, 9)])
    >>> multiples.shatters([2, 3]), multiples.vc_dimension_on(range(1, 11))
    (True, 2)
    """

    def __init__(self, functions: Iterable[Function]) -> None:
        self.functions = tuple(functions) if isinstance(functions, Iterable) else ()
        if not self.functions or not all(map(callable, self.functions)):
            raise ValueError("functions must be a list of at least one function")
        super().__init__(lambda X: self.functions)
