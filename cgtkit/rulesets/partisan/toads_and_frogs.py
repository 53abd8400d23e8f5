from collections.abc import Iterator

from cgtkit.games import Game, Move, Strip
from cgtkit.scene import colours, pieces
from cgtkit.values import Left, Player


class ToadsAndFrogs(Strip):
    """Left's toads (T) go right and Right's frogs (F) go left. An animal steps into the gap ahead
    of it, or jumps one enemy and lands in the gap behind it. Nothing is captured.

    Invented by Richard Guy. A gap is `.` or `_`.

    >>> value(ToadsAndFrogs("T__TF_"))
    2
    """

    letters = "TF."
    sides = ("toads", "frogs")
    looks = {
        "T": pieces.pointer(colours.BLUE, "T", facing=1),
        "F": pieces.pointer(colours.RED, "F", facing=-1),
    }
    complexity = "NP-hard to find the value (Hull, 2000)"
    example_arguments = (9,)

    def moves(self, player: Player) -> Iterator[Move]:
        mine, theirs, forward = ("T", "F", 1) if player is Left else ("F", "T", -1)
        for animal in self.find(mine):
            landing = self.step(animal, across=forward)
            if self.at(landing) == theirs:
                landing = self.step(animal, across=2 * forward)
            if landing and self.at(landing) == ".":
                yield Move((animal, landing), self.changed({animal: ".", landing: mine}))

    @classmethod
    def start(cls, height: int, width: int) -> str:
        animals = width // 3
        return "T" * animals + "." * (width - 2 * animals) + "F" * animals

    def negative(self) -> Game:
        return self.replace(cells=self.cells[::-1]).exchanged("T", "F")
