"""Counting: the positions of one canonical form, and the games born by a given day."""

from collections.abc import Iterator
from fractions import Fraction

from cgtkit.errors import InputError, Unsolved
from cgtkit.recursion import Call, each, run
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, check_time, time_limit
from cgtkit.values.compact import MAX_LISTED_OPTIONS
from cgtkit.values.value import Value

LAST_LISTED_DAY = 3


def written_positions(game: Value) -> Iterator[Value]:
    """Each position of a canonical form once, without going inside numbers, ups and nimbers."""
    seen, waiting = {game}, [game]
    while waiting:
        g = waiting.pop()
        yield g
        if not g.compact:
            new = {*g.left, *g.right} - seen
            seen |= new
            waiting.extend(new)


def size(game: Value) -> int:
    """Count positions. Runs of integers and of nimbers are counted without being listed."""
    positions = list(written_positions(game))
    waiting = [g.compact for g in positions if g.compact]
    count = len(positions) - len(waiting)
    integers, largest_nim, others = {0}, dict[Fraction, int](), set()
    while waiting:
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


def born_by(day: int) -> list[Value]:
    """Every value whose birthday is at most the given day, simplest first.

    >>> born_by(1)
    [0, 1, *, -1]
    >>> len(born_by(2))
    22
    """
    if not isinstance(day, int) or not 0 <= day <= LAST_LISTED_DAY:
        raise InputError(
            f"The day must be 0, 1, 2 or 3, not {day!r}: day 4 has far too many games to list."
        )
    games: set[Value] = set()
    with time_limit(DEFAULT_TIMEOUT):
        for _ in range(day + 1):
            sides = _antichains(games)
            games = {Value(left, right) for left in sides for right in sides}
    return sorted(games, key=lambda g: (g.birthday, g.sort_key()))


def _antichains(games: set[Value]) -> list[list[Value]]:
    """The sets in which no game dominates another: all that one side of a form can usefully be."""
    chains: list[list[Value]] = [[]]
    for g in games:
        check_time()
        chains += [[*old, g] for old in chains if not any(g <= h or h <= g for h in old)]
    return chains
