"""Rows and columns that show as a table, in a notebook and as plain text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from typing import Any, ClassVar

from cgtkit.words import in_columns, shorten

ROWS_SHOWN = 60


class Tabular:
    """A subclass gives `headings` and `rows`. `pandas.DataFrame(table)` takes named rows."""

    headings: ClassVar[tuple[str, ...]]

    @property
    def rows(self) -> Sequence[Sequence[Any]]:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Any:
        return self.rows[index]

    def _texts(self) -> list[list[str]]:
        shown = [[_text(cell) for cell in row] for row in self.rows[:ROWS_SHOWN]]
        return [list(self.headings), *shown]

    def _rest(self) -> str:
        return f"and {len(self) - ROWS_SHOWN:,} more rows" if len(self) > ROWS_SHOWN else ""

    def __repr__(self) -> str:
        return f"{in_columns(self._texts(), gap=2)}\n{self._rest()}".rstrip()

    def _repr_html_(self) -> str:
        head, *body = self._texts()
        rows = [_html_row("th", head), *(_html_row("td", row) for row in body)]
        # The class keeps MathJax from reading a dollar sign in somebody's name as mathematics.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</table>{self._rest()}'


def _text(cell: object) -> str:
    if cell is None:
        return "?"
    is_plain = isinstance(cell, str | Fraction)
    return shorten(
        f"{cell:g}" if isinstance(cell, float) else str(cell) if is_plain else repr(cell), 90
    )


def _html_row(tag: str, cells: Sequence[str]) -> str:
    inner = "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inner}</tr>"
