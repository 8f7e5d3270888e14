"""L-BFGS: a descent that learns the curvature of J from its own recent steps, and needs no rate."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._inputs import Floats, as_count, as_number
from .history import NoOptimumError, Path, Progress
from .models import acts_as_linear
from .penalties import TINY, l1_within, strengths
from .problem import Problem


@dataclass(frozen=True)
class LBFGS:
    """For any model and objective. It steps as if the features had been standardized.

    Attributes:
        steps: The most steps to take.
        tolerance: Stop, converged, once ten steps together lower J by less than this fraction of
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

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", as_count(self.steps, "steps"))
        if self.tolerance is not None:
            as_number(self.tolerance, "tolerance", 0, ends="[)")

    @staticmethod
    def accepts(J: Problem) -> bool:
        return not J.has_kink or strengths(J.penalty) is not None

    def has_converged(self, J: Problem, records: list[Progress]) -> bool:
        def value(step: int) -> float:
            return records[step].value or 0

        if value(-1) <= 1e-12 * value(0):
            _refuse_endless_fall(J, records[-1].weights)
        # J's early values may be any size, so they are the yardstick only once patience runs out.
        yardstick, share = value(-1), 1e-12
        if len(records) > J.model.patience:
            yardstick, share = value(min(J.model.patience, 10)), J.model.creep
        tolerance = share if self.tolerance is None else self.tolerance
        return len(records) > 10 and value(-11) - value(-1) <= tolerance * abs(yardstick)

    def minimize(self, J: Problem, w: Floats) -> Path:
        if not self.accepts(J):
            raise ValueError("a penalty with its own shrink needs GradientDescent or SGD")
        space = _Centered(J)
        value, gradient = space.evaluate(w)
        memory = deque[tuple[Floats, Floats]](maxlen=10)
        for t in range(1, self.steps + 1):
            slope = space.steepest(w, gradient)
            if not slope.any():
                return True
            direction = -_divide_by_curvature(slope, memory, space.metric)
            found = space.search(w, value, slope, direction)
            if found is None and memory:
                memory.clear()
                continue
            if found is None:  # at the bottom, unless the gradient never led anywhere
                return t > 1 or float(-slope @ direction) <= 1e-10 * abs(value)
            step, w, value, new = found
            if step @ (new - gradient) > 0:
                memory.append((step, new - gradient))
            gradient = new
            yield Progress(w, t, space.passes * J.n, value)
        return False


def _refuse_endless_fall(J: Problem, w: Floats) -> None:
    """On separable data, J fades toward zero as w grows. A hinge gets there, and is then flat."""
    if J.penalty is not None or not acts_as_linear(J.model, "forward") or not w.any():
        return
    if 0 <= J.value(3 * w) <= 1e-6 * J.value(w) and J.loss_gradient(2 * w).any():
        raise NoOptimumError(
            "the fit has no optimum: larger weights go on lowering J, as they do if a hyperplane"
            " separates the classes. Add a penalty, such as L2(0.01)"
        )


def _divide_by_curvature(
    slope: Floats, memory: Sequence[tuple[Floats, Floats]], metric: Floats
) -> Floats:
    """The two-loop recursion, over pairs of a step and the change in gradient that it caused."""
    shares = []
    # Take out of the slope what each remembered step explains, newest first.
    for step, change in reversed(memory):
        shares.append(step @ slope / (step @ change))
        slope = slope - shares[-1] * change
    # Divide what is left by a guess at the curvature, scaled to match the newest step.
    result = metric * slope
    if memory:
        step, change = memory[-1]
        result *= step @ change / (change @ (metric * change))
    # Put the remembered steps back, oldest first.
    for (step, change), share in zip(memory, reversed(shares), strict=True):
        result += (share - change @ result / (step @ change)) * step
    return result


class _Move(NamedTuple):
    step: Floats
    weights: Floats
    value: float
    gradient: Floats


class _Centered:
    """J, with each intercept measured at the mean input, where the other weights leave it alone."""

    def __init__(self, J: Problem) -> None:
        self.J, self.mean, self.passes = J, J.X.mean(axis=0), 0
        self.l1 = np.zeros(J.size)
        if J.penalty is not None:
            self.l1[J.penalized] = l1_within(J.penalty, int(J.penalized.sum()))
        units = J.model.units(J.X, J.y)
        # A feature with a tiny spread invites long steps, which a penalty would not allow.
        stiffness = max(0, J.price(np.ones(J.size)) - self.l1.sum()) / J.size
        self.metric = 1 / (units**-2 + 100 * stiffness * J.penalized)

    def evaluate(self, w: Floats) -> tuple[float, Floats]:
        """J, and its gradient less L1's part, in the centered coordinates."""
        self.passes += 1
        off_kinks = np.where((w == 0) & (self.l1 > 0), TINY, w)
        gradient = self.J.with_penalty(self.J.loss_gradient(w), off_kinks)
        gradient -= self.l1 * np.sign(off_kinks)
        layer = self.J.model.first_layer(gradient, self.J.features)
        layer[:, 1:] -= layer[:, :1] * self.mean
        return self.J.value(w), gradient

    def move(self, w: Floats, step: Floats) -> Floats:
        """The weights after a step that is given in the centered coordinates."""
        step = step.copy()
        layer = self.J.model.first_layer(step, self.J.features)
        layer[:, 0] -= layer[:, 1:] @ self.mean
        return w + step

    def steepest(self, w: Floats, gradient: Floats) -> Floats:
        """The gradient with L1 added. At zero, the kink cancels as much as it can."""
        at_zero = gradient - np.clip(gradient, -self.l1, self.l1)
        return np.where(w == 0, at_zero, gradient + self.l1 * np.sign(w))

    def search(self, w: Floats, value: float, slope: Floats, direction: Floats) -> _Move | None:
        """A step short enough to lower J, and long enough to flatten it (Wolfe's conditions).

        Its size doubles while it is too short, and is then bisected.
        """
        side = np.where(w == 0, -np.sign(slope), np.sign(w))
        found, too_short, too_long, size = None, 0.0, np.inf, 1.0
        for _ in range(60):
            step = size * direction
            stopped = (self.l1 > 0) & ((w + step) * side <= 0)  # under L1, a weight stops at zero
            step[stopped] = -w[stopped]
            moved = self.move(w, step)
            new, gradient = self.evaluate(moved)
            falls_enough = new < value + 1e-4 * min(float(slope @ step), 0)
            if falls_enough:
                found, too_short = _Move(step, moved, new, gradient), size
                flat_enough = self.steepest(moved, gradient) @ step >= 0.9 * slope @ step
                if flat_enough or stopped.any():
                    break
            else:
                too_long = size
            size = 2 * too_short if too_long == np.inf else (too_short + too_long) / 2
        return found
