"""Exact error bars from a test set, which must have played no part in choosing the hypothesis."""

import math
from collections.abc import Callable

from .._inputs import as_delta, as_number
from .._numerics.binomial import LARGEST_COUNT, at_least, at_most
from .size import as_size, least_size_within


def edge(
    plausible: Callable[[float], bool],
    inside: float,
    outside: float,
) -> float:
    """Where `plausible` turns false, by bisection, to the last digit that a float has."""
    middle = (inside + outside) / 2
    # Until no float lies between them:
    while middle not in (inside, outside):
        if plausible(middle):
            inside = middle
        else:
            outside = middle
        middle = (inside + outside) / 2
    # The outer one errs on the safe side.
    return outside


def highest_error(k: int, N: int, delta: float) -> float:
    def plausible(mu: float) -> bool:
        return at_most(k, N, mu) >= delta

    # mu = k / N is always plausible.
    return edge(plausible, inside=k / N, outside=1.0)


def lowest_error(k: int, N: int, delta: float) -> float:
    def plausible(mu: float) -> bool:
        return at_least(k, N, mu) >= delta

    return edge(plausible, inside=k / N, outside=0.0)


def _as_result(mistakes: int, n: int) -> tuple[int, int]:
    k, n = as_size(mistakes, "mistakes", least=0), as_size(n, most=LARGEST_COUNT)
    if k > n:
        raise ValueError(f"mistakes must be at most n = {n}, not {k}")
    return k, n


def half_of(delta: float) -> float:
    return max(as_delta(delta) / 2, math.ulp(0))  # half of the least float would be 0


def holdout_bound(mistakes: int, n: int, delta: float) -> float:
    """The largest error rate p with P[Bin(n, p) ≤ mistakes] ≥ delta.

    E_out is at most this, with probability at least 1 − delta.

    >>> from lfd_core.bounds import holdout_bound
    >>> round(holdout_bound(20, 1000, delta=0.05), 4)
    0.0289
    """
    k, n = _as_result(mistakes, n)
    return highest_error(k, n, as_delta(delta))


def holdout_interval(mistakes: int, n: int, delta: float) -> tuple[float, float]:
    """The Clopper–Pearson interval (low, high), which spends delta/2 on each side.

    It holds E_out with probability at least 1 − delta.

    >>> from lfd_core.bounds import holdout_interval
    >>> [round(end, 4) for end in holdout_interval(20, 1000, delta=0.05)]
    [0.0123, 0.0307]
    """
    k, n = _as_result(mistakes, n)
    half = half_of(delta)
    return lowest_error(k, n, half), highest_error(k, n, half)


def holdout_size(error: float, epsilon: float, delta: float) -> int:
    """The least n at which a test error of ``error`` has an interval within ``error ± epsilon``.

    The interval is ``holdout_interval``, interpolated where ``error * n`` is not a whole number,
    so every larger n suffices too. This is a plan: a test error nearer 1/2 than you expected gets
    a wider interval, which is still valid. It is a size for measuring one model. To tell two
    models apart can take far more, which ``comparison_size`` gives.

    >>> from lfd_core.bounds import holdout_size
    >>> holdout_size(error=0.02, epsilon=0.01, delta=0.05)
    1124
    """
    error = as_number(error, "error", 0, 1, ends="[]")
    epsilon = as_number(epsilon, "epsilon", 0)
    half = half_of(delta)
    # The interval's longer arm is the one that points toward 1/2.
    rate = min(error, 1 - error)
    if (mu := rate + epsilon) >= 1:
        return 1

    def suffices(n: int) -> bool:
        # Where even no mistakes would not do, the tail is slow to compute and is not needed.
        return n * math.log1p(-mu) <= math.log(half) and at_most(rate * n, n, mu) <= half

    return least_size_within(LARGEST_COUNT, suffices)
