"""Checking a reader's ingredients at a solver's last weights, which may only seem the best."""

import numpy as np

from .._inputs import Floats
from .problem import Problem


class IngredientError(ValueError):
    """An ingredient misled the solver."""


@np.errstate(all="ignore")  # a long probe may leave the domain of J
def check_gradient(J: Problem, w: Floats) -> None:
    """Refuse a J that breaks down beside w, or a gradient that its differences contradict."""
    noise = np.random.default_rng(0).standard_normal(J.size)
    for v in w * (1 + 1e-7 * noise), w * (1 - 1e-7 * noise):
        if not np.isfinite(J.value(v) + J.loss_gradient(v).sum()):
            raise IngredientError(
                "the fit was stopped by weights at which J or its gradient is NaN or infinite:"
                " write your ingredients to survive large scores, as np.logaddexp(0, s) does for"
                " log(1 + exp(s)), or strengthen the penalty"
            )
    scores, _ = J.forward(w, J.prepared)
    aside = noise * J.model.units(w, J.X, J.y) * (np.abs(scores).mean() + np.abs(J.y).mean() or 1)
    lengths, least = 0.1 ** np.arange(13), 1e-6 * abs(J.value(w))  # above float32's rounding
    for direction in w, -w, aside, -aside:
        # Each stretch begins away from w, where a kink's two slopes would excuse any error.
        gaps = np.array([_unexplained(J, w + h * direction, h * direction) for h in lengths])
        # A wrong slope is just as wrong on three ever shorter stretches. Bends are not.
        slopes = gaps / lengths
        alike = np.abs(np.diff(slopes)) < 0.2 * np.abs(slopes[1:])
        if np.any(alike[:-1] & alike[1:] & (np.abs(gaps[:-2]) > least)):
            raise IngredientError(
                "the gradient does not match how J changes, so a derivative of your own is wrong:"
                " check the objective's slope against its loss, the penalty's gradient against its"
                " value, and the model's backward against its scores"
            )


def _unexplained(J: Problem, w: Floats, step: Floats) -> float:
    """How far J's change over a step lies outside what the slopes at its two ends allow."""
    change = J.value(w + step) - J.value(w)
    ends = [step @ J.with_penalty(J.loss_gradient(v), v) for v in (w, w + step)]
    return float(change - np.clip(change, np.min(ends), np.max(ends))) if change else 0.0
