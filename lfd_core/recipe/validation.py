"""Holding examples out: once with `split`, or each in turn with `folds`."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._frames import as_coarse_as, check_rows, column_names
from .._inputs import (
    Seed,
    as_count,
    as_generator,
    as_groups,
    as_labels,
    as_number,
    as_points,
    refuse_too_large,
)

Rows: TypeAlias = NDArray[np.intp]


class Split(NamedTuple):
    """Examples to train on, and examples held out for validation."""

    X_train: Any
    X_val: Any
    y_train: NDArray[Any]
    y_val: NDArray[Any]


def _shuffled(n: int, groups: ArrayLike | None, seed: Seed) -> tuple[Rows, Rows, str]:
    """Each row's group, the groups in a random order, and what to call them in a refusal."""
    group = np.arange(n) if groups is None else as_groups(groups, n)
    order = as_generator(seed).permutation(group.max() + 1)
    return group, order, "examples" if groups is None else "groups"


def split(
    X: ArrayLike,
    y: ArrayLike,
    fraction: float = 0.25,
    groups: ArrayLike | None = None,
    seed: Seed = None,
) -> Split:
    """Hold out a random `fraction` of the examples, rounded to a whole number of them.

    `groups` names each row's group, such as its patient. Then that fraction of the groups is held
    out, each with all its rows. The parts of a data frame are data frames, so that they keep the
    names of their columns.

    >>> from lfd_core import recipe
    >>> X_train, X_val, y_train, y_val = recipe.split(range(8), range(8), seed=0)
    >>> X_train.shape, y_val.shape
    ((6, 1), (2,))
    >>> recipe.split(range(8), range(8), groups=list("aabbccdd"), seed=0).y_val.tolist()
    [4, 5]
    """
    check_rows(X=X, y=y, groups=groups)
    points = as_points(X)
    y = as_labels(y, len(points))
    group, order, units = _shuffled(len(points), groups, seed)
    held = round(as_number(fraction, "fraction", 0, 1) * len(order))
    if not 0 < held < len(order):
        raise ValueError(f"a fraction of {fraction} leaves one part of {len(order)} {units} empty")
    place = np.argsort(order)[group]
    val, train = np.split(np.argsort(place, kind="stable"), [np.count_nonzero(place < held)])
    rows: Any = as_coarse_as(X, points) if column_names(X) is None else getattr(X, "iloc", X)
    return Split(rows[train], rows[val], y[train], y[val])


def take_turns(group: Rows, order: Rows, k: int) -> Iterator[tuple[Rows, Rows]]:
    """Deal the groups into k folds, in this order, and hold out each fold in turn."""
    rows = np.arange(len(group))
    for turn in range(k):
        hand = order[turn::k]
        held = np.isin(group, hand)
        yield rows[~held], rows[held]


def folds(
    n: int, k: int, groups: ArrayLike | None = None, seed: Seed = None
) -> list[tuple[Rows, Rows]]:
    """For k-fold cross-validation of n rows: k pairs of (training, validation) row numbers.

    The folds are random, and their sizes differ by at most one. With k = n, each leaves one row
    out. `groups` names each row's group, such as its patient. Then whole groups are dealt out, so
    the folds are even in groups, and may be uneven in rows. For a data frame, use `X.iloc[rows]`.

    >>> from lfd_core import recipe
    >>> for train, val in recipe.folds(6, 3, groups=list("aabbbc"), seed=0):
    ...     print(train, val)
    [0 1 2 3 4] [5]
    [2 3 4 5] [0 1]
    [0 1 5] [2 3 4]
    """
    n, k = as_count(n, "n, the number of rows,", 2), as_count(k, "k, the number of folds,", 2)
    refuse_too_large(n * min(k, n), f"cutting {n:,} rows into {k:,} folds")
    group, order, units = _shuffled(n, groups, seed)
    if k > len(order):
        raise ValueError(f"{k} folds need at least {k} {units}, not {len(order)}")
    return list(take_turns(group, order, k))
