"""Two cellular automata whose patterns are the losing positions of games."""

from collections import Counter
from collections.abc import Iterable

from cgtkit.errors import InputError, whole_number
from cgtkit.games.bases.layout import ORTHOGONAL
from cgtkit.recursion import limited
from cgtkit.rulesets.impartial.triangle_game import read_columns
from cgtkit.runtime.limits import watched

MAX_STEPS = 1024


@limited
def ulam_warburton(steps: int) -> dict[tuple[int, int], int]:
    """The step at which each square (x, y) is born, up to this step.

    (0, 0) is born at step 0. At each later step, a square is born if it shares a side with exactly
    one live square. For n ≥ 1, the number born at step n is 4/3 times the number of P-positions
    of three-heap Nim that have 2n counters.

    >>> births = list(ulam_warburton(4).values())
    >>> [births.count(step) for step in range(5)]
    [1, 4, 4, 12, 4]
    """
    born, newest = {(0, 0): 0}, [(0, 0)]
    live_neighbours: Counter[tuple[int, int]] = Counter()
    for step in watched(range(1, _steps(steps) + 1)):
        touched = [(x + dx, y + dy) for x, y in newest for dx, dy in ORTHOGONAL]
        live_neighbours.update(touched)
        newest = [cell for cell in touched if cell not in born and live_neighbours[cell] == 1]
        born |= dict.fromkeys(newest, step)
    return born


@limited
def triangle_automaton(
    steps: int, left: int = 0, right: int = 0, blocks: int = 0, obstacles: Iterable[int] = (0,)
) -> list[list[int]]:
    """Rows 0 to `steps` of the automaton of `TriangleGame`. Each starts at the first obstacle.

    Row 0 is 1 on the obstacles. Cell x of a later row is 0 if, in the row before, cells x - 1 and
    x are both 0, or cells x - 1 - left to x + right hold at most `blocks` zeros. Otherwise it is 1.
    With no blocks, the ones are the game's losing apexes. With blocks they need not be.

    >>> triangle_automaton(3)
    [[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]]
    """
    obstacles = list(watched(obstacles)) if isinstance(obstacles, Iterable) else obstacles
    left, right = whole_number(left, "left"), whole_number(right, "right")
    blocks, ones = whole_number(blocks, "blocks"), read_columns(obstacles, "The obstacles")
    if not ones or ones[-1] - ones[0] > MAX_STEPS:
        raise InputError(f"Give at least one obstacle, and none more than {MAX_STEPS:,} apart.")
    rows = [[int(x in ones) for x in range(ones[0], ones[-1] + _steps(steps) + 1)]]

    def cell(row: list[int], x: int) -> int:
        zeros = left + right + 2 - sum(row[max(0, x - 1 - left) : x + right + 1])
        return int(any(row[max(0, x - 1) : x + 1]) and zeros > blocks)

    for _ in watched(range(steps)):
        rows.append([cell(rows[-1], x) for x in range(len(rows[-1]))])
    return rows


def _steps(steps: int) -> int:
    if whole_number(steps, "The number of steps") > MAX_STEPS:
        raise InputError(f"An automaton runs for at most {MAX_STEPS:,} steps.")
    return int(steps)
