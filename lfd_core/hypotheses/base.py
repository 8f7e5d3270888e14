"""What every hypothesis set can do, given ways to list its labelings and to test one of them."""

from bisect import bisect_left
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._exact.budget import Budget
from .._exact.domain import largest_shattered, most_on_any
from .._exact.fractions import Point, as_given, grain_of, read
from .._frames import Columns, check_rows, column_names
from .._inputs import Floats, Integers, as_count, as_signs, refuse_too_large

Labeling: TypeAlias = tuple[int, ...]
# The steps that it takes to make and keep a witness.
WITNESS_STEPS = 40


@dataclass(frozen=True)
class Witness:
    """A hypothesis in exact arithmetic: ``h(X)`` is an array with +1 or −1 for each row."""

    # Those of the points that it was made for, so that it reads each alike, alone or in company.
    _columns: Columns | None = field(default=None, init=False, repr=False, compare=False)
    _grain: Floats | None = field(default=None, init=False, repr=False, compare=False)

    def __call__(self, X: ArrayLike) -> Integers:
        if self._columns is None or self._grain is None:
            points = read(given := as_given(X, self._dim), grain_of(given, X))
        else:
            points = read(as_given(self._columns.select(X), self._columns.count), self._grain)
        return np.array([1 if self._holds(x) else -1 for x in points], dtype=np.int64)

    @property
    def _dim(self) -> int | None:
        return None

    def _holds(self, x: Point) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Conflict:
    """Rows of X whose labels no hypothesis gives together, though it can once any one is dropped.

    Attributes:
        positive: Those labeled +1.
        negative: Those labeled −1.
        reason: What goes wrong, in a sentence.
    """

    positive: tuple[int, ...]
    negative: tuple[int, ...]
    reason: str


def labels_of(positive: Container[int], n: int) -> Labeling:
    """The labels of n rows, from the numbers of those that get +1."""
    return tuple([1 if row in positive else -1 for row in range(n)])


def earliest_conflict(rows: list[int], impossible: Callable[[list[int]], bool]) -> list[int]:
    """Rows that are impossible together, with none to spare. Empty if all of them are possible.

    The row at which a list first turns impossible is needed, and no later one is.
    """
    if not impossible(rows):
        return []
    needed: list[int] = []
    while not (needed and impossible(needed)):
        n = bisect_left(range(len(rows)), True, key=lambda n: impossible(needed + rows[: n + 1]))
        needed, rows = [rows[n], *needed], rows[:n]
    return needed


