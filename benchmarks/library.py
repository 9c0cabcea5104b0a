"""The package's functions, beside the libraries that do the same jobs and at large sizes."""

import sys
import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import LeaveOneOut, cross_val_score

import bvcv_snippets as book
from benchmarks.common import Row, peer_packages, seconds
from bvcv_snippets.designs import running_problem
from bvcv_snippets.example import GRID, SIGMA, even_inputs, noisy_labels, random_sample, true_curve
from bvcv_snippets.ridge import RidgeModel, ridge_loo_mse


def measure() -> Iterator[Row]:
    yield from _bias_variance()
    X, y = load_diabetes(return_X_y=True)
    ours = seconds(lambda: ridge_loo_mse(X, y, 1), 501)
    mse = "neg_mean_squared_error"
    refitted = seconds(lambda: cross_val_score(Ridge(), X, y, cv=LeaveOneOut(), scoring=mse), 3)
    yield Row("Leave-one-out ridge, beside `cross_val_score`", ours, "s", 1000, refitted)
    shortcut = seconds(lambda: RidgeCV(alphas=[1]).fit(X, y), 101)
    yield Row("Leave-one-out ridge, beside `RidgeCV`", ours, "s", 1, shortcut)
    yield Row("A million refits of a cubic, peak memory", _million_refits(), "MB", 1000)


def _bias_variance() -> Iterator[Row]:
    sys.path.append(str(peer_packages("mlxtend==0.25.0", "pandas==3.1.2")))
    from mlxtend.evaluate import bias_variance_decomp

    rng = np.random.RandomState(0)
    x, y = random_sample(100, rng)
    truth = true_curve(GRID)
    features, on_grid = np.vander(x, 4), np.vander(GRID, 4)

    def relabelled() -> object:
        labels = noisy_labels(x, rng, sets=200)
        return book.bias_variance(book.fit_predict(x, labels, 3, GRID), truth)

    def resampled() -> object:
        rows = rng.randint(100, size=(200, 100))
        return book.bias_variance(book.fit_predict(x[rows], y[rows], 3, GRID), truth)

    model = LinearRegression(fit_intercept=False)
    peer = seconds(lambda: bias_variance_decomp(model, features, y, on_grid, truth, "mse", 200), 9)
    # The book refits to fresh labels. mlxtend resamples rows, so its inputs differ every time.
    for how, ours in [("fresh labels", relabelled), ("resampled rows", resampled)]:
        yield Row(f"Bias and variance ({how}), beside mlxtend", seconds(ours, 101), "s", 100, peer)


def _million_refits() -> float:
    tracemalloc.start()
    x, y = random_sample(12, np.random.RandomState(0), sets=1_000_000)
    book.bias_variance(book.fit_predict(x, y, 3, GRID), true_curve(GRID))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth() -> Iterator[Row]:
    """The exported functions and `ridge_loo_mse`, at a usual size and at a hundred times that."""
    small, large = _calls(1_000), _calls(100_000)
    for name in small:
        yield Row(f"`{name}`, 1,000", seconds(small[name], 9), "s")
        yield Row(f"`{name}`, 100,000", seconds(large[name], 3), "s")


def _calls(size: int) -> dict[str, Callable[[], object]]:
    rng, truth = np.random.RandomState(0), true_curve(GRID)
    xs, ys = random_sample(30, rng, sets=size)
    preds, sets = book.fit_predict(xs, ys, 3, GRID), list(zip(xs, ys, strict=True))
    x = even_inputs(size)
    y, X, splits = noisy_labels(x, rng), rng.normal(size=(size, 10)), book.kfold_indices(size)
    return {
        "fit_predict": lambda: book.fit_predict(xs, ys, 3, GRID),
        "bias_variance": lambda: book.bias_variance(preds, truth),
        "simulate": lambda: book.simulate(sets, 3, GRID, truth),
        "exact_bias_variance": lambda: book.exact_bias_variance(x, 3, GRID, true_curve, SIGMA),
        "kfold_indices": lambda: book.kfold_indices(size, rng=rng),
        "cross_validate": lambda: book.cross_validate(RidgeModel(1), X, y, splits),
        "cv_mse": lambda: book.cv_mse(x, y, 3),
        "ridge_loo_mse": lambda: ridge_loo_mse(X, y, 1),
        "measure_decomposition": lambda: book.measure_decomposition(
            RidgeModel(), running_problem(30), refits=size
        ),
        "standard_error": lambda: book.standard_error(y),
        "table": lambda: repr(book.table({"x": x, "y": y})),
    }
