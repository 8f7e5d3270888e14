"""A contextual bandit: the learner picks an output, and is told the grade of that one alone."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._inputs import (
    LARGEST_INPUT,
    Floats,
    Integers,
    Random,
    Seed,
    as_count,
    as_generator,
    as_labels,
    as_number,
    has_fractions,
    refuse_too_large,
)

_GRADES = (np.bool_, int, float, np.integer, np.floating)
# Each round looks at every output. This many looks take about a minute.
_MOST_WORK = 10**9


@dataclass(frozen=True, eq=False)
class BanditRun:
    """The outcome of `contextual_bandit`.

    Attributes:
        contexts: The distinct contexts, sorted: one for each row of the two tables.
        averages: Shape (contexts, outputs). The average grade so far; 0 if never tried.
        tries: Shape (contexts, outputs). How many grades each average rests on.
        choices: Shape (N,). The output given in each round.
        grades: Shape (N,). The grade that it got.
    """

    contexts: NDArray[Any]
    averages: Floats
    tries: Integers
    choices: Integers = field(repr=False)
    grades: Floats = field(repr=False)


def play(
    inputs: list[int],
    K: int,
    choose: Callable[[list[float]], int],
    grade: Callable[[int, int], float],
) -> Iterator[tuple[int, float]]:
    """Yield each round's output and its grade. The kinds of input are numbered from 0."""
    kinds = set(inputs)
    total = {x: [0.0] * K for x in kinds}
    tries = {x: [0] * K for x in kinds}
    Q = {x: [0.0] * K for x in kinds}
    for n, x in enumerate(inputs):
        k = choose(Q[x])
        r = grade(n, k)
        total[x][k] += r
        tries[x][k] += 1
        Q[x][k] = total[x][k] / tries[x][k]
        yield k, r


def epsilon_greedy(
    Q: list[float],
    alpha: float,
    rng: Random,
) -> int:
    """With chance alpha any output, and otherwise one of those with the best average."""
    exploring = rng.random() < alpha
    best = max(Q)
    options = []
    for k in range(len(Q)):
        if exploring or Q[k] == best:
            options.append(k)
    place = rng.random() * len(options)
    return options[int(place)]


def contextual_bandit(
    contexts: ArrayLike,
    grade: Callable[[int, int], float],
    outputs: int,
    *,
    explore: float = 0.1,
    seed: Seed = None,
) -> BanditRun:
    """Give the output with the best average grade in its context, or sometimes a random one.

    Args:
        contexts: Shape (N,). Each round's input, as a category: strings, whole numbers or
            booleans. Nothing learned in one context carries over to another.
        grade: ``grade(n, k)`` is the grade of output k in round n; higher is better. It is
            called once a round.
        outputs: How many outputs there are. They are numbered from 0.
        explore: The chance, each round, of picking among all outputs. At 0 the learner is greedy.
        seed: Decides when to explore, and breaks ties.

    >>> from lfd_core import paradigms
    >>> weather, right = ["rain", "sun"] * 50, [2, 0] * 50
    >>> run = paradigms.contextual_bandit(weather, lambda n, k: k == right[n], 3, seed=0)
    >>> run.averages.argmax(axis=1).tolist()
    [2, 0]
    """
    names, rows = np.unique(as_labels(contexts, name="contexts"), return_inverse=True)
    if has_fractions(names.tolist()):
        raise ValueError("contexts must be categories: round or bin the measurements first")
    if not callable(grade):
        raise ValueError(f"grade must be a function of a round and an output, not {grade!r:.40}")
    outputs = as_count(outputs, "outputs")
    explore = as_number(explore, "explore", 0, 1, ends="[]")
    refuse_too_large(5 * len(names) * outputs, "this many contexts and outputs")
    if (work := len(rows) * outputs) > _MOST_WORK:
        raise ValueError(f"rounds × outputs is {work:,}; the limit is {_MOST_WORK:,}")
    # The learner's two draws a round are set aside, since `grade` may use the same generator.
    rng = copy.deepcopy(shared := as_generator(seed))
    shared.random(2 * len(rows))

    def checked_grade(n: int, k: int) -> float:
        r = grade(n, k)
        if not isinstance(r, _GRADES) or not abs(r := float(r)) <= LARGEST_INPUT:
            raise ValueError(f"grade({n}, {k}) must be one finite number, not {r!r:.40}")
        return r

    rounds = play(rows.tolist(), outputs, lambda Q: epsilon_greedy(Q, explore, rng), checked_grade)
    choices, grades = map(np.array, zip(*rounds, strict=True))
    totals, tries = np.zeros((len(names), outputs)), np.zeros((len(names), outputs), np.int64)
    np.add.at(totals, (rows, choices), grades)
    np.add.at(tries, (rows, choices), 1)
    return BanditRun(names, totals / np.maximum(tries, 1), tries, choices.astype(np.int64), grades)
