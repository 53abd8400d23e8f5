"""The base for games on one row of cells."""

from typing import ClassVar

from cgtkit.errors import BoardError, whole_number
from cgtkit.games.bases import boardtext
from cgtkit.games.bases.grid import Grid
from cgtkit.games.bases.layout import Layout, strip_layout
from cgtkit.scene import Shape, pieces


class Strip(Grid):
    """A board of one row, made from its text or its length. Cells are named 1, 2, 3, ...

    >>> ToadsAndFrogs("T..F").find(".")
    ['2', '3']
    """

    max_cells: ClassVar[int] = 100_000
    small_size: ClassVar[tuple[int, ...]] = (6,)

    def __init__(self, board: str | int) -> None:
        if not isinstance(board, str):
            board = self.start(*self.rows_and_columns((board,)))
        rows = boardtext.read_rows(type(self), board) if board.strip() else [""]
        if len(rows) > 1:
            raise BoardError(f"{type(self).__name__} is played on one row, not on {len(rows)}.")
        self.cells = rows[0]
        self.width = len(rows[0])

    @classmethod
    def rows_and_columns(cls, size: tuple[int, ...]) -> tuple[int, int]:
        if len(size) != 1:
            raise BoardError(f"The size of a {cls.__name__} row is one number, its length.")
        length = whole_number(size[0], f"The length of a {cls.__name__} row")
        boardtext.check_cells(cls, length)
        return 1, length

    @property
    def height(self) -> int:
        return 1

    @property
    def layout(self) -> Layout:
        return strip_layout(self.width)

    def runs(self) -> list["Strip"]:
        """The stretches of pieces between empty cells."""
        return [self.replace(cells=run, width=len(run)) for run in self.cells.split(".") if run]

    def naming(self) -> str:
        return "List the numbers of the cells that the move uses, in order."

    def captions(self) -> list[Shape]:
        return [pieces.caption(x, -0.75, cell) for x, cell in enumerate(self.layout.names)]
