"""The conventions for inputs, checked once at the door of every public function."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Rational, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
# In quotes, so that NumPy loads its generators only when one is needed.
Random: TypeAlias = "np.random.Generator"
Seed: TypeAlias = "int | np.random.Generator | None"

# Below this, sums of products of inputs cannot overflow.
LARGEST_INPUT = 1e100
# The most numbers that a request may ask to hold at once: 800 MB of floats.
LARGEST_ARRAY = 10**8


def as_array(values: Any, name: str, dtype: type | None = None) -> NDArray[Any]:
    """`np.asarray`, for inputs that it would not misread."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix: pass {name}.toarray()")
    if any(map(np.ma.is_masked, values if isinstance(values, list | tuple) else [values])):
        raise ValueError(f"{name} holds masked entries, which count as NaN: drop or fill them")
    try:
        return np.asarray(values, dtype)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of one length: {error}") from None


def as_floats(values: ArrayLike, name: str) -> Floats:
    """A non-empty array of finite real numbers, of any shape."""
    array = as_array(values, name)
    try:
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must be real numbers ({error}): drop or fill any missing values,"
            " and turn anything else into numbers"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if not max(array.max(), -array.min()) <= LARGEST_INPUT:
        if np.isnan(array).any():
            raise ValueError(f"{name} holds NaN: drop or fill the missing values")
        raise ValueError(f"{name} holds an infinite value, or one beyond {LARGEST_INPUT:g}")
    return array


def as_points(X: ArrayLike, name: str = "X", *, features: int | None = None) -> Floats:
    """A matrix with one row an example."""
    points = as_floats(X, name)
    if points.ndim not in (1, 2):
        raise ValueError(f"{name} must have one row an example, but has shape {points.shape}")
    points = points.reshape(len(points), -1)
    if features is not None and points.shape[1] != features:
        raise ValueError(
            f"{name} must have {features} features a row, but has {points.shape[1]}"
            " (write a single example as [[x1, x2, ...]])"
        )
    return points


def as_vector(values: NDArray[Any], name: str, length: int | None = None) -> NDArray[Any]:
    """One value an example, given flat or as a column."""
    if values.ndim == 0 or values.size != len(values):
        raise ValueError(f"{name} must have one value an example, but has shape {values.shape}")
    if length is not None and len(values) != length:
        raise ValueError(f"{name} has {len(values)} values for {length} examples")
    if len(values) == 0:
        raise ValueError(f"{name} is empty")
    return values.reshape(-1)


def as_weights(weights: ArrayLike, features: int, name: str = "weights") -> Floats:
    """A private copy of the weights of a linear model."""
    w = as_floats(weights, name)
    if w.size != features + 1 or w.size not in w.shape:
        raise ValueError(
            f"{name} must be {features + 1} numbers, the intercept and then one a feature,"
            f" but has shape {w.shape}"
        )
    return w.flatten()


def with_intercept(X: Floats) -> Floats:
    """The examples with x0 = 1 in front."""
    return np.column_stack([np.ones(len(X)), X])


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number as a Python int, which cannot overflow. 1e6 and (1 − 0.9) × 10 are whole."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and abs(value) < math.inf:
        count = int(round(value))  # noqa: RUF046 (NumPy's integers round to themselves)
        if isinstance(value, Rational):  # exact, and perhaps too large for a float
            whole = count == value
        else:
            whole = math.isclose(count, value, rel_tol=1e-14, abs_tol=1e-7)
        if whole and count >= least:
            return count
    raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}")


def as_number(
    value: object, name: str, low: float = -math.inf, high: float = math.inf, *, ends: str = "()"
) -> float:
    """A finite float in an interval, whose `ends` are written as in mathematics: "[)" and so on."""
    if isinstance(value, np.ndarray) and value.ndim == 0:  # as from np.where
        value = value.item()
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):  # a whole number can be too large for a float
            number = float(value)
            closed_end = (ends[0] == "[" and number == low) or (ends[1] == "]" and number == high)
            if low < number < high or closed_end:
                return number
    interval = f"{ends[0]}{low:g}, {high:g}{ends[1]}"
    raise ValueError(f"{name} must be a number in {interval}, not {value!r}")


def as_delta(delta: object) -> float:
    """The chance that a guarantee fails. One above ½ is a confidence level, given by mistake."""
    try:
        return as_number(delta, "delta", 0, 0.5, ends="(]")
    except ValueError as error:
        raise ValueError(
            f"{error}: it is the chance of failure, so for 95% confidence pass 0.05"
        ) from None


def as_generator(seed: Seed) -> Random:
    if not isinstance(seed, np.random.RandomState):
        with suppress(TypeError, ValueError):
            return np.random.default_rng(seed)
    raise ValueError(f"seed must be an int from 0 up or a Generator, not {seed!r}")


