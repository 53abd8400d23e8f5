"""Nim with other aims: Candy Nim, and Nim for three players."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cgtkit.errors import InputError
from cgtkit.games import Move
from cgtkit.recursion import Call, run
from cgtkit.rulesets.impartial import Nim
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, time_limit, watched
from cgtkit.values import Left, nim_sum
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
    Within that rule, each takes as many counters as they can. The game is Michael Albert's.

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
    search = _CandySearch()
    with time_limit(timeout):
        openings = {
            str(game.leave({heap: size})): search.total(game.heaps, after)
            for heap, size, after in _takes(game.heaps)
        }
        loser = max(openings.values(), default=0)
        return Haul(loser, sum(game.heaps) - loser, openings, tuple(search.line(game)))


def _takes(heaps: Sizes) -> Iterator[tuple[int, int, Sizes]]:
    """Each move worth making: a heap, the size left in it, and all the heaps after that."""
    error = nim_sum(*heaps)
    for heap, size in enumerate(heaps):
        # If the nim-sum is not 0, it is the winner's turn.
        for smaller in watched([size ^ error] if error else range(size)):
            if smaller < size:
                yield heap, smaller, (*heaps[:heap], smaller, *heaps[heap + 1 :])


class _CandySearch:
    def __init__(self) -> None:
        self.known: dict[Sizes, int] = {}

    def total(self, before: Sizes, after: Sizes) -> int:
        """What the mover gets from here on, if they begin with this move."""
        return sum(before) - run(self.share(after))

    def share(self, heaps: Sizes) -> int | Call[int]:
        """What the player to move gets: the counters that the other player does not get."""
        heaps = tuple(sorted(filter(None, heaps)))
        return self.known[heaps] if heaps in self.known else self._share(heaps)

    def _share(self, heaps: Sizes) -> Call[int]:
        least = total = sum(heaps)
        for _, _, after in _takes(heaps):
            least = min(least, (yield self.share(after)))
        self.known[heaps] = total - least
        return total - least

    def line(self, game: Nim) -> Iterator[Move]:
        while any(game.heaps):
            heap, size, after = min(_takes(game.heaps), key=lambda step: run(self.share(step[2])))
            yield game.leave({heap: size})
            game = Nim(*after)


@dataclass(frozen=True)
class Podium:
    """How three-player Nim goes with best play."""

    outcome: str
    """Who comes first: the next player (N), the other (O) or the previous (P)."""
    move: Move | None
    """A best move, if there is any move."""

    @property
    def place(self) -> int:
        """Where the player to move comes: 1, 2 or 3."""
        return "NOP".index(self.outcome) + 1

    def __repr__(self) -> str:
        place = ("first", "second", "third")[self.place - 1]
        how = f" by {self.move}" if self.move else ""
        return f"<{self.outcome}: the mover comes {place}{how}>"


def three_player_nim(*heaps: int, timeout: float | None = DEFAULT_TIMEOUT) -> Podium:
    """Three players take turns at Nim. The last to move comes first, the one who moved before them
    second, and the one left without a move third.

    A position is N if it has a P option, O if it has none but has an N option, and otherwise P.
    By S.-Y. R. Li's theorem it is P exactly when each binary column of the heaps sums to 0 mod 3.

    >>> three_player_nim(4, 5, 6, 7)
    <N: the mover comes first by a=3>
    >>> three_player_nim(1, 2, 3).outcome, three_player_nim(7, 17, 22, 23).outcome
    ('O', 'P')
    """
    game = Nim(*heaps)
    with time_limit(timeout):
        moves = watched(game.moves(Left))
        if not any(_columns(game.heaps)):
            return Podium("P", next(moves, None))
        if winning := _move_to_p(game):
            return Podium("N", winning)
        return Podium("O", next(m for m in moves if _move_to_p(m.result)))  # type: ignore[arg-type]


def _columns(heaps: Sequence[int]) -> list[int]:
    """The sum of each binary column mod 3, the units first."""
    bits = max(heaps, default=0).bit_length()
    return [sum(size >> bit & 1 for size in heaps) % 3 for bit in watched(range(bits))]


def _move_to_p(game: Nim) -> Move | None:
    """One heap can make every column 0 only if the other heaps give it 0, or 2 (then add a 1)."""
    for heap, size in enumerate(watched(game.heaps)):
        others = _columns(game.heaps[:heap] + game.heaps[heap + 1 :])
        needed = sum(1 << bit for bit, total in enumerate(others) if total)
        if 1 not in others and needed < size:
            return game.leave({heap: needed})
    return None
