"""A factor model of ratings: a few numbers for each viewer, and as many for each movie."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._frames import Columns, check_rows, column_names
from .._inputs import (
    Floats,
    Integers,
    Random,
    Seed,
    as_array,
    as_count,
    as_floats,
    as_generator,
    as_labels,
    as_number,
    as_vector,
)

# The intercept, the tastes and the traits.
Parameters: TypeAlias = tuple[float, Floats, Floats]
# The viewer, the movie and the value of each rating.
Cells: TypeAlias = tuple[Integers, Integers, Floats]

_MOST_SWEEPS = 5000
_MOST_WORK = 10**8
_LEAST_PENALTY = 0.002


def ridge(who: Integers, X: Floats, y: Floats, penalty: float) -> Floats:
    """Row i is the w with the least Σ (y − w·x)² + penalty ‖w‖², over the rows where `who` is i."""
    XX = np.array([[np.bincount(who, a * b) for a in X.T] for b in X.T]).T
    Xy = np.array([[np.bincount(who, a * y) for a in X.T]]).T
    return np.linalg.solve(XX + penalty * np.eye(X.shape[1]), Xy)[..., 0]


def alternate(
    ratings: Cells,
    b: float,
    v: Floats,
    lam: float,  # the penalty, λ
) -> Iterator[Parameters]:
    """Alternating least squares, from the intercept b and the traits v. It yields every sweep."""
    # A rating y is about b + u[i]·v[j].
    i, j, y = ratings
    while True:
        # Best tastes, for these traits.
        u = ridge(i, v[j], y - b, lam)
        # Best traits, for these tastes.
        v = ridge(j, u[i], y - b, lam)
        # One dot product for each rating.
        uv = np.vecdot(u[i], v[j])
        # Best b, for both.
        b = np.mean(y - uv)
        yield b, u, v


def _ids(pairs: ArrayLike) -> list[list[Any]]:
    table = as_array(pairs, "pairs", object)  # or numbers beside titles would turn into text
    if table.ndim != 2 or table.shape[1] != 2:
        raise ValueError(f"pairs must be rows of (viewer, movie), but has shape {table.shape}")
    return [as_labels(column, name="pairs").tolist() for column in table.T]


@dataclass(frozen=True, eq=False)
class FactorModel:
    """The hypothesis `intercept + tastes[viewer] @ traits[movie]`, under the caller's own ids."""

    intercept: float
    tastes: dict[Any, Floats] = field(repr=False)
    traits: dict[Any, Floats] = field(repr=False)
    _columns: Columns = field(default=Columns(2), repr=False)

    def predict(self, pairs: ArrayLike, *, unknown: float | None = None) -> Floats:
        """A rating for each pair. A new viewer or movie is refused, or gets `unknown` if set."""
        viewers, movies = _ids(self._columns.select(pairs, "pairs"))
        gap = np.full(len(next(iter(self.tastes.values()))), np.nan)
        tastes = np.array([self.tastes.get(viewer, gap) for viewer in viewers])
        traits = np.array([self.traits.get(movie, gap) for movie in movies])
        ratings = self.intercept + np.vecdot(tastes, traits)
        new = np.isnan(ratings)
        if unknown is not None:
            ratings[new] = as_number(unknown, "unknown")
        elif new.any():
            raise ValueError(
                f"pairs holds {viewers[new.argmax()], movies[new.argmax()]}, whose viewer or movie"
                " had no ratings: set unknown= to the rating that such pairs should get"
            )
        return ratings


def _misses(fit: Parameters, ratings: Cells) -> Floats:
    (b, u, v), (i, j, y) = fit, ratings
    return y - b - np.vecdot(u[i], v[j])


def _settle(ratings: Cells, b: float, v: Floats, penalty: float, tolerance: float) -> Parameters:
    """Alternate until a sweep lowers the penalized error by less than this share of it."""
    before = math.inf
    for fit in islice(alternate(ratings, b, v, penalty), _MOST_SWEEPS):
        _, u, v = fit
        J = np.sum(_misses(fit, ratings) ** 2) + penalty * (np.sum(u**2) + np.sum(v**2))
        if before - J <= tolerance * J:
            return fit
        before = J
    raise ValueError(f"the fit has not settled in {_MOST_SWEEPS:,} sweeps: try fewer factors")


