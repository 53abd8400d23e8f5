"""A move, and a move that has been only partly clicked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from cgtkit.errors import RulesetError
from cgtkit.words import shorten

if TYPE_CHECKING:
    from cgtkit.games.game import Game


class Move:
    """A move: the sites that a person clicks, in order, and the position that results.

    The sites are also the move's name. `any_order` is for moves like placing a domino, where it
    does not matter which site is clicked first.

    >>> move = next(Domineering(2, 3).moves(Left))
    >>> print(move, "leaves", move.result)
    a1 a2 leaves Domineering("#..|#..")
    """

    __slots__ = ("any_order", "result", "sites")

    def __init__(self, sites: str | Sequence[str], result: Game, any_order: bool = False) -> None:
        try:
            self.sites = (sites,) if isinstance(sites, str) else tuple(sites)
        except TypeError:
            raise RulesetError(
                'A move is Move(sites, result), and its sites are text, such as "a1" or '
                f'("a1", "a2"), not {shorten(repr(sites))}.'
            ) from None
        self.result = result
        self.any_order = any_order

    def __iter__(self) -> Iterator[Any]:
        return iter((self.sites, self.result))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __str__(self) -> str:
        return " ".join(map(str, self.sites))

    def __repr__(self) -> str:
        return f"<move {self}>"


class Choice(NamedTuple):
    """The state of a move after some of its sites have been clicked."""

    next_sites: list[str]
    move: Move | None
    """The move that the clicks complete, if any."""
    shown: Game
    """The position to draw meanwhile."""

    def within(self, wrap: Callable[[Game], Game]) -> Choice:
        """The same choice, for a game that is made from this one."""
        move = self.move and Move(self.move.sites, wrap(self.move.result), self.move.any_order)
        return Choice(self.next_sites, move, wrap(self.shown))
