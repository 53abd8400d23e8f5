"""Boards of three-state cells as numbers in base 3, and their classes under symmetry."""

import re
from collections.abc import Iterable
from functools import lru_cache

from cgtkit.errors import InputError, whole_number
from cgtkit.games import Grid
from cgtkit.games.bases import boardtext
from cgtkit.games.bases.layout import ORTHOGONAL, Ways, grid_layout
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, check_time, time_limit
from cgtkit.words import shorten

MOST_CELLS_LISTED = 12
Order = tuple[int, ...]


class Board(Grid):
    """A board that is given as text, and so belongs to no game."""

    letters = ".xo"
    aliases = {"0": ".", "1": "x", "2": "o"}  # noqa: RUF012


def board_code(board: Grid | str) -> int:
    """The board as a number in base 3, read row by row with the top left cell as the first digit.

    Empty is 0, x is 1 and o is 2. In a game with other letters, its first two pieces are 1 and 2.

    >>> board_code(".x....o..."), board_code(TicTacToe("...|...|.xo"))
    (6615, 5)
    """
    return _number(_digits(_grid(board)))


def board_from_code(code: int, rows: int, columns: int) -> str:
    """The text of the board that has this code.

    >>> board_from_code(5, 3, 3)
    '...|...|.xo'
    """
    rows, columns = boardtext.check_size(Board, rows, columns)
    code, cells = whole_number(code, "A code"), rows * columns
    if code >= 3**cells:
        raise InputError(f"The codes of a {rows} by {columns} board are below 3^{cells}.")
    letters = "".join(".xo"[digit] for digit in _digits_of(code, cells))
    return "|".join(re.findall("." * columns, letters))


def least_code(board: Grid | str, *, reflections: bool = True) -> int:
    """The least code among a board's rotations and reflections, which names its symmetry class.

    These are the symmetries of the board; the game's rules need not share them all.

    >>> least_code("x..|...|..."), least_code("xo|..", reflections=False), least_code("xo|..")
    (1, 7, 5)
    """
    grid = _grid(board)
    return _least(_digits(grid), symmetries(grid.height, grid.width, grid.ways, bool(reflections)))


def symmetry_classes(
    boards: Iterable[Grid | str] | int,
    columns: int | None = None,
    *,
    reflections: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> dict[int, list[int]]:
    """The codes in each symmetry class, by least code: of some boards, or of all of a size.

    >>> len(symmetry_classes(3, 3)), symmetry_classes(["x.|..", ".x|..", "xo|.."])
    (2862, {1: [9, 27], 5: [45]})
    """
    classes: dict[int, set[int]] = {}
    with time_limit(timeout):
        for least, code in (
            _classify(boards, reflections)
            if isinstance(boards, Iterable) and not isinstance(boards, str) and columns is None
            else _classify_all(boards, columns, reflections)
        ):
            check_time()
            classes.setdefault(least, set()).add(code)
    return {least: sorted(classes[least]) for least in sorted(classes)}


def _classify(boards: Iterable[Grid | str], reflections: bool) -> Iterable[tuple[int, int]]:
    sizes = set()
    for grid in map(_grid, boards):
        sizes.add((grid.height, grid.width))
        if len(sizes) > 1:
            raise InputError("Codes can be compared only among boards of one size.")
        yield least_code(grid, reflections=reflections), board_code(grid)


def _classify_all(rows: object, columns: object, reflections: bool) -> Iterable[tuple[int, int]]:
    if columns is None or not isinstance(rows, int):
        raise InputError("symmetry_classes takes a list of boards, or the rows and the columns.")
    height, width = boardtext.check_size(Board, rows, columns)
    if height * width > MOST_CELLS_LISTED:
        raise InputError(f"All boards can be listed for at most {MOST_CELLS_LISTED} cells.")
    orders = symmetries(height, width, ORTHOGONAL, bool(reflections))
    for code in range(3 ** (height * width)):
        yield _least(_digits_of(code, height * width), orders), code


@lru_cache(maxsize=64)
def symmetries(height: int, width: int, ways: Ways, reflections: bool) -> list[Order]:
    """Each turn or reflection that keeps neighbours together, as an order of reading the cells."""
    rows = [tuple(range(row * width, (row + 1) * width)) for row in range(height)]
    images = []
    for _ in range(4):
        images += [rows, rows[::-1]] if reflections else [rows]
        rows = list(zip(*rows[::-1], strict=True))
    orders = [
        tuple(cell for row in image for cell in row) for image in images if len(image) == height
    ]
    layout = grid_layout(height, width, ways)
    links = {(layout.index[a], layout.index[b]) for a in layout.names for b in layout.neighbours[a]}
    return [order for order in orders if all((order[a], order[b]) in links for a, b in links)]


def _grid(board: object) -> Grid:
    if not isinstance(board, Grid | str):
        raise InputError(f'Expected a board, or text like "x.|.o", not {shorten(repr(board))}.')
    return Board(board) if isinstance(board, str) else board


def _digits(grid: Grid) -> list[int]:
    is_usual = "x" in grid.letters and "o" in grid.letters
    states = ".xo" if is_usual else "." + grid.letters.replace(".", "")[:2]
    if other := set(grid.cells) - set(states):
        raise InputError(
            f"A code has three states for a cell, here {' '.join(states)}, "
            f"but this board also has {' '.join(sorted(other))}."
        )
    return [states.index(letter) for letter in grid.cells]


def _digits_of(code: int, cells: int) -> list[int]:
    digits = []
    for _ in range(cells):
        code, digit = divmod(code, 3)
        digits.append(digit)
    return digits[::-1]


def _number(digits: Iterable[int]) -> int:
    code = 0
    for digit in digits:
        code = 3 * code + digit
    return code


def _least(digits: list[int], orders: list[Order]) -> int:
    return _number(min([digits[cell] for cell in order] for order in orders))
