"""Array types, checks on arguments, and work in blocks."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Split = tuple[Indices, Indices]

# Large batches are taken in blocks of about this many numbers, so that
# the memory for working does not grow with the batch.
BLOCK_VALUES = 100_000


def finite(
    values: ArrayLike, name: str, *, ndim: int | None = None
) -> Floats:
    """`values` as a non-empty array of finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a regular array of numbers: {error}"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape})")
    if array.ndim == 0 or ndim not in (None, array.ndim):
        raise ValueError(
            f"{name} must be {ndim or 'at least 1'}-dimensional, "
            f"but has shape {array.shape}"
        )
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise ValueError(f"{name} holds a value that is not finite")
    return array


def whole(value: Any, name: str, low: int, high: float = np.inf) -> int:
    """`value` as an integer between `low` and `high`, inclusive."""
    if isinstance(value, Integral) and low <= int(value) <= high:
        return int(value)
    limit = "up" if high == np.inf else f"to {high}"
    raise ValueError(
        f"{name} must be a whole number from {low} {limit}, "
        f"but is {value!r}"
    )


def column_variances(array: Floats) -> Floats:
    """`array.var(axis=0)`, without a copy of the whole array."""
    mean = array.mean(axis=0)
    blocks = np.array_split(array, 1 + array.size // BLOCK_VALUES)
    squares = [((block - mean) ** 2).sum(axis=0) for block in blocks]
    return np.sum(squares, axis=0) / len(array)


def same_length(**lengths: int) -> None:
    """Refuse arguments whose lengths should agree and do not."""
    if len(set(lengths.values())) > 1:
        found = " and ".join(
            f"{name} has {size}" for name, size in lengths.items()
        )
        raise ValueError(f"lengths must match, but {found}")
