"""Candy Nim: the loser of a game of Nim still gets to eat what they take."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgtkit.errors import InputError
from cgtkit.games import Move
from cgtkit.recursion import Call, run
from cgtkit.rulesets.impartial import Nim
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, check_time, time_limit
from cgtkit.values import nim_sum
from cgtkit.words import first_few

Sizes = tuple[int, ...]


@dataclass(frozen=True)
class Haul:
    """How many counters each player gets in Candy Nim, with best play."""

    loser: int
    winner: int
    openings: dict[str, int]
    """The loser's total after each first move."""
    line: tuple[Move, ...]
    """One best game, the loser's move first."""

    def __repr__(self) -> str:
        return (
            f"<loser {self.loser}, winner {self.winner}: {first_few(self.line, 12) or 'no move'}>"
        )


def candy_nim(*heaps: int, timeout: float | None = DEFAULT_TIMEOUT) -> Haul:
    """Play Nim from a P-position, the loser first. The winner must always restore nim-sum 0.
    Subject to that, each takes as many counters as they can. The game is Michael Albert's.

    >>> haul = candy_nim(3, 5, 6)
    >>> haul.loser, haul.winner, max(haul.openings[f"c={size}"] for size in range(6))
    (10, 4, 9)
    """
    game = Nim(*heaps)
    if nim_sum(*game.heaps):
        raise InputError(
            f"Candy Nim starts from a P-position, but these heaps have nim-sum "
            f"{nim_sum(*game.heaps)}. One more heap of that size would make it 0."
        )
    search = _Search()
    with time_limit(timeout):
        openings = {
            str(game.leave({heap: size})): search.total(game.heaps, after)
            for heap, size, after in _steps(game.heaps)
        }
        loser = max(openings.values(), default=0)
        return Haul(loser, sum(game.heaps) - loser, openings, tuple(search.line(game)))


def _steps(heaps: Sizes) -> Iterator[tuple[int, int, Sizes]]:
    """Each move worth making: a heap, the size left in it, and all the heaps after that."""
    error = nim_sum(*heaps)
    for heap, size in enumerate(heaps):
        # With a nim-sum to put right, it is the winner's turn.
        for smaller in [size ^ error] if error else range(size):
            check_time()
            if smaller < size:
                yield heap, smaller, (*heaps[:heap], smaller, *heaps[heap + 1 :])


class _Search:
    def __init__(self) -> None:
        self.known: dict[Sizes, int] = {}

    def total(self, before: Sizes, after: Sizes) -> int:
        """What the mover gets from here on, if they begin with this move."""
        return sum(before) - run(self.share(after))

    def share(self, heaps: Sizes) -> int | Call[int]:
        """What the player to move gets: all that the other does not."""
        heaps = tuple(sorted(filter(None, heaps)))
        return self.known[heaps] if heaps in self.known else self._share(heaps)

    def _share(self, heaps: Sizes) -> Call[int]:
        least = total = sum(heaps)
        for _, _, after in _steps(heaps):
            least = min(least, (yield self.share(after)))
        self.known[heaps] = total - least
        return total - least

    def line(self, game: Nim) -> Iterator[Move]:
        while any(game.heaps):
            heap, size, after = min(_steps(game.heaps), key=lambda step: run(self.share(step[2])))
            yield game.leave({heap: size})
            game = Nim(*after)
