"""The short sum, which is over as soon as one of its parts is."""

from collections import Counter
from collections.abc import Hashable, Iterator

from cgtkit.errors import InputError
from cgtkit.games.compound import Compound
from cgtkit.games.game import Game, table_key
from cgtkit.games.moves import Move
from cgtkit.games.sums import as_game
from cgtkit.scene import pieces
from cgtkit.values import Player, ValueLike
from cgtkit.words import shorten


class ShortSum(Compound):
    """Games side by side. A player chooses one and moves there. Choosing one in which you have no
    move, by the site `end`, ends the whole game with that part's result.

    In normal play that loses, so the winner is that of the ordinary sum. In misère play it wins.
    `ended` is the number of the part that has ended the game, if one has.

    >>> game = ShortSum(Nim(1, 1), Nim(2))
    >>> outcome(game), outcome(misere(game)), list(ShortSum(Nim(0), Nim(1)).moves(Left))
    (N, P, [<move 1:end>, <move 2:a=0>])
    """

    _sign = pieces.words("or", 0.4)
    impartial = Compound.impartial
    negative = Compound.negative

    def __init__(self, first: Game | ValueLike, *more: Game | ValueLike, ended: int = 0) -> None:
        self.terms = tuple(map(as_game, (first, *more)))
        for game in self.terms:
            if game.margin() is not None:
                raise InputError(f"{shorten(repr(game))} is won on points. Use as_integer(game).")
        if ended not in range(len(self.terms) + 1):
            raise InputError(f"ended must be the number of a part, not {shorten(repr(ended))}.")
        self.ended = int(ended)

    def moves(self, player: Player) -> Iterator[Move]:
        for index, game in enumerate(() if self.ended else self.terms):
            if game.is_over(player):
                yield Move(f"{index + 1}:end", self.replace(ended=index + 1))
            for move in game.moves(player):
                yield self._move_in(index, move)

    def result(self, player: Player) -> Player | None:
        # It was the player before who had no move in that part.
        return self.terms[self.ended - 1].result(player.opponent)

    def key(self) -> Hashable:
        if self.ended:
            return tuple(map(self.result, Player))
        return frozenset(Counter(map(table_key, self.terms)).items())

    def naming(self) -> str:
        return super().naming() + " In a part where you have no move, write end."
