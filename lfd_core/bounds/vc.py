"""Error bars for infinite hypothesis sets.

Each holds for all hypotheses at once, with probability at least 1 − delta. Each takes either
``vc_dimension``, and then uses Sauer's sum, or ``growth``, the growth function m. A radius above 1
promises nothing, and is returned as it is.
"""

import math

from .._inputs import as_delta
from .growth import Growth, log_growth
from .size import as_size


def vc_formula(
    N: int,
    delta: float,
    log_m: float,  # ln m(2N)
) -> float:
    log_ratio = math.log(4) + log_m - math.log(delta)
    return math.sqrt(8 / N * log_ratio)


def vc_radius(
    n: int,
    delta: float,
    vc_dimension: float | None = None,
    growth: Growth | None = None,
) -> float:
    """The VC bound on |E_in − E_out|: √((8/n) ln(4 m(2n)/delta)).

    >>> from lfd_core.bounds import vc_radius
    >>> round(vc_radius(10_000, delta=0.05, vc_dimension=3), 3)
    0.161
    """
    n, delta = as_size(n), as_delta(delta)
    return vc_formula(n, delta, log_growth(2 * n, vc_dimension, growth))


def realizable_vc_formula(
    N: int,
    delta: float,
    log2_m: float,  # log2 m(2N)
) -> float:
    bits = 1 + log2_m - math.log2(delta)
    return max(8, 2 * bits) / N


def realizable_vc_radius(
    n: int,
    delta: float,
    vc_dimension: float | None = None,
    growth: Growth | None = None,
) -> float:
    """The bound on E_out where E_in = 0: max(8, 2 log₂(2 m(2n)/delta))/n.

    >>> from lfd_core.bounds import realizable_vc_radius
    >>> round(realizable_vc_radius(10_000, delta=0.05, vc_dimension=3), 4)
    0.0091
    """
    n, delta = as_size(n), as_delta(delta)
    log2_m = log_growth(2 * n, vc_dimension, growth) / math.log(2)
    return realizable_vc_formula(n, delta, log2_m)


def rademacher_penalty(
    N: int,
    delta: float,
    log_m: float,  # ln m(N)
) -> float:
    log_count = math.log(2 * N) + log_m
    first = math.sqrt(2 * log_count / N)
    second = math.sqrt(-2 * math.log(delta) / N)
    return first + second + 1 / N


def rademacher_radius(
    n: int,
    delta: float,
    vc_dimension: float | None = None,
    growth: Growth | None = None,
) -> float:
    """The Rademacher penalty: √(2 ln(2n m(n))/n) + √((2/n) ln(1/delta)) + 1/n.

    >>> from lfd_core.bounds import rademacher_radius
    >>> round(rademacher_radius(10_000, delta=0.05, vc_dimension=3), 3)
    0.109
    """
    n, delta = as_size(n), as_delta(delta)
    return rademacher_penalty(n, delta, log_growth(n, vc_dimension, growth))


def parrondo_formula(
    N: int,
    delta: float,
    log_m: float,  # ln m(2N)
) -> float:
    c = math.log(6) + log_m - math.log(delta)
    # Solve N ε² − 2ε − c = 0.
    return (1 + math.sqrt(1 + N * c)) / N


def parrondo_radius(
    n: int,
    delta: float,
    vc_dimension: float | None = None,
    growth: Growth | None = None,
) -> float:
    """Parrondo and Van den Broek's bound: the ε with ε² = (2ε + ln(6 m(2n)/delta))/n.

    >>> from lfd_core.bounds import parrondo_radius
    >>> round(parrondo_radius(10_000, delta=0.05, vc_dimension=3), 3)
    0.057
    """
    n, delta = as_size(n), as_delta(delta)
    return parrondo_formula(n, delta, log_growth(2 * n, vc_dimension, growth))


def devroye_formula(
    N: int,
    delta: float,
    log_m: float,  # ln m(N²)
) -> float:
    a = 2 * N - 4
    c = math.log(4) + log_m - math.log(delta)
    # Solve a ε² − 4ε − c = 0.
    return (2 + math.sqrt(4 + a * c)) / a


def devroye_radius(
    n: int,
    delta: float,
    vc_dimension: float | None = None,
    growth: Growth | None = None,
) -> float:
    """Devroye's bound: the ε with ε² = (4ε(1 + ε) + ln(4 m(n²)/delta))/(2n).

    For n ≤ 2 there is no such ε, and the radius is infinite.

    >>> from lfd_core.bounds import devroye_radius
    >>> round(devroye_radius(10_000, delta=0.05, vc_dimension=3), 3)
    0.054
    """
    n, delta = as_size(n), as_delta(delta)
    log_m = log_growth(n * n, vc_dimension, growth)
    return devroye_formula(n, delta, log_m) if n > 2 else math.inf
