"""Screening and oversampling, against scikit-learn and the published experiment."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from bvcv_snippets.screening import (
    balanced_error,
    cv_error,
    label_correlations,
    nearest_label,
    oversample,
    screening_curves,
    top_features,
)
from bvcv_snippets.splitters import stratified_indices


def screened(keep):
    def method(X, y, X_new):
        kept = top_features(X, y, keep)
        return nearest_label(X[:, kept], y, X_new[:, kept])

    return method


def test_the_published_screening_experiment():
    """The Elements of Statistical Learning, 7.10.2: 3% error, and correlations near 0.28."""
    rng = np.random.RandomState(0)
    y = np.arange(50) % 2
    results = []
    for _ in range(50):
        X = rng.normal(size=(50, 5000))
        splits = stratified_indices(y, 5, rng=rng)
        positive = X[:, np.argsort(-label_correlations(X, y))[:100]]
        fold = splits[0][1]
        results.append(
            [
                cv_error(nearest_label, X[:, top_features(X, y, 100)], y, splits),
                cv_error(nearest_label, positive, y, splits),
                cv_error(screened(100), X, y, splits),
                label_correlations(positive[fold], y[fold]).mean(),
            ]
        )
    either, signed, honest, correlation = np.mean(results, axis=0)
    spread = np.std(results, axis=0, ddof=1)
    errors = 5 * spread / np.sqrt(50)

    assert either == pytest.approx(0.015, abs=errors[0])
    assert signed == pytest.approx(0.04, abs=errors[1])
    assert either < 0.03 < signed
    assert honest == pytest.approx(0.5, abs=errors[2])
    # The published correlation is from a single fold, so it has that spread.
    assert correlation == pytest.approx(0.28, abs=3 * spread[3])


@pytest.mark.parametrize("seed", range(5))
def test_each_step_matches_scikit_learn(seed):
    rng = np.random.RandomState(seed)
    X, X_new = rng.normal(3, 2, size=(2, 30, 12))
    y = (np.arange(30) < 9).astype(int)
    preds = nearest_label(X, y, X_new)

    assert label_correlations(X, y) == pytest.approx(np.corrcoef(X.T, y)[-1, :-1])
    assert set(top_features(X, y, 4)) == set(SelectKBest(k=4).fit(X, y).get_support(True))
    assert list(preds) == list(KNeighborsClassifier(1).fit(X, y).predict(X_new))
    assert balanced_error(y, preds) == pytest.approx(1 - balanced_accuracy_score(y, preds))


def test_the_curves_agree_with_one_fit_at_a_time():
    X, y = np.random.RandomState(1).normal(size=(20, 40)), np.arange(20) % 2
    splits = stratified_indices(y, 5)
    offers = (8, 25, 40)
    for p, (leaky, honest) in zip(offers, screening_curves(X, y, splits, offers, 8), strict=True):
        for keep in range(1, 9):
            kept = X[:, top_features(X[:, :p], y, keep)]
            assert leaky[keep - 1] == pytest.approx(cv_error(nearest_label, kept, y, splits))
            assert honest[keep - 1] == pytest.approx(cv_error(screened(keep), X[:, :p], y, splits))


def test_oversampling_adds_only_copies_of_the_rare_class():
    X, y = np.arange(10.0)[:, None], np.array([1, 1, 0, 1, 1, 1, 0, 1, 1, 1])
    X_more, y_more = oversample(X, y, np.random.RandomState(0))

    assert list(np.bincount(y_more)) == [8, 8]
    assert np.array_equal(X_more[:10], X)
    assert set(X_more[10:, 0]) <= {2, 6}


def test_impossible_requests_are_refused():
    with pytest.raises(ValueError, match="keep"):
        top_features(np.eye(4), np.arange(4) % 2, 5)
    with pytest.raises(ValueError, match="classes"):
        oversample(np.eye(3), np.arange(3), np.random.RandomState(0))
