import itertools

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from lfd_core import data, perceptron, recipe

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]


def test_boundary_need_not_pass_through_the_origin():
    run = perceptron.pla([1, 2, 3, 4], [-1, -1, 1, 1], seed=0)
    assert 2 < -run.weights[0] / run.weights[1] < 3


def test_score_of_zero_is_a_mistake():
    for label in (1, -1):
        run = perceptron.pla([[2]], [label], weights=[-2, 1], seed=0)
        assert run.updates == 1
        assert run.weights.tolist() == [-2 + label, 1 + 2 * label]
    assert perceptron.pla(*XOR, max_updates=0).trace.errors.tolist() == [1]


def test_every_mistake_is_as_likely_to_be_picked():
    rng = np.random.default_rng(0)
    first = [perceptron.pla(*XOR, max_updates=1, seed=rng).trace.examples[0] for _ in range(2000)]
    assert np.allclose(np.bincount(first) / 2000, 0.25, atol=0.05)


def test_data_that_is_not_separable_ends():
    with pytest.raises(ValueError, match="pocket"):
        perceptron.pla(*XOR, seed=0)
    run = perceptron.pla(*XOR, max_updates=50, seed=0)
    assert (run.updates, run.converged) == (50, False)


@pytest.mark.parametrize("seed", range(10))
def test_run_is_scikit_learns_on_the_same_examples(seed):
    sample = data.random_line(40, dim=3, seed=seed)
    run = perceptron.pla(sample.X, sample.y, max_updates=25, seed=seed)
    peer = Perceptron(eta0=1)
    for n, weights in zip(run.trace.examples, run.trace.weights[1:], strict=True):
        peer.partial_fit(sample.X[[n]], sample.y[[n]], classes=[-1, 1])
        assert np.allclose(weights, [*peer.intercept_, *peer.coef_[0]])
    assert np.array_equal(run.weights, run.trace.weights[-1])
    scores = run.trace.weights[:, :1] + run.trace.weights[:, 1:] @ sample.X.T
    assert np.array_equal(run.trace.errors, np.mean(sample.y * scores <= 0, axis=1))


@pytest.mark.parametrize("seed", range(20))
def test_converges_within_the_mistake_bound(seed):
    sample = data.with_margin(60, 0.05 + 0.04 * seed, dim=2 + seed % 7, seed=seed)
    run = perceptron.pla(sample.X, sample.y, seed=seed)
    assert np.array_equal(run.predict(sample.X), sample.y)
    for weights in (sample.target, run.weights):
        assert run.updates <= perceptron.mistake_bound(sample.X, sample.y, weights)


def test_margin_and_bound_by_hand():
    X, y = [[2, 2], [0, 0]], [1, -1]
    for scale in (1, 1e-200, 1e90):
        w = scale * np.array([-1, 2, 2])
        assert perceptron.margin(X, y, w) == pytest.approx(1 / 3)
        assert perceptron.mistake_bound(X, y, w) == pytest.approx(9 * 9)
    with pytest.raises(ValueError, match="separate"):
        perceptron.mistake_bound(X, y, [1, 2, 2])
    with pytest.raises(ValueError, match="zero"):
        perceptron.margin(X, y, [0, 0, 0])


@pytest.mark.parametrize("seed", range(5))
def test_pocket_finds_the_best_threshold(seed):
    x, y = np.arange(-4, 5), np.random.default_rng(seed).choice([-1, 1], 9)
    rules = itertools.product(np.arange(-4.5, 5), [-1, 1])
    best = min(np.sum(side * np.sign(x - cut) != y) for cut, side in rules)
    run = perceptron.pocket(x, y, max_updates=5000, seed=seed)
    assert np.sum(y * (run.weights[0] + run.weights[1] * x) <= 0) == best


@pytest.mark.parametrize(("n", "median", "within"), [(10, 5, 1), (100, 59, 10)])
def test_median_updates_on_a_random_line(n, median, within):
    rng = np.random.default_rng(0)
    samples = [data.random_line(n, seed=rng) for _ in range(1000)]
    updates = [perceptron.pla(s.X, s.y, max_updates=500, seed=rng).updates for s in samples]
    assert abs(np.median(updates) - median) <= within


