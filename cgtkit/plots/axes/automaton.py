"""Cellular automata, from plain data: rows of cells, or the step at which each cell is born."""

from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, ListedColormap
from matplotlib.ticker import MaxNLocator

from cgtkit.errors import InputError
from cgtkit.plots.axes.canvas import ScaledText, new_axes
from cgtkit.plots.axes.heaps import rule_cells, whole_ticks
from cgtkit.scene import Text, colours
from cgtkit.words import shorten

MAX_CELLS = 16_000_000
MAX_NUMBERED = 25
MAX_RULED = 70
DEAD_LETTERS = "0. _"

Cells = dict[tuple[int, int], int]


def draw_automaton(data: Any, upward: bool | None, ax: Axes | None) -> Axes:
    is_plane = isinstance(data, Mapping | Set)
    cells = _of_plane(data) if is_plane else _of_rows(data)
    if not cells:
        raise InputError("There are no cells to draw.")
    columns, rows = (range(min(span), max(span) + 1) for span in zip(*cells, strict=True))
    if len(columns) * len(rows) > MAX_CELLS:
        raise InputError(f"{len(columns):,} by {len(rows):,} cells are too many to draw.")
    has_steps = isinstance(data, Mapping)
    live = cells if has_steps else {cell: state for cell, state in cells.items() if state}
    grid = np.full((len(rows), len(columns)), np.nan)
    for (x, y), state in live.items():
        grid[y - rows.start, x - columns.start] = state
    scale = min(0.3, 7.5 / len(columns), 5.2 / len(rows))
    width, height = len(columns) * scale + 0.8 + has_steps, len(rows) * scale + 0.7
    ax = new_axes(ax, max(2.5, width), max(1.8, height))
    least, most = min(live.values(), default=1), max(live.values(), default=1)
    image = ax.imshow(
        grid,
        cmap=_palette(most - least + 1).with_extremes(bad="#faf5e8"),
        vmin=least - 0.5,
        vmax=most + 0.5,
        origin="lower",
        extent=(columns.start - 0.5, columns.stop - 0.5, rows.start - 0.5, rows.stop - 0.5),
        interpolation="nearest",
    )
    if max(grid.shape) <= MAX_RULED:
        rule_cells(ax, columns, rows)
    if has_steps and max(grid.shape) <= MAX_NUMBERED:
        _write_steps(live, (least + most) / 2, ax)
    if most > least:
        ticks = MaxNLocator(integer=True)
        ax.figure.colorbar(
            image, ax=ax, ticks=ticks, label="born at step" if has_steps else "state"
        )
    ax.yaxis.set_inverted(not (is_plane if upward is None else upward))
    ax.set_ylabel("" if is_plane else "row")
    ax.spines[:].set_visible(False)
    whole_ticks(ax)
    return ax


def _palette(states: int) -> Colormap:
    """Dark to light, so that the order can be read in grey too."""
    if states == 1:
        return ListedColormap([colours.BLACK])
    return ListedColormap(colormaps["viridis"](np.linspace(0, 0.93, min(states, 256))))


def _write_steps(cells: Cells, middle: float, ax: Axes) -> None:
    size = min(0.5, 1.2 / max(len(str(step)) for step in cells.values()))
    for (x, y), step in cells.items():
        ink = colours.WHITE if step <= middle else colours.INK
        ax.add_artist(ScaledText(Text(x, y, str(step), size, fill=ink), down=-1))


def _of_plane(data: Any) -> Cells:
    cells = {}
    for cell, step in data.items() if isinstance(data, Mapping) else ((c, 1) for c in data):
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise InputError(f"A cell is a pair (x, y), not {shorten(repr(cell))}.")
        cells[_whole(cell[0], "x"), _whole(cell[1], "y")] = _whole(step, f"The step of {cell}")
    return cells


def _of_rows(data: Any) -> Cells:
    if isinstance(data, str):
        data = data.replace("|", "\n").splitlines()
    rows = list(data) if isinstance(data, Iterable) else [data]
    if not all(isinstance(row, Iterable) for row in rows):
        raise InputError("Expected rows of cells, a set of cells, or a dict from cell to step.")
    cells: Cells = {}
    for y, row in enumerate(rows):
        if isinstance(row, Set):
            cells |= {(_whole(x, f"A cell of row {y}"), y): 1 for x in row}
            continue
        for x, cell in enumerate(row):
            state = cell not in DEAD_LETTERS if isinstance(cell, str) else cell
            cells[x, y] = _whole(state, f"Cell {x} of row {y}")
    return cells


def _whole(number: Any, what: str) -> int:
    if not isinstance(number, Integral | np.bool_):
        raise InputError(f"{what} must be a whole number, not {shorten(repr(number))}.")
    return int(number)
