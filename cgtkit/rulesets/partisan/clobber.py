from collections.abc import Iterable, Iterator

from cgtkit.games import Game, Grid, Move
from cgtkit.games.bases import boardtext
from cgtkit.values import Left, Player


class Clobber(Grid):
    """Move one of your stones onto an enemy stone that is next to it in its row or column, and
    remove the enemy. Left is black and Right is white.

    Invented by Michael Albert, J. P. Grossman and Richard Nowakowski. A board has `x` for black,
    `o` for white and `.` for an empty cell; the usual start is full and chequered.

    >>> value(Clobber("xxo"))
    ↑
    """

    letters = "xo."
    sides = ("black", "white")
    complexity = "NP-hard (see Burke's table of combinatorial game rulesets)"
    random_letters = "xxxooo."
    example_arguments = (5, 6)
    symmetry = "turns"
    opposites = "xo"
    lasting = "."

    def moves(self, player: Player) -> Iterator[Move]:
        mine, theirs = ("x", "o") if player is Left else ("o", "x")
        for stone in self.find(mine):
            for target in self.neighbours(stone):
                if self.at(target) == theirs:
                    yield Move((stone, target), self.changed({stone: ".", target: mine}))

    @classmethod
    def start(cls, height: int, width: int) -> str:
        return boardtext.chequered(height, width)

    def parts(self) -> Iterable[Game]:
        return [group for group in self.regions(wall=".") if {"x", "o"} <= set(group.cells)]
