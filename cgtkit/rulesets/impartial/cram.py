from collections.abc import Iterable, Iterator

from cgtkit.games import Game, Grid, Move
from cgtkit.values import Player


class Cram(Grid):
    """Either player places a domino, vertical or horizontal, on two empty cells.

    A board has `.` for an empty cell and `#` for a covered one.

    >>> grundy(Cram(2, 3))
    1
    """

    letters = ".#"
    impartial = True
    random_letters = "...#"
    example_arguments = (5, 5)
    symmetry = "turns"
    lasting = "#"

    def moves(self, player: Player) -> Iterator[Move]:
        for one, other in [*self.pairs(".", down=1), *self.pairs(".", across=1)]:
            yield Move((one, other), self.changed({one: "#", other: "#"}), any_order=True)

    def parts(self) -> Iterable[Game]:
        return self.regions(wall="#")
