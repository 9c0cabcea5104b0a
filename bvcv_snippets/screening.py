"""Steps that come before a classifier, and that can leak into it."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from bvcv_snippets.arrays import Floats, Indices, Split, whole

Classifier = Callable[[Floats, Indices, Floats], Indices]


def label_correlations(X: Floats, y: Indices) -> Floats:
    """The correlation of each column of X with the labels."""
    standard_y = (y - y.mean()) / y.std()
    return np.asarray(standard_y @ X / (len(y) * X.std(axis=0)))


def top_features(X: Floats, y: Indices, keep: int) -> Indices:
    """The `keep` columns most correlated with y, of either sign."""
    keep = whole(keep, "keep", 1, X.shape[1])
    return np.argsort(-np.abs(label_correlations(X, y)))[:keep]


def nearest_label(X: Floats, y: Indices, X_new: Floats) -> Indices:
    """For each new row, the label of the closest training row."""
    gaps = X_new[:, None] - X
    distances_sq = np.vecdot(gaps, gaps)  # each gap's sum of squares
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
    X: Floats, y: Indices, splits: Iterable[Split], most: int
) -> Floats:
    """Leaky and honest error rates (2, most), keeping 1 to `most`.

    A squared distance is a sum over the kept columns, so one running
    sum gives `nearest_label` for every number of columns at once.
    """
    leaky = top_features(X, y, most)
    mistakes = []
    for train, test in splits:
        honest = top_features(X[train], y[train], most)
        Z = X.T[np.column_stack([leaky, honest])]
        seen, held = Z.take(train, axis=2), Z.take(test, axis=2)
        squares = (held[..., None] - seen[:, :, None]) ** 2
        for before, column in pairwise(squares):
            column += before  # several times quicker than cumsum
        mistakes.append(y[train][squares.argmin(axis=3)] != y[test])
    return np.asarray(np.concatenate(mistakes, axis=2).mean(axis=2).T)
