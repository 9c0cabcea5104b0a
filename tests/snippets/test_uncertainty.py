"""Batched cross-validation of least squares, and how often its usual interval misses."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

from bvcv_snippets import kfold_indices
from bvcv_snippets.splitters import time_series_indices
from bvcv_snippets.uncertainty import fitted_weights, held_out_losses, misses


@pytest.mark.parametrize("k", [2, 5, 7, 10, 23])
def test_losses_match_scikit_learn(k):
    rng = np.random.RandomState(k)
    X, y = rng.normal(size=(2, 23, 4)), rng.normal(size=(2, 23))
    splits = kfold_indices(23, k, rng=rng)
    order = np.concatenate([test for _, test in splits])
    for inputs, labels, losses in zip(X, y, held_out_losses(X, y, splits), strict=True):
        preds = cross_val_predict(LinearRegression(fit_intercept=False), inputs, labels, cv=splits)
        assert losses == pytest.approx((labels - preds)[order] ** 2)


def test_many_data_sets_get_the_losses_that_each_gets_alone():
    rng = np.random.RandomState(0)
    X, y = rng.normal(size=(700, 43, 9)), rng.normal(size=(700, 43))
    splits = kfold_indices(43, 5)
    alone = [held_out_losses(X[[row]], y[[row]], splits)[0] for row in range(700)]
    assert held_out_losses(X, y, splits) == pytest.approx(np.array(alone))


@pytest.mark.parametrize("splits", [time_series_indices(12, 2), kfold_indices(12, 2)])
def test_splits_that_the_shortcut_would_get_wrong_are_refused(splits):
    X = np.random.RandomState(0).normal(size=(1, 12, 7))
    with pytest.raises(ValueError, match="splits must train"):
        held_out_losses(X, X[..., 0], splits)


def test_the_90_percent_interval_misses_a_fifth_of_the_time():
    rng = np.random.RandomState(0)
    X, y = rng.normal(size=(4000, 100, 20)), rng.normal(size=(4000, 100))
    own_error = 1 + (fitted_weights(X, y) ** 2).sum(axis=1)
    missed = misses(held_out_losses(X, y, kfold_indices(100, 10)), own_error)

    assert missed.mean() == pytest.approx(0.2, abs=5 * np.sqrt(0.2 * 0.8 / 4000))


def test_the_interval_keeps_its_promise_on_independent_values():
    values = np.random.RandomState(0).normal(size=(4000, 200))

    assert misses(values, 0).mean() == pytest.approx(0.1, abs=5 * np.sqrt(0.1 * 0.9 / 4000))
