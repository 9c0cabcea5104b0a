"""Calling a function on one case, and comparing what came back."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from numbers import Number
from typing import Any

import numpy as np

# A generator is read no further than this, in case it never ends.
_MAX_ITEMS = 100_000


@dataclass
class Result:
    value: Any = None
    error: BaseException | None = None

    def matches(self, other: Result) -> bool:
        if self.error or other.error:
            return isinstance(self.error, type(other.error))
        return same(self.value, other.value)


def call(function: Callable[..., Any], case: Any, *first: Any) -> Result:
    """The case is copied, so that a function which changes its arguments harms no later call."""
    case = deepcopy(case)
    try:
        value = function(*first, **case) if isinstance(case, dict) else function(*first, *case)
        return Result(list(islice(value, _MAX_ITEMS)) if isinstance(value, Iterator) else value)
    except (Exception, SystemExit) as error:
        return Result(error=error)


def same(a: Any, b: Any) -> bool:
    """Equal to within rounding, whether held in lists, tuples, ranges or arrays."""
    if _is_numeric(a) and _is_numeric(b):
        if np.shape(a) != np.shape(b):
            return False
        try:
            # NumPy would hold a Fraction or a very large integer as an object, and not compare it.
            a, b = (v if isinstance(v, np.ndarray) else complex(v) for v in (a, b))
        except OverflowError:
            return type(a) is type(b) and bool(a == b)
        return bool(np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if _is_sequence(a) and _is_sequence(b):
        return len(a) == len(b) and all(map(same, a, b, strict=True))
    return not (_is_sequence(a) or _is_sequence(b)) and bool(a == b)


def form(value: Any) -> str:
    """What kind of thing a value is, in words that do not give the answer away."""
    if value is None:
        return "nothing (None)"
    if _is_numeric(value) and np.ndim(value) == 0:
        return "one number"
    # Asked first, since the rows of a np.matrix are matrices, without end.
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return f"an array of shape {value.shape}"
    if _is_sequence(value):
        forms = list(dict.fromkeys(map(form, value)))
        if forms == ["one number"]:
            return f"{len(value)} number{'s' if len(value) > 1 else ''} in a sequence"
        if isinstance(value, np.ndarray):
            return f"an array of shape {value.shape}"
        return f"{len(value)} items ({'; '.join(forms[:2])})" if forms else "an empty sequence"
    return f"a {type(value).__name__}"


def preview(value: Any) -> str:
    with np.printoptions(precision=4, threshold=12, edgeitems=3, legacy="1.25"):
        text = " ".join((f"{value:.6g}" if isinstance(value, float) else repr(value)).split())
    return text if len(text) <= 120 else f"{text[:120]}…"


def _is_numeric(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "biuf"
    return isinstance(value, Number | np.bool_)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )
