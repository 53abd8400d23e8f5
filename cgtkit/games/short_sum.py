"""The short sum, which is over as soon as one of its parts is."""

from collections import Counter
from collections.abc import Hashable, Iterator

from cgtkit.errors import InputError
from cgtkit.games.game import Game, Move, table_key
from cgtkit.games.sums import as_game, numbered_naming, numbered_row
from cgtkit.scene import Scene, pieces
from cgtkit.values import Player, ValueLike
from cgtkit.words import shorten


class ShortSum(Game):
    """Games side by side. A player chooses one and moves there. Choosing one in which you have no
    move, by the site `end`, ends the whole game with that part's result.

    In normal play that loses, so the winner is that of the ordinary sum. In misère play it wins.
    `ended` is the number of the part that has ended the game, if one has.

    >>> game = ShortSum(Nim(1, 1), Nim(2))
    >>> outcome(game), outcome(misere(game)), list(ShortSum(Nim(0), Nim(1)).moves(Left))
    (N, P, [<move 1:end>, <move 2:a=0>])
    """

    def __init__(self, first: Game | ValueLike, *more: Game | ValueLike, ended: int = 0) -> None:
        self.games = tuple(map(as_game, (first, *more)))
        for game in self.games:
            if game.margin() is not None:
                raise InputError(f"{shorten(repr(game))} is won on points. Use as_integer(game).")
        if ended not in range(len(self.games) + 1):
            raise InputError(f"ended must be the number of a part, not {shorten(repr(ended))}.")
        self.ended = int(ended)

    def moves(self, player: Player) -> Iterator[Move]:
        for index, game in enumerate(() if self.ended else self.games):
            if game.is_over(player):
                yield Move(f"{index + 1}:end", self.replace(ended=index + 1))
            for move in game.moves(player):
                games = (*self.games[:index], move.result, *self.games[index + 1 :])
                sites = [f"{index + 1}:{site}" for site in move.sites]
                yield Move(sites, self.replace(games=games), move.any_order)

    def result(self, player: Player) -> Player | None:
        # It was the player before who had no move in that part.
        return self.games[self.ended - 1].result(player.opponent)

    @property
    def loopy(self) -> bool:  # type: ignore[override]
        return any(game.loopy for game in self.games)

    def is_in_reach(self) -> bool:
        return all(game.is_in_reach() for game in self.games)

    @property
    def impartial(self) -> bool:  # type: ignore[override]
        return all(game.impartial for game in self.games)

    def key(self) -> Hashable:
        if self.ended:
            return tuple(map(self.result, Player))
        return frozenset(Counter(map(table_key, self.games)).items())

    def negative(self) -> Game:
        return self.replace(games=tuple(-game for game in self.games))

    def draw(self) -> Scene:
        return numbered_row(self.games, pieces.words("or", 0.4))

    def naming(self) -> str:
        return numbered_naming(self.games) + " In a part where you have no move, write end."

    def __repr__(self) -> str:
        return self._call_text(map(repr, self.games), shown=("games",))
