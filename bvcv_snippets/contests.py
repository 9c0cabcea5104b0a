"""Flat and nested scores of many candidates, quick enough to repeat.

These follow `Tuned` and `nested_cv` split for split, but score every
candidate on every split in one array operation.
"""

from collections.abc import Callable, Sequence
from math import erf
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from bvcv_snippets.arrays import Floats, Indices, whole

Classes = NDArray[np.bool_]
Masks = NDArray[np.bool_]

# Seeded for each use, which is much quicker than making a generator.
_SHUFFLER = RandomState(0)


class Contest(NamedTuple):
    """Entry c of each array is for the first c + 1 candidates."""

    flat: Floats
    nested: Floats
    winner: Indices


def run_contest(
    score_all: Callable[[Masks, Masks], Floats], n: int, seed: int
) -> Contest:
    """Flat and nested five-fold scores from `score_all(train, test)`.

    Both masks are (splits, n), and the scores (splits, candidates).
    """
    scores = score_all(*_nested_masks(n, seed))
    outer, inner = scores[:5], scores[5:].reshape(5, 5, -1)
    nested = [
        held_out[_leaders(tried)]
        for held_out, tried in zip(
            outer, inner.mean(axis=1), strict=True
        )
    ]
    flat = outer.mean(axis=0)
    winner = _leaders(flat)
    return Contest(flat[winner], np.mean(nested, axis=0), winner)


def _nested_masks(n: int, seed: int) -> tuple[Masks, Masks]:
    """Training and held-out rows: five outer splits, then the inner."""
    outer = _held_out(n, seed)
    sizes = (~outer).sum(axis=1).tolist()
    by_size = {m: _held_out(m, seed) for m in set(sizes)}
    inner = np.zeros((5, 5, n), dtype=bool)
    for splits, held, m in zip(inner, outer, sizes, strict=True):
        splits[:, ~held] = by_size[m]
    train = ~inner & ~outer[:, None]
    return np.vstack([~outer, *train]), np.vstack([outer, *inner])


def _held_out(n: int, seed: int) -> Masks:
    """The five folds of `kfold_indices`, one to a row."""
    folds, fold_of = np.arange(5), np.empty(whole(n, "n", 5))
    sizes = (n + 4 - folds) // 5
    _SHUFFLER.seed(seed)
    fold_of[_SHUFFLER.permutation(n)] = folds.repeat(sizes)
    return np.asarray(fold_of == folds[:, None])


def _leaders(scores: Floats) -> Indices:
    """The position of the first best score so far, at each position."""
    # Rounding keeps the order of a sum from deciding a tie.
    best = np.maximum.accumulate(scores.round(12))
    return np.searchsorted(best, best)


def ridge_contest(
    X: Floats, y: Floats, alphas: Sequence[float], seed: int
) -> tuple[float, float]:
    """The flat and the nested R² of choosing among `alphas`."""
    # A fit and its score need only sums of products of the columns.
    columns = np.column_stack([np.ones(len(y)), X, y - y.mean()])
    size = columns.shape[1]
    products = np.einsum("ni,nj->nij", columns, columns)
    weights_only = np.diag([0] + [1] * X.shape[1])
    penalties = np.multiply.outer(alphas, weights_only)

    def sums(rows: Masks) -> Floats:
        flat = rows.astype(float) @ products.reshape(len(y), -1)
        return flat.reshape(-1, size, size)

    def score_all(train: Masks, test: Masks) -> Floats:
        seen, held = sums(train)[:, None], sums(test)
        fits = np.linalg.solve(
            seen[..., :-1, :-1] + penalties, seen[..., :-1, -1:]
        )
        # With a weight of -1 on y, the columns add up to the miss.
        miss = np.insert(fits[..., 0], size - 1, -1, axis=-1)
        missed = (miss @ held * miss).sum(axis=-1)
        spread = held[:, -1, -1] - held[:, 0, -1] ** 2 / held[:, 0, 0]
        return 1 - missed / spread[:, None]

    flat, nested, _ = run_contest(score_all, len(y), seed)
    return flat[-1], nested[-1]


def class_centres(
    X: Floats, y: Classes, rows: Masks
) -> tuple[Floats, Floats]:
    """Each feature's mean over `rows` in class False, and in True."""
    no, yes = (
        (among / among.sum(axis=-1, keepdims=True)) @ X
        for among in (rows & ~y, rows & y)
    )
    return no, yes


def centroid_contest(X: Floats, y: Classes, seed: int) -> Contest:
    """Each column is a candidate: predict the nearer class mean."""

    def score_all(train: Masks, test: Masks) -> Floats:
        no, yes = class_centres(X, y, train)
        sizes = test.sum(axis=1, keepdims=True)
        # Each split's held-out rows, then others to fill the array.
        rows = np.argsort(~test, kind="stable")[:, : sizes.max()]
        held = np.arange(sizes.max()) < sizes[:, None]
        right = (X[rows] > (no + yes)[:, None] / 2) == y[rows, None]
        # The accuracy of calling the larger values True.
        hits = held.astype(np.float32) @ right.astype(np.float32)
        rising = hits[:, 0] / sizes
        return np.where(yes > no, rising, 1 - rising)

    return run_contest(score_all, len(y), seed)


def feature_contests(
    n: int, gaps: Floats, sets: int, rng: RandomState
) -> dict[str, Any]:
    """Flat, nested and true accuracies, each (sets, features).

    A data set has n rows in two equal classes. Feature j is normal,
    with SD 1 and class means `gaps[j]` apart. The true accuracy is
    exact, for the flat winner refitted on all n rows.
    """
    y = np.arange(n) % 2 == 1
    normal_cdf = np.vectorize(lambda z: (1 + erf(z / 2**0.5)) / 2)
    results = []
    for _ in range(sets):
        X = rng.normal(size=(n, len(gaps))) + np.outer(y, gaps)
        contest = centroid_contest(X, y, rng.randint(2**31 - 1))
        # Only a few features ever lead, so only they are refitted.
        led, place = np.unique(contest.winner, return_inverse=True)
        no, yes = class_centres(X[:, led], y, np.ones(n, dtype=bool))
        cut = (no + yes) / 2
        edge = (normal_cdf(cut) - normal_cdf(cut - gaps[led])) / 2
        true = 1 / 2 + np.sign(yes - no) * edge
        results.append([*contest[:2], true[place]])
    columns = np.swapaxes(results, 0, 1)
    return dict(zip(("flat", "nested", "true"), columns, strict=True))