def refuse_too_large(numbers: int, request: str) -> None:
    if numbers > LARGEST_ARRAY:
        raise ValueError(f"{request} needs {numbers:,} numbers; the limit is {LARGEST_ARRAY:,}")


def as_labels(y: ArrayLike, length: int | None = None, name: str = "y") -> NDArray[Any]:
    """Class labels of any one kind, with none missing."""
    try:
        labels = as_vector(as_array(y, name), name, length)
        # NumPy turns a NaN among strings into "nan", so look at the values as they were given.
        was_converted = labels.dtype.kind == "U" and not isinstance(y, np.ndarray)
        given = np.asarray(y, dtype=object).ravel() if was_converted else labels
        if (given != given).any():
            raise ValueError(f"{name} holds NaN: drop the examples that have no label")
        if given.dtype == object:
            sorted(set(given))
    except TypeError:
        raise ValueError(
            f"{name} has missing labels, or labels of mixed kinds: drop the examples that have"
            " no label, and write the rest all as text or all as numbers"
        ) from None
    return labels


def as_groups(groups: ArrayLike, length: int) -> NDArray[np.intp]:
    """Each row's group as a number from 0 up, in the sorted order of the groups' names."""
    names, group = np.unique(as_labels(groups, length, "groups"), return_inverse=True)
    spellings: dict[str, Any] = {}
    for name in names.tolist():
        if not str(name).strip():
            raise ValueError("groups holds a blank name: drop the examples that have no group")
        if (other := spellings.setdefault(str(name).strip().casefold(), name)) != name:
            raise ValueError(
                f"groups holds both {other!r} and {name!r}, which may be one group:"
                " spell them alike if they are, and number the groups if they are not"
            )
    return group


def has_fractions(labels: Iterable[Any]) -> bool:
    """Whether some of these look like measurements or scores, and not like classes."""
    return any(isinstance(label, float) and not label.is_integer() for label in labels)


def _in_another_code(known: set[Any], used: set[Any]) -> bool:
    """Whether predictions that go beyond the known classes name the classes in some other way."""
    foreign = used - known
    if len({(isinstance(a, str), isinstance(a, bytes)) for a in known | used}) > 1:
        return True
    if has_fractions(foreign):  # scores
        return True
    if {str(a).strip().casefold() for a in foreign} & {str(a).strip().casefold() for a in known}:
        return True
    if len(known) == 1:  # ±1 against 0/1
        return {-1, 0} <= known | used <= {-1, 0, 1} and not known <= used
    if len(known) == 2:
        return not known <= used
    counted_from_one = set(range(1, len(known) + 1))
    off_by_one = known ^ used == {0, len(known)} and counted_from_one in (known, used)
    return off_by_one or known.isdisjoint(used)


def as_predictions(predictions: ArrayLike, y: NDArray[Any], name: str) -> NDArray[Any]:
    """Labels to compare with y. In another code, right answers would count as mistakes."""
    labels = as_labels(predictions, len(y), name)
    known, used = set(y.tolist()), set(labels.tolist())
    # A class that y merely lacks is a mistake like any other.
    if (foreign := used - known) and _in_another_code(known, used):
        raise ValueError(
            f"{name} holds {min(foreign)!r}, but the true labels are {sorted(known)[:10]}:"
            " give classes, not scores, and write them as the true labels are written."
            " If it is a class that they lack, count with errors.confusion"
        )
    return labels


@dataclass(frozen=True, eq=False)
class TwoClasses:
    """The caller's two labels: `names[0]` stands for −1 and `names[1]` for +1."""

    names: NDArray[Any]

    def decode(self, scores: Floats) -> NDArray[Any]:
        """The label of each score's sign; a score of zero gets the label of −1."""
        return self.names[(scores > 0).astype(int)]


def as_signs(y: ArrayLike, length: int | None = None, name: str = "y") -> tuple[Floats, TwoClasses]:
    """Two-class labels as ±1, and the way back."""
    labels = as_labels(y, length, name)
    names = np.unique(labels)
    if len(names) > 2:
        raise ValueError(
            f"{name} has {len(names)} classes, and this needs two:"
            f" set one against the rest, as in {name} == {names.tolist()[0]!r}"
        )
    if len(names) == 1:
        (only,) = names.tolist()
        if only not in (-1, 0, 1):
            raise ValueError(
                f"{name} has only the class {only!r}, which could be either side:"
                " use ±1, 0/1 or booleans"
            )
        if isinstance(only, bool):
            names = np.array([False, True])
        else:
            zero_one = only == 0 or labels.dtype.kind == "u"
            names = np.array([0 if zero_one else -1, 1], dtype=labels.dtype)
    return np.where(labels == names[1], 1.0, -1.0), TwoClasses(names)
