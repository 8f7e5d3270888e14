"""Optimizers that need only gradients: gradient descent, SGD, and PLA."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import count, islice, repeat
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import perceptron
from .._inputs import Floats, Seed, as_count, as_generator, as_number, refuse_too_large
from .history import Path, Progress
from .models import acts_as_linear
from .objectives import PerceptronLoss, SquaredError
from .problem import Problem

# A step size, or a schedule: a function from the step's number, 0, 1, 2, ..., to its size.
Rate: TypeAlias = float | Callable[[int], float]
Function: TypeAlias = Callable[..., Floats]
Rows: TypeAlias = NDArray[Any]


def gradient_steps(
    w: Floats,
    gradient: Function,
    rates: Iterable[float],
) -> Iterator[Floats]:
    """Gradient descent, with one step for each rate."""
    for eta in rates:
        w = w - eta * gradient(w)
        yield w


def proximal_steps(
    w: Floats,
    loss_gradient: Function,
    shrink: Function,
    rates: Iterable[float],
) -> Iterator[Floats]:
    """Gradient descent on the loss alone, with the penalty's proximal step after each step."""
    for eta in rates:
        w = w - eta * loss_gradient(w)
        w = shrink(w, eta)
        yield w


def stochastic_steps(
    w: Floats,
    gradient: Function,
    rates: Iterator[float],
    batches: Iterable[Rows],
) -> Iterator[Floats]:
    """SGD. A batch is some row numbers, and the gradient is the mean over those examples."""
    for rows in batches:
        eta = next(rates)
        w = w - eta * gradient(w, rows)
        yield w


def dual_averaging_steps(
    w: Floats,
    loss_gradient: Function,
    shrink: Function,
    rates: Iterator[float],
    batches: Iterable[Rows],
) -> Iterator[Floats]:
    """SGD for a penalty with a kink. It shrinks the sum of the steps, in which the noise cancels.

    Shrinking each noisy step by itself would leave no exact zeros.
    """
    unshrunk, total = w, 0.0
    for rows in batches:
        eta = next(rates)
        unshrunk = unshrunk - eta * loss_gradient(w, rows)
        total += eta
        w = shrink(unshrunk, total)
        yield w


def _rates(rate: Rate) -> Iterator[float]:
    if callable(rate):
        return (as_number(rate(t), f"rate({t})", 0, ends="[)") for t in count())
    return repeat(as_number(rate, "rate", 0))


def _check(optimizer: Any, *counts: str) -> None:
    next(_rates(optimizer.rate))
    for name in "tolerance", "min_change":
        as_number(getattr(optimizer, name), name, 0, ends="[)")
    for name in counts:
        object.__setattr__(optimizer, name, as_count(getattr(optimizer, name), name))


def _check_history(rows: int, J: Problem) -> None:
    refuse_too_large(rows * (J.size + 3), "the history of a run this long")


def _is_flat(J: Problem, w: Floats, tolerance: float) -> bool:
    """Whether no slope exceeds the tolerance, once a kink has absorbed what it can."""
    gradient = J.smooth_gradient(w)
    if J.has_kink:
        gradient = w - J.shrink(w - gradient, 1.0)
    return bool(np.abs(gradient).max() <= tolerance)


def _moved_less(before: Progress, after: Progress, distance: float) -> bool:
    """Not to move at all shows nothing: the rate may be 0, or the draws missed every mistake."""
    return distance > 0 and bool(0 < np.linalg.norm(after.weights - before.weights) < distance)


@dataclass(frozen=True)
class GradientDescent:
    """Step against the gradient of J; with an L1 penalty, follow each step by a proximal one.

    Attributes:
        rate: The step size η, or a function that gives it for step t = 0, 1, 2, ...
        steps: The most steps to take.
        tolerance: Stop, converged, once no entry of the gradient is larger than this.
        min_change: Stop, converged, after a step that moves the weights, but less far than this.

    >>> from lfd_core import recipe
    >>> descent = recipe.GradientDescent(rate=0.25, steps=3)
    >>> g = recipe.fit([-1, 1], [-4, 4], recipe.LinearRegression(), optimizer=descent)
    >>> g.history.weights[:, 1].tolist(), g.converged
    ([0.0, 2.0, 3.0, 3.5], False)
    """

    rate: Rate
    steps: int
    _: KW_ONLY
    tolerance: float = 1e-8
    min_change: float = 0.0

    def __post_init__(self) -> None:
        _check(self, "steps")

    def minimize(self, J: Problem, w: Floats) -> Iterator[Floats]:
        _check_history(self.steps, J)
        rates = islice(_rates(self.rate), self.steps)
        if J.has_kink:
            return proximal_steps(w, J.loss_gradient, J.shrink, rates)
        return gradient_steps(w, J.smooth_gradient, rates)

    def has_converged(self, J: Problem, records: list[Progress]) -> bool:
        if len(records) > 1 and _moved_less(records[-2], records[-1], self.min_change):
            return True
        return _is_flat(J, records[-1].weights, self.tolerance)

    def has_diverged(self, J: Problem, records: list[Progress]) -> bool:
        # On a bowl, a rate that climbs once will climb without end.
        if not (acts_as_linear(J.model, "forward") and J.objective == SquaredError()):
            return False
        before, after = (J.value(record.weights) for record in records[-2:])
        return after - before > 1e-9 * before + 1e-20 * float(J.y @ J.y)  # beyond rounding


