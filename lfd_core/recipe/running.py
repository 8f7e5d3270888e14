"""Running an optimizer: keeping its history, stopping it, and noticing that it diverges."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._inputs import Floats
from .derivatives import IngredientError, check_gradient
from .history import DivergenceError, History, NoOptimumError, Optimizer, Progress
from .ingredients import is_ours, offers, require
from .problem import Problem

# J may rise for a while and recover. In units of its scale, these are the rises that count as
# divergence: at any time, and at the end.
EXPLODED, ENDED_HIGH = 1e12, 10
LONGEST = 1e90  # of a vector of weights


@dataclass(frozen=True, eq=False)
class Minimum:
    """Where an optimizer stopped, and how it got there.

    Attributes:
        weights: The last point.
        converged: Whether the optimizer's test for stopping was met.
        optimizer: The one that was used.
        history: The points and the function's values along the way.
    """

    weights: Floats
    converged: bool
    optimizer: Optimizer
    history: History = field(repr=False)


def run(J: Problem, optimizer: Optimizer, w: Floats | None, *, must_converge: bool) -> Minimum:
    """Minimize J from w, or from the model's own start."""
    require(optimizer, "optimizer", "minimize")
    records: list[Progress] = []
    try:
        converged = _follow(J, optimizer, w, records)
        is_own = not all(map(is_ours, (J.model, J.objective, J.penalty)))
        if is_own and getattr(optimizer, "checks_gradient", False) and (converged or must_converge):
            check_gradient(J, records[-1].weights, records[0].weights)
    except DivergenceError as error:
        error.history = History.of(records)
        raise
    except (NoOptimumError, IngredientError):
        if must_converge:
            raise
        converged = False
    if must_converge and not converged:
        raise ValueError(
            f"{type(optimizer).__name__} has not converged: standardize the features, add or"
            " strengthen a penalty, or choose an optimizer, such as SGD, to see what it reaches"
        )
    return Minimum(records[-1].weights, converged, optimizer, History.of(records))


@np.errstate(all="ignore")  # overflow is reported once, as divergence
def _follow(J: Problem, optimizer: Any, w: Floats | None, records: list[Progress]) -> bool:
    """Add what the optimizer reports to the records, until it converges or ends."""
    stops = getattr(optimizer, "has_converged", lambda J, records: False)
    first, scale, start = 0.0, math.inf, np.zeros(J.size)
    if getattr(optimizer, "needs_start", True):
        start, first, scale = _begin(J, w)
        records.append(Progress(start.copy(), 0, 0, first))
    path = optimizer.minimize(J, start)
    if not hasattr(path, "__next__"):
        raise ValueError("optimizer.minimize must yield the weights after each step")
    rise = 0.0
    while not (converged := stops(J, records)):
        try:  # not a for loop, which would drop the value that the optimizer returns
            records.append(record := _as_record(J, next(path), records))
        except StopIteration as end:
            converged = bool(end.value)
            break
        rise = (record.value or 0) - first
        if not (rise < EXPLODED * scale and record.weights.dot(record.weights) < LONGEST**2):
            if rise < -EXPLODED * max(scale, 1):
                raise DivergenceError("J falls without limit, so it has no minimum: check its sign")
            raise DivergenceError  # NaN comes here too
    has_own_test = not converged and offers(optimizer, "has_diverged", "minimize")
    if rise > ENDED_HIGH * scale or (has_own_test and optimizer.has_diverged(J, records)):
        raise DivergenceError
    return converged


def _begin(J: Problem, w: Floats | None) -> tuple[Floats, float, float]:
    """The first weights, J there, and the scale against which to judge a rise in J."""
    start = np.array(J.model.start(J.X, J.y), dtype=float) if w is None else w
    first = J.value(start)
    if not math.isfinite(first):
        raise ValueError(f"J is {first} at the starting weights: check them, and the objective")
    # The scale is the J of weights that know nothing. For the perceptron that is 0, which gives
    # none; but then its loss cannot feed on itself and explode.
    ignorant = first if w is None else J.value(np.zeros(J.size))
    if not ignorant and J.model.regression:  # a function may start at 0: take its change in a step
        ignorant = float(np.linalg.norm(J.loss_gradient(start)))
    return start, first, max(abs(first), abs(ignorant)) if ignorant else math.inf


def _as_record(J: Problem, report: Floats | Progress, records: list[Progress]) -> Progress:
    if not isinstance(report, Progress):
        report = Progress(report, records[-1].steps + 1, records[-1].examples + J.n)
    weights = np.array(report.weights, dtype=float)
    if weights.shape != (J.size,):
        raise ValueError(f"optimizer.minimize must yield vectors of {J.size} weights")
    value = J.value(weights) if report.value is None else report.value
    return Progress(weights, report.steps, report.examples, value)
