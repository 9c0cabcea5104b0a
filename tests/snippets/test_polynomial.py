import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

from bvcv_snippets import fit_predict
from bvcv_snippets.example import GRID, noisy_labels, random_sample, true_curve
from bvcv_snippets.polynomial import smoother_matrix


@given(seed=st.integers(0, 999), degree=st.integers(0, 9), spare=st.integers(6, 30))
def test_fits_agree_with_numpy_and_with_the_smoother_matrix(seed, degree, spare):
    x, y = random_sample(degree + spare, np.random.RandomState(seed))
    grid = np.linspace(x[0], x[-1], 9)
    preds = fit_predict(x, y, degree, grid)
    assert preds == pytest.approx(Polynomial.fit(x, y, degree)(grid), rel=1e-6, abs=1e-6)
    assert smoother_matrix(x, degree, grid) @ y == pytest.approx(preds, rel=1e-6, abs=1e-6)


def test_lists_work():
    assert fit_predict([0, 1, 2], [1, 3, 5], 1, [10, -1]) == pytest.approx([21, -1])
    assert fit_predict([[7, 7]], [[1, 3]], 0, [0]).tolist() == [[pytest.approx(2)]]


@pytest.mark.parametrize(
    ("x_batch", "y_batch"), [((), (4,)), ((4,), ()), ((4,), (4,)), ((3, 1), (2,)), ((), (2, 3))]
)
def test_leading_axes_broadcast(x_batch, y_batch):
    rng = np.random.RandomState(0)
    x, y = rng.uniform(0, 4, (*x_batch, 10)), rng.normal(size=(*y_batch, 10))
    preds = fit_predict(x, y, 2, GRID)
    x, y = np.broadcast_arrays(x, y)
    assert preds.shape == (*x.shape[:-1], len(GRID))
    for index in np.ndindex(x.shape[:-1]):
        assert preds[index] == pytest.approx(np.polyval(np.polyfit(x[index], y[index], 2), GRID))


def test_a_long_batch_equals_its_sets_fitted_alone():
    x, y = random_sample(12, np.random.RandomState(0), sets=5000)
    preds = fit_predict(x, y, 3, GRID)
    for row in (*range(0, 5000, 250), 4999):
        assert preds[row] == pytest.approx(fit_predict(x[row], y[row], 3, GRID))


@pytest.mark.parametrize(("n", "degree"), [(10, 9), (12, 9), (40, 20)])
def test_a_batch_of_badly_spread_sets_is_fitted_as_accurately_as_each_alone(n, degree):
    x, y = random_sample(n, np.random.RandomState(0), sets=300)
    alone = np.array([fit_predict(*pair, degree, GRID) for pair in zip(x, y, strict=True)])
    size = np.abs(alone).max(axis=1, keepdims=True)
    assert np.abs((fit_predict(x, y, degree, GRID) - alone) / size).max() < 1e-5


@pytest.mark.parametrize(("origin", "unit"), [(1990, 8), (250_000, 1e5), (1.7e9, 86400), (0, 1e-9)])
@pytest.mark.parametrize("sets", [None, 3])
def test_years_and_prices_are_fitted_as_accurately(origin, unit, sets):
    x, y = random_sample(60, np.random.RandomState(0), sets=sets)
    moved = fit_predict(origin + unit * x, y, 9, origin + unit * GRID)
    assert moved == pytest.approx(fit_predict(x, y, 9, GRID), abs=1e-8)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": [], "y": []}, "x is empty"),
        ({"y": np.empty((0, 3))}, "y is empty"),
        ({"grid": []}, "grid is empty"),
        ({"y": [1, 2]}, "x has 3 and y has 2"),
        ({"x": [[0, 1, 2]] * 2, "y": [[0, 1, 2]] * 3}, r"x of shape \(2, 3\) and y of shape"),
        ({"x": [[0, 1, 2], [0, 1]]}, "x must be a regular array"),
        ({"x": [0, 1, np.nan]}, "x holds a value that is not finite"),
        ({"y": [0, 1, np.inf]}, "y holds a value that is not finite"),
        ({"grid": [np.nan]}, "grid holds a value that is not finite"),
        ({"grid": [[1]]}, "grid must be 1-dimensional"),
        ({"degree": -1}, "degree must be a whole number"),
        ({"degree": 1.5}, "degree must be a whole number"),
        ({"degree": 3}, "x has 3 distinct values, but degree 3"),
        ({"x": [[0, 1, 2], [5, 5, 5]]}, "x has 1 distinct values, but degree 1"),
    ],
)
def test_bad_arguments_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        fit_predict(**{"x": [0, 1, 2], "y": [1, 3, 5], "degree": 1, "grid": [1]} | change)


def test_reference_predictions_on_five_points():
    x = [0.5, 1, 2, 3, 3.5]
    y = noisy_labels(x, np.random.RandomState(0))
    found = [true_curve(2), *fit_predict(x, y, 1, [2]), *fit_predict(x, y, 4, [2])]
    assert found == pytest.approx([0.1411, 0.4318, 0.4347], abs=5e-5)
