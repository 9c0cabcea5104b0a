"""Least-squares polynomials, fitted many at a time."""

from math import prod

import numpy as np
from numpy.typing import ArrayLike

from bvcv_snippets.arrays import (
    BLOCK_VALUES,
    Floats,
    finite,
    same_length,
    whole,
)


def fit_predict(
    x: ArrayLike, y: ArrayLike, degree: int, grid: ArrayLike
) -> Floats:
    """Predictions on `grid` of the least-squares polynomial.

    `x` and `y` are (..., n), and their leading axes broadcast as a
    batch of training sets. `grid` is (m,). The result is (..., m).

    >>> fit_predict([0, 1, 2], [1, 3, 5], 1, [10]).round(6)
    array([21.])
    """
    x, y = finite(x, "x"), finite(y, "y")
    grid = finite(grid, "grid", ndim=1)
    same_length(x=x.shape[-1], y=y.shape[-1])
    if x.ndim == 1:
        weights, on_grid = _factors(x, degree, grid)
        return (y @ weights.T) @ on_grid.T
    try:
        x, y = np.broadcast_arrays(x, y)
    except ValueError:
        raise ValueError(
            f"x of shape {x.shape} and y of shape {y.shape} do not "
            "broadcast as a batch"
        ) from None
    *batch, n = x.shape
    x, y = x.reshape(-1, n), y.reshape(-1, n)
    preds = np.empty((len(x), len(grid)))
    per_set = (n + len(grid)) * (whole(degree, "degree", 0) + 1)
    step = max(1, BLOCK_VALUES // per_set)
    for start in range(0, len(x), step):
        block = slice(start, start + step)
        preds[block] = _fit_each(x[block], y[block], degree, grid)
    return preds.reshape(*batch, len(grid))


def smoother_matrix(
    x: ArrayLike, degree: int, grid: ArrayLike
) -> Floats:
    """The (m, n) matrix S for which the predictions are S @ y."""
    weights, on_grid = _factors(
        finite(x, "x", ndim=1), degree, finite(grid, "grid", ndim=1)
    )
    return on_grid @ weights


def _factors(
    x: Floats, degree: int, grid: Floats
) -> tuple[Floats, Floats]:
    """Maps from labels to coefficients, and from those to `grid`."""
    on_x, on_grid = _legendre(x, degree, grid)
    q, r = np.linalg.qr(on_x[:-1].T)
    return np.linalg.inv(r) @ q.T, on_grid[:-1].T


def _fit_each(
    x: Floats, y: Floats, degree: int, grid: Floats
) -> Floats:
    """For (B, n) sets that have inputs of their own.

    This is modified Gram-Schmidt, on all the sets at once. With the
    labels as its last vector, it is as accurate as NumPy's QR.
    """
    vectors, on_grid = _legendre(x, degree, grid)
    vectors[-1] = y
    r = np.zeros((degree + 1, degree + 2, len(x)))
    for k, vector in enumerate(vectors[:-1]):
        dots = np.vecdot(vectors[k:], vector)
        r[k, k:] = dots / dots[0]
        if k < degree:
            for later in range(k + 1, degree + 2):
                vectors[later] -= r[k, later, :, None] * vector
    coefficients = r[:, -1]
    for k in range(degree, 0, -1):
        coefficients[:k] -= r[:k, k] * coefficients[k]
    preds: Floats = np.einsum("kb,kbm->bm", coefficients, on_grid[:-1])
    return preds


def _legendre(
    x: Floats, degree: int, grid: Floats
) -> tuple[Floats, Floats]:
    """Polynomials 0 to `degree`, then a spare row, on x and on grid.

    Raw powers of years or prices are nearly collinear. With each
    set's x put on [-1, 1], these span the same curves and are not.
    """
    degree = whole(degree, "degree", 0)
    centre, radius = _span(x, degree)
    wide = (*x.shape[:-1], len(grid))
    # One array, filled in place: taking many from the system at each
    # call costs more than the arithmetic does.
    rows = np.empty((degree + 2, x.size + prod(wide)))
    on_x = rows[:, : x.size].reshape(-1, *x.shape)
    on_grid = rows[:, x.size :].reshape(-1, *wide)
    rows[0] = 1
    np.divide(x - centre, radius, out=on_x[1])
    np.divide(grid - centre, radius, out=on_grid[1])
    for k in range(2, degree + 1):
        np.multiply(rows[1], rows[k - 1], out=rows[k])
        rows[k] *= (2 * k - 1) / k
        rows[k] -= (k - 1) / k * rows[k - 2]
    return on_x, on_grid


def _span(x: Floats, degree: int) -> tuple[Floats, Floats]:
    """The centre and radius of each set, which must fix the degree."""
    ordered = np.sort(x)
    steps = ordered[..., 1:] > ordered[..., :-1]
    distinct = 1 + steps.sum(axis=-1).min()
    if distinct <= degree:
        raise ValueError(
            f"x has {distinct} distinct values, but degree {degree} "
            f"needs at least {degree + 1}"
        )
    low, high = ordered[..., :1], ordered[..., -1:]
    return (low + high) / 2, np.where(high > low, (high - low) / 2, 1)
