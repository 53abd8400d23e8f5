"""Games made from any other game."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Self

from cgtkit.games.game import Game, table_key
from cgtkit.games.moves import Choice, Move
from cgtkit.games.sums import Sum, as_game
from cgtkit.scene import Scene, pieces, side_by_side
from cgtkit.values import Left, Player, Right, Value, ValueLike


class Wrapper(Game):
    """Another game with one thing changed. Until a subclass says otherwise, the moves are its."""

    _is_named = False

    def __init__(self, game: Game | ValueLike) -> None:
        self.game = as_game(game)

    def around(self, game: Game) -> Self:
        return self.replace(game=game)

    def moves(self, player: Player) -> Iterator[Move]:
        for move in self.game.moves(player):
            yield Move(move.sites, self.around(move.result), move.any_order)

    @property
    def loopy(self) -> bool:  # type: ignore[override]
        return self.game.loopy

    def is_in_reach(self) -> bool:
        return self.game.is_in_reach()

    def draw(self) -> Scene:
        return pieces.headed(self.game.draw(), self._remark())

    def _remark(self) -> str:
        """What has been changed, in a few words, since the board does not show it."""
        return ""

    def _ruleset_name(self) -> str:
        return self.game._ruleset_name()

    def naming(self) -> str:
        return self.game.naming()


class Negative(Wrapper):
    """A game in which Left makes Right's moves and Right makes Left's."""

    _is_named = False

    def moves(self, player: Player) -> Iterator[Move]:
        return super().moves(player.opponent)

    def choice(self, player: Player, clicked: Sequence[str]) -> Choice:
        return self.game.choice(player.opponent, clicked).within(self.around)

    def result(self, player: Player) -> Player | None:
        winner = self.game.result(player.opponent)
        return winner and winner.opponent

    def margin(self) -> int | None:
        margin = self.game.margin()
        return margin and -margin

    def prize(self) -> int:
        return self.game.prize()

    @property
    def last_move_wins(self) -> bool:
        return self.game.last_move_wins

    def as_term(self) -> Game:
        return self.around(self.game.as_term())

    def parts(self) -> Iterable[Game]:
        return map(Negative, self.game.parts())

    def key(self) -> Hashable:
        return table_key(self.game)

    def known_value(self) -> Value | None:
        known = self.game.known_value()
        return None if known is None else -known

    def negative(self) -> Game:
        return self.game

    def draw(self) -> Scene:
        return side_by_side([pieces.words("−", 0.7), self.game.draw()], gap=0.1)

    def __repr__(self) -> str:
        return f"-({self.game!r})" if isinstance(self.game, Sum) else f"-{self.game!r}"


class Impartial(Wrapper):
    """The impartial version of a game: either player may make either side's moves.

    The last mover wins it, however the original is won.

    >>> value(Impartial(Domineering(2, 3))) == value(Cram(2, 3))
    True
    """

    impartial = True

    def moves(self, player: Player) -> Iterator[Move]:
        results: dict[tuple[str, ...], Game] = {}
        for side in (Left, Right):
            for move in self.game.moves(side):
                # Where both sides play on the same sites, a last click says whose move is meant.
                if results.setdefault(move.sites, move.result) != move.result:
                    yield Move((*move.sites, side.name.lower()), Impartial(move.result))
                elif results[move.sites] is move.result:
                    yield Move(move.sites, Impartial(move.result), move.any_order)

    def parts(self) -> Iterable[Game]:
        return map(Impartial, self.game.parts())

    def key(self) -> Hashable:
        return table_key(self.game)

    def _remark(self) -> str:
        return "impartial"