@dataclass(frozen=True)
class SGD:
    """Step against the gradient on a few examples. An epoch uses N examples in all.

    Attributes:
        rate: The step size η, or a function that gives it for step t = 0, 1, 2, ...
        epochs: The most epochs to run.
        batch_size: The examples a step. An epoch's last batch may be short; it too is averaged.
        order: "uniform" draws each example independently, "shuffle" takes them all in a new order
            each epoch, and "given" takes them as they stand.
        records: How many rows of history to keep for each epoch, at most one a step.
        tolerance: Stop, converged, after an epoch that leaves the full gradient this small.
        min_change: Stop, converged, after an epoch that moves the weights, but less far than this.
        seed: Decides the draws.

    >>> from lfd_core import recipe
    >>> sgd = recipe.SGD(rate=0.1, epochs=2, batch_size=2, seed=0)
    >>> g = recipe.fit([0, 1, 2], [1, 3, 5], recipe.LinearRegression(), optimizer=sgd)
    >>> g.history.steps.tolist(), g.history.examples.tolist()
    ([0, 2, 4], [0, 3, 6])
    """

    rate: Rate
    epochs: int
    batch_size: int = 1
    _: KW_ONLY
    order: Literal["uniform", "shuffle", "given"] = "uniform"
    records: int = 1
    tolerance: float = 1e-8
    min_change: float = 0.0
    seed: Seed = None

    def __post_init__(self) -> None:
        _check(self, "epochs", "batch_size", "records")
        if self.order not in ("uniform", "shuffle", "given"):
            raise ValueError(f'order must be "uniform", "shuffle" or "given", not {self.order!r}')

    def minimize(self, J: Problem, w: Floats) -> Path:
        _check_history(self.epochs * min(self.records, J.n), J)
        rates, batches = _rates(self.rate), self._batches(J.n)
        if J.has_kink:
            steps = dual_averaging_steps(w, J.loss_gradient, J.shrink, rates, batches)
        else:
            steps = stochastic_steps(w, J.smooth_gradient, rates, batches)
        an_epoch, recorded = math.ceil(J.n / self.batch_size), self._recorded_steps(J.n)
        for epoch in range(self.epochs):
            for t, latest in enumerate(islice(steps, an_epoch), start=1):
                if t in recorded:
                    seen = min(t * self.batch_size, J.n)
                    yield Progress(latest, epoch * an_epoch + t, epoch * J.n + seen)
        return False

    def has_converged(self, J: Problem, records: list[Progress]) -> bool:
        last = records[-1]
        if last.examples % J.n or not last.examples:  # only at the end of an epoch
            return False
        start = next(r for r in reversed(records) if r.examples == last.examples - J.n)
        return _moved_less(start, last, self.min_change) or _is_flat(
            J, last.weights, self.tolerance
        )

    def _batches(self, n: int) -> Iterator[Rows]:
        for order in self._orders(n):
            for first in range(0, n, self.batch_size):
                yield order[first : first + self.batch_size]

    def _orders(self, n: int) -> Iterator[Rows]:
        """The row numbers of each epoch."""
        if self.order == "given":
            return repeat(np.arange(n))
        rng = as_generator(self.seed)
        if self.order == "shuffle":
            return (rng.permutation(n) for _ in count())
        # 64 bits, so that a seed gives the same draws in the browser.
        return (rng.integers(n, size=n, dtype=np.int64).astype(np.intp) for _ in count())

    def _recorded_steps(self, n: int) -> set[int]:
        """The steps, counted within an epoch, that first reach each of its equal parts."""
        parts = min(self.records, n)
        return {math.ceil(k * n / (parts * self.batch_size)) for k in range(1, parts + 1)}


@dataclass(frozen=True)
class PLA:
    """The run of `perceptron.pla`, as an optimizer. The history keeps at most 100 of its updates.

    Left with no `max_updates`, `pla` converges or raises a ValueError that says why it cannot.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([1, 2, 4], [0, 0, 1], recipe.Perceptron(), optimizer=recipe.PLA(seed=0))
    >>> g.converged, g.predict([0, 5]).tolist()
    (True, [0, 1])
    """

    max_updates: int | None = None
    _: KW_ONLY
    seed: Seed = None

    @staticmethod
    def accepts(J: Problem) -> bool:
        is_perceptron = acts_as_linear(J.model, "forward") and J.objective == PerceptronLoss()
        return is_perceptron and J.penalty is None

    def minimize(self, J: Problem, w: Floats) -> Path:
        if not self.accepts(J):
            raise ValueError("PLA needs a linear model, PerceptronLoss and no penalty: use SGD")
        X, y, rng = J.prepared, J.y, as_generator(self.seed)
        examples = [n for n, _ in perceptron.budgeted_updates(w, X, y, rng, self.max_updates)]
        kept = set(np.linspace(0, len(examples), 101).round().tolist()) - {0}
        for t, latest in enumerate(perceptron.replay(w, X, y, examples)):
            if t in kept:
                yield Progress(latest, t, t)
        return len(perceptron.in_doubt(latest, X, y)) == 0
