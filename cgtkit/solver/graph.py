"""The graph of a game's states (positions with their movers), and backward analysis of it."""

from array import array
from collections import deque
from collections.abc import Callable, Hashable, MutableSequence, Sequence
from typing import NamedTuple, TypeAlias

from cgtkit.games import Game
from cgtkit.runtime.limits import check_time
from cgtkit.solver.checks import results
from cgtkit.values import Player

WIN, DRAW, LOSS = 1, 0, -1

State: TypeAlias = tuple[Game, Player | None]
"""The mover is None where either player may move at any time."""


class Verdicts(NamedTuple):
    """For each state, the result for its mover, and the plies to the end unless it is a draw."""

    results: Sequence[int]
    distances: Sequence[int]


class StateGraph:
    """The states that play can reach, numbered nearest first, and grown a level at a time."""

    def __init__(self, game: Game, first: Player | None, key: Callable[[Game], Hashable]) -> None:
        self.key = key
        self.states: list[State] = [(game, first)]
        self.numbers = {(key(game), first): 0}
        self.children: list[Sequence[int]] = []
        """The children of each state that has been opened."""
        self.by_depth: list[int] = []
        self.out_of_reach: list[int] = []

    @property
    def is_whole(self) -> bool:
        return len(self.children) == len(self.states)

    def number(self, game: Game, player: Player | None) -> int | None:
        return self.numbers.get((self.key(game), player))

    def grow(self) -> None:
        """Open the states of the deepest level."""
        level = self.states[len(self.children) :]
        for game, player in level:
            is_in_reach = game.is_in_reach()
            if not is_in_reach:
                self.out_of_reach.append(len(self.children))
            movers = [] if not is_in_reach else [player] if player else list(Player)
            found = (
                self._add(r, player and player.opponent) for p in movers for r in results(game, p)
            )
            self.children.append(tuple(dict.fromkeys(found)))
        self.by_depth.append(len(level))

    def _add(self, game: Game, player: Player | None) -> int:
        check_time()
        number = self.numbers.setdefault((self.key(game), player), len(self.states))
        if number == len(self.states):
            self.states.append((game, player))
        return number

    def analyse(self, unknown_won_by: Player | None = None) -> Verdicts:
        """Work back from the ends. A state that was not opened counts as drawn, or as given."""
        count = len(self.states)
        unknown = {*self.out_of_reach, *range(len(self.children), count)}
        verdicts, distances = array("b", bytes(count)), array("l", [0]) * count
        parents: list[list[int]] = [[] for _ in range(count)]
        for number, (game, player) in enumerate(self.states):
            check_time()
            assert player
            if number in unknown or not self.children[number]:
                winner = unknown_won_by if number in unknown else game.result(player)
                verdicts[number] = DRAW if winner is None else WIN if winner is player else LOSS
            else:
                for child in self.children[number]:
                    parents[child].append(number)
        _work_back(verdicts, distances, parents, list(map(len, self.children)))
        return Verdicts(verdicts, distances)


def _work_back(
    verdicts: MutableSequence[int],
    distances: MutableSequence[int],
    parents: list[list[int]],
    hopes: list[int],
) -> None:
    """One lost child wins a state. It is lost once all its children are won. The rest are draws."""
    queue = deque(number for number, verdict in enumerate(verdicts) if verdict != DRAW)
    while queue:
        check_time()
        child = queue.popleft()
        for parent in parents[child]:
            hopes[parent] -= 1
            if verdicts[parent] == DRAW and (verdicts[child] == LOSS or hopes[parent] == 0):
                verdicts[parent], distances[parent] = -verdicts[child], distances[child] + 1
                queue.append(parent)
