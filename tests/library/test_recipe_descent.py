"""The descents step by step, divergence, the network, and what a fit costs in memory."""

import math
import pickle
import tracemalloc

import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der
from scipy.special import expit

from lfd_core import data, recipe
from lfd_core.recipe import (
    L1,
    L2,
    SGD,
    DivergenceError,
    GradientDescent,
    LinearRegression,
    LogisticRegression,
    NeuralNetwork,
    fit,
)

rng = np.random.default_rng(0)
X = rng.normal(size=(10, 2)) * [1, 3]
y = X @ [1, -1] + rng.normal(size=10)
A = np.insert(X, 0, 1, axis=1)
LIMIT = 1 / np.linalg.eigvalsh(A.T @ A / 10).max()  # the largest stable rate


def test_gradient_descent_follows_its_schedule():
    g = fit(X, y, LinearRegression(), optimizer=GradientDescent(lambda t: 0.05 / (1 + t), 6))
    path = [np.zeros(3)]
    for t in range(6):
        path.append(path[-1] - 0.05 / (1 + t) * 2 / 10 * A.T @ (A @ path[-1] - y))
    assert g.history.weights == pytest.approx(np.array(path))
    assert g.history.objective == pytest.approx([np.mean((A @ w - y) ** 2) for w in path])
    assert g.history.examples.tolist() == list(range(0, 70, 10))
    assert not g.converged


@pytest.mark.parametrize("penalty", [None, L1(0.5), L2(0.05)], ids=repr)
@pytest.mark.parametrize("tolerance", [0, 1e-8])
def test_a_rate_just_under_the_limit_reaches_the_optimum(penalty, tolerance):
    descent = GradientDescent(0.97 * LIMIT, 2000, tolerance=tolerance)
    g = fit(X, y, LinearRegression(), penalty=penalty, optimizer=descent)
    assert g.weights == pytest.approx(
        fit(X, y, LinearRegression(), None, penalty).weights, abs=1e-7
    )
    assert not tolerance or (g.converged and len(g.history) < 2000)


@pytest.mark.parametrize(
    "optimizer",
    [
        GradientDescent(1.01 * LIMIT, 30),
        GradientDescent(2 * LIMIT, 10**5),
        GradientDescent(1e300, 5),
        SGD(1, 1, seed=0),
        SGD(1e50, 5, seed=0),
    ],
    ids=repr,
)
def test_divergence_raises_and_carries_the_history(optimizer):
    with pytest.raises(DivergenceError, match="lower the rate") as caught:
        fit(X, y, LinearRegression(), optimizer=optimizer)
    history = pickle.loads(pickle.dumps(caught.value)).history
    assert history.objective[0] == pytest.approx(np.mean(y**2))
    assert not history.objective[-1] <= history.objective[-2]
    assert len(history) < 100


def test_a_logistic_fit_that_bounces_far_above_its_start_has_diverged():
    birds = data.penguins()
    with pytest.raises(DivergenceError):
        fit(birds.X, birds.y == "Adelie", LogisticRegression(), optimizer=GradientDescent(0.1, 50))


def test_sgd_noise_around_an_optimal_start_is_not_divergence():
    start = fit(X, y, LinearRegression()).weights
    g = fit(X, y, LinearRegression(), optimizer=SGD(0.02, 5, seed=0), weights=start)
    assert g.history.objective[-1] > g.history.objective[0]


def test_the_last_short_batch_is_used_and_averaged():
    g = fit(X, y, LinearRegression(), optimizer=SGD(0.01, 2, 4, order="given", records=10))
    w = np.zeros(3)
    for rows in [slice(0, 4), slice(4, 8), slice(8, 10)] * 2:
        w = w - 0.01 * np.mean(2 * (A[rows] @ w - y[rows])[:, None] * A[rows], axis=0)
    assert g.weights == pytest.approx(w)
    assert g.history.examples.tolist() == [0, 4, 8, 10, 14, 18, 20]
    assert g.history.steps.tolist() == list(range(7))


def test_one_full_batch_is_gradient_descent():
    paths = [
        fit(X, y, LinearRegression(), None, L2(0.1), optimizer).history.weights
        for optimizer in (GradientDescent(0.02, 9), SGD(0.02, 9, 99, order="shuffle", seed=0))
    ]
    assert paths[0] == pytest.approx(paths[1])


