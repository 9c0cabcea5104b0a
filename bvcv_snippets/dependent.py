"""Data whose rows are related, and a model that exploits it."""

from typing import Self

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from bvcv_snippets.arrays import Floats, Indices, finite
from bvcv_snippets.ridge import regression_rows


class NearestRow:
    """Predict the label of the closest training row."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the rows."""
        self.X, self.y = regression_rows(X, y)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """One prediction for each row of X; ties go to the first."""
        gaps = finite(X, "X", ndim=2)[:, None] - self.X
        distances_sq = np.einsum("ijk,ijk->ij", gaps, gaps)
        return self.y[distances_sq.argmin(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Minus the MSE, so that higher is better."""
        X, y = regression_rows(X, y)
        return -float(np.mean((y - self.predict(X)) ** 2))


def clinic_visits(
    patients: int, visits: int, rng: RandomState
) -> tuple[Floats, Floats, Indices]:
    """X, y and each row's patient. X identifies, and does no more.

    A patient has four usual readings and, unrelated to them, a usual
    label. Each visit records all five with a little noise.
    """
    patient = np.repeat(np.arange(patients), visits)
    usual = rng.normal(size=(patients, 5))
    seen = usual[patient] + rng.normal(0, 0.2, (len(patient), 5))
    return seen[:, :4], seen[:, 4], patient


def random_walk(days: int, rng: RandomState) -> tuple[Floats, Floats]:
    """The day as one column, and a price that moves by pure chance."""
    day = np.arange(days, dtype=float)[:, None]
    return day, 100 + rng.normal(size=days).cumsum()
