"""How many test examples it takes to detect a gain."""

import math
from functools import lru_cache
from statistics import NormalDist

from .._inputs import as_delta, as_number
from .._numerics.binomial import LARGEST_COUNT, cdf, likely_counts
from .paired import mcnemar, normal_z
from .size import least_size

# With more disagreements than this to expect, the exact sum is slow and a formula is as good.
LARGEST_SUM = 20_000


@lru_cache(maxsize=LARGEST_SUM)
def win_chance(coins: int, lose: float, delta: float) -> float:
    """The chance that McNemar's test finds for B, which loses each coin with chance `lose`."""
    # The most losses that still pass the test, from a guess that is seldom off by more than one.
    most = max(int((coins - normal_z(delta) * math.sqrt(coins)) / 2), 0)
    while mcnemar(coins - most, most) <= delta:
        most += 1
    most -= 1
    while most >= 0 and mcnemar(coins - most, most) > delta:
        most -= 1
    return cdf(most, coins, lose)


def power_at(
    N: int,
    gain: float,  # Δ
    disagreement: float,  # ρ
    delta: float,
) -> float:
    """The chance that McNemar's test on N examples finds for the better model."""
    lose = (1 - gain / disagreement) / 2
    counts = likely_counts(N, disagreement)
    power = 0.0
    for coins, chance in counts:
        win = win_chance(coins, lose, delta)
        power += chance * win
    return power


def as_power(power: object) -> float:
    return as_number(power, "power", 0.5, 0.9999, ends="[]")


def comparison_size(gain: float, disagreement: float, delta: float, power: float = 0.8) -> int:
    """The test examples at which McNemar's exact test detects a true ``gain`` with this ``power``.

    ``disagreement`` is the share of examples on which exactly one of the two models errs. The
    power is summed exactly: this size reaches it, and one example fewer does not. Past 20,000
    expected disagreements a normal approximation takes over, which asks for up to 1% too many.

    >>> from lfd_core.bounds import comparison_size
    >>> comparison_size(gain=0.01, disagreement=0.1, delta=0.05)
    8032
    """
    gain = as_number(gain, "gain", 1 / LARGEST_COUNT, 1, ends="[]")
    disagreement = as_number(disagreement, "disagreement", 0, 1, ends="[]")
    delta, power = as_delta(delta), as_power(power)
    if math.isclose(gain, disagreement):  # a difference of two errors carries their rounding
        disagreement = gain
    if gain > disagreement:
        raise ValueError(
            f"gain must be at most the disagreement, {disagreement:.10g}, not {gain:.10g}:"
            " a model gains only on the examples where the two differ"
        )

    def suffices(N: int) -> bool:
        return power_at(N, gain, disagreement, delta) >= power

    to_pass = normal_z(delta) * math.sqrt(disagreement)
    to_spare = NormalDist().inv_cdf(power) * math.sqrt(disagreement - gain**2)
    guess = int(((to_pass + to_spare) / gain) ** 2)
    if guess * disagreement > LARGEST_SUM:
        # Counts are whole, so the lead that passes the test can be up to 2 above the normal's.
        return guess + math.ceil(4 / gain)
    too_few = 0 if suffices(guess) else guess
    return too_few + least_size(lambda more: suffices(too_few + more))
