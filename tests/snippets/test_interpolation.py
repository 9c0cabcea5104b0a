"""The risk formulas on both sides of the threshold, against plain simulation."""

import numpy as np
import pytest

from bvcv_snippets.interpolation import (
    gaussian_spectra,
    min_norm_fit,
    min_norm_risk,
    ridge_risk,
    shortest_weights,
)
from bvcv_snippets.solutions.double_descent import split_miss


def draws(n, p, sets=4000):
    rng = np.random.RandomState(p)
    weights = np.full(p, np.sqrt(5 / p))
    X = rng.normal(size=(sets, n, p))
    return X, (X @ weights + rng.normal(0, 2, (sets, n)))[..., None], weights


def assert_mean(values, expected):
    assert values.mean() == pytest.approx(expected, abs=5 * values.std() / np.sqrt(len(values)))


@pytest.mark.parametrize(("p", "risk"), [(50, 1.020), (200, 3.510), (500, 4.251)])
def test_reference_risks(p, risk):
    assert min_norm_risk(100, p, 5, 1) == pytest.approx(risk, abs=5e-4)


@pytest.mark.parametrize("p", [99, 100, 101])
def test_the_peak_is_infinite_only_with_noise(p):
    assert min_norm_risk(100, p, 5, 1) == np.inf
    assert min_norm_risk(100, p, 5, 0) < 0.05


@pytest.mark.parametrize("p", [3, 24, 40])
def test_the_formula_matches_simulation(p):
    X, y, weights = draws(12, p)
    fits = (np.linalg.pinv(X) @ y)[..., 0]

    assert_mean(((fits - weights) ** 2).sum(axis=1), min_norm_risk(12, p, 5, 4))
    assert_mean(fits @ weights / 5, min(1, 12 / p))  # the average fit is shrunk by n / p


@pytest.mark.parametrize("p", [5, 12, 24])
def test_ridge_risk_matches_simulation_and_is_least_at_the_derived_penalty(p):
    X, y, weights = draws(12, p)
    fits = np.linalg.solve(X.mT @ X + 3 * np.eye(p), X.mT @ y)[..., 0]
    spectra = gaussian_spectra(12, p, np.random.RandomState(0), sets=4000)
    below, best, above = (
        ridge_risk(spectra, 12, p, 5, 4, c * p * 4 / (12 * 5)) for c in (0.9, 1, 1.1)
    )

    assert_mean(((fits - weights) ** 2).sum(axis=1), ridge_risk(spectra, 12, p, 5, 4, 3 / 12))
    assert best < min(below, above)


@pytest.mark.parametrize("p", [1, 99, 100, 101, 500])
def test_the_quick_fit_is_lstsq_even_at_the_threshold(p):
    for X, y in zip(*draws(100, p, sets=20)[:2], strict=True):
        expected = np.linalg.lstsq(X, y[:, 0])[0]
        assert np.linalg.norm(min_norm_fit(X, y[:, 0]) - expected) < 1e-6 * np.linalg.norm(expected)


def test_the_exercises_agree_with_lstsq():
    rng = np.random.RandomState(0)
    X, weights, noise = rng.normal(size=(4, 9)), rng.normal(size=9), rng.normal(size=4)
    fit = np.linalg.lstsq(X, X @ weights + noise)[0]

    assert shortest_weights(X, X @ weights + noise) == pytest.approx(fit)
    assert sum(split_miss(X, weights, noise)) == pytest.approx(np.sum((fit - weights) ** 2))
