"""Steps that come before a classifier, and that can leak into it."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.random import RandomState

from bvcv_snippets.arrays import Floats, Indices, Split, whole

Classifier = Callable[[Floats, Indices, Floats], Indices]


def label_correlations(X: Floats, y: Indices) -> Floats:
    """The correlation of each column of X with the labels."""
    standard_y = (y - y.mean()) / y.std()
    # X needs no shifting, because standard_y sums to zero.
    return np.asarray(standard_y @ X / (len(y) * X.std(axis=0)))


def top_features(X: Floats, y: Indices, keep: int) -> Indices:
    """The `keep` columns most correlated with y, of either sign."""
    keep = whole(keep, "keep", 1, X.shape[1])
    return np.argsort(-np.abs(label_correlations(X, y)))[:keep]


def nearest_label(X: Floats, y: Indices, X_new: Floats) -> Indices:
    """For each new row, the label of the closest training row."""
    gaps = X_new[:, None] - X  # gaps[i, j] is new row i minus row j
    # A gap's dot product with itself is its sum of squares.
    distances_sq = np.vecdot(gaps, gaps)
    return np.asarray(y[distances_sq.argmin(axis=1)])


def balanced_error(y: Indices, preds: Indices) -> float:
    """The share of each class that is misclassified, averaged."""
    rates = [np.mean(preds[y == c] != c) for c in np.unique(y)]
    return float(np.mean(rates))


def cv_error(
    method: Classifier, X: Floats, y: Indices, splits: Iterable[Split]
) -> float:
    """Balanced error of method(X, y, X_new) on the held-out rows."""
    labels, preds = [], []
    for train, test in splits:
        labels.append(y[test])
        preds.append(method(X[train], y[train], X[test]))
    return balanced_error(np.hstack(labels), np.hstack(preds))


def oversample(
    X: Floats, y: Indices, rng: RandomState
) -> tuple[Floats, Indices]:
    """Add copies of the rarer of two classes until they are equal."""
    counts = np.bincount(y)
    whole(len(counts), "the number of classes in y", 2, 2)
    rare = np.flatnonzero(y == counts.argmin())
    copies = rng.choice(rare, counts.max() - counts.min())
    rows = np.concatenate([np.arange(len(y)), copies])
    return X[rows], y[rows]


def screening_curves(
    X: Floats,
    y: Indices,
    splits: Iterable[Split],
    offers: Sequence[int],
    most: int,
) -> Floats:
    """Leaky and honest error rates, as (offers, 2, most).

    For each p in `offers`, the screen keeps from 1 to `most` of the
    first p columns. A squared distance is a sum over the kept columns,
    so one running sum gives `nearest_label` for every number at once.
    """
    most = whole(most, "most", 1, min(X.shape[1], *offers))

    def kept(rows: Indices | slice) -> list[Indices]:
        strength = np.abs(label_correlations(X[rows], y[rows]))
        return [np.argsort(-strength[:p])[:most] for p in offers]

    leaky, mistakes = kept(slice(None)), []
    for train, test in splits:
        Z = X.T[np.transpose([leaky, kept(train)])]
        seen, held = Z.take(train, axis=-1), Z.take(test, axis=-1)
        distances_sq, nearest = 0, []
        for old, new in zip(seen, held, strict=True):
            distances_sq += (new[..., None] - old[..., None, :]) ** 2
            nearest.append(np.argmin(distances_sq, axis=-1))
        mistakes.append(y[train][nearest] != y[test])
    rates = np.concatenate(mistakes, axis=-1).mean(axis=-1)
    return np.moveaxis(rates, 0, -1)
