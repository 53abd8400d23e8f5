from collections.abc import Iterable, Iterator

from cgtkit.games import Game, Heaps, Move
from cgtkit.values import Player, Value, nim_sum, nimber


class Nim(Heaps):
    """Take as many counters as you like, but at least one, from any one heap.

    Solved by Charles Bouton.

    >>> winning_moves(Nim(3, 4, 5), Left)
    [<move a=1>]
    """

    impartial = True
    example_arguments = (3, 4, 5)

    def moves(self, player: Player) -> Iterator[Move]:
        for heap, size in enumerate(self.heaps):
            for smaller in range(size):
                yield self.leave({heap: smaller})

    def parts(self) -> Iterable[Game]:
        return self.one_by_one()

    def known_value(self) -> Value:
        return nimber(nim_sum(*self.heaps))
