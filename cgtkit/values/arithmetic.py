"""Sums, negatives, multiples and ordinal sums of values."""

from functools import partial

from cgtkit.recursion import Call, each, run
from cgtkit.runtime.memory import Table
from cgtkit.values import canonical, store
from cgtkit.values.value import Value

_sums: Table[tuple[int, int], Value] = Table(300_000)
_negatives: Table[int, Value] = Table(100_000)


def add(g: Value, h: Value) -> Value:
    return run(_add(g, h))


def _add(g: Value, h: Value) -> Value | Call[Value]:
    if not g or not h:
        return g or h
    key = (g.serial, h.serial) if g.serial < h.serial else (h.serial, g.serial)
    known = _sums.get(key)
    if known is not None:
        return known
    if g.compact and h.compact:
        return _sums.remember(key, store.from_compact(g.compact.plus(h.compact)))
    if g.is_number:
        return _translate(h, g, key)
    return _translate(g, h, key) if h.is_number else _add_trees(g, h, key)


def _add_trees(g: Value, h: Value, key: tuple[int, int]) -> Call[Value]:
    """A move in g + h is a move in g or a move in h."""
    plus_g, plus_h = partial(_add, g), partial(_add, h)
    left = (yield from each(plus_h, g.left)) + (yield from each(plus_g, h.left))
    right = (yield from each(plus_h, g.right)) + (yield from each(plus_g, h.right))
    return _sums.remember(key, canonical.simplify(left, right))


def _translate(g: Value, number: Value, key: tuple[int, int]) -> Call[Value]:
    """Nobody moves in a number while there is anything else, so it just shifts the options."""
    left = yield from each(partial(_add, number), g.left)
    right = yield from each(partial(_add, number), g.right)
    return _sums.remember(key, store.from_canonical_options(left, right))


def negative(g: Value) -> Value:
    return run(_negative(g))


def _negative(g: Value) -> Call[Value]:
    if g.compact:
        return store.from_compact(g.compact.negative())
    known = _negatives.get(g.serial)
    if known is not None:
        return known
    left = yield from each(_negative, g.right)
    right = yield from each(_negative, g.left)
    return _negatives.remember(g.serial, store.from_canonical_options(left, right))


def multiple(g: Value, copies: int) -> Value:
    """Add up copies of g by doubling."""
    total, g = store.ZERO, g if copies >= 0 else -g
    for bit in f"{abs(copies):b}":
        total += total
        if bit == "1":
            total += g
    return total


def ordinal_sum(base: Value, branch: Value) -> Value:
    known: dict[Value, Value] = {}

    def on_base(h: Value) -> Call[Value]:
        if h not in known:
            left = yield from each(on_base, h.left)
            right = yield from each(on_base, h.right)
            known[h] = canonical.simplify([*base.left, *left], [*base.right, *right])
        return known[h]

    return run(on_base(branch))
