import tracemalloc
from itertools import cycle, product

import numpy as np
import pytest
from sklearn.cluster import KMeans

from lfd_core import data, paradigms
from lfd_core.paradigms import clustering
from lfd_core.paradigms.clustering import _run, lloyd


def inertia(X, clusters):
    return sum(np.sum((X[clusters == c] - X[clusters == c].mean(0)) ** 2) for c in set(clusters))


@pytest.mark.parametrize("seed", range(5))
def test_one_run_matches_scikit_learn_from_the_same_start(seed):
    X = np.random.default_rng(seed).normal(size=(200, 3))
    found = paradigms.kmeans(X, 4, restarts=1, seed=seed)
    peer = KMeans(4, init=found.path[0], n_init=1, tol=0).fit(X)
    assert found.centers == pytest.approx(peer.cluster_centers_)
    assert found.inertia == pytest.approx(peer.inertia_)
    assert np.array_equal(found.clusters, peer.labels_)
    assert np.array_equal(found.predict(2 * X), peer.predict(2 * X))


@pytest.mark.parametrize("seed", range(3))
def test_restarts_find_the_best_of_all_partitions(seed):
    X = np.random.default_rng(seed).normal(size=(7, 2))
    best = min(inertia(X, np.array([0, *rest])) for rest in product(range(3), repeat=6))
    assert paradigms.kmeans(X, 3, restarts=200, seed=seed).inertia == pytest.approx(best)


def test_every_step_lowers_the_inertia_and_the_centers_end_in_order():
    X = data.penguins().X
    found = paradigms.kmeans(X, 5, seed=0)
    costs = [((X[:, None] - c) ** 2).sum(axis=2).min(axis=1).sum() for c in found.path]
    assert np.all(np.diff(costs) < 0)
    assert found.inertia == pytest.approx(inertia(X, found.clusters))
    assert found.centers.tolist() == sorted(found.centers.tolist())
    assert np.array_equal(X, data.penguins().X)
    assert np.array_equal(found.path, paradigms.kmeans(X, 5, seed=0).path)


def test_a_start_is_the_better_of_two_draws_in_proportion_to_squared_distance():
    rng, runs = np.random.default_rng(0), 3000
    starts = [paradigms.kmeans([0, 1, 3], 2, restarts=1, seed=rng).path[0] for _ in range(runs)]
    close_pair = np.mean([start.max() == 1 for start in starts])
    assert close_pair == pytest.approx((1 / 10**2 + 1 / 5**2) / 3, abs=0.01)


def test_centers_with_no_points_are_put_back_to_work():
    X = np.array([[0.0], [1], [10]])
    total, path = _run(X, np.array([[0.0], [100], [200]]))
    assert total == 0
    assert path[1].ravel() == pytest.approx([11 / 3, 100, 200])
    assert sorted(path[-1].ravel()) == [0, 1, 10]


@pytest.mark.parametrize("offset", [0, 1e2, 1e4, 1e8, 1e12])
def test_data_far_from_the_origin_loses_no_accuracy(offset):
    X = np.random.default_rng(0).normal(size=(200, 5)) + offset
    found = paradigms.kmeans(X, 4, seed=0)
    direct = ((X[:, None] - found.centers) ** 2).sum(axis=2)
    assert np.array_equal(found.clusters, direct.argmin(axis=1))
    assert found.inertia == pytest.approx(direct.min(axis=1).sum(), rel=1e-9)


def test_small_gaps_survive_beside_a_far_point():
    found = paradigms.kmeans([0, 0, 1e-6, 1e-6, 1e12], 3, seed=0)
    assert found.clusters.tolist() == [0, 0, 1, 1, 2]
    assert found.inertia == 0


@pytest.mark.parametrize(
    ("X", "k", "options", "message"),
    [
        ([1, 1, 2, 2], 3, {}, "k is 3.*distinct points in X is 2"),
        ([0.0, -0.0], 2, {}, "k is 2.*distinct"),
        ([1, 2], 10**30, {}, "k is.*distinct"),
        ([1, 2], 0, {}, "k must"),
        ([1, 2], 1.5, {}, "k must"),
        ([1, np.nan], 1, {}, "X holds NaN"),
        ([1, 2], 1, {"restarts": 0}, "restarts"),
        (np.arange(20_000), 20_000, {}, "X and k.*limit"),
    ],
)
def test_bad_input_is_named(X, k, options, message):
    with pytest.raises(ValueError, match=message):
        paradigms.kmeans(X, k, **options)


@pytest.mark.parametrize("constant", [1.7e18 + 256, -1e30])
def test_a_huge_constant_feature_changes_nothing(constant):
    X = data.penguins().X[:, :2]
    padded = np.column_stack([X, np.full(len(X), constant)])
    plain, found = paradigms.kmeans(X, 3, seed=0), paradigms.kmeans(padded, 3, seed=0)
    assert found.inertia == pytest.approx(plain.inertia)
    assert np.array_equal(found.clusters, plain.clusters)
    assert np.array_equal(found.predict(padded), plain.clusters)


def test_a_row_between_two_centers_joins_only_the_first():
    X = np.array([[0.0], [1], [2]])
    path = list(lloyd(X, np.array([[0.0], [2]])))
    assert path[-1].tolist() == [[0.5], [2]]


def test_prediction_needs_the_same_features_and_a_size_that_fits():
    found = paradigms.kmeans(np.arange(200), 200, restarts=1, seed=0)
    with pytest.raises(ValueError, match="X must have 1 features"):
        found.predict([[1, 2]])
    with pytest.raises(ValueError, match=r"this X.*limit"):
        found.predict(np.zeros(10**6))


def test_clusters_are_numbered_by_the_first_feature_first():
    assert paradigms.kmeans([[1, 0], [0, 1]], 2).clusters.tolist() == [1, 0]


def test_close_pairs_far_apart_keep_their_distances():
    X = np.array([-1e6, -1e6 + 1, 1e6, 1e6 + 1]) * np.pi
    assert paradigms.kmeans(X, 2, seed=0).inertia == pytest.approx(np.pi**2, rel=1e-8)


def test_wide_data_is_not_held_once_for_each_center():
    rng = np.random.default_rng(0)
    groups = np.arange(2000) % 10
    X = 3 * rng.normal(size=(10, 784))[groups] + rng.normal(size=(2000, 784))
    tracemalloc.start()
    found = paradigms.kmeans(X, 10, restarts=1, seed=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * X.nbytes
    assert found.inertia == pytest.approx(inertia(X, groups))


def test_the_limit_on_work_admits_twenty_thousand_images(monkeypatch):
    monkeypatch.setattr(clustering, "_start", lambda X, k, rng: 1 / 0)
    X = np.broadcast_to(0.0, (20_000, 784))
    with pytest.raises(ZeroDivisionError):  # it got as far as starting
        paradigms.kmeans(X, 10)
    with pytest.raises(ValueError, match=r"limit.*fewer restarts"):
        paradigms.kmeans(X, 10, restarts=100)


def test_centers_that_rounding_leads_in_a_circle_stop(monkeypatch):
    X = np.array([[0.0], [1]])
    monkeypatch.setattr(clustering, "lloyd", lambda X, start: cycle([X, X[::-1]]))
    assert len(_run(X, X)[1]) == 2