class HypothesisSet:
    """The methods that all sets share. For a set of your own, see `Finite` and `Custom`."""

    _reason: ClassVar[str] = "No hypothesis in the set gives these points these labels."

    def __post_init__(self) -> None:
        """The built-in sets are frozen dataclasses, whose parameters are all counts."""
        for name, value in vars(self).items():
            object.__setattr__(self, name, as_count(value, name))

    @property
    def vc_dimension(self) -> float:
        """The size of the largest set that is shattered: an int, or ``math.inf``.

        >>> from lfd_core import hypotheses
        >>> hypotheses.Perceptrons(2).vc_dimension, hypotheses.ConvexSets().vc_dimension
        (3, inf)
        """
        raise ValueError("the VC dimension of your own set needs a domain: use vc_dimension_on")

    def growth(self, n: int) -> int:
        """The most dichotomies on any n points. If that is not known, a ValueError says so.

        >>> from lfd_core import hypotheses
        >>> [hypotheses.Perceptrons(2).growth(n) for n in range(1, 6)]
        [2, 4, 8, 14, 22]
        """
        n = as_count(n, "n", 0)
        return self._growth(n) if n else 1

    def dichotomies(self, X: ArrayLike) -> dict[tuple[int, ...], Witness]:
        """Every labeling of the rows of X that the set can give, each with an h that gives it.

        >>> from lfd_core import hypotheses
        >>> found = hypotheses.Rays().dichotomies([1, 2])
        >>> list(found)
        [(-1, -1), (-1, 1), (1, 1)]
        >>> found[-1, 1]([0, 1, 2, 3]).tolist()
        [-1, -1, 1, 1]
        """
        found, grain = self._dichotomies(*self._read(X)), grain_of(self._check(X), X)
        columns = Columns(len(grain), column_names(X))
        for h in found.values():
            vars(h).update(_columns=columns, _grain=grain)  # frozen from here on
        return {labels: found[labels] for labels in sorted(found)}

    def count(self, X: ArrayLike) -> int:
        """How many dichotomies there are on the rows of X.

        >>> from lfd_core import hypotheses
        >>> hypotheses.Perceptrons(2).count([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]])
        6
        """
        return len(self._dichotomies(*self._read(X)))

    def shatters(self, X: ArrayLike) -> bool:
        """Whether every labeling of the rows of X is a dichotomy.

        >>> from lfd_core import hypotheses
        >>> hypotheses.Intervals().shatters([1, 2]), hypotheses.Intervals().shatters([1, 2, 3])
        (True, False)
        """
        return len(self._check(X)) <= self._ceiling() and self._shatters(*self._read(X))

    def why_not(self, X: ArrayLike, y: ArrayLike) -> Conflict | None:
        """The points to blame if no hypothesis gives X the labels y, and None if one does.

        >>> from lfd_core import hypotheses
        >>> conflict = hypotheses.Intervals().why_not([1, 2, 3, 4], [-1, 1, -1, 1])
        >>> conflict.positive, conflict.negative
        ((1, 3), (2,))
        """
        check_rows(X=X, y=y)
        points, budget = self._read(X)
        signs, _ = as_signs(y, len(points))
        rows = self._conflict(points, signs, budget)
        positive, negative = (tuple(n for n in rows if signs[n] == sign) for sign in (1, -1))
        return Conflict(positive, negative, self._reason) if rows else None

    def growth_on(self, domain: ArrayLike, n: int) -> int:
        """The most dichotomies on any n rows of a finite domain, by trying every choice.

        >>> from lfd_core import hypotheses
        >>> hypotheses.Intervals().growth_on(range(10), 3)
        7
        """
        n, table = as_count(n, "n", 0), self._table(*self._read(domain))
        return most_on_any(min(n, table.shape[1]), table, Budget("use a smaller domain, or n"))

    def vc_dimension_on(self, domain: ArrayLike) -> int:
        """The size of the largest shattered set among the rows of a finite domain.

        >>> from lfd_core import hypotheses
        >>> hypotheses.Discs().vc_dimension_on([[0, 0], [1, 1], [2, 2], [3, 3]])
        2
        """
        table = self._table(*self._read(domain))
        return largest_shattered(table, self._ceiling(), Budget("use a smaller domain"))

    # Each family supplies these two.

    def _dichotomies(self, points: list[Point], budget: Budget) -> dict[Labeling, Any]:
        """Every labeling, with its witness."""
        raise NotImplementedError

    def _fits(self, plus: list[Point], minus: list[Point], budget: Budget) -> bool:
        """Whether some hypothesis gives +1 to the first points and −1 to the others."""
        raise NotImplementedError

    # It may also replace any of these.

    @property
    def _dim(self) -> int | None:
        """How many features a point has, or None if any number will do."""
        return None

    def _ceiling(self) -> float:
        """No more points than this are shattered."""
        return self.vc_dimension

    def _growth(self, n: int) -> int:
        if n <= self.vc_dimension:
            refuse_too_large(n, "growth(n), written in binary,")
            return 2**n
        raise ValueError(
            f"we know no formula for the growth function of {self} at n = {n}:"
            f" it is at most Sauer's sum, bounds.sauer({n}, {self.vc_dimension})"
        )

    def _check(self, X: ArrayLike) -> NDArray[Any]:
        return as_given(X, self._dim)

    def _read(self, X: ArrayLike) -> tuple[Any, Budget]:
        """The points, and what is left to spend on them."""
        given, budget = self._check(X), Budget("use fewer points, or fewer features")
        budget.spend(5 * given.size + 25 * int(np.count_nonzero(given.astype(float) % 1)))
        return read(given, grain_of(given, X)), budget

    def _table(self, points: Any, budget: Budget) -> NDArray[np.int8]:
        return np.array(list(self._dichotomies(points, budget)), dtype=np.int8)

    def _shatters(self, points: Any, budget: Budget) -> bool:
        return len(self._dichotomies(points, budget)) == 2 ** len(points)

    def _conflict(self, points: Any, y: Floats, budget: Budget) -> list[int]:
        def impossible(rows: list[int]) -> bool:
            budget.spend(3 * len(rows) * len(points[0]))
            plus, minus = ([points[n] for n in rows if y[n] == sign] for sign in (1, -1))
            return not self._fits(plus, minus, budget)

        return earliest_conflict(list(range(len(points))), impossible)
