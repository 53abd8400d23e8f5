from collections.abc import Iterator
from random import Random
from typing import Self

from cgtkit.errors import whole_number
from cgtkit.games import Heaps, Move
from cgtkit.scene import Shape, Text, colours
from cgtkit.values import Player


class FibonacciNim(Heaps):
    """There is one heap. The first move takes any number of counters but not all. Each later move
    takes at most twice as many as the move before.

    For a game in progress, `most` is the most that the next move may take.

    >>> outcome(FibonacciNim(13)), winning_moves(FibonacciNim(20), Left)[0].result
    (P, FibonacciNim(18, most=4))
    """

    impartial = True
    small_size = (12,)
    example_arguments = (20,)

    def __init__(self, heap: int, most: int | None = None) -> None:
        super().__init__(heap)
        most = self.heaps[0] - 1 if most is None else whole_number(most, "most", least=1)
        self.most = max(0, min(most, self.heaps[0]))

    def moves(self, player: Player) -> Iterator[Move]:
        for take in range(1, self.most + 1):
            rest = self.heaps[0] - take
            yield Move(f"a={rest}", self.replace(heaps=(rest,), most=min(2 * take, rest)))

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        return cls(cls.random_heap(size, rng))

    def captions(self) -> list[Shape]:
        return limit_caption(self.most)

    def __repr__(self) -> str:
        is_start = self.most == max(0, self.heaps[0] - 1)
        return self._call_text(map(str, self.heaps), ["heaps", *(["most"] if is_start else [])])


def limit_caption(most: int) -> list[Shape]:
    """The limit is part of the position, so even small pictures keep it."""
    return [Text(0, 0, f"take ≤ {most}", 0.3, fill=colours.INK)] if most else []
