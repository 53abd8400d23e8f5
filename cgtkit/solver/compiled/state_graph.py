"""Every state of a loopy game that is won by the last move, and retrograde analysis of them all.

Edges are never stored. A kernel gives `moves(a, b, width, player, variant, out)`, and `unmoves`,
which takes the same arguments and lists the boards that the player could have come from.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from cgtkit.games import Game, Grid
from cgtkit.runtime import workers
from cgtkit.runtime.memory import out_of_memory
from cgtkit.solver.compiled.bits import call, mix, prefetch
from cgtkit.solver.compiled.boards import STONES, board_at, encode
from cgtkit.solver.compiled.jit import address_of, call_from_python, helper, routine
from cgtkit.solver.compiled.space import DOES_NOT_FIT, OUT_OF_MEMORY, STOPPED
from cgtkit.solver.compiled.structs import Rows, Words, struct, words_in
from cgtkit.solver.compiled.workspace import room, zeros
from cgtkit.solver.engine import Declined
from cgtkit.solver.graph import DRAW, LOSS, WIN, Verdicts
from cgtkit.values import Left, Player, Right

FIRST_INDEX = 1 << 14
IN_USE = 1 << 36
NUMBER = IN_USE - 1
_LETTERS = {bits: letter for letter, bits in STONES.items()}


@struct
class Node:
    a: int
    b: int
    player: int
    open_moves: int
    """How many of its moves are not yet known to lose. Once it is decided: -1 - its distance."""


@struct
class Graph:
    status: int
    moves: int
    unmoves: int
    width: int
    variant: int
    states: Rows[Node]
    count: int
    limit: int
    index: Words
    """A hash table. An entry holds a state's NUMBER, the bit IN_USE, and the rest of its hash."""
    index_size: int
    queue: Words
    boards: Words


NODE_WORDS = words_in(Node)


@helper
def hash_of(a: int, b: int, player: int) -> int:
    return mix(mix(a + player) + b)


@routine
def prefetch_all(graph: Graph, count: int, player: int) -> int:
    """Most of the time goes in waiting for memory. So ask at once for all that a list will need."""
    boards, mask = graph.boards, graph.index_size - 1
    if count > boards[0]:
        graph.status = DOES_NOT_FIT
        return 0
    for n in range(count):
        a, b = board_at(boards, n)
        prefetch(graph.index, hash_of(a, b, player) & mask)
    for n in range(count):
        a, b = board_at(boards, n)
        slot = likely_slot(graph, hash_of(a, b, player), 0)
        prefetch(graph.states, (graph.index[slot] & NUMBER) * NODE_WORDS)
    return count


@helper
def likely_slot(graph: Graph, scrambled: int, first: int) -> int:
    """The next slot that is free or has this hash, some steps or more after the hash's own."""
    slot = (scrambled + first) & (graph.index_size - 1)
    while graph.index[slot] and (graph.index[slot] ^ (scrambled | IN_USE)) & ~NUMBER:
        slot = (slot + 1) & (graph.index_size - 1)
    return slot


@helper
def slot_of(graph: Graph, a: int, b: int, player: int) -> int:
    """Where a state is in the index, or else the free slot where it belongs."""
    scrambled = hash_of(a, b, player)
    slot = likely_slot(graph, scrambled, 0)
    while graph.index[slot]:
        state = graph.states[graph.index[slot] & NUMBER]
        if state.a == a and state.b == b and state.player == player:
            break
        slot = likely_slot(graph, scrambled, slot + 1 - scrambled)
    return slot


@routine
def find(graph: Graph, a: int, b: int, player: int) -> int:
    """A state's number, or -1."""
    entry = graph.index[slot_of(graph, a, b, player)]
    return entry & NUMBER if entry else -1


@routine
def enter(graph: Graph, number: int) -> int:
    a, b, player = graph.states[number].a, graph.states[number].b, graph.states[number].player
    graph.index[slot_of(graph, a, b, player)] = hash_of(a, b, player) & ~NUMBER | IN_USE | number
    return 0


@routine
def include(graph: Graph, a: int, b: int, player: int) -> int:
    if find(graph, a, b, player) >= 0:
        return 0
    if graph.count == graph.limit:
        graph.status = OUT_OF_MEMORY
        return 0
    state = graph.states[graph.count]
    state.a, state.b, state.player = a, b, player
    enter(graph, graph.count)
    graph.count += 1
    if 2 * graph.count > graph.index_size:
        for slot in range(graph.index_size):
            graph.index[slot] = 0
        graph.index_size *= 2
        for number in range(graph.count):
            enter(graph, number)
    return 0