def visits(order, seed):
    """With one feature an example and a slope of -1, each weight counts its example's visits."""

    class Tally:
        def loss(self, scores, y):
            return -scores

        def slope(self, scores, y):
            return -np.ones(len(y))

    sgd = SGD(1, 1, order=order, seed=seed)
    return fit(np.eye(500), np.ones(500), LinearRegression(False), Tally(), None, sgd).weights


def test_uniform_draws_with_replacement_and_shuffle_without():
    counts = visits("uniform", 0)
    assert counts.sum() == 500
    assert np.mean(counts == 0) == pytest.approx(1 / np.e, abs=0.06)
    assert np.array_equal(counts, visits("uniform", 0))
    assert not np.array_equal(visits("uniform", None), visits("uniform", None))
    assert (visits("shuffle", 0) == 1).all()
    assert (visits("given", None) == 1).all()


def test_history_does_not_grow_with_the_rows():
    for n in (50, 2000):
        sample = data.random_line(n, seed=0)
        g = fit(sample.X, sample.y, LogisticRegression(), optimizer=SGD(0.1, 3, records=2, seed=0))
        assert g.history.weights.shape == (7, 3)


def test_the_network_computes_its_formula():
    g = fit(X, y > 0, NeuralNetwork(3, seed=0), penalty=L2(0.01))
    b1, W1, b2, W2 = (g.parameters[name] for name in ("b1", "W1", "b2", "W2"))
    assert g.hidden(X) == pytest.approx(expit(X @ W1.T + b1))
    chance = expit(expit(X @ W1.T + b1) @ W2 + b2)
    assert g.probabilities(X)[:, 1] == pytest.approx(chance)
    loss = -np.mean(np.log(np.where(y > 0, chance, 1 - chance)))
    assert g.J(g.weights) == pytest.approx(loss + 0.01 * (np.sum(W1**2) + W2 @ W2))


@pytest.mark.parametrize("seed", range(5))
def test_the_default_network_learns_in_any_units(seed):
    points = np.random.default_rng(seed).uniform(-1, 1, (150, 2))
    raw = points * [1000, 0.001] + [1e5, 3]
    for labels in points.prod(axis=1) > 0, np.hypot(*points.T) < 0.7:
        assert np.mean(fit(raw, labels, NeuralNetwork(8, seed=seed)).predict(raw) == labels) > 0.97
    heights = 5000 + 1000 * np.sin(3 * points[:, 0])
    g = fit(raw, heights, NeuralNetwork(8, regression=True, seed=seed))
    assert np.std(g.predict(raw) - heights) < 50


@pytest.mark.parametrize("penalty", [L1(1e-4), L2(1e-4)], ids=repr)
@pytest.mark.parametrize(("useless", "unit"), [(1, 1e3), (1, 1e6), (1e-6, 1), (1e-9, 1)])
def test_a_penalized_network_nears_the_noise_in_any_units(useless, unit, penalty):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        points = rng.uniform(-3, 3, (150, 3))
        heights = 5 + np.sin(points[:, 0]) + 0.3 * points[:, 1] ** 2 + rng.normal(0, 0.1, 150)
        raw = points * [1, 1, useless] + [0, 0, 3 * useless]
        g = fit(raw, unit * heights, NeuralNetwork(6, regression=True, seed=seed), penalty=penalty)
        assert np.std(g.predict(raw) / unit - heights) < 0.15


@pytest.mark.parametrize("penalty", [None, L1(0.1), L2(0.1)], ids=repr)
def test_a_network_fits_a_constant(penalty):
    g = fit(X, np.full(len(X), 7.0), NeuralNetwork(3, regression=True, seed=0), penalty=penalty)
    assert g.predict(X) == pytest.approx(7)


@pytest.mark.parametrize("penalty", [None, L1(1e-4), L2(1e-4)], ids=repr)
def test_the_default_network_learns_real_unscaled_data(penalty):
    cancer = data.breast_cancer()
    X_train, X_val, y_train, y_val = recipe.split(cancer.X, cancer.y, seed=0)
    g = fit(X_train, y_train, NeuralNetwork(5, seed=0), penalty=penalty)
    assert np.mean(g.predict(X_val) == y_val) > 0.9


