"""Solving a loopy game by working back from its ends, and listing the states of any game."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Literal, Protocol, TypeAlias

from cgtkit.errors import InputError, Unsolved
from cgtkit.games import Game, Move
from cgtkit.games.game import table_key
from cgtkit.runtime.memory import Table
from cgtkit.solver import kernels
from cgtkit.solver.graph import DRAW, LOSS, WIN, State, StateGraph, Verdicts
from cgtkit.values import Left, Player, Right
from cgtkit.words import shorten

Result: TypeAlias = Literal["win", "loss", "draw"]
RESULTS: dict[int, Result] = {WIN: "win", LOSS: "loss", DRAW: "draw"}
SMALL_GRAPH = 3000
"""A graph with no more states than this is not worth loading numba for."""


class AnyGraph(Protocol):
    """What a graph in Python and one in a kernel's arrays have in common."""

    @property
    def states(self) -> Sequence[State]: ...
    @property
    def by_depth(self) -> list[int]: ...
    def number(self, game: Game, player: Player | None) -> int | None: ...
    def analyse(self) -> Verdicts: ...


class StateSpace:
    """The (position, player to move) pairs that play can reach, nearest first.

    >>> space = state_space(Chimple(3), Left)
    >>> len(space), space.counts
    (1990, {'win': 1232, 'loss': 758, 'draw': 0})
    >>> space.result(Chimple(3), Left), space.distance(Chimple(3), Left)
    ('loss', 10)
    """

    def __init__(self, graph: AnyGraph) -> None:
        self._graph = graph

    def __len__(self) -> int:
        return len(self._graph.states)

    def __iter__(self) -> Iterator[State]:
        return iter(self._graph.states)

    def __contains__(self, state: State) -> bool:
        return self._graph.number(*state) is not None

    @property
    def by_depth(self) -> list[int]:
        """How many states are first met after 0, 1, 2, ... moves."""
        return list(self._graph.by_depth)

    @property
    def counts(self) -> dict[Result, int]:
        """How many states are won, lost and drawn for the player to move."""
        results = bytes(self._verdicts.results)
        return {name: results.count(code % 256) for code, name in RESULTS.items()}

    def result(self, game: Game, player: Player) -> Result:
        """The result for the player to move, with best play."""
        return RESULTS[self._verdicts.results[self._number(game, player)]]

    def distance(self, game: Game, player: Player) -> int | None:
        """How many more moves there are if the winner hurries and the loser delays."""
        if self.result(game, player) == "draw":
            return None
        return int(self._verdicts.distances[self._number(game, player)])

    @cached_property
    def _verdicts(self) -> Verdicts:
        if self._graph.states[0][1] is None:
            raise InputError("Results depend on whose turn it is: use state_space(game, Left).")
        return self._graph.analyse()

    def _number(self, game: Game, player: Player) -> int:
        number = self._graph.number(game, player)
        if number is None:
            raise InputError(f"Play does not reach {shorten(repr(game))} with {player} to move.")
        return number

    def __repr__(self) -> str:
        return f"<{len(self):,} states, the farthest after {len(self.by_depth) - 1} moves>"


def itself(game: Game) -> Hashable:
    return game


def whole_graph(game: Game, first: Player | None, key: Callable[[Game], Hashable]) -> AnyGraph:
    graph = StateGraph(game, first, key)
    while not graph.is_whole:
        if first and key is itself and len(graph.states) > SMALL_GRAPH and kernels.has_graph(game):
            compiled: AnyGraph = kernels.graph(game, first)
            return compiled
        graph.grow()
        if graph.out_of_reach:
            raise _beyond_reach(graph)
    return graph


class Analysis:
    """As much of a loopy game's graph as it takes to solve one state."""

    def __init__(self, graph: AnyGraph, verdicts: Verdicts, horizon: float) -> None:
        self.graph, self.verdicts = graph, verdicts
        self.horizon = horizon
        """A longer distance than this might be beaten by a way that was not explored."""
        self.safe: dict[Player, Verdicts] = dict.fromkeys(Player, verdicts)
        """For each player, the results if all that is unexplored were lost."""

    def knows(self, game: Game, player: Player) -> bool:
        number = self.graph.number(game, player)
        if number is None:
            return False
        return self.safe[Left].results[number] == self.safe[Right].results[number]

    def result(self, game: Game, player: Player) -> int:
        return int(self.verdicts.results[self._number(game, player)])

    def distance(self, game: Game, player: Player) -> int:
        return int(self.verdicts.distances[self._number(game, player)])

    def best_move(self, game: Game, player: Player) -> Move | None:
        """Win soonest, or else draw, or else lose latest."""

        def worth(move: Move) -> tuple[int, int, int]:
            after = self._number(move.result, player.opponent)
            result, safe = -self.verdicts.results[after], -self.safe[player].results[after]
            return result, -result * int(self.verdicts.distances[after]), safe

        return max(game.moves(player), key=worth, default=None)

    def _number(self, game: Game, player: Player) -> int:
        number = self.graph.number(game, player)
        assert number is not None
        return number


# The next question is nearly always about a later position of the same game.
_last: Table[None, Analysis] = Table(1)


def analysis(game: Game, player: Player, exact_distance: bool = False) -> Analysis:
    found = _last.get(None)
    if found and found.knows(game, player) and not (exact_distance and found.horizon < math.inf):
        return found
    _last.clear()
    return _last.remember(None, _analyse(game, player, exact_distance))


def _analyse(game: Game, player: Player, exact_distance: bool) -> Analysis:
    """Try again each time that the graph has doubled: a quick win needs only a little of it."""
    graph, tried = StateGraph(game, player, table_key), 0
    while not graph.is_whole:
        if len(graph.states) > SMALL_GRAPH and kernels.has_graph(game):
            compiled = kernels.graph(game, player)
            return Analysis(compiled, compiled.analyse(), math.inf)
        graph.grow()
        if len(graph.states) > 2 * tried:
            tried = len(graph.states)
            found = Analysis(graph, graph.analyse(), len(graph.by_depth) - 1)
            is_exact = found.distance(game, player) <= found.horizon
            if found.result(game, player) != DRAW and (is_exact or not exact_distance):
                return _with_doubts(found, graph)
    found = _with_doubts(Analysis(graph, graph.analyse(), math.inf), graph)
    if not found.knows(game, player):
        raise _beyond_reach(graph)
    return found


def _with_doubts(found: Analysis, graph: StateGraph) -> Analysis:
    if graph.out_of_reach or not graph.is_whole:
        found.safe = {player: graph.analyse(player.opponent) for player in Player}
    return found


def _beyond_reach(graph: StateGraph) -> Unsolved:
    example = shorten(repr(graph.states[graph.out_of_reach[0]][0]))
    return Unsolved(f"The answer turns on positions beyond this game's cap, such as {example}.")