@routine
def open_states(graph: Graph, start: int, end: int) -> int:
    for number in range(start, end):
        if graph.status:
            break
        state, boards = graph.states[number], graph.boards
        arguments = state.a, state.b, graph.width, state.player, graph.variant, boards
        state.open_moves = call(graph.moves, arguments)
        for move in range(prefetch_all(graph, state.open_moves, 1 - state.player)):
            a, b = board_at(boards, move)
            include(graph, a, b, 1 - state.player)
    return 0


@routine
def work_back(graph: Graph) -> int:
    """One lost child wins a state. It is lost once all its children are won. The rest are draws."""
    head = tail = 0
    for number in range(graph.count):
        if graph.states[number].open_moves == 0:
            graph.states[number].open_moves, graph.queue[tail] = -1, number
            tail += 1
    while head < tail and not graph.status:
        child, boards = graph.states[graph.queue[head]], graph.boards
        head += 1
        is_lost, player = child.open_moves % 2 == 1, 1 - child.player
        arguments = child.a, child.b, graph.width, player, graph.variant, boards
        for move in range(prefetch_all(graph, call(graph.unmoves, arguments), player)):
            a, b = board_at(boards, move)
            number = find(graph, a, b, player)
            if number >= 0 and graph.states[number].open_moves > 0:
                parent = graph.states[number]
                parent.open_moves -= 1
                if is_lost or parent.open_moves == 0:
                    parent.open_moves, graph.queue[tail] = child.open_moves - 1, number
                    tail += 1
    return 0


class CompiledGraph(Sequence[tuple[Game, Player]]):
    """The same as a whole `StateGraph`, in arrays. It makes a position only when asked for one."""

    def __init__(
        self,
        start: Grid,
        first: Player,
        moves: Callable[..., int],
        unmoves: Callable[..., int],
        variant: int,
    ) -> None:
        self._start, self._graph = start, Graph()
        # Each state takes its own words, one in the queue, and up to four in the index.
        limit = room() // (NODE_WORDS + 5)
        sizes = {"states": limit * NODE_WORDS, "index": 4 * limit, "queue": limit}
        most_moves = len(start.cells) ** 3  # for a move that names three cells
        sizes["boards"] = 2 * most_moves + 1
        self._arrays = {name: zeros(words) for name, words in sizes.items()}
        self._arrays["boards"][0] = most_moves
        for name, array in self._arrays.items():
            setattr(self._graph, name, array.ctypes.data)
        graph = self._graph
        graph.moves, graph.unmoves, graph.variant = address_of(moves), address_of(unmoves), variant
        graph.width, graph.limit, graph.index_size = start.width, limit, FIRST_INDEX
        call_from_python(include, graph, *encode(start), first is Right)
        self.by_depth: list[int] = []
        workers.in_thread(self._solve, self._stop, lambda: graph.count)
        if graph.status:
            raise Declined if graph.status == DOES_NOT_FIT else out_of_memory()
        used = self._arrays["states"][: graph.count * NODE_WORDS]
        self._rows = used.reshape(graph.count, -1)

    def _stop(self) -> None:
        self._graph.status = STOPPED

    def _solve(self) -> None:
        opened = 0
        while opened < self._graph.count:
            self.by_depth.append(self._graph.count - opened)
            call_from_python(open_states, self._graph, opened, self._graph.count)
            opened += self.by_depth[-1]
        call_from_python(work_back, self._graph)

    @property
    def states(self) -> "CompiledGraph":
        return self

    def __len__(self) -> int:
        return self._graph.count

    def __getitem__(self, number: Any) -> Any:
        a, b, player, _ = self._rows[number].tolist()
        cells = (_LETTERS[a >> cell & 1, b >> cell & 1] for cell in range(len(self._start.cells)))
        return self._start.replace(cells="".join(cells)), Right if player else Left

    def number(self, game: Game, player: Player | None) -> int | None:
        start = self._start
        if not isinstance(game, Grid) or len(game.cells) != len(start.cells):
            return None
        if player is None or game.replace(cells=start.cells) != start:
            return None
        number = call_from_python(find, self._graph, *encode(game), player is Right)
        return None if number < 0 else number

    def analyse(self) -> Verdicts:
        distances = (-1 - self._rows[:, -1]).astype(np.int32)
        results = np.where(distances % 2, np.int8(WIN), np.int8(LOSS))
        results[distances < 0] = DRAW
        return Verdicts(results.data, distances.clip(0).data)
