"""Checking a reader's derivatives, since a wrong one leads to a point that only seems the best."""

import numpy as np

from .._inputs import Floats
from .problem import Problem


@np.errstate(all="ignore")  # a probe may leave the domain of J
def refuse_wrong_gradient(J: Problem, w: Floats) -> None:
    """Compare the gradient with differences of J around w, in a few random directions."""
    scores, _ = J.forward(w, J.prepared)
    size = (np.abs(scores).mean() or 1) * J.model.units(w, J.X, J.y)
    lengths, least = 0.1 ** np.arange(11), 1e-10 * abs(J.value(w))
    for direction in size * np.random.default_rng(0).standard_normal((3, J.size)):
        gaps = np.array([_unexplained(J, w, length * direction) for length in lengths])
        # A wrong slope is just as wrong on three ever shorter steps. Bends and rounding are not.
        slopes = gaps / lengths
        alike = np.abs(np.diff(slopes)) < 0.2 * np.abs(slopes[1:])
        if np.any(alike[:-1] & alike[1:] & (np.abs(gaps[:-2]) > least)):
            raise ValueError(
                "the gradient does not match how J changes, so a derivative of your own is wrong:"
                " check the objective's slope against its loss, the penalty's gradient against its"
                " value, and the model's backward against its scores"
            )


def _unexplained(J: Problem, w: Floats, step: Floats) -> float:
    """How far J's change lies outside what the slopes at the two ends allow, even at a kink."""
    change = J.value(w + step) - J.value(w - step)
    ends = [2 * step @ J.with_penalty(J.loss_gradient(v), v) for v in (w - step, w + step)]
    return float(change - np.clip(change, min(ends), max(ends))) if change else 0.0