@pytest.mark.parametrize("shape", [(3000, 20), (40, 3000)], ids=str)
@pytest.mark.parametrize(
    "ingredients",
    [
        (LinearRegression(),),
        (LinearRegression(), None, L1(0.05)),
        (LogisticRegression(), None, L1(0.02)),
        (LogisticRegression(), None, L2(0.01)),
        (LogisticRegression(), None, None, SGD(0.01, 2, 64, seed=0)),
        (recipe.GaussianNaiveBayes(),),
        (recipe.BernoulliNaiveBayes(),),
        (NeuralNetwork(2, seed=0), None, None, recipe.LBFGS(5)),
    ],
    ids=repr,
)
def test_memory_is_a_few_copies_of_the_data_and_never_a_square_of_its_longer_side(
    shape, ingredients
):
    rng = np.random.default_rng(0)
    X = 1.0 * (rng.random(shape) < 0.5)
    X[:, -1] = X[:, 0]  # collinear, for the slow way to least squares
    y = X[:, 0] + rng.normal(size=len(X)) > 0.5
    tracemalloc.start()
    try:
        fit(X, y, *ingredients).predict(X)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak <= 10 * X.nbytes


@pytest.mark.parametrize("distance", [0.01, 1e-3])
def test_descents_stop_at_the_first_small_change_in_the_weights(distance):
    for optimizer, rows in (
        (GradientDescent(0.01, 5000, min_change=distance), 1),
        (SGD(0.001, 5000, order="shuffle", min_change=distance, seed=0), 1),
        (SGD(0.001, 5000, 2, order="given", records=5, min_change=distance), 5),
    ):
        g = fit(X, y, LinearRegression(), optimizer=optimizer)
        moves = np.linalg.norm(np.diff(g.history.weights[::rows], axis=0), axis=1)
        assert g.converged
        assert (len(g.history) - 1) % rows == 0
        assert moves[-1] < distance <= moves[:-1].min()


