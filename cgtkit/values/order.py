"""Comparing values: G ≤ H unless Left has a G^L ≥ H or Right has an H^R ≤ G."""

from cgtkit.recursion import Call, run
from cgtkit.runtime.memory import Table
from cgtkit.values.value import Value

_known: Table[tuple[int, int], bool] = Table(1_000_000)


def at_most(g: Value, h: Value) -> bool:
    """Is g ≤ h?"""
    return run(_at_most(g, h))


def _at_most(g: Value, h: Value) -> bool | Call[bool]:
    if g is h:
        return True
    # The stops settle most comparisons without a look at the trees.
    (g_left, g_right), (h_left, h_right) = g.stops, h.stops
    if g_left < h_right:
        return True
    if g_left > h_left or g_right > h_right:
        return False
    known = _known.get((g.serial, h.serial))
    if known is not None:
        return known
    if g.compact and h.compact:
        return g.compact.at_most(h.compact)
    return _search(g, h)


def _search(g: Value, h: Value) -> Call[bool]:
    key = g.serial, h.serial
    for option in g.left:
        if (yield _at_most(h, option)):
            return _known.remember(key, False)
    for option in h.right:
        if (yield _at_most(option, g)):
            return _known.remember(key, False)
    return _known.remember(key, True)
