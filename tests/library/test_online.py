import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from lfd_core import data, paradigms, perceptron


@pytest.mark.parametrize("seed", range(5))
def test_the_weights_match_one_pass_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(200, 4)), rng.choice(["a", "b"], 200)
    peer = Perceptron(shuffle=False).partial_fit(X, y, classes=["a", "b"])
    run = paradigms.online_perceptron(X, y)
    assert run.weights == pytest.approx(np.append(peer.intercept_, peer.coef_))


def test_a_run_worked_by_hand_counts_zero_scores_as_mistakes():
    run = paradigms.online_perceptron([1, -1, 2, 3], [1, 0, 1, 0])
    assert run.wrong.tolist() == [True, True, False, True]
    assert run.weights.tolist() == [-1, -1]
    assert run.wrong.dtype == bool
    assert run.mistakes == 3
    assert type(run.mistakes) is int


@pytest.mark.parametrize("seed", range(10))
def test_no_order_breaks_the_mistake_bound(seed):
    s = data.with_margin(300, 0.2, dim=5, seed=seed)
    bound, scores = perceptron.mistake_bound(s.X, s.y, s.target), s.X @ s.target[1:]
    for order in [np.arange(300), scores.argsort(), abs(scores).argsort()]:
        assert 1 <= paradigms.online_perceptron(s.X[order], s.y[order]).mistakes <= bound


def test_a_stream_can_arrive_one_example_at_a_time():
    s = data.random_line(60, seed=0)
    whole, w, wrong = paradigms.online_perceptron(s.X, s.y), np.zeros(3), []
    for x, y in zip(s.X, s.y, strict=True):
        run = paradigms.online_perceptron([x], [y], weights=w)
        w = run.weights
        wrong.append(run.mistakes)
    assert np.array_equal(w, whole.weights)
    assert np.array_equal(wrong, whole.wrong)


@pytest.mark.parametrize(
    ("X", "y", "weights", "name"),
    [
        ([1, np.nan], [0, 1], None, "X"),
        ([1, 2], [1], None, "y"),
        ([1, 2, 3], [1, 2, 3], None, "y"),
        ([1, 2], [0, 1], [0], "weights"),
    ],
)
def test_bad_input_is_named(X, y, weights, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        paradigms.online_perceptron(X, y, weights)


@pytest.mark.parametrize("labels", [(1, 2), (1.0, 5.0), (-1, 0), (-2, -1)])
def test_a_stream_cannot_go_on_in_labels_that_mean_the_other_side_when_alone(labels):
    first = paradigms.online_perceptron([-1, 1], labels)
    assert first.weights.tolist() == [0, 2]
    with pytest.raises(ValueError, match="would change sides"):
        paradigms.online_perceptron([-2, 2], labels, first.weights)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), (0, 2), ("no", "yes")])
def test_a_stream_goes_on_in_any_other_labels(labels):
    assert paradigms.online_perceptron([-2, 2], labels, [0, 2]).mistakes == 0
