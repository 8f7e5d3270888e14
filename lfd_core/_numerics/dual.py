"""The SVM's dual, in beta = y α: when to stop, and Newton steps for where SMO would zigzag."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from .._inputs import Floats

# Shares of the objective. With rounding counted on both sides, they add up to the promised 1e-6.
MOST_GAP, MOST_ROUNDING = 7e-7, 1.5e-7


@np.errstate(all="ignore")  # with no hard margin, beta may overflow
def maximize(
    K: Floats, y: Floats, C: float, smo: Callable[..., Any], budget: int
) -> tuple[Floats, float] | None:
    """beta and the intercept, or None if the budget or the digits run out first."""
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    lengths = np.sqrt(abs(K.diagonal()))
    beta, scores = np.zeros(len(y)), np.zeros(len(y))
    work = last_newton = 0
    while work <= budget:
        rounding = 2e-16 * lengths * (lengths @ abs(beta))  # in each score
        # Aim just past the margin: with a huge C, to fall short by a rounding error costs dearly.
        miss = y * (1 + 1e-10 + 2 * rounding) - scores
        b = _best_intercept(miss, y)
        if _gap_is_closed(beta, scores, b, y, C, rounding):
            scores = K @ beta  # afresh, since updates gather rounding errors
            if _gap_is_closed(beta, scores, b, y, C, rounding):
                return beta, b
        if not abs(beta) @ rounding <= MOST_ROUNDING * abs(beta).sum() < np.inf:
            break
        new = beta.copy()
        pairs = list(islice(smo(new, miss, K, low, high), 100))
        work += (20 + len(pairs)) * (len(y) + 2000)
        free = np.flatnonzero((low < new) & (new < high))
        if 1 < len(free) ** 4 < 15_000 * (work - last_newton):  # a large system waits far longer
            with suppress(np.linalg.LinAlgError):  # K may be indefinite by a rounding error
                among = K[np.ix_(free, free)]
                new[free] = _newton(new[free], miss[free], among, low[free], high[free])
            work = last_newton = work + len(free) ** 3 // 15 + 3000 * len(free)
        new = new.clip(low, high)
        moved = np.flatnonzero(new != beta)
        beta, scores = new, scores + (new - beta)[moved] @ K[moved]
    return None


def _best_intercept(miss: Floats, y: Floats) -> float:
    """The hinge loss is least when as many misses lie below b as there are labels of +1."""
    positives = np.count_nonzero(y > 0)
    return float(np.sort(miss)[max(positives - 1, 0) : positives + 1].mean())


def _gap_is_closed(
    beta: Floats, scores: Floats, b: float, y: Floats, C: float, rounding: Floats
) -> bool:
    half_norm = beta @ scores / 2  # ½‖w‖²
    hinge = np.maximum(0, 1 + rounding - y * (scores + b)).sum()
    primal = half_norm + (C * hinge if hinge else 0)  # C may be infinite
    return bool(primal <= (1 + MOST_GAP) * (beta @ y - half_norm))


def _inverse_keeping_sum(K: Floats) -> Floats:
    """The matrix that turns the misses into Newton's step, among the steps that add up to 0."""
    # With the ridge, a direction in which the dual is flat gives a long step, not an endless one.
    root = np.linalg.inv(np.linalg.cholesky(K + np.diag(1e-12 * K.diagonal() + 1e-100)))
    ones = root.sum(axis=1)
    root -= np.outer(ones, ones @ root / (ones @ ones))
    return root.T @ root


def _newton(beta: Floats, miss: Floats, K: Floats, low: Floats, high: Floats) -> Floats:
    """A better beta with the same sum, by an active set: what reaches a limit is held there."""
    m, miss = len(beta), miss - miss.mean()
    inverse = _inverse_keeping_sum(K)
    new, step = beta.copy(), inverse @ miss
    # Holding a coefficient takes a matrix of rank one from the inverse. `held` keeps their roots.
    free, held = np.ones(m), np.zeros((m, m))
    for count in range(m - 1):
        step = free * (step - step @ free / (m - count))  # or rounding would change the sum
        limit = np.where(step > 0, high, low)
        room = np.where(step != 0, (limit - new) / step, np.inf)
        k = room.argmin()
        new += min(room[k], 1) * step
        column = inverse[k] - held[:count, k] @ held[:count]
        if room[k] >= 1 or column[k] <= 0:
            break
        new[k], free[k], held[count] = limit[k], 0, column / np.sqrt(column[k])
        step = (1 - room[k]) * (step - column * (step[k] / column[k]))
    change = new - beta
    keeps_sum = abs(change.sum()) <= 1e-14 * abs(new).sum()
    return new if keeps_sum and change @ (miss - K @ change / 2) > 0 else beta
