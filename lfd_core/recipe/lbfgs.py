"""L-BFGS: a descent that learns the curvature of J from its own recent steps, and needs no rate."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from .._inputs import Floats, as_count, as_number
from .._numerics.curvature import FullMemory, LimitedMemory
from .history import NoOptimumError, Path, Progress
from .models import acts_as_linear
from .penalties import strengths
from .problem import Problem
from .terrain import Terrain

# The most weights for a full memory, which is a square matrix. With no penalty, a flexible model
# (one not linear in its weights) would use it to chase the noise, unless it is a simple curve.
MOST_WEIGHTS, MOST_IF_FLEXIBLE = 1000, 15


@dataclass(frozen=True)
class LBFGS:
    """For any model and objective. It steps as if the features had been standardized.

    A loss with kinks, such as the hinge, can stall it short of the optimum, and so can a narrow
    valley. So after a stall or 100 steps it starts afresh nearby, and from then on remembers every
    step, as BFGS does. It has converged once fresh starts gain nothing, unless differences of J
    show a derivative of your own to be wrong. A `NeuralNetwork` stops at its first stall.

    The memory stays short beyond 1,000 weights, and a linear model that then ends on a kink has not
    converged. It stays short beyond 15 for any other model that has no penalty.

    Attributes:
        steps: The most steps to take.
        tolerance: It has stalled once ten steps together lower J by less than this fraction of
            its value; by default 1e-12. A J that is not convex may creep down for ever. So after
            1,000 steps, or at once for a `NeuralNetwork`, the fraction is of an early value, and
            by default 1e-5 unless the model is linear. Lower values may still lie elsewhere.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([0, 1, 2], [1, 3, 5], recipe.LinearRegression(), optimizer=recipe.LBFGS())
    >>> g.weights.round(4).tolist()
    [1.0, 2.0]
    """

    steps: int = 10_000
    tolerance: float | None = None
    checks_gradient = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", as_count(self.steps, "steps"))
        if self.tolerance is not None:
            as_number(self.tolerance, "tolerance", 0, ends="[)")

    @staticmethod
    def accepts(J: Problem) -> bool:
        return not J.has_kink or strengths(J.penalty) is not None

    def minimize(self, J: Problem, w: Floats) -> Path:
        if not self.accepts(J):
            raise ValueError("a penalty with its own shrink needs GradientDescent or SGD")
        search = _Search(J, w, self.tolerance)
        yield from islice(search.steps(), self.steps)
        return search.converged


class _Search:
    """One descent after another. It keeps the best weights yet, and the lowest J at each step."""

    def __init__(self, J: Problem, w: Floats, tolerance: float | None) -> None:
        self.J, self.terrain, self.tolerance = J, Terrain(J), tolerance
        self.best, self.lowest, self.converged = w, [J.value(w)], False
        self.first_loss = self.lowest[0] - J.price(w)
        self.rng = np.random.default_rng(0)
        nudge = self.terrain.nudge(w, self.rng)
        self.flexible = J.model.may_creep and not _is_linear(J, w, nudge)
        most = MOST_IF_FLEXIBLE if self.flexible and J.penalty is None else MOST_WEIGHTS
        self.small = J.size <= most and J.model.patience > 0
        self.kinked = False

    def steps(self) -> Iterator[Progress]:
        J, terrain, lowest = self.J, self.terrain, self.lowest
        start = terrain.trim(self.best, self.first_loss)
        memory = LimitedMemory(terrain.metric(self.best))
        yield from islice(self._descend(start, memory), 100 if self.small else None)
        if self.flexible and len(lowest) > J.model.patience and self._has_stalled(lowest, 10):
            self.converged = True  # it is only creeping
            return
        # A stall may be a kink or a narrow valley, and not the bottom. Start afresh beside it.
        idle = 0
        for stop_at_zeros in cycle([True, False]):
            before, begun, nudge = lowest[-1], len(lowest), terrain.nudge(self.best, self.rng)
            rise = abs(J.value(self.best + nudge) - before)  # a yardstick even where J is 0
            self.kinked |= self.small and not self.flexible and _is_on_a_kink(J, self.best, nudge)
            terrain.stop_at_zeros(stop=stop_at_zeros or not self.kinked)
            yield from self._restart(self.best + nudge)
            gained = before - lowest[-1] > self._negligible(len(lowest) - begun) + 1e-6 * rise
            idle = 0 if gained else idle + 1
            if idle == (2 if self.kinked else 1):  # among kinks, both ways must fail
                break
        if (snapped := terrain.snap(self.best, refit=self.kinked)) is not self.best:
            yield Progress(snapped, len(lowest), terrain.passes * J.n)
        stuck = not self.small and _is_on_a_kink(J, self.best, nudge)
        self.converged = self.flexible or not (
            stuck or _is_on_a_slope(J, self.best, nudge) or _is_running_off(J, self.best, nudge)
        )

    def _restart(self, w: Floats) -> Iterator[Progress]:
        # Between kinks J is flat, so guess at long steps.
        metric = self.terrain.metric(self.best) * (1e4 if self.kinked else 1)
        memory = FullMemory(metric) if self.small else LimitedMemory(metric)
        before = self.lowest[-1]
        for steps, progress in enumerate(self._descend(w, memory)):
            yield progress
            has_gained = before - self.lowest[-1] > 1e-8 * abs(before)
            if has_gained and not self.flexible and steps > 100 + 15 * self.J.size:
                return  # kinks that are long past may be clogging the memory

    def _descend(self, w: Floats, memory: LimitedMemory | FullMemory) -> Iterator[Progress]:
        J, terrain, lowest = self.J, self.terrain, self.lowest
        values = [J.value(w)]
        # A full memory may need a step for each weight before it finds the way on.
        span = 10 + J.size if isinstance(memory, FullMemory) else 10
        for move in terrain.descend(w, memory):
            values.append(move.value)
            if move.value < lowest[-1]:
                self.best = move.weights
            lowest.append(min(move.value, lowest[-1]))
            yield Progress(self.best, len(lowest) - 1, terrain.passes * J.n, lowest[-1])
            if lowest[-1] <= 1e-12 * lowest[0]:
                _refuse_endless_fall(J, self.best)
            if self._has_stalled(values, span):
                return

    def _has_stalled(self, values: list[float], span: int) -> bool:
        return len(values) > span and values[-span - 1] - values[-1] <= self._negligible(span)

    def _negligible(self, steps: int) -> float:
        """A fall in J that is too small for so many steps."""
        model, yardstick, share = self.J.model, self.lowest[-1], 1e-12
        # J's early values may be any size, so they are the yardstick only once patience runs out.
        if len(self.lowest) > model.patience:
            early = min(model.patience, 100 if self.small else 10)
            # The penalty on starting weights may be any size too.
            yardstick = self.lowest[early] if early else max(self.first_loss, yardstick)
            share = 1e-5 if self.flexible else 1e-12
        return steps / 10 * abs(yardstick) * (share if self.tolerance is None else self.tolerance)


def _is_linear(J: Problem, w: Floats, step: Floats) -> bool:
    """Whether a step in the weights leaves the derivatives of the scores as they were."""

    def derivatives(v: Floats) -> Floats:
        scores, backward = J.forward(v, J.prepared)
        return backward(np.random.default_rng(0).standard_normal(scores.shape))

    return np.array_equal(derivatives(w), derivatives(w + step))


def _is_on_a_slope(J: Problem, w: Floats, step: Floats) -> bool:
    """J is plainly lower to one side, as on a cliff so steep that every search overflowed."""
    here = J.value(w)
    return min(J.value(w - step), J.value(w + step)) < here - 1e-5 * abs(here)


def _is_running_off(J: Problem, w: Floats, step: Floats) -> bool:
    """J goes on falling as weights shrink or grow by a percent, as ln w does on its way to 0."""
    pull = w * J.with_penalty(J.loss_gradient(w), w)  # the gradient with respect to ln |w|
    if not 0 < (strongest := np.abs(pull).max()) < np.inf:
        return False
    here, near, far = (J.value(w * (1 - share * pull / strongest)) for share in (0, 1e-4, 1e-2))
    yardstick = max(abs(here), J.value(w - step) - here, J.value(w + step) - here)  # J may be 0
    return near < here and far < here - 1e-5 * yardstick


def _is_on_a_kink(J: Problem, w: Floats, step: Floats) -> bool:
    """Twice the step climbs twice as high out of a V, but four times as high out of a U."""
    far_left, left, here, right, far_right = (
        J.value(v) - J.price(v) for v in (w + k * step for k in range(-2, 3))
    )
    near, far = left + right - 2 * here, far_left + far_right - 2 * here
    return near > 1e-12 * abs(here) and far < 3 * near


def _refuse_endless_fall(J: Problem, w: Floats) -> None:
    """On separable data, J fades toward zero as w grows. A hinge gets there, and is then flat."""
    if J.penalty is not None or not acts_as_linear(J.model, "forward") or not w.any():
        return
    if 0 <= J.value(3 * w) <= 1e-6 * J.value(w) and J.loss_gradient(2 * w).any():
        raise NoOptimumError(
            "the fit has no optimum: larger weights go on lowering J, as they do if a hyperplane"
            " separates the classes. Add a penalty, such as L2(0.01)"
        )
