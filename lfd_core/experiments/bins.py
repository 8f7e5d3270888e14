"""A sample from one bin, and the best of many coins: simulated, and exactly."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._inputs import (
    Floats,
    Random,
    Seed,
    as_count,
    as_floats,
    as_generator,
    as_number,
    refuse_too_large,
)
from .._numerics.binomial import LARGEST_COUNT, at_least, at_most, chances
from ..bounds.size import as_size

_MOST_WORDS = 10**10  # random words in one request: some tens of seconds
_BATCH_WORDS = 2**17  # few enough to stay in the processor's cache
_MOST_FLIPS = 10**10
_FEW_FLIPS = 128  # up to here, every flip is simulated


def strays(nu: ArrayLike, epsilon: float, *, mu: float) -> NDArray[np.bool_]:
    """Whether |ν − μ| > ε, for each ν. A gap equal to ε but for rounding does not count.

    >>> from lfd_core import experiments
    >>> abs(0.8 - 0.7) > 0.1
    True
    >>> experiments.strays([0.59, 0.6, 0.8, 0.81], 0.1, mu=0.7).tolist()
    [True, False, False, True]
    """
    nu, mu = as_floats(nu, "nu"), as_number(mu, "mu")
    epsilon = as_number(epsilon, "epsilon", 0)
    # In floats, 0.8 - 0.7 > 0.1. A tie must stay a tie.
    rounding = 4 * np.spacing(np.maximum(abs(nu), abs(mu)))
    return abs(nu - mu) > epsilon + rounding


def bin_distribution(n: int, *, mu: float) -> Floats:
    """The chances of 0, 1, ..., n red marbles in n draws from a bin whose red fraction is μ.

    >>> from lfd_core import experiments
    >>> experiments.bin_distribution(3, mu=0.5).tolist()
    [0.125, 0.375, 0.375, 0.125]
    """
    n, mu = as_count(n, "n"), as_number(mu, "mu", 0, 1, ends="[]")
    refuse_too_large(5 * n, "this many draws (n or flips)")  # counting the temporary arrays
    return chances(n, mu, 0, n)


def _stray_counts(n: int, epsilon: float, mu: float) -> tuple[int, int]:
    """The most red marbles that are too few, and the fewest that are too many."""
    epsilon = min(as_number(epsilon, "epsilon", 0), 1)
    few, many = math.floor(n * (mu - epsilon)), math.ceil(n * (mu + epsilon))
    few_tie, many_tie = (~strays([few / n, many / n], epsilon, mu=mu)).tolist()
    return few - few_tie, many + many_tie


def stray_probability(n: int, epsilon: float, *, mu: float) -> float:
    """The exact P[|ν − μ| > ε] for n draws from a bin: the thing that Hoeffding bounds.

    >>> from lfd_core import experiments
    >>> round(experiments.stray_probability(10, 0.4, mu=0.5) * 1024, 9)  # no red, or all red
    2.0
    """
    n = as_size(n, most=LARGEST_COUNT)
    mu = as_number(mu, "mu", 0, 1, ends="[]")
    few, many = _stray_counts(n, epsilon, mu)
    if mu in (0, 1):  # one color, so every sample is exact
        return 0.0
    return min(at_most(few, n, mu) + at_least(many, n, mu), 1.0)


@dataclass(frozen=True, eq=False)
class CoinFlips:
    """Fractions of heads, one for each repeat of the experiment.

    Attributes:
        first: Of the first coin, which is chosen before any flip.
        best: Of the coin that gave the most heads.
        worst: Of the coin that gave the fewest.
    """

    first: Floats
    best: Floats
    worst: Floats


def flip(
    coins: int,
    flips: int,
    repeats: int,
    rng: Random,
) -> CoinFlips:
    """The experiment itself, for up to 16 flips a coin."""
    # A row a repeat, a column a coin.
    shape = (repeats, coins)
    # Each binary digit is one flip. A uint16 has 16.
    numbers = rng.integers(0, 2**flips, shape, np.uint16)
    # Count the digits that are 1.
    heads = np.bitwise_count(numbers)
    nu = heads / flips
    first = nu[:, 0]
    best = nu.max(axis=1)
    worst = nu.min(axis=1)
    return CoinFlips(first, best, worst)


def _first_best_worst(table: NDArray[Any]) -> NDArray[Any]:
    return np.array([table[:, 0], table.max(axis=1), table.min(axis=1)])


def _heads_from_bits(rows: int, coins: int, flips: int, rng: Random) -> NDArray[Any]:
    """The heads that `flip` would count, from random bits drawn 64 at a time."""
    words = math.ceil(flips / 16)
    size = words * rows * coins
    bits = rng.integers(2**64, size=math.ceil(size / 4), dtype=np.uint64).view(np.uint16)
    bits = bits[:size].reshape(words, rows, coins)
    bits[-1] >>= 16 * words - flips  # drop the spare bits
    return _first_best_worst(np.bitwise_count(bits).sum(axis=0, dtype=np.uint8))


def _heads_from_luck(rows: int, coins: int, flips: int, rng: Random) -> NDArray[Any]:
    """Each coin draws one uniform number, its luck, and gets that quantile of the heads."""
    # Not `rng.binomial`, whose seeded draws differ in the browser.
    luck = _first_best_worst(rng.random((rows, coins)))
    # By Hoeffding, the counts left out have a chance below 10^−18 together.
    fewest = max(0, flips // 2 - 5 * math.isqrt(flips))
    cumulative = chances(flips, 0.5, fewest, flips - fewest).cumsum()
    return float(fewest) + cumulative.searchsorted(luck)


def flip_coins(coins: int, flips: int, repeats: int, *, seed: Seed = None) -> CoinFlips:
    """Flip each of many fair coins `flips` times, and repeat the whole experiment.

    >>> from lfd_core import experiments
    >>> run = experiments.flip_coins(1000, 10, repeats=5000, seed=0)
    >>> print(f"{run.first.mean():.1f} {run.best.mean():.2f}")
    0.5 0.96
    """
    coins, flips = as_count(coins, "coins"), as_count(flips, "flips")
    repeats, rng = as_count(repeats, "repeats"), as_generator(seed)
    if flips > _MOST_FLIPS:
        raise ValueError(f"flips is too large; the limit is {_MOST_FLIPS:,}")
    if flips <= 16 and coins * repeats <= _BATCH_WORDS:
        return flip(coins, flips, repeats, rng)
    if flips <= _FEW_FLIPS:
        heads, words = _heads_from_bits, coins * math.ceil(flips / 16)
    else:
        heads, words = _heads_from_luck, coins
    refuse_too_large(max(words, 3 * repeats), "this request for coins, flips and repeats")
    if words * repeats > _MOST_WORDS:
        limit = _MOST_WORDS // words
        raise ValueError(
            f"repeats is {repeats:,}; for these coins and flips the limit is {limit:,}"
        )
    kept = np.empty((3, repeats))
    rows = max(1, _BATCH_WORDS // words)
    for start in range(0, repeats, rows):
        kept[:, start : start + rows] = heads(min(rows, repeats - start), coins, flips, rng)
    kept /= flips
    return CoinFlips(*kept)


def best_coin_distribution(coins: int, flips: int) -> Floats:
    """The exact chances that the best of many fair coins gives 0, 1, ..., `flips` heads.

    >>> from lfd_core import experiments
    >>> print(f"{experiments.best_coin_distribution(1000, 10)[10]:.6f}")
    0.623576
    """
    coins, flips = as_count(coins, "coins"), as_count(flips, "flips")
    if coins > 10**300:
        raise ValueError("coins is too large; the limit is 10^300")
    one = bin_distribution(flips, mu=0.5)
    up_to = np.cumsum(one)
    more = np.append(up_to[-2::-1], 0)  # by symmetry; 1 - up_to would round small tails to 0
    with np.errstate(divide="ignore", over="ignore"):
        log_up_to = np.where(more < 0.5, np.log1p(-np.minimum(more, 0.5)), np.log(up_to))
        # The best has k heads if no coin has more, and not all of them have fewer.
        none_more = np.exp(float(coins) * log_up_to)
        share = np.divide(one, up_to, out=np.ones_like(one), where=up_to > 0)
        return none_more * -np.expm1(float(coins) * np.log1p(-share))
