"""The binomial's chances, and its tails for counts far too large to sum term by term.

P[Bin(n, p) ≤ k] is the incomplete beta function I_q(a, b), with q = 1 − p, a = n − k and
b = k + 1. That is q^a p^b / B(a, b) divided by a continued fraction.
"""

import math
from functools import lru_cache

import numpy as np

from .._inputs import Floats

# Near its mean, the tail takes a number of terms that grows like the cube root of k.
LARGEST_COUNT = 10**13


def _stirling_error(x: float) -> float:
    """What Stirling's formula leaves out of ln Γ(x)."""
    if x < 30:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - math.log(math.tau) / 2
    r = 1 / (x * x)
    return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x


@lru_cache  # a search asks about one count many times
def _log_peak(a: float, b: float) -> float:
    """The largest value of ln(q^a p^b / B(a, b)), with Stirling's huge terms canceled by hand."""
    errors = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    return errors + math.log(a / (a + b) * b / math.tau) / 2


def _fraction(a: float, b: float, p: float, q: float) -> float:
    """The continued fraction, by Lentz's method."""
    lead = (a + 1) * p - (b - 1) * q  # this is (n + 1)p − k, and must be positive
    upper, lower = a * lead / (a + 1), 0.0
    value, change, m = upper, 0.0, 0.0
    # Python's arithmetic is faster if no int is mixed with the floats.
    while abs(change - 1.0) >= 1e-15:
        m += 1.0
        odd = a + 2.0 * m - 1.0
        shared = m * (b - m) * q / odd
        top = shared * q * (odd - m) * (odd - m + b) / odd
        bottom = m + shared + (a + m) * (lead + m * (2.0 - q)) / (odd + 2.0)
        upper, lower = bottom + top / upper, 1.0 / (bottom + top * lower)
        change = upper * lower
        value *= change
    return value


def _log_ratio(ratio: float, less_one: float) -> float:
    """ln(ratio), given also ratio − 1. Each is accurate where the other is not."""
    return math.log1p(less_one) if less_one > -0.5 else math.log(ratio)


def _tail(k: float, n: int, p: float, q: float) -> float:
    """Both p and q = 1 − p are given, since a tiny one cannot be recovered from the other."""
    if k < 0:
        return 0.0
    a, b = float(n - k), k + 1.0
    excess = a * p - b * q
    from_q = a * _log_ratio((a + b) / a * q, -excess / a)
    from_p = b * _log_ratio((a + b) / b * p, excess / b)
    return math.exp(_log_peak(a, b) + from_q + from_p - math.log(_fraction(a, b, p, q)))


def at_most(k: float, n: int, p: float) -> float:
    """P[Bin(n, p) ≤ k], for 0 < p < 1 and a k that is at most the mean, np."""
    return _tail(k, n, p, 1 - p)


def at_least(k: float, n: int, p: float) -> float:
    """P[Bin(n, p) ≥ k], for 0 < p < 1 and a k that is at least the mean, np."""
    return _tail(n - k, n, 1 - p, p)


def cdf(k: int, n: int, p: float) -> float:
    """P[Bin(n, p) ≤ k], for 0 ≤ p < 1 and any k below n."""
    if p == 0:
        return float(k >= 0)
    return at_most(k, n, p) if k <= n * p else 1 - at_least(k + 1, n, p)


def chances(n: int, p: float, low: int, high: int) -> Floats:
    """The chances that Bin(n, p) is `low`, ..., `high`, given that it lies in that range."""
    # C(n, k) overflows and p^k underflows, but the ratio of two neighboring chances does neither.
    peak = min(int((n + 1) * p), n)
    up, down = np.arange(peak, high, dtype=float), np.arange(peak, low, -1, dtype=float)
    above = np.cumprod((n - up) * p / ((up + 1) * (1 - p)))
    below = np.cumprod(down * (1 - p) / ((n - down + 1) * p))
    heights = np.concatenate([below[::-1], [1.0], above])
    return heights / heights.sum()


def likely_counts(n: int, p: float) -> list[tuple[int, float]]:
    """Each value of Bin(n, p) with its chance, but for far tails that hold under 1e-8 in all."""
    reach = 6 * math.sqrt(n * p * (1 - p)) + 10
    low, high = max(int(n * p - reach), 0), min(int(n * p + reach), n)
    return list(enumerate(chances(n, p, low, high).tolist(), start=low))


def t_tail(t: float, freedom: int) -> float:
    """P[T ≥ t] for Student's T and t ≥ 0, which is I_q(a, a) with a = freedom / 2."""
    root = math.sqrt(freedom + t * t)
    q = freedom / (2 * root * (root + t))  # 1/2 − t / (2 root), without the cancellation
    return min(_tail(freedom / 2 - 1, freedom - 1, 1 - q, q), 0.5) if q else 0.0


def log_subsets(k: int, n: int) -> float:
    """ln of the number of subsets of n things that have at most k members."""
    log_all = n * math.log(2)
    if k >= n:
        return log_all
    if 2 * k >= n:  # the subsets left out are the complements of the small ones
        return log_all + math.log1p(-math.exp(log_subsets(n - k - 1, n) - log_all))
    a, b = float(n - k), k + 1.0
    minus_log_beta = _log_peak(a, b) + a * math.log1p(b / a) + b * math.log1p(a / b)
    return minus_log_beta - math.log(2 * _fraction(a, b, 0.5, 0.5))
