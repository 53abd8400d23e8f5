from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, combinations_with_replacement
from random import Random
from typing import Self

from cgtkit.games import Heaps, Move
from cgtkit.games.bases.heaps import one_of, read_amounts
from cgtkit.scene import Shape, Text, colours, pieces
from cgtkit.values import Player


class GuySubtraction(Heaps):
    """Take one of the listed amounts from the heap. Or take the sum of two listed amounts, and add
    that sum to the list, which both players share.

    Richard Guy's game. Give the amounts, then the heap. An amount may be added to itself, unless
    `distinct=True`.

    >>> options(GuySubtraction([1], 5), Left)
    [GuySubtraction([1], 4), GuySubtraction([1, 2], 3)]
    """

    impartial = True
    small_size = (9,)
    example_arguments = ([1, 2], 12)

    def __init__(self, amounts: Iterable[int], heap: int, distinct: bool = False) -> None:
        self.amounts = read_amounts(amounts, type(self))
        super().__init__(heap)
        self.distinct = bool(distinct)

    def moves(self, player: Player) -> Iterator[Move]:
        (size,) = self.heaps
        pairs = combinations if self.distinct else combinations_with_replacement
        for take in sorted({*self.amounts, *(y + z for y, z in pairs(self.amounts, 2))}):
            if take <= size:
                amounts = tuple(sorted({*self.amounts, take}))
                yield Move(f"a={size - take}", self.replace(heaps=(size - take,), amounts=amounts))

    def key(self) -> Hashable:
        return self.heaps, self.distinct, tuple(n for n in self.amounts if n <= self.heaps[0])

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        return cls(rng.sample(range(1, 4), rng.randint(1, 2)), cls.random_heap(size, rng))

    def captions(self) -> list[Shape]:
        sums = "or a sum of two different ones" if self.distinct else "or a sum of two"
        amounts = Text(0, 0, f"take {one_of(self.amounts)}", 0.3, fill=colours.INK)
        return [amounts, pieces.caption(0, 0.4, sums)]

    def __repr__(self) -> str:
        arguments = map(str, [list(self.amounts), *self.heaps])
        return self._call_text(arguments, shown=("amounts", "heaps"))