def _is_better(errors: Floats, least: Floats) -> bool:
    """A gain within one standard error may be luck, and then the simpler model is safer."""
    gains = least - errors
    return bool(gains.sum() > np.linalg.norm(gains))


def _validate(ratings: Cells, most: int, rng: Random) -> tuple[float, Floats, float]:
    """The intercept, traits and penalty that best predict a fifth of the ratings from the rest."""
    i, j, y = ratings
    held = rng.random(len(y)) < 0.2
    for ids in i, j:  # everyone keeps a rating to be fitted on
        held[np.unique(ids, return_index=True)[1]] = False
    train, validation = (i[~held], j[~held], y[~held]), (i[held], j[held], y[held])
    # Double the factors while that helps.
    best, least = _best_penalty(train, validation, k := min(2, most), rng)
    while k < most:
        wider, errors = _best_penalty(train, validation, k := min(2 * k, most), rng)
        if best[1].any() and not _is_better(errors, least):
            break
        best, least = wider, errors
    b, v, penalty = best
    return b, np.pad(v, [(0, 0), (0, most - v.shape[1])]), penalty


def _best_penalty(
    train: Cells, validation: Cells, k: int, rng: Random
) -> tuple[tuple[float, Floats, float], Floats]:
    """The best start and penalty for k factors, and the squared errors on the validation set."""
    # On standardized ratings, this first penalty shrinks every factor to 0.
    penalty = math.sqrt(len(train[2]) + len(validation[2]))
    b, v = 0.0, np.zeros((train[1].max() + 1, k))
    best, least = (b, v, penalty), validation[2] ** 2
    while (penalty := penalty / 2) > _LEAST_PENALTY:
        # Each fit starts from the last, shaken, since a factor that is 0 would stay so.
        shaken = v + 0.1 * math.sqrt(penalty) * rng.normal(size=v.shape)
        b, _, v = fit = _settle(train, b, shaken, penalty, 1e-3)
        errors = _misses(fit, validation) ** 2
        if _is_better(errors, least):
            best, least = (b, v, penalty), errors
        elif errors.sum() > 1.1 * least.sum():
            break
    return best, least


def fit_factors(
    pairs: ArrayLike, ratings: ArrayLike, factors: int = 5, *, seed: Seed = None
) -> FactorModel:
    """Refit the viewers and the movies in turn, until the fitted ratings stop moving.

    This is alternating least squares: each refit is a ridge regression. A fifth of the ratings is
    held out to choose the penalty and how many of the `factors` to use; the rest stay 0. The last
    fit uses every rating. Ratings too few to show a pattern
    give a model that predicts about their mean everywhere.
    The factors are determined only up to an invertible mixing; `seed` picks the start, and the
    ratings that are held out.

    >>> from lfd_core import paradigms
    >>> pairs = [(viewer, movie) for viewer in range(8) for movie in "abcdef"]
    >>> stars = [5 if (viewer < 4) == (movie < "d") else 1 for viewer, movie in pairs]
    >>> g = paradigms.fit_factors(pairs[2:], stars[2:], seed=0)
    >>> g.predict([(0, "a"), (7, "a")]).round().tolist()
    [5.0, 1.0]
    """
    check_rows(pairs=pairs, ratings=ratings)
    (viewers, i), (movies, j) = (np.unique(ids, return_inverse=True) for ids in _ids(pairs))
    y = as_vector(as_floats(ratings, "ratings"), "ratings", len(i))
    k = as_count(factors, "factors")
    if (work := (len(y) + 5 * (len(viewers) + len(movies)) + 1000) * k * k) > _MOST_WORK:
        raise ValueError(
            f"this many ratings and factors need about {work:,} products a sweep; the limit is"
            f" {_MOST_WORK:,}. Use fewer factors"
        )
    center, scale = float(y.mean()), float(y.std()) or 1.0
    cells = i, j, (y - center) / scale
    b, u, v = _settle(cells, *_validate(cells, k, as_generator(seed)), 1e-5)
    tastes = dict(zip(viewers.tolist(), scale * u, strict=True))
    traits = dict(zip(movies.tolist(), v, strict=True))
    return FactorModel(center + scale * b, tastes, traits, Columns(2, column_names(pairs)))
