from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import RandomState
from numpy.testing import assert_allclose, assert_equal
from sklearn.datasets import load_diabetes
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score

from bvcv_snippets.contests import centroid_contest, feature_contests, ridge_contest
from bvcv_snippets.ridge import RidgeModel, ridge_loo_mse
from bvcv_snippets.searches import bayesian_search, bump_loss, grid_search, random_search, surrogate
from bvcv_snippets.tuning import Tuned, nested_cv

ALPHAS = [0.01, 0.1, 1, 10, 100]
CANDIDATES = [RidgeModel(alpha) for alpha in ALPHAS]
seeded = settings(max_examples=5, deadline=None, derandomize=True)


@seeded
@given(st.integers(20, 40), st.integers(2, 4), st.integers(0, 1000))
def test_nested_scores_are_scikit_learns(n, k, seed):
    rng = RandomState(seed)
    X = rng.normal(size=(n, 6))
    y = X[:, 0] + rng.normal(size=n)
    folds = KFold(k, shuffle=True, random_state=seed)
    search = GridSearchCV(Ridge(), {"alpha": ALPHAS}, cv=folds)
    ours = nested_cv(CANDIDATES, X.tolist(), y.tolist(), k, seed=seed)
    assert_allclose(ours, cross_val_score(search, X, y, cv=folds))
    quick = ridge_contest(X, y, ALPHAS, seed)
    flat = max(Tuned(CANDIDATES, seed=seed).fit(X, y).scores)
    assert_allclose(quick, (flat, nested_cv(CANDIDATES, X, y, seed=seed).mean()))


def test_diabetes_reference_values():
    X, y = load_diabetes(return_X_y=True)
    tuned = Tuned(CANDIDATES).fit(X, y)
    assert tuned.winner.alpha == 0.01
    assert not hasattr(CANDIDATES[0], "weights")
    assert max(tuned.scores) == pytest.approx(0.4894, abs=5e-5)
    assert nested_cv(CANDIDATES, X, y).mean() == pytest.approx(0.4858, abs=5e-5)
    gaps = np.array([np.subtract(*ridge_contest(X, y, ALPHAS, seed)) for seed in range(200)])
    assert (gaps.mean(), gaps.std()) == pytest.approx((0.0014, 0.0022), abs=5e-5)
    assert np.mean(gaps < -1e-9) == pytest.approx(0.25, abs=0.01)


def test_tuning_needs_a_candidate():
    with pytest.raises(ValueError, match="candidates is empty"):
        Tuned([])


class OneFeatureCentroid:
    def __init__(self, column):
        self.column = column

    def fit(self, X, y):
        self.centres = np.array([X[y == label, self.column].mean() for label in (False, True)])

    def score(self, X, y):
        return np.mean(abs(X[:, [self.column]] - self.centres).argmin(axis=1) == y)


@seeded
@given(st.integers(1, 6), st.integers(0, 1000))
def test_the_quick_contest_is_nested_cv_of_the_first_candidates(count, seed):
    # Inner folds of eight rows score in eighths, so that ties are exact.
    X, y = RandomState(seed).normal(size=(50, 6)), np.arange(50) % 2 == 1
    candidates = [OneFeatureCentroid(column) for column in range(count)]
    contest = centroid_contest(X, y, seed)
    flat = max(Tuned(candidates, seed=seed).fit(X, y).scores)
    assert contest.flat[count - 1] == pytest.approx(flat)
    assert contest.nested[count - 1] == pytest.approx(nested_cv(candidates, X, y, seed=seed).mean())


def test_the_best_of_200_noise_features():
    results = feature_contests(50, np.zeros(200), 300, RandomState(0))
    assert results["flat"][:, -1].mean() == pytest.approx(0.70, abs=0.01)
    assert results["nested"][:, -1].mean() == pytest.approx(0.50, abs=0.027)
    assert_allclose(results["true"], 0.5)


def test_true_accuracy_is_what_plenty_of_rows_measure():
    results = feature_contests(20_000, np.array([1.2]), 1, RandomState(0))
    assert results["true"].item() == pytest.approx(results["flat"].item(), abs=0.016)


def bowl(points):
    return np.sum((points - (0.3, 0.8)) ** 2, axis=-1)


@pytest.mark.parametrize("shift", [-0.5, 0, 0.5])
def test_the_bump_loss_is_ridges_leave_one_out_error_even_in_the_corners(shift):
    x = np.linspace(0, 4, 40)
    y = np.sin(x) + RandomState(0).normal(size=40)
    points = np.array(list(product(np.linspace(0, 1, 7), repeat=2)))
    distance_sq = (x[:, None] - np.linspace(0, 4, 12)) ** 2
    plain = [
        ridge_loo_mse(np.exp(-distance_sq / (2 * width**2)), y, alpha)
        for width, alpha in 10 ** (points * (3, 6) + (shift - 2, -4))
    ]
    assert_allclose(bump_loss(x, y, shift)(points), plain, rtol=1e-7)


def test_every_search_spends_exactly_its_budget_inside_the_square():
    for search, rest in [
        (grid_search, ()),
        (random_search, (RandomState(0),)),
        (bayesian_search, (RandomState(0),)),
    ]:
        calls = []
        tried, losses = search(lambda p, calls=calls: calls.extend(p) or bowl(p), 16, *rest)
        assert len(np.unique(tried, axis=0)) == 16
        assert_equal(tried, calls)
        assert_equal(losses, bowl(tried))
        assert ((tried >= 0) & (tried <= 1)).all()


def test_bayesian_search_homes_in_on_a_smooth_minimum():
    rng = RandomState(0)
    guided, blind = (
        np.median([search(bowl, 16, rng)[1].min() for _ in range(40)])
        for search in (bayesian_search, random_search)
    )
    assert guided < blind / 2


def test_the_surrogate_is_scikit_learns_gaussian_process():
    tried, losses = random_search(bowl, 8, RandomState(0))
    options = RandomState(1).uniform(size=(20, 2))
    theirs = GaussianProcessRegressor(RBF(0.25), alpha=1e-3, optimizer=None, normalize_y=True)
    expected = theirs.fit(tried, losses).predict(options, return_std=True)
    assert_allclose(surrogate(tried, losses, options), expected)
