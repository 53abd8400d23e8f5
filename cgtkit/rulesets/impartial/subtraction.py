from collections.abc import Iterable, Iterator
from random import Random
from typing import Self

from cgtkit.games import Game, Heaps, Move
from cgtkit.games.bases.heaps import one_of, read_amounts
from cgtkit.runtime.limits import usual_limit
from cgtkit.scene import Shape, pieces
from cgtkit.values import Player, Value
from cgtkit.values.sequences import (
    OctalRule,
    value_of_heaps,
)


class Subtraction(Heaps):
    """Take counters from one heap. The number that you take must be one of the listed amounts.

    Give the amounts, then the heaps. `grundy_sequence` and `period` take the amounts alone.

    >>> grundy(Subtraction([1, 3, 4], 5)), winning_moves(Subtraction([1, 3, 4], 10), Left)
    (3, [<move a=9>, <move a=7>])
    """

    impartial = True
    small_size = (2, 6)
    example_arguments = ([1, 3, 4], 10)

    def __init__(self, amounts: Iterable[int], heap: int, *more: int) -> None:
        self.amounts = read_amounts(amounts, type(self))
        super().__init__(heap, *more)

    def moves(self, player: Player) -> Iterator[Move]:
        for heap in range(len(self.heaps)):
            yield from self.takes(heap, self.amounts)

    def parts(self) -> Iterable[Game]:
        return self.one_by_one()

    def known_value(self) -> Value:
        takes = frozenset(self.amounts)
        with usual_limit():
            return value_of_heaps(OctalRule(takes, takes, frozenset()), self.heaps)

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        return cls(rng.sample(range(1, 6), rng.randint(2, 3)), *Heaps.random(size, rng).heaps)

    def captions(self) -> list[Shape]:
        return [pieces.caption(0, 0, f"take {one_of(self.amounts)}")]

    def __repr__(self) -> str:
        arguments = map(str, [list(self.amounts), *self.heaps])
        return self._call_text(arguments, shown=("amounts", "heaps"))
