from collections.abc import Iterable, Iterator

from cgtkit.games import Game, Grid, Move
from cgtkit.values import Left, Player


class Domineering(Grid):
    """Left places vertical dominoes on empty cells, and Right places horizontal ones.

    Invented by Göran Andersson. A board has `.` for an empty cell and `#` for a covered one.

    >>> value(Domineering(2, 3))
    {2|-1/2}
    """

    letters = ".#"
    sides = ("vertical", "horizontal")
    random_letters = "...#"
    example_arguments = (8, 8)
    symmetry = "mirrors"  # A quarter turn would swap the players.
    lasting = "#"

    def moves(self, player: Player) -> Iterator[Move]:
        places = self.pairs(".", down=1) if player is Left else self.pairs(".", across=1)
        for one, other in places:
            yield Move((one, other), self.changed({one: "#", other: "#"}), any_order=True)

    def parts(self) -> Iterable[Game]:
        return self.regions(wall="#")

    def negative(self) -> Game:
        return self.transposed()
