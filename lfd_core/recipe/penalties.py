"""Penalties: a price on the weights. They are never shown an intercept."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .._inputs import Floats, as_number

# A weight that is lost beside any other number, and yet has a sign.
TINY = 1e-100


class Penalty(Protocol):
    """Any object with these two methods; each includes the strength λ.

    A penalty with a kink should also have `shrink(w, rate)`, its proximal step: the v that
    minimizes rate · value(v) + ‖v − w‖² / 2. The descents then use that in place of `gradient`.
    It is given the weights without the intercepts. The example pulls each toward 1.

    >>> from lfd_core import recipe
    >>> class NearOne:
    ...     def value(self, w):
    ...         return ((w - 1) ** 2).sum()
    ...     def gradient(self, w):
    ...         return 2 * (w - 1)
    >>> model = recipe.LinearRegression()
    >>> g = recipe.fit([-1, 1], [-3, 3], model, penalty=NearOne())
    >>> g.predict([1]).round(3).tolist()
    [2.0]
    """

    def value(self, w: Floats) -> float:
        """What the penalty adds to J."""

    def gradient(self, w: Floats) -> Floats:
        """What it adds to the gradient of J."""


@dataclass(frozen=True)
class _Weighted:
    strength: float

    def __post_init__(self) -> None:
        strength = as_number(self.strength, "strength", 0, ends="[)")
        object.__setattr__(self, "strength", strength)


class L2(_Weighted):
    """λ‖w‖², which shrinks every weight and zeroes none.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([-1, 1], [-3, 3], recipe.LinearRegression(), penalty=recipe.L2(2))
    >>> g.weights.round(6).tolist()
    [0.0, 1.0]
    """

    def value(self, w: Floats) -> float:
        return self.strength * float(w @ w)

    def gradient(self, w: Floats) -> Floats:
        return 2 * self.strength * w


class L1(_Weighted):
    """λ(|w₁| + … + |wₚ|), which sets some weights to exactly zero.

    >>> from lfd_core import recipe
    >>> g = recipe.fit([-1, 1], [-3, 3], recipe.LinearRegression(), penalty=recipe.L1(7))
    >>> g.weights.tolist()
    [0.0, 0.0]
    """

    def value(self, w: Floats) -> float:
        return self.strength * float(np.abs(w).sum())

    def gradient(self, w: Floats) -> Floats:
        return self.strength * np.sign(w)

    def shrink(self, w: Floats, rate: float) -> Floats:
        """The proximal step."""
        return soft_threshold(w, rate * self.strength) + 0.0  # adding zero turns −0.0 into 0.0


def soft_threshold(w: Floats, amount: float) -> Floats:
    """Move each weight toward zero by this amount, and stop if it gets there."""
    size = np.maximum(0, np.abs(w) - amount)
    return np.sign(w) * size


def strengths(penalty: Penalty | None) -> tuple[float, float] | None:
    """The λ of L1 and that of L2. None for any other penalty, subclasses included."""
    if type(penalty) is L1:
        return penalty.strength, 0.0
    if type(penalty) is L2:
        return 0.0, penalty.strength
    return (0.0, 0.0) if penalty is None else None


def l1_within(penalty: Penalty, size: int) -> Floats:
    """For each weight, the λ of a term λ|w| in any penalty, found from its gradient around zero."""

    def gradient_at(w: Floats) -> Floats:
        return np.array(penalty.gradient(w), dtype=float)

    w = np.full(size, TINY)
    right, left, farther = gradient_at(w), gradient_at(-w), gradient_at(w + w.cumsum())
    return np.where((right == farther) & (right == -left) & (right > 0), right, 0.0)
