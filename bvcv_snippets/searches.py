"""Three ways to spend a budget of trials on two hyperparameters.

A setting is a point in the unit square, and a loss function scores an
array of them, one to a row. Each search returns the settings that it
tried, in order, and their losses.
"""

from collections.abc import Callable
from itertools import product
from math import isqrt

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from bvcv_snippets.arrays import Floats, finite, whole
from bvcv_snippets.example import HIGH, LOW

Loss = Callable[[Floats], Floats]
Trials = tuple[Floats, Floats]

LOG_WIDTHS = (-2, 1)
LOG_ALPHAS = (-4, 2)
BUMP_CENTRES = np.linspace(LOW, HIGH, 12)


def grid_search(loss: Loss, budget: int) -> Trials:
    """Try the centres of the finest square grid within the budget."""
    side = isqrt(whole(budget, "budget", 1))
    values = (np.arange(side) + 0.5) / side
    tried = np.array(list(product(values, values)))
    return tried, loss(tried)


def random_search(loss: Loss, budget: int, rng: RandomState) -> Trials:
    """Try settings drawn uniformly at random."""
    tried = rng.uniform(size=(whole(budget, "budget", 1), 2))
    return tried, loss(tried)


def bayesian_search(
    loss: Loss, budget: int, rng: RandomState
) -> Trials:
    """After four random trials, try where the loss might be lowest."""
    tried, losses = random_search(loss, 4, rng)
    for _ in range(whole(budget, "budget", 4) - 4):
        options = rng.uniform(size=(100, 2))
        # Ranks, so that one dreadful loss cannot drown the others.
        ranks = np.searchsorted(np.sort(losses), losses)
        guess, doubt = surrogate(tried, ranks, options)
        point = options[np.argmin(guess - doubt)]
        tried = np.vstack([tried, point])
        losses = np.append(losses, loss(tried[-1:]))
    return tried, losses


def surrogate(
    tried: Floats, losses: ArrayLike, options: Floats
) -> tuple[Floats, Floats]:
    """A Gaussian process's mean and SD for the loss at each option."""
    losses = finite(losses, "losses", ndim=1)
    points = np.vstack([tried, options])
    distance_sq = sum(
        (a[:, None] - b) ** 2
        for a, b in zip(points.T, tried.T, strict=True)
    )
    # Settings within about 0.25 are expected to have similar losses.
    alike = np.exp(-np.asarray(distance_sq) / (2 * 0.25**2))
    among, across = alike[: len(tried)], alike[len(tried) :]
    weights = across @ np.linalg.inv(among + 1e-3 * np.eye(len(tried)))
    guess = losses.mean() + weights @ (losses - losses.mean())
    unexplained = 1 - (weights * across).sum(axis=1)
    return guess, losses.std() * np.sqrt(unexplained)


def bump_loss(x: Floats, y: Floats, shift: float = 0) -> Loss:
    """Leave-one-out MSE of ridge on twelve bumps, at each setting.

    A setting gives the bumps' width and alpha, on log scales.
    `shift` slides the range of widths, in powers of ten. This is
    `ridge_loo_mse`, for many settings at once.
    """
    distance_sq = (x[:, None] - BUMP_CENTRES) ** 2
    low, high = np.transpose([np.add(LOG_WIDTHS, shift), LOG_ALPHAS])
    n, labels, identity = (
        len(y),
        y - y.mean(),
        np.eye(len(BUMP_CENTRES)),
    )

    def loss(points: Floats) -> Floats:
        settings = 10 ** (low + points * (high - low))
        width, alpha = settings.T[..., None, None]
        X = np.exp(distance_sq / (-2 * width**2))
        X -= X.sum(axis=1, keepdims=True) / n
        # Each setting's hat matrix is pulls @ X.mT, plus 1/n.
        pulls = X @ np.linalg.inv(X.mT @ X + alpha * identity)
        residuals = labels - np.vecdot(pulls, (labels @ X)[:, None])
        errors = residuals / (1 - 1 / n - np.vecdot(pulls, X))
        return np.vecdot(errors, errors) / n

    return loss
