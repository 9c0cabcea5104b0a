"""Small labelled tables, as HTML in a notebook and as text elsewhere."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from bvcv_snippets.arrays import same_length


@dataclass(repr=False)
class Table:
    """Rows of text. The first row and first column are headings."""

    rows: list[tuple[str, ...]]

    def __repr__(self) -> str:
        columns = zip(*self.rows, strict=True)
        widths = [max(map(len, column)) for column in columns]
        return "\n".join(
            "  ".join(map(str.rjust, row, widths, strict=True))
            for row in self.rows
        )

    def _repr_html_(self) -> str:
        names, *rows = ([*map(escape, row)] for row in self.rows)
        head = "".join(f'<th scope="col">{name}</th>' for name in names)
        body = "".join(
            f'<tr><th scope="row">{first}</th>'
            + "".join(f"<td>{entry}</td>" for entry in rest)
            + "</tr>"
            for first, *rest in rows
        )
        return (
            f'<table class="results"><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>"
        )


def table(
    columns: Mapping[str, Iterable[Any]], *, decimals: int = 4
) -> Table:
    """A table of named columns, with floats to `decimals` places.

    >>> table({"degree": [1, 3], "MSE": [0.28, 0.118]}, decimals=2)
    degree   MSE
         1  0.28
         3  0.12
    """
    if not hasattr(columns, "items"):
        raise ValueError(
            "columns must be a dict from each heading to its values"
        )
    texts = {
        name: [_as_text(value, decimals) for value in column]
        for name, column in columns.items()
    }
    same_length(**{name: len(text) for name, text in texts.items()})
    return Table([tuple(texts), *zip(*texts.values(), strict=True)])


def _as_text(value: Any, decimals: int) -> str:
    if not isinstance(value, float | np.floating):
        return str(value)
    if abs(float(value)) >= 1e6:
        return f"{value:.2e}".replace("-", "−")
    # "z" keeps a value that rounds to zero from printing as −0.
    return f"{value:z,.{decimals}f}".replace("-", "−")
