"""Error measures, and the decision that minimizes expected cost.

The truth always comes first: it is the first argument of a measure, and the ROW of a matrix. A
measure returns one error an example, so its mean over the data set is E_in.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._frames import check_rows, column_names
from ._inputs import (
    Floats,
    Integers,
    as_floats,
    as_labels,
    as_predictions,
    as_vector,
    refuse_too_large,
)

__all__ = ["Costs", "absolute", "binary", "confusion", "squared"]


def binary(truth: ArrayLike, decisions: ArrayLike) -> Floats:
    """1 where the decision is not the true class, and 0 where it is.

    >>> from lfd_core import errors
    >>> errors.binary(["cat", "dog", "dog"], ["cat", "cat", "dog"]).tolist()
    [0.0, 1.0, 0.0]
    """
    check_rows(truth=truth, decisions=decisions)
    y = as_labels(truth, name="truth")
    return (y != as_predictions(decisions, y, "decisions")).astype(float)


def _residuals(truth: ArrayLike, decisions: ArrayLike) -> Floats:
    check_rows(truth=truth, decisions=decisions)
    y = as_vector(as_floats(truth, "truth"), "truth")
    return y - as_vector(as_floats(decisions, "decisions"), "decisions", len(y))


def squared(truth: ArrayLike, decisions: ArrayLike) -> Floats:
    """The square of each miss. The best constant decision is the mean.

    >>> from lfd_core import errors
    >>> errors.squared([1, 2, 6], [2, 2, 2]).tolist()
    [1.0, 0.0, 16.0]
    """
    return _residuals(truth, decisions) ** 2


def absolute(truth: ArrayLike, decisions: ArrayLike) -> Floats:
    """The size of each miss. The best constant decision is the median.

    >>> from lfd_core import errors
    >>> errors.absolute([1, 2, 6], [2, 2, 2]).tolist()
    [1.0, 0.0, 4.0]
    """
    return np.abs(_residuals(truth, decisions))


def _as_classes(classes: ArrayLike) -> NDArray[Any]:
    names = as_labels(classes, name="classes").copy()
    if len(np.unique(names)) < len(names):
        raise ValueError("classes must name each class once")
    return names


def _places(labels: NDArray[Any], classes: NDArray[Any], name: str) -> Integers:
    """Where each label stands in `classes`."""
    place = {label: i for i, label in enumerate(classes.tolist())}
    try:
        return np.array([place[label] for label in labels.tolist()], dtype=np.int64)
    except KeyError as stranger:
        raise ValueError(f"{name} holds {stranger}, which is not in {classes.tolist()}") from None


def _cells(
    truth: ArrayLike, decisions: ArrayLike, classes: NDArray[Any]
) -> tuple[Integers, Integers]:
    """The row and the column in which each example falls."""
    check_rows(truth=truth, decisions=decisions)
    y = as_labels(truth, name="truth")
    said = as_labels(decisions, len(y), "decisions")
    return _places(y, classes, "truth"), _places(said, classes, "decisions")


def confusion(truth: ArrayLike, decisions: ArrayLike, classes: ArrayLike) -> Integers:
    """Counts of examples: a row for each TRUE class and a column for each decision.

    Both follow the order of `classes`.

    >>> from lfd_core import errors
    >>> errors.confusion(["ill", "ill", "well"], ["well"] * 3, ["well", "ill"]).tolist()
    [[1, 0], [2, 0]]
    """
    names = _as_classes(classes)
    k = len(names)
    refuse_too_large(k * k, "this number of classes")
    rows, columns = _cells(truth, decisions, names)
    counts = np.bincount((rows * k + columns).astype(np.intp), minlength=k * k)
    return counts.reshape(k, k).astype(np.int64)


def cheapest(P: Floats, e: Floats) -> NDArray[np.intp]:
    """The number of the decision of least expected cost, for each row of P."""
    # P[n, y]: chance of y for example n.
    # e[y, a]: cost of a, if y is true.
    expected = P @ e
    return expected.argmin(axis=1)


def _refuse_other_order(table: ArrayLike, axis: str, classes: NDArray[Any], name: str) -> None:
    """A table is read by position, so a data frame's labels must not say otherwise."""
    labels = getattr(table, axis, ())
    if callable(labels):  # a list's index is a method
        return
    given, names = list(labels), classes.tolist()
    if given != names and set(given) == set(names):
        raise ValueError(
            f"{name} has the {axis} {given}, but the classes are in the order {names}:"
            f" use {name}.reindex({axis}={names}), or {name}.to_numpy() to go by position"
        )


