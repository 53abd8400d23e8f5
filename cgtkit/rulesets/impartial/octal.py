from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Self

from cgtkit.errors import BoardError
from cgtkit.games import Game, Heaps, Move
from cgtkit.games.bases.layout import column_name
from cgtkit.games.game import literal
from cgtkit.runtime.limits import usual_limit
from cgtkit.scene import Shape, pieces
from cgtkit.values import Player, Value
from cgtkit.values.sequences import (
    OctalRule,
    value_of_heaps,
)


class Octal(Heaps):
    """Take counters from one heap, as the code allows. Its digit in place k after the point says
    how k counters may be taken, as a sum of 1 (if they are the whole heap), 2 (leaving one heap)
    and 4 (leaving the rest split into two heaps).

    Give the code, then the heaps. "0.77" is Kayles. A code that starts "4." also lets a heap be
    split with nothing taken. The larger part of a split heap goes to the end of the row.

    >>> [str(move) for move in Octal("0.07", 5).moves(Left)], grundy(Octal("0.77", 7))
    (['a=3', 'a=1+2'], 2)
    """

    impartial = True
    small_size = (2, 4)
    example_arguments = ("0.137", 9)

    def __init__(self, code: str, heap: int, *more: int) -> None:
        if not isinstance(code, str):
            raise BoardError('Octal takes a code in quotes, then the heaps: Octal("0.77", 7).')
        _rule(code)
        whole, _, digits = code.strip().replace("·", ".").partition(".")
        self.code = f"{whole or 0}.{digits.rstrip('0') or 0}"
        super().__init__(heap, *more)

    def moves(self, player: Player) -> Iterator[Move]:
        rule = _rule(self.code)
        for heap, size in enumerate(self.heaps):
            if size in rule.leaving_none:
                yield self.leave({heap: 0})
            yield from self.takes(heap, (k for k in sorted(rule.leaving_one) if k < size))
            for rest in (size - k for k in sorted(rule.leaving_two)):
                for smaller in range(1, rest // 2 + 1):
                    yield self.split(heap, smaller, rest - smaller)

    def split(self, heap: int, smaller: int, larger: int) -> Move:
        heaps = (*self.heaps[:heap], smaller, *self.heaps[heap + 1 :], larger)
        return Move(f"{column_name(heap)}={smaller}+{larger}", self.replace(heaps=heaps))

    def parts(self) -> Iterable[Game]:
        return self.one_by_one()

    def known_value(self) -> Value:
        with usual_limit():
            return value_of_heaps(_rule(self.code), self.heaps)

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        code = rng.choice(["0.77", "0.07", "0.137", "0.75", "0.37"])
        return cls(code, *Heaps.random(size, rng).heaps)

    def captions(self) -> list[Shape]:
        return [pieces.caption(0, 0, f"code {self.code}")]

    def naming(self) -> str:
        return super().naming() + " To split it, give both parts, the smaller first: a=2+3."

    def __repr__(self) -> str:
        return self._call_text(map(literal, [self.code, *self.heaps]), shown=("code", "heaps"))


_rule = lru_cache(maxsize=64)(OctalRule.from_code)