@pytest.mark.parametrize("by_class", [False, True])
def test_large_data(by_class):
    n = 10_000
    sample = data.with_margin(n, 0.05, dim=4, seed=n)
    order = np.argsort(sample.y) if by_class else np.arange(n)
    X, y = sample.X[order], sample.y[order]
    run = perceptron.pla(X, y, seed=1)
    assert run.converged and np.array_equal(run.predict(X), y)
    assert run.updates <= perceptron.mistake_bound(X, y, sample.target)
    wrong = y * (run.trace.weights[:, :1] + run.trace.weights[:, 1:] @ X.T) <= 0
    assert wrong[np.arange(run.updates), run.trace.examples].all()
    X[:] = 0  # the trace must not depend on the caller's array
    assert np.array_equal(run.trace.errors, wrong.mean(axis=1))


def test_last_mistake_is_found_and_the_budget_is_exact():
    X, y = np.ones(9000), np.ones(9000)
    for row in 0, 8999:
        X[:], X[row], seed = 1, -1, row
        run = perceptron.pla(X, y, weights=[0, 1], seed=seed)
        assert run.trace.examples.tolist() == [row]
        for budget in (0, 1):
            assert perceptron.pla(X, y, [0, 1], budget, seed).converged == bool(budget)


def test_pocket_is_the_best_moment_of_the_same_run():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 3)), rng.choice(["cat", "dog"], 40)
    plain, run = perceptron.pla(X, y, max_updates=60, seed=3), perceptron.pocket(X, y, 60, seed=3)
    assert (run.updates, run.converged) == (60, False)
    assert np.array_equal(run.trace.examples, plain.trace.examples)
    assert np.mean(run.predict(X) != y) == plain.trace.errors.min()
    assert perceptron.pocket([0, 1], [0, 1], seed=0).converged is True


def test_pocket_needs_a_budget_which_may_be_zero():
    run = perceptron.pocket(*XOR, max_updates=0)
    assert run.updates == 0 and run.trace.examples.dtype == np.intp
    assert run.predict(XOR[0]).tolist() == [-1] * 4  # every score is zero
    with pytest.raises(ValueError, match="max_updates must be a whole number, at least 0"):
        perceptron.pocket(*XOR, max_updates=None)


def test_margin_needs_a_label_for_each_row_and_the_bound_needs_room():
    with pytest.raises(ValueError, match="1 values for 2"):
        perceptron.margin([1, 2], [1], [0, 1])
    with pytest.raises(ValueError, match="separate"):
        perceptron.mistake_bound([0, 1], [-1, 1], [0, 1])


def test_pla_does_not_claim_separability_that_it_has_not_settled(monkeypatch):
    def undecided(X, y):
        raise ValueError("the hulls all but touch")

    monkeypatch.setattr(perceptron, "is_separable", undecided)
    monkeypatch.setattr(perceptron, "_default_budget", lambda X: 200)
    with pytest.raises(ValueError, match="is not linearly separable, or"):
        perceptron.pla(*XOR, seed=0)


def test_pla_as_an_optimizer_takes_its_start_budget_and_seed():
    sample, start = data.random_line(200, seed=1), [0.0, 30.0, -20.0]
    run = perceptron.pla(sample.X, sample.y, start, 150, seed=2)
    optimizer = recipe.PLA(150, seed=2)
    g = recipe.fit(sample.X, sample.y, recipe.Perceptron(), optimizer=optimizer, weights=start)
    assert run.updates > 100 and len(g.history.weights) == 101
    assert np.array_equal(g.history.weights, run.trace.weights[g.history.steps])
    assert np.array_equal(g.weights, run.weights)


def test_no_line_through_the_origin_is_not_called_separable(monkeypatch):
    monkeypatch.setattr(perceptron, "_default_budget", lambda X: 200)
    with pytest.raises(ValueError, match="is not linearly separable, or"):
        recipe.fit([[1, 1], [2, 2]], [-1, 1], recipe.Perceptron(intercept=False))


@pytest.mark.parametrize("learn", [perceptron.pla, perceptron.pocket])
def test_a_score_that_is_zero_but_for_rounding_does_not_end_the_run(learn):
    tenths, y = np.array([[6, 2], [9, 9], [0, 1], [1, 1]]), np.array([1, 1, -1, -1])
    for seed in range(100):
        run = learn(tenths / 10, y, seed=seed)
        b, *w = np.rint(10 * run.weights).astype(int)
        assert run.converged and np.all(y * (10 * b + tenths @ w) > 0)  # in whole numbers
        assert [run.predict([row]).item() for row in tenths / 10] == y.tolist()
        g = recipe.fit(tenths / 10, y, recipe.Perceptron(), optimizer=recipe.PLA(seed=seed))
        assert g.converged and np.array_equal(g.weights, run.weights)
