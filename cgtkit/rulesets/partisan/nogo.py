from collections.abc import Iterable, Iterator
from random import Random
from typing import Self

from cgtkit.errors import BoardError
from cgtkit.games import Game, Grid, Move
from cgtkit.runtime.limits import check_time
from cgtkit.values import Left, Player


class NoGo(Grid):
    """Place a stone of your colour on an empty point, so that afterwards every connected group of
    either colour still touches an empty point. Left is black and Right is white.

    It is Go with capturing forbidden. A board has `x`, `o`, `.` for an empty point and `#` for a
    point that is not part of the board.

    >>> value(NoGo(1, 3))
    ±1
    """

    sides = ("black", "white")
    on_points = True
    complexity = "PSPACE-complete on planar graphs (Burke and Hearn, arXiv:1602.06012)"
    example_arguments = (9, 9)
    symmetry = "turns"
    opposites = "xo"
    lasting = "xo#"

    def __init__(self, board: str | int, columns: int | None = None) -> None:
        super().__init__(board, columns)
        for group in [*self.groups("x"), *self.groups("o")]:
            if not self.liberties(group):
                raise BoardError(f"The NoGo group at {min(group)} touches no empty point.")

    def moves(self, player: Player) -> Iterator[Move]:
        mine, theirs = ("x", "o") if player is Left else ("o", "x")
        last_liberties = [
            free for free in map(self.liberties, self.groups(theirs)) if len(free) == 1
        ]
        for point in self.find("."):
            after = self.changed({point: mine})
            if {point} not in last_liberties and after.liberties(after.group(point)):
                yield Move(point, after)

    def liberties(self, group: set[str]) -> set[str]:
        return {near for stone in group for near in self.neighbours(stone) if self.at(near) == "."}

    def parts(self) -> Iterable[Game]:
        """Black and white stones that touch do nothing to each other, so they are a border."""
        rest = set(self.find("xo."))
        while rest:
            check_time()
            area = [min(rest)]
            rest.remove(area[0])
            for here in area:
                joined = [c for c in self.neighbours(here) if c in rest and not self.clash(here, c)]
                rest -= set(joined)
                area += joined
            yield from self.changed(dict.fromkeys({*self.layout.names} - {*area}, "#")).regions("#")

    def clash(self, one: str, other: str) -> bool:
        return self.at(one) + self.at(other) in ("xo", "ox")

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        board = cls(*cls.rows_and_columns(size))
        return board.after_random_moves(rng.randint(0, len(board.cells) // 2), rng)
