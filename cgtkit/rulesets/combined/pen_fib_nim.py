from collections.abc import Hashable, Iterator

from cgtkit.errors import BoardError, whole_number
from cgtkit.games import Heaps, Move
from cgtkit.games.bases.layout import column_name
from cgtkit.rulesets.impartial.fibonacci_nim import limit_caption
from cgtkit.scene import Shape
from cgtkit.values import Player


class PenFibNim(Heaps):
    """Play Nim until only one heap has counters. Then play Fibonacci Nim on it: the first move
    takes any number but not all, and each later move takes at most twice as many as the last.

    Penultimate Nim conjoined with Fibonacci Nim, by Tennenhouse and Mihachik. Once Fibonacci Nim
    is under way, `most` is the most that the next move may take.

    >>> outcome(PenFibNim(4, 4)), winning_moves(PenFibNim(3, 3), Left)
    (P, [<move a=0>, <move b=0>])
    """

    impartial = True
    example_arguments = (4, 6, 9)

    def __init__(self, *heaps: int, most: int | None = None) -> None:
        super().__init__(*heaps)
        if most is not None and len(self.filled()) != 1:
            raise BoardError("most limits the next move only when one heap is left.")
        self.most = most if most is None else self._limit(whole_number(most, "most", least=1))

    def filled(self) -> list[int]:
        return [heap for heap, size in enumerate(self.heaps) if size]

    def moves(self, player: Player) -> Iterator[Move]:
        filled = self.filled()
        for heap in filled:
            size = self.heaps[heap]
            if len(filled) > 1:
                yield from self.takes(heap, range(size, 0, -1))
                continue
            for take in range(1, (self.most or size - 1) + 1):
                after = self.replace(heaps=tuple(n and n - take for n in self.heaps))
                site = f"{column_name(heap)}={size - take}"
                yield Move(site, after.replace(most=after._limit(2 * take)))

    def _limit(self, most: int) -> int | None:
        """None stands for a fresh start, which allows all but the whole heap."""
        rest = sum(self.heaps)
        return None if most == rest - 1 else min(most, rest) or None

    def key(self) -> Hashable:
        return tuple(sorted(size for size in self.heaps if size)), self.most

    def captions(self) -> list[Shape]:
        return limit_caption(self.most or sum(self.heaps) - 1) if len(self.filled()) == 1 else []