def rosenbrock(w):
    return (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2


def test_descent_on_a_plain_function():
    found = recipe.minimize(rosenbrock, rosen_der, [0, 0], GradientDescent(1e-3, 5))
    path = [np.zeros(2)]
    for _ in range(5):
        path.append(path[-1] - 1e-3 * rosen_der(path[-1]))
    assert found.history.weights == pytest.approx(np.array(path))
    assert found.history.objective == pytest.approx([rosen(w) for w in path])
    assert not found.converged
    found = recipe.minimize(rosenbrock, rosen_der, [-1, 2], recipe.LBFGS(tolerance=1e-14))
    assert found.converged
    assert found.weights == pytest.approx([1, 1], abs=1e-5)


def test_a_plain_function_of_one_number_that_is_undefined_at_zero():
    job = lambda w: w - np.log(w), lambda w: 1 - 1 / w, 3
    found = recipe.minimize(*job, GradientDescent(0.5, 100, min_change=1e-6))
    assert (found.converged, found.weights.round(4).tolist()) == (True, [1])


@pytest.mark.parametrize(
    ("function", "gradient", "optimizer", "message"),
    [
        (rosenbrock, rosen_der, GradientDescent(1, 100), "lower the rate"),
        (
            lambda w: math.cosh(w[0]),
            lambda w: [math.sinh(w[0]), 0],
            GradientDescent(1e3, 9),
            "rate",
        ),
        (lambda w: -w @ w, lambda w: -2 * w, GradientDescent(0.1, 5000), "no minimum"),
        (lambda w: -w @ w, lambda w: -2 * w, recipe.LBFGS(), "no minimum"),
        (rosenbrock, lambda w: 1, GradientDescent(1, 1), "gradient must return 2"),
        (rosen_der, rosen_der, GradientDescent(1, 1), "function must return 1"),
        (rosenbrock, [1, 2], GradientDescent(1, 1), "both be functions"),
        (rosenbrock, rosen_der, recipe.Newton(), "use LBFGS"),
        (rosenbrock, rosen_der, 0.1, "optimizer must have"),
    ],
)
def test_a_plain_function_that_cannot_be_minimized(function, gradient, optimizer, message):
    with pytest.raises(ValueError, match=message):
        recipe.minimize(function, gradient, [3, 0], optimizer)


def test_fit_asks_a_readers_optimizer_when_to_stop():
    class Halving:
        def minimize(self, J, w):
            while True:
                yield (w := w / 2)

        def has_converged(self, J, records):
            return records[-1].weights.max() < 1

    g = fit(X, y, LinearRegression(), optimizer=Halving(), weights=[8, 0, 0])
    assert (g.converged, g.history.weights[:, 0].tolist()) == (True, [8, 4, 2, 1, 0.5])


def test_descents_stop_at_the_first_gradient_within_the_tolerance():
    for optimizer in (
        GradientDescent(0.05, 500, tolerance=1e-3),
        SGD(0.05, 500, 10, order="given", tolerance=1e-3),
    ):
        g = fit(X, y, LinearRegression(), optimizer=optimizer)
        before, last = (np.abs(g.J.gradient(w)).max() for w in g.history.weights[-2:])
        assert g.converged
        assert last <= 1e-3 < before
        assert g.history.steps.tolist() == list(range(len(g.history)))
        assert g.history.objective == pytest.approx([g.J(w) for w in g.history.weights])


def test_a_last_step_that_lands_on_the_optimum_has_converged():
    descent = GradientDescent(0.5, 1, tolerance=0)
    assert fit([-1, 1], [-4, 4], LinearRegression(), optimizer=descent).converged


def test_sgd_with_l1_shrinks_the_sum_of_its_steps_on_a_schedule():
    sgd = SGD(lambda t: 0.02 / (1 + t), 1, order="given")
    g = fit(X, y, LinearRegression(), penalty=L1(0.5), optimizer=sgd)
    w, free, total = np.zeros(3), np.zeros(3), 0
    for t in range(10):
        free -= sgd.rate(t) * 2 * (A[t] @ w - y[t]) * A[t]
        total += sgd.rate(t)
        w = np.sign(free) * np.maximum(np.abs(free) - total * np.array([0, 0.5, 0.5]), 0)
    assert g.weights == pytest.approx(w)
    assert not g.converged


def test_an_epoch_that_misses_every_mistake_is_not_convergence():
    inputs, labels = [1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 1]
    for seed in range(30):
        g = fit(
            inputs,
            labels,
            recipe.Perceptron(),
            None,
            None,
            SGD(1, 1000, seed=seed, min_change=1e-6),
        )
        assert g.converged and g.predict(inputs).tolist() == labels


def test_a_schedule_may_warm_up_from_zero():
    descent = GradientDescent(lambda t: np.where(t < 2, 0, 0.25), 4, min_change=1e-3)
    found = recipe.minimize(lambda w: w @ w, lambda w: 2 * w, [8], descent)
    assert found.history.weights.ravel().tolist() == [8, 8, 8, 4, 2]


def test_a_function_that_starts_at_zero_can_diverge():
    job = lambda w: w @ w - 2 * w[0], lambda w: 2 * w - 2, [0]
    with pytest.raises(recipe.DivergenceError):
        recipe.minimize(*job, GradientDescent(1.1, 1000))
    assert recipe.minimize(*job, GradientDescent(0.9, 1000)).weights == pytest.approx([1])


def test_a_line_search_backs_off_from_an_overflow():
    job = lambda w: math.cosh(w[0]), lambda w: math.sinh(w[0]), [8]
    assert recipe.minimize(*job, recipe.LBFGS()).weights == pytest.approx([0], abs=1e-6)
    with pytest.raises(recipe.DivergenceError):
        recipe.minimize(*job, GradientDescent(1, 10))


def test_records_are_spread_evenly_over_an_epoch():
    g = fit(X, y, LinearRegression(), optimizer=SGD(0.01, 2, records=3, seed=0))
    assert g.history.examples.tolist() == [0, 4, 7, 10, 14, 17, 20]


def test_lbfgs_keeps_to_its_budget_and_counts_its_passes():
    class Counted(recipe.SquaredError):
        examples = 0

        def slope(self, scores, y):
            Counted.examples += len(y)
            return super().slope(scores, y)

    g = fit(X, y, NeuralNetwork(3, regression=True, seed=0), Counted(), None, recipe.LBFGS(4))
    assert (g.converged, g.history.steps.tolist()) == (False, [0, 1, 2, 3, 4])
    assert g.history.examples[-1] == Counted.examples


def test_lbfgs_stops_once_ten_steps_gain_less_than_the_tolerance():
    network = NeuralNetwork(3, regression=True, seed=0)
    values = fit(X, y, network, optimizer=recipe.LBFGS(tolerance=1e-3)).history.objective
    gains = (values[:-10] - values[10:]) / values[0]
    assert gains[-1] <= 1e-3 < gains[:-1].min()
    assert len(fit(X, y, network, optimizer=recipe.LBFGS(tolerance=1)).history) == 11


@pytest.mark.parametrize("penalty", [None, L1(1e6)], ids=repr)
@pytest.mark.parametrize("scale", [1e-6, 1, 1e3])
def test_lbfgs_that_starts_at_the_optimum_has_converged(penalty, scale):
    job = X, scale * y, LinearRegression(penalty is None), None, penalty
    best = fit(*job).weights
    g = fit(*job, recipe.LBFGS(tolerance=0), best)
    assert g.converged
    assert g.weights == pytest.approx(best)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [None, L1(0.1), L2(0.1)], ids=repr)
