"""Nim for three players, each of whom plays for the best place on the podium."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cgtkit.games import Move
from cgtkit.rulesets.impartial import Nim
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, check_time, time_limit
from cgtkit.values import Left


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
    if not any(_columns(game.heaps)):
        return Podium("P", next(_moves(game), None))
    if winning := _move_to_p(game):
        return Podium("N", winning)
    with time_limit(timeout):
        return Podium("O", next(m for m in _moves(game) if _move_to_p(m.result)))  # type: ignore[arg-type]


def _moves(game: Nim) -> Iterator[Move]:
    for move in game.moves(Left):
        check_time()
        yield move


def _columns(heaps: Sequence[int]) -> list[int]:
    """The sum of each binary column mod 3, the units first."""
    bits = max(heaps, default=0).bit_length()
    return [sum(size >> bit & 1 for size in heaps) % 3 for bit in range(bits)]


def _move_to_p(game: Nim) -> Move | None:
    """One heap can mend the others' columns only if each sums to 0, or to 2 and so needs a 1."""
    for heap, size in enumerate(game.heaps):
        others = _columns(game.heaps[:heap] + game.heaps[heap + 1 :])
        needed = sum(1 << bit for bit, total in enumerate(others) if total)
        if 1 not in others and needed < size:
            return game.leave({heap: needed})
    return None
