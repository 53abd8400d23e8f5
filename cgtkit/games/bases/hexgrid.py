"""The base for games on a board of hexagons."""

import math
from typing import ClassVar

from cgtkit.games.bases.grid import Grid
from cgtkit.games.bases.layout import HEXAGONAL, Ways, column_name
from cgtkit.scene import Path, Shape, colours, pieces

ROW_HEIGHT = math.sqrt(3) / 2
CORNERS = tuple(
    (math.sin(n * math.pi / 3) / math.sqrt(3), -math.cos(n * math.pi / 3) / math.sqrt(3))
    for n in range(6)
)
"""The corners of a hexagon one cell wide, clockwise from the top."""


class HexGrid(Grid):
    """A grid in which each row lies half a cell to the right of the row above it.

    So a cell also touches the one above and to its right, and the one below and to its left.
    A `#` is a gap in the board, and is not drawn.

    >>> Hex(3).neighbours("b2")
    ['b1', 'c1', 'a2', 'c2', 'a3', 'b3']
    """

    ways: ClassVar[Ways] = HEXAGONAL

    def least_image(self, turns: bool = False) -> tuple[int, str]:
        """The half turn keeps neighbours together, and so does the transpose; a mirror does not."""
        least = self.width, min(self.cells, self.cells[::-1])
        return min(least, self.transposed().least_image()) if turns else least

    def regions(self, wall: str, diagonal: bool = False) -> list["HexGrid"]:
        inside = self.letters.replace(wall, "")
        found: list[HexGrid] = []
        rest = self
        while cells := rest.find(inside):
            area = rest.group(cells[0], inside)
            alone = self.changed(dict.fromkeys(set(self.layout.names) - area, wall))
            found += Grid.regions(alone, wall, diagonal=True)
            rest = rest.changed(dict.fromkeys(area, wall))
        return found

    def centre(self, cell: str) -> tuple[float, float]:
        row, column = divmod(self.layout.index[cell], self.width)
        return column + row / 2, row * ROW_HEIGHT

    def squares(self) -> list[Shape]:
        return [
            Path(*self.centre(c), CORNERS, fill=colours.BOARD, stroke=colours.GRID_LINE, site=c)
            for c in self.find(self.letters.replace("#", ""))
        ]

    def captions(self) -> list[Shape]:
        """Each column's letter above its first cell, and each row's number before its first."""
        firsts: dict[str, tuple[float, float]] = {}
        for cell in self.find(self.letters.replace("#", "")):
            row, column = divmod(self.layout.index[cell], self.width)
            x, y = self.centre(cell)
            firsts.setdefault(column_name(column), (x - 0.3, y - 0.86))
            firsts.setdefault(str(row + 1), (x - 0.92, y + 0.12))
        return [pieces.caption(x, y, name) for name, (x, y) in firsts.items()]
