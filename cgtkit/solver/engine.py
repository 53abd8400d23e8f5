"""The boundary between the engines: each one answers a question or declines it."""

from collections.abc import Sequence

from cgtkit.games import Game
from cgtkit.values import Player, Value


class Declined(Exception):
    """This engine cannot answer this question, but another may."""


class Engine:
    """Something that may solve a game, or parts of it, in place of the Python search.

    This one declines everything, so a search that is given it does all the work itself.
    """

    def takes(self, part: Game) -> bool:
        """May this part of a sum be given to `value` and `wins`?"""
        return False

    def value(self, parts: Sequence[Game], values: Sequence[Value]) -> Value:
        """The value of the sum of all these."""
        raise Declined

    def wins(self, parts: Sequence[Game], values: Sequence[Value], player: Player) -> bool:
        """Does the player, moving first, win the sum of all these?"""
        raise Declined

    def reaches(self, game: Game, player: Player, goal: int) -> bool:
        """Can the mover make sure of a win (goal 1) or a draw (goal 0), in a game played alone?"""
        raise Declined


NO_ENGINE = Engine()
