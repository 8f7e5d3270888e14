"""Every Boolean target that fits a data set."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import check_rows
from .._inputs import Integers, as_points, as_signs, refuse_too_large

_MOST_UNSEEN = 16


@dataclass(frozen=True, eq=False)
class BooleanTargets:
    """The outcome of `boolean_targets`.

    Attributes:
        inputs: Shape (2^bits, bits). Every input, in the order of counting in binary.
        unseen: Shape (2^bits,). True for the inputs that are not in the data set.
        tables: Shape (targets, 2^bits). One row a target: its label for each input.
    """

    inputs: Integers
    unseen: NDArray[np.bool_]
    tables: NDArray[Any]


def completions(
    table: NDArray[Any],
    unseen: NDArray[np.bool_],
) -> Iterator[NDArray[Any]]:
    """Every way to fill in the unseen entries of a truth table with 0s and 1s."""
    u = unseen.sum()
    for answers in product([0, 1], repeat=u):
        target = table.copy()
        target[unseen] = answers
        yield target


def boolean_targets(X: ArrayLike, y: ArrayLike) -> BooleanTargets:
    """List every function of the bits that agrees with the examples.

    Args:
        X: Shape (N, bits), each 0 or 1. At most 16 of the possible inputs may be missing.
        y: Shape (N,), two classes.

    >>> from lfd_core import experiments
    >>> experiments.boolean_targets([[0, 0], [0, 1], [1, 0]], [0, 1, 1]).tables.tolist()
    [[0, 1, 1, 0], [0, 1, 1, 1]]
    """
    check_rows(X=X, y=y)
    given, X = X, as_points(X)
    signs, classes = as_signs(y, len(X))
    # Text is refused because "001" would be read as the number 1, which is a single bit.
    if isinstance(np.ravel(given)[0], str) or not np.isin(X, (0, 1)).all():
        raise ValueError("X must hold bits, one a column: the numbers 0 and 1, or booleans")
    bits, distinct = X.shape[1], len(np.unique(X, axis=0))
    if (missing := 2**bits - distinct) > _MOST_UNSEEN:
        raise ValueError(
            f"X leaves 2^{bits} − {distinct} inputs unseen, and each doubles the number of"
            f" targets; the limit is {_MOST_UNSEEN} unseen inputs"
        )
    refuse_too_large(2**missing * 2**bits, "listing the targets of this X")
    positions = (X @ 2.0 ** np.arange(bits)[::-1]).astype(np.intp)
    table, unseen = np.zeros(2**bits, dtype=np.int8), np.ones(2**bits, dtype=bool)
    table[positions], unseen[positions] = signs > 0, False
    if (table[positions] != (signs > 0)).any():
        raise ValueError("y gives one input two different labels, so no target fits")
    inputs = np.array(list(product([0, 1], repeat=bits)), dtype=np.int64)
    tables = np.array(list(completions(table, unseen)))
    return BooleanTargets(inputs, unseen, classes.names[tables])
