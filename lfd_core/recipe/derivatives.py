"""Checking a reader's ingredients at a solver's last weights, which may only seem the best."""

import numpy as np

from .._inputs import Floats
from .problem import Problem


class IngredientError(ValueError):
    """An ingredient misled the solver."""


@np.errstate(all="ignore")  # a long probe may leave the domain of J
def check_gradient(J: Problem, w: Floats, start: Floats) -> None:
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
    lengths, fall = 0.1 ** np.arange(13), abs(J.value(start) - J.value(w))
    for direction in w, -w, aside, -aside:
        # Each stretch begins away from w, where a kink's two slopes would excuse any error.
        stretches = [_unexplained(J, w + h * direction, h * direction) for h in lengths]
        gaps, heights = np.transpose(stretches)
        real = np.abs(gaps) > 1e-6 * heights + 1e-14 * fall  # beyond even float32's rounding
        # A wrong slope is just as wrong on three ever shorter stretches. Bends are not.
        slopes = gaps / lengths
        alike = np.abs(np.diff(slopes)) < 0.2 * np.abs(slopes[1:])
        if np.any(alike[:-1] & alike[1:] & real[:-2]):
            raise IngredientError(
                "the gradient does not match how J changes, so a derivative of your own is wrong:"
                " check the objective's slope against its loss, the penalty's gradient against its"
                " value, and the model's backward against its scores"
            )


def _unexplained(J: Problem, w: Floats, step: Floats) -> tuple[float, float]:
    """How far J's change over a step lies outside what the slopes at its ends allow, and |J|."""
    try:
        change = J.value(w + step) - (value := J.value(w))
        ends = [step @ J.with_penalty(J.loss_gradient(v), v) for v in (w, w + step)]
    except (ValueError, ZeroDivisionError):  # where NumPy gives NaN, math.log raises
        return np.nan, np.nan
    gap = change - np.clip(change, np.min(ends), np.max(ends)) if change else 0
    return float(gap), abs(value)