def test_lbfgs_is_quick_in_any_units(intercept, penalty):
    job = X * [1e-4, 1e4] + [0, 1e6 * intercept], y, LinearRegression(intercept), None, penalty
    g = fit(*job, recipe.LBFGS(15))
    assert g.history.objective[-1] == pytest.approx(fit(*job).history.objective[-1], rel=1e-7)


def test_a_networks_start_suits_its_data():
    inputs = np.random.default_rng(0).normal(500, 30, (200, 40))
    targets = np.linspace(1000, 1200, 200)
    network = NeuralNetwork(100, regression=True, seed=0)
    w = network.start(inputs, targets)
    H = network.activations(w, inputs)
    assert np.mean((H > 0.01) & (H < 0.99)) > 0.9
    assert 0.02 < network.forward(w, inputs)[0].std() / targets.std() < 1
    assert network.parameters(w, 40)["b2"] + w[-100:].sum() / 2 == pytest.approx(targets.mean())


class Yields:
    def __init__(self, *reports):
        self.reports = reports

    def minimize(self, J, w):
        yield from self.reports


def test_a_readers_optimizer_is_counted_and_checked():
    g = fit(
        X, y, LinearRegression(), optimizer=Yields([0, 1, 0], recipe.Progress(A[0], 7, 3), A[1])
    )
    assert g.history.steps.tolist() == [0, 1, 7, 8]
    assert g.history.examples.tolist() == [0, 10, 3, 13]
    assert g.history.weights.dtype == float
    with pytest.raises(ValueError, match="vectors of 3 weights"):
        fit(X, y, LinearRegression(), optimizer=Yields([0, 1]))
    with pytest.raises(DivergenceError):
        fit(X, y, LinearRegression(), optimizer=Yields([0, np.nan, 0], [0, 0, 0]))
    assert not fit(X, y, LinearRegression(), optimizer=Yields([0, 1e3, 0], [0, 0, 0])).converged

    class Returns:
        def minimize(self, J, w):
            return w

    with pytest.raises(ValueError, match="must yield"):
        fit(X, y, LinearRegression(), optimizer=Returns())


@pytest.mark.parametrize("unit", [1e-8, 1, 1e8])
def test_divergence_is_judged_in_the_units_of_J(unit):
    job = [-1, 1], [-unit, unit], LinearRegression(), None, None
    assert not fit(*job, Yields([0, 1000 * unit], [0, 3 * unit])).converged
    assert not fit(*job, Yields([0, 150 * unit]), [0, 100 * unit]).converged
    for optimizer in (
        Yields([0, 6 * unit]),
        Yields([0, 1e9 * unit], [0, unit]),
        GradientDescent(1.001, 2),
    ):
        with pytest.raises(DivergenceError):
            fit(*job, optimizer)


def test_lbfgs_with_l1_stops_weights_at_zero_and_leaves_them_there():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(50, 8))
    job = inputs, inputs[:, 0] + rng.normal(size=50), LinearRegression(), None, L1(0.6)
    best = fit(*job).weights
    g = fit(*job, recipe.LBFGS(12), np.ones(9))
    assert g.weights == pytest.approx(best, abs=1e-6)
    assert np.array_equal(g.weights == 0, best == 0)
    # Where the kink holds every weight, a fresh start falls straight back.
    held = fit(*job[:2], LinearRegression(False), None, L1(100), recipe.LBFGS())
    assert (held.converged, held.history.weights.any(), len(held.history)) == (True, False, 2)
