"""Guessing the curvature of J from steps, and from the change in gradient that each one caused.

Both memories start from `metric`, a guess at 1 / curvature for each weight.
"""

from collections import deque

import numpy as np

from .._inputs import Floats


class LimitedMemory:
    """That of L-BFGS: the last ten steps."""

    def __init__(self, metric: Floats) -> None:
        self.metric = metric
        self.pairs = deque[tuple[Floats, Floats]](maxlen=10)

    def learn(self, step: Floats, change: Floats) -> None:
        self.pairs.append((step, change))

    def divide(self, slope: Floats) -> Floats:
        """The slope over the curvature, by the two-loop recursion."""
        shares = []
        # Take out of the slope what each remembered step explains, newest first.
        for step, change in reversed(self.pairs):
            shares.append(step @ slope / (step @ change))
            slope = slope - shares[-1] * change
        # Divide what is left by the first guess, scaled to match the newest step.
        result = self.metric * slope
        if self.pairs:
            step, change = self.pairs[-1]
            result *= step @ change / (change @ (self.metric * change))
        # Put the remembered steps back, oldest first.
        for (step, change), share in zip(self.pairs, reversed(shares), strict=True):
            result += (share - change @ result / (step @ change)) * step
        return result


class FullMemory:
    """That of BFGS: every step, folded into one matrix that stands for the inverse Hessian.

    To it a kink is a very sharp bend, so it learns to step along kinks, where ten steps cannot.
    """

    def __init__(self, metric: Floats) -> None:
        self.inverse = np.diag(metric)

    def learn(self, step: Floats, change: Floats) -> None:
        """The least correction after which `divide(change)` is the step."""
        guess, bend = self.divide(change), step @ change
        miss = ((1 + change @ guess / bend) / 2 * step - guess) / bend
        self.inverse += np.transpose([step, miss]) @ [miss, step]  # two outer products at once

    def divide(self, slope: Floats) -> Floats:
        return self.inverse @ slope
