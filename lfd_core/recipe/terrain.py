"""One descent of L-BFGS or BFGS: its coordinates, its line search, and its way with L1."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from .._inputs import Floats, Random
from .._numerics.curvature import FullMemory, LimitedMemory
from .penalties import TINY, l1_within
from .problem import Problem


class Move(NamedTuple):
    step: Floats
    weights: Floats
    value: float
    gradient: Floats


def _l1(J: Problem) -> Floats:
    """For each weight, the λ of the L1 term in its penalty."""
    l1 = np.zeros(J.size)
    if J.penalty is not None:
        l1[J.penalized] = l1_within(J.penalty, int(J.penalized.sum()))
    return l1


class Terrain:
    """J, with each intercept measured at the mean input, where the other weights leave it alone."""

    def __init__(self, J: Problem) -> None:
        self.J, self.mean, self.passes = J, J.X.mean(axis=0), 0
        self.l1 = _l1(J)
        # About the λ of an L2 penalty.
        self.stiffness = max(0, J.price(np.ones(J.size)) - self.l1.sum()) / J.size

    def metric(self, w: Floats) -> Floats:
        """For each weight, a guess at 1 / curvature near w."""
        J = self.J
        # A feature with a tiny spread invites long steps, which a penalty would not allow.
        return 1 / (J.model.units(w, J.X, J.y) ** -2 + 100 * self.stiffness * J.penalized)

    def trim(self, w: Floats, loss: float) -> Floats:
        """Cut back the weights whose penalty dwarfs the loss, and would steer every step."""
        if loss <= 0:
            return w
        # How many times too large each weight is, under L1 or else under L2.
        excess = np.abs(w) * np.maximum(self.l1 / loss, np.sqrt(self.stiffness / loss))
        trimmed = self.move(w, w / np.maximum(1, excess * self.J.penalized) - w)
        return trimmed if self.J.value(trimmed) < self.J.value(w) / 100 else w

    def descend(self, w: Floats, memory: LimitedMemory | FullMemory) -> Iterator[Move]:
        """Step against slope / curvature, for as long as that lowers J."""
        value, gradient = self.evaluate(w)
        while (slope := self.steepest(w, gradient)).any():
            direction = -memory.divide(slope)
            # L1 lets a weight leave zero only downhill.
            direction[(self.l1 > 0) & (w == 0) & (direction * slope >= 0)] = 0
            if (move := self.search(w, value, slope, direction)) is None:
                return
            # A weight that L1 held still has shown nothing of its curvature.
            change = np.where((self.l1 > 0) & (move.step == 0), 0, move.gradient - gradient)
            if move.step @ change > 1e-9 * abs(move.step @ slope):  # a bend, and not rounding
                memory.learn(move.step, change)
            _, w, value, gradient = move
            yield move

    def stop_at_zeros(self, *, stop: bool) -> None:
        """To stop there finds L1's zeros fast, but can jam if the loss has kinks of its own."""
        self.l1 = _l1(self.J) * stop

    def nudge(self, w: Floats, rng: Random) -> Floats:
        """A small random step, to get off a kink or a saddle."""
        return 1e-4 * (np.abs(w) + np.sqrt(self.metric(w))) * rng.standard_normal(len(w))

    def snap(self, w: Floats, *, refit: bool) -> Floats:
        """Zero the weights under L1 that J cannot tell from zero. Kinks leave them just short.

        On a kink of the loss, the other weights may have to make up for it, which `refit` allows.
        """
        value, prices = self.J.value(w), _l1(self.J) * np.abs(w)
        goal = value + 1e-7 * abs(value)
        tiny = np.flatnonzero((prices > 0) & (prices < 1e-4 * abs(value)))
        for j in tiny[np.argsort(prices[tiny])]:
            zeroed = self.move(w, -w * (np.arange(len(w)) == j))
            if refit and goal < self.J.value(zeroed) < value + 0.1 * abs(value):
                zeroed = self._refit(zeroed, goal)
                refit = self.J.value(zeroed) <= goal  # a failure is slow, so allow just one
            if self.J.value(zeroed) <= goal:
                w = zeroed
        return w

    def _refit(self, w: Floats, goal: float) -> Floats:
        """Descend toward the goal, with the weights that are zero held there."""
        memory = FullMemory(self.metric(w) * (w != 0))
        for move in islice(self.descend(w, memory), 100 + 15 * len(w)):
            w = move.weights
            if move.value <= goal:
                break
        return w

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

    def search(self, w: Floats, value: float, slope: Floats, direction: Floats) -> Move | None:
        """A step short enough to lower J, and long enough to flatten it (Wolfe's conditions).

        Its size doubles while it is too short, and is then bisected.
        """
        side = np.where(w == 0, -np.sign(slope), np.sign(w))
        fall = abs(float(slope @ direction))  # what the slope promises for a step of size 1
        # On a cliff, such as exp(100), sixty halvings would not bring a full step back.
        size = min(1.0, 1e9 * abs(value) / fall) if value and fall else 1.0
        found, too_short, too_long = None, 0.0, np.inf
        for _ in range(60):
            step = size * direction
            stopped = (self.l1 > 0) & ((w + step) * side <= 0)  # under L1, a weight stops at zero
            step[stopped] = -w[stopped]
            moved = self.move(w, step)
            new, gradient = self.evaluate(moved)
            falls_enough = new < value + 1e-4 * min(float(slope @ step), 0)
            still_steep = self.steepest(moved, gradient) @ step < 0.9 * slope @ step
            if falls_enough and np.isfinite(gradient).all():
                found, too_short = Move(step, moved, new, gradient), size
                if not still_steep or step[stopped].any():
                    break
            elif new == value and too_long == np.inf and still_steep:
                too_short = size  # too short to show at all
            elif size * fall < 1e-16 * abs(value):
                break  # a shorter step's gain would be lost in rounding
            else:
                too_long = size
            size = 2 * too_short if too_long == np.inf else (too_short + too_long) / 2
        return found