def _as_probabilities(
    probabilities: ArrayLike, given: ArrayLike | None, classes: NDArray[Any]
) -> Floats:
    """A row an example, and a column for each of `classes`, in that order."""
    P = as_floats(probabilities, "probabilities")
    if P.shape[1:] != classes.shape:
        raise ValueError(
            f"probabilities must have a row an example and {len(classes)} columns, one a class,"
            f" but has shape {P.shape}"
        )
    # The slack admits probabilities that were computed in single precision.
    if P.min() < 0 or np.abs(P.sum(axis=1) - 1).max() > 1e-5:
        raise ValueError("probabilities must be at least 0, and each row must sum to 1")
    return P[:, _column_order(probabilities, given, classes.tolist())]


def _column_order(
    probabilities: ArrayLike, given: ArrayLike | None, classes: list[Any]
) -> list[int]:
    """The column of `probabilities` for each class. Classifiers sort theirs, and people may not."""
    named = column_names(probabilities)
    named = named if named and set(named) == set(classes) else None
    order = named if given is None else as_labels(given, name="classes").tolist()
    if order is None and classes != sorted(classes):
        raise ValueError(
            f"the columns of probabilities could be for {classes} or for {sorted(classes)}:"
            " name their order with classes=, such as a fit's g.classes"
        )
    order = order or classes
    if len(order) != len(classes) or set(order) != set(classes) or named not in (None, order):
        raise ValueError(f"classes must list {named or classes}, as the columns do, not {order}")
    return [order.index(name) for name in classes]


@dataclass(frozen=True, eq=False, init=False)
class Costs:
    """An error measure given by a table, with a row for each TRUE class.

    ``row_per_truth[i][j]`` is the cost of deciding ``classes[j]`` when the truth is
    ``classes[i]``. Print the table to see it with its axes named.

    >>> from lfd_core import errors
    >>> costs = errors.Costs(["well", "ill"], row_per_truth=[[0, 1], [10, 0]])
    >>> print(costs)
                say well  say ill
    truly well         0        1
    truly ill         10        0
    """

    classes: NDArray[Any]
    row_per_truth: Floats

    def __init__(self, classes: ArrayLike, *, row_per_truth: ArrayLike) -> None:
        names, table = _as_classes(classes), as_floats(row_per_truth, "row_per_truth").copy()
        if table.shape != (len(names), len(names)):
            raise ValueError(
                f"row_per_truth must have a row for each of the {len(names)} true classes and a"
                f" column for each decision, but has shape {table.shape}"
            )
        for axis in "index", "columns":
            _refuse_other_order(row_per_truth, axis, names, "row_per_truth")
        object.__setattr__(self, "classes", names)
        object.__setattr__(self, "row_per_truth", table)

    def __str__(self) -> str:
        columns = [["", *(f"truly {name}" for name in self.classes)]]
        for name, costs in zip(self.classes, self.row_per_truth.T, strict=True):
            columns.append([f"say {name}", *(f"{cost:g}" for cost in costs)])
        first, *widths = (max(map(len, column)) for column in columns)
        return "\n".join(
            "  ".join([label.ljust(first), *map(str.rjust, cells, widths)])
            for label, *cells in zip(*columns, strict=True)
        )

    def __call__(self, truth: ArrayLike, decisions: ArrayLike) -> Floats:
        """The cost of each decision.

        >>> from lfd_core import errors
        >>> costs = errors.Costs(["well", "ill"], row_per_truth=[[0, 1], [10, 0]])
        >>> costs(truth=["ill", "well"], decisions=["well", "ill"]).tolist()
        [10.0, 1.0]
        """
        rows, columns = _cells(truth, decisions, self.classes)
        return self.row_per_truth[rows, columns]

    def expected(self, probabilities: ArrayLike, classes: ArrayLike | None = None) -> Floats:
        """The expected cost of every decision: a row an example, a column a decision.

        Args:
            probabilities: P(y | x), with a row an example and a column a class. Each row sums
                to 1.
            classes: The class of each of those columns, such as a fit's ``g.classes``. It may be
                left out if the table's own classes are sorted, as a classifier's are, or if
                `probabilities` is a data frame with the classes as its column names.

        >>> from lfd_core import errors
        >>> costs = errors.Costs(["well", "ill"], row_per_truth=[[0, 1], [10, 0]])
        >>> costs.expected([[0.75, 0.25]], classes=["well", "ill"]).tolist()
        [[2.5, 0.75]]
        """
        return _as_probabilities(probabilities, classes, self.classes) @ self.row_per_truth

    def decide(self, probabilities: ArrayLike, classes: ArrayLike | None = None) -> NDArray[Any]:
        """For each row of `probabilities`, a decision of least expected cost.

        The arguments are those of `expected`. Of costs that are equal as floats, the table's first
        decision wins.

        >>> from lfd_core import errors
        >>> costs = errors.Costs(["well", "ill"], row_per_truth=[[0, 1], [10, 0]])
        >>> costs.decide([[0.05, 0.95], [0.25, 0.75]], classes=["ill", "well"]).tolist()
        ['well', 'ill']
        """
        P = _as_probabilities(probabilities, classes, self.classes)
        return self.classes[cheapest(P, self.row_per_truth)]
