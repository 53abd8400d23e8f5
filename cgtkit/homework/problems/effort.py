"""How much work a position is. It is counted in positions, which every machine counts alike."""

from collections.abc import Hashable
from itertools import islice

from cgtkit.games import Game
from cgtkit.games.game import table_key
from cgtkit.runtime.limits import check_time
from cgtkit.values import Left, Player

MOST_COUNTED = 150


class Efforts:
    """Counts as a person works: each part of a sum by itself, and mirror images once."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._games: list[Game] = []
        self._next: dict[int, list[int]] = {}

    def of(self, game: Game) -> int:
        queue = list(dict.fromkeys(self._parts(game)))
        seen = set(queue)
        for number in queue:
            if len(seen) >= MOST_COUNTED:
                return MOST_COUNTED
            new = [option for option in self._options(number) if option not in seen]
            seen.update(new)
            queue += new
        return len(seen) + 1  # and the end of the game

    def _parts(self, game: Game) -> list[int]:
        numbers = []
        for part in game.parts():
            number = self._numbers.setdefault(table_key(part), len(self._games))
            if number == len(self._games):
                self._games.append(part)
            numbers.append(number)
        return numbers

    def _options(self, number: int) -> list[int]:
        if number not in self._next:
            check_time()
            game = self._games[number]
            players = [Left] if game.impartial else list(Player)
            moves = (move for p in players for move in islice(game.moves(p), MOST_COUNTED))
            parts = (part for move in moves for part in self._parts(move.result))
            self._next[number] = list(dict.fromkeys(parts))
        return self._next[number]
