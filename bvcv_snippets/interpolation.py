"""Linear fits on both sides of the interpolation threshold."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from bvcv_snippets.arrays import Floats, finite, whole
from bvcv_snippets.example import HIGH


def wave_features(x: ArrayLike, p: int) -> Floats:
    """p cosine waves of x, each faster and smaller than the last."""
    j = np.arange(whole(p, "p", 1))
    waves = np.cos(np.pi * np.outer(finite(x, "x"), j) / HIGH)
    return np.asarray(waves / (1 + j))


def min_norm_fit(X: Floats, y: Floats) -> Floats:
    """The weights that `lstsq` gives, several times as fast.

    X must have full rank and be well conditioned, as Gaussian
    features are. For any other X, use `lstsq`.
    """
    if X.shape[1] > len(X):
        return shortest_weights(X, y)
    return np.asarray(np.linalg.solve(X.T @ X, X.T @ y), dtype=float)


def shortest_weights(X: Floats, y: Floats) -> Floats:
    """The shortest w with X @ w == y, for independent rows of X."""
    amounts = np.linalg.solve(X @ X.T, y)
    return X.T @ amounts


def min_norm_risk(n: int, p: int, signal: float, noise: float) -> float:
    """Excess risk of the minimum-norm fit to Gaussian features.

    `signal` is the true weights' squared length, and `noise` is σ².
    """
    n, p = whole(n, "n", 1), whole(p, "p", 1)
    unseen = signal * max(0, 1 - n / p)
    room = abs(n - p) - 1
    if room <= 0:
        return np.inf if noise > 0 else unseen
    return unseen + noise * min(n, p) / room


def gaussian_spectra(
    n: int, p: int, rng: RandomState, *, sets: int
) -> Floats:
    """Nonzero eigenvalues of X.T @ X / n, for `sets` Gaussian X."""
    X = rng.normal(size=(sets, min(n, p), max(n, p)))
    return np.asarray(np.linalg.eigvalsh(X @ X.mT / n), dtype=float)


def ridge_risk(
    spectra: Floats,
    n: int,
    p: int,
    signal: float,
    noise: float,
    penalty: float,
) -> float:
    """Ridge's excess risk, from `gaussian_spectra`.

    The objective is MSE + penalty * sum(w**2). The noise and the
    true weights' direction are averaged over exactly.
    """
    lost = penalty**2 * signal / p + noise * spectra / n
    seen = (lost / (spectra + penalty) ** 2).sum(axis=1).mean()
    return float(seen + signal * (1 - spectra.shape[1] / p))
