from collections.abc import Hashable, Iterator
from typing import Self

from cgtkit.errors import BoardError
from cgtkit.games import Game, Grid, Move
from cgtkit.games.bases.layout import DIAGONAL, ORTHOGONAL
from cgtkit.values import Left, Player


class Chimple(Grid):
    """Step one of your pieces to an empty cell in its row or column, or capture an enemy that is
    one cell away diagonally. A player with no piece or no move loses, and endless play is a draw.
    Left is black and starts at the bottom; Right is white.

    With `retreat=False` a piece may not step back towards its own side, but still captures so.

    >>> solve(Chimple(3), Left).result
    'loss'
    """

    letters = "xo."
    sides = ("black", "white")
    loopy = True
    settings = ("retreat",)
    is_square = True
    random_letters = "xo.."
    example_arguments = (4,)

    def __init__(self, board: str | int, columns: int | None = None, retreat: bool = True) -> None:
        super().__init__(board, columns)
        self.retreat = bool(retreat)

    def moves(self, player: Player) -> Iterator[Move]:
        mine, theirs, back = ("x", "o", (1, 0)) if player is Left else ("o", "x", (-1, 0))
        steps = [(way, ".") for way in ORTHOGONAL if self.retreat or way != back]
        for piece in self.find(mine):
            for way, needed in [*((way, theirs) for way in DIAGONAL), *steps]:
                target = self.step(piece, *way)
                if target and self.at(target) == needed:
                    yield Move((piece, target), self.changed({piece: ".", target: mine}))

    @classmethod
    def start(cls, height: int, width: int) -> str:
        """Each side fills its home row; on 3 by 3 it has only the row's corners."""
        if height < 2:
            raise BoardError("A Chimple start needs at least two rows.")
        home = "x.x" if (height, width) == (3, 3) else "x" * width
        return "|".join([home.replace("x", "o"), *["." * width] * (height - 2), home])

    @property
    def number(self) -> int:
        """The board in base 3, with black 1 and white 2. The lower left cell counts least."""
        digits = "".join(row[::-1] for row in self.rows)
        return sum(".xo".index(digit) * 3**place for place, digit in enumerate(digits[::-1]))

    def key(self) -> Hashable:
        if self.retreat:
            return self.least_image(turns=True)
        return self.width, min(self.cells, "".join(row[::-1] for row in self.rows)), "no retreat"

    def negative(self) -> Game:
        return self.replace(cells="".join(self.rows[::-1])).exchanged("x", "o")

    def may_lead_to(self, later: Self) -> bool:
        return all(self.cells.count(piece) >= later.cells.count(piece) for piece in "xo")
