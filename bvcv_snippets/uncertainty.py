"""Cross-validation of least squares on many data sets at once."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from bvcv_snippets.arrays import BLOCK_VALUES, Floats, Indices, Split
from bvcv_snippets.averages import standard_error


def held_out_losses(
    X: Floats, y: Floats, splits: Iterable[Split]
) -> Floats:
    """Least squares' held-out squared errors, split after split.

    X is (B, n, p) and y is (B, n): B data sets, split alike. Each
    split must train on all the rows that it does not hold out.
    """
    _, n, p = X.shape
    tests = []
    for train, test in splits:
        if not p <= len(train) == n - len(test):
            raise ValueError(
                "splits must train on all the rows not held out, "
                f"and on at least p = {p} of them"
            )
        tests.append(test)
    # Neighbouring splits of one size are taken together.
    runs = [np.array(list(run)) for _, run in groupby(tests, len)]
    step = max(1, BLOCK_VALUES // (p * sum(map(len, tests))))
    blocks = [slice(at, at + step) for at in range(0, len(X), step)]
    return np.vstack([_errors(X[b], y[b], runs) ** 2 for b in blocks])


def _errors(X: Floats, y: Floats, runs: list[Indices]) -> Floats:
    """Held-out errors, for runs (splits, rows) of held-out rows."""
    sets, _, p = X.shape
    y = y[..., None]
    XtX, Xty = X.mT @ X, X.mT @ y
    if any(rows.shape[1] < p for rows in runs):
        pulls = X @ np.linalg.inv(XtX)  # the hat matrix is pulls @ X.mT
        residuals = y - pulls @ Xty
    found = []
    for rows in runs:
        X_out, held = X.take(rows, axis=1), rows.shape[1]
        # Two exact routes. Take the one with fewer equations.
        if held < p:
            # The leave-one-out shortcut, for several rows at once.
            hat = pulls.take(rows, axis=1) @ X_out.mT
            left = residuals.take(rows, axis=1)
            errors = np.linalg.solve(np.eye(held) - hat, left)
        else:
            # Refit, with these rows' share taken out of the sums.
            y_out = y.take(rows, axis=1)
            weights = np.linalg.solve(
                XtX[:, None] - X_out.mT @ X_out,
                Xty[:, None] - X_out.mT @ y_out,
            )
            errors = y_out - X_out @ weights
        found.append(errors.reshape(sets, -1))
    return np.hstack(found)


def fitted_weights(X: Floats, y: Floats) -> Floats:
    """Least-squares weights (B, p) for each of B data sets."""
    weights = np.linalg.solve(X.mT @ X, X.mT @ y[..., None])
    return np.asarray(weights[..., 0], dtype=float)


def usual_interval(losses: Floats) -> tuple[Floats, Floats]:
    """The 90% interval for the mean of each row of losses (B, n)."""
    mean, margin = losses.mean(axis=1), 1.645 * standard_error(losses.T)
    return mean - margin, mean + margin


def misses(losses: Floats, target: Floats | float) -> Floats:
    """1 where the usual interval misses its target, and 0 elsewhere."""
    low, high = usual_interval(losses)
    return ((target < low) | (target > high)).astype(float)
