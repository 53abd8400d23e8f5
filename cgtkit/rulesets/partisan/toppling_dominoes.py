from collections.abc import Iterable, Iterator

from cgtkit.games import Game, Move, Strip
from cgtkit.scene import colours, pieces
from cgtkit.values import Left, Player


class TopplingDominoes(Strip):
    """Topple one domino of your colour, or a green one, to the left or to the right. It is removed
    with all the dominoes that it knocks over. Left is blue (L), Right is red (R), and green (E) is
    for either.

    Introduced by Michael Albert, Richard Nowakowski and David Wolfe. `B` and `G` also mean blue and
    green, and a gap `.` stops the fall.

    >>> value(TopplingDominoes("LRL"))
    1/2
    """

    letters = "LRE."
    aliases = {"B": "L", "G": "E"}
    sides = ("blue", "red")
    looks = {
        "L": pieces.standing_domino(colours.BLUE, "L"),
        "R": pieces.standing_domino(colours.RED, "R"),
        "E": pieces.standing_domino(colours.GREEN, "E"),
    }
    random_letters = "LLLRRRE"
    example_arguments = ("LRRELLRL",)
    symmetry = "mirrors"
    opposites = "LR"

    def moves(self, player: Player) -> Iterator[Move]:
        for domino in self.find("LE" if player is Left else "RE"):
            for direction, way in [("left", -1), ("right", 1)]:
                fallen = [domino, *self.ray(domino, across=way, through="LRE")]
                yield Move((domino, direction), self.changed(dict.fromkeys(fallen, ".")))

    @classmethod
    def start(cls, height: int, width: int) -> str:
        return ("LR" * width)[:width]

    def naming(self) -> str:
        return "Write the domino's number, and then left or right."

    def parts(self) -> Iterable[Game]:
        return self.runs()
