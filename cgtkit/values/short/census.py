"""The positions of a canonical form: listing them and counting them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from cgtkit.errors import Unsolved
from cgtkit.recursion import Call, each, limited, run
from cgtkit.runtime.limits import check_time
from cgtkit.values.short.compact import MAX_LISTED_OPTIONS

if TYPE_CHECKING:
    from cgtkit.values.short.value import Value


def written_positions(game: Value) -> Iterator[Value]:
    """Each position of a canonical form once, without going inside numbers, ups and nimbers."""
    seen, waiting = {game}, [game]
    while waiting:
        check_time()
        g = waiting.pop()
        yield g
        if not g.compact:
            new = {*g.left, *g.right} - seen
            seen |= new
            waiting.extend(new)


@limited
def size(game: Value) -> int:
    """Count positions. Runs of integers and of nimbers are counted without being listed."""
    positions = list(written_positions(game))
    waiting = [g.compact for g in positions if g.compact]
    count = len(positions) - len(waiting)
    integers, largest_nim, others = {0}, dict[Fraction, int](), set()
    while waiting:
        check_time()
        x, ups, nim = compact = waiting.pop()
        if abs(ups) > MAX_LISTED_OPTIONS:
            raise Unsolved(f"A game with {ups} ups has too many positions to count.")
        if nim and not ups:
            largest_nim[x] = max(nim, largest_nim.get(x, 0))
            waiting.append(compact._replace(nim=0))
        elif not ups and x.denominator == 1:
            integers.add(int(x))
        elif compact not in others:
            others.add(compact)
            waiting += compact.left_options() + compact.right_options()
    return count + len(others) + sum(largest_nim.values()) + max(integers) - min(integers) + 1


def tree_size(game: Value) -> int:
    known: dict[Value, int] = {}

    def count(g: Value) -> Call[int]:
        if g.is_integer:
            return g.birthday + 1
        if g not in known:
            known[g] = 1 + sum((yield from each(count, g.left + g.right)))
        return known[g]

    return run(count(game))
