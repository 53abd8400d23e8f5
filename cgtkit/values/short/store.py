"""Interning: there is one Value object for each canonical form, for as long as it is in use."""

import itertools
import threading
from collections.abc import Hashable, Iterable
from fractions import Fraction
from weakref import WeakValueDictionary

from cgtkit.runtime.limits import watched
from cgtkit.values.short.census import written_positions
from cgtkit.values.short.compact import Compact, recognise
from cgtkit.values.short.value import Value

Options = tuple[Value, ...]
Row = Compact | list[list[int]]
"""A position in a pickle: a compact value, or the rows of Left's options and of Right's."""

_values: WeakValueDictionary[Hashable, Value] = WeakValueDictionary()
_serials = itertools.count()
_lock = threading.Lock()


def from_compact(compact: Compact) -> Value:
    """The value number + ups·↑ + *nim."""
    x, ups, nim = compact
    # Doubled, because Python gives -1 and -2 the same hash.
    key = (2 * x.numerator, x.denominator, 2 * ups, nim)
    known = _values.get(key)
    if known is not None:
        return known
    stop = _exact_float(x)
    birthday = compact.birthday()
    return _intern(
        key,
        compact=compact,
        birthday=birthday,
        stops=(stop, stop),
        _options=None,
        _hash=hash(key) if ups or nim else hash(x),
        _order=(0, birthday, -stop, -ups, nim, hash(key)),
    )


def from_canonical_options(left: Iterable[Value], right: Iterable[Value]) -> Value:
    """The value with these options, none of which may be dominated or reversible."""
    lefts, rights = (tuple(sorted(side, key=Value.sort_key)) for side in (left, right))
    key = tuple(tuple(sorted(option.serial for option in side)) for side in (lefts, rights))
    known = _values.get(key)
    if known is None:
        known = compact_with_options(lefts, rights)
    if known is not None:
        return known
    stops = max(option.stops[1] for option in lefts), min(option.stops[0] for option in rights)
    birthday = 1 + max(option.birthday for option in lefts + rights)
    # Made from the tree alone, so that options are listed in the same order in every process.
    fingerprint = hash(tuple(tuple(g.sort_key()[-1] for g in side) for side in (lefts, rights)))
    return _intern(
        key,
        compact=None,
        birthday=birthday,
        stops=stops,
        _options=(lefts, rights),
        _hash=fingerprint,
        _order=(1, birthday, -stops[0], -stops[1], len(lefts + rights), fingerprint),
    )


def compact_with_options(left: Options, right: Options) -> Value | None:
    """The sum of a number, ups and a nimber that has exactly these options, if there is one."""
    if not all(option.compact for option in left + right):
        return None
    compact = recognise(*([g.compact for g in side if g.compact] for side in (left, right)))
    return from_compact(compact) if compact else None


def list_options(value: Value) -> tuple[Options, Options]:
    """Work out the options of a compact value, the first time that they are wanted."""
    assert value.compact
    left = tuple(map(from_compact, watched(value.compact.left_options())))
    is_symmetric = value.compact.nim and not value.compact.ups
    right = (
        left if is_symmetric else tuple(map(from_compact, watched(value.compact.right_options())))
    )
    object.__setattr__(value, "_options", (left, right))
    return left, right


def as_rows(value: Value) -> list[Row]:
    """A flat list of the positions, each after its options. pickle cannot follow a deep tree."""
    positions = sorted(written_positions(value), key=lambda g: g.birthday)
    row = {g.serial: index for index, g in enumerate(positions)}
    return [
        g.compact or [[row[option.serial] for option in side] for side in (g.left, g.right)]
        for g in positions
    ]


def from_rows(rows: list[Row]) -> Value:
    made: list[Value] = []
    for row in rows:
        if isinstance(row, Compact):
            made.append(from_compact(row))
        else:
            made.append(from_canonical_options(*([made[index] for index in side] for side in row)))
    return made[-1]


def _intern(key: Hashable, **fields: object) -> Value:
    value = object.__new__(Value)
    for name, field in fields.items():
        object.__setattr__(value, name, field)
    object.__setattr__(value, "serial", next(_serials))
    with _lock:
        return _values.setdefault(key, value)


def _exact_float(number: Fraction) -> float | Fraction:
    fits = number.numerator.bit_length() <= 53 and number.denominator.bit_length() <= 1000
    return float(number) if fits else number


def nimber(n: int) -> Value:
    return from_compact(Compact(Fraction(0), 0, n))


def ups(n: int) -> Value:
    return from_compact(Compact(Fraction(0), n))


ZERO, STAR, UP = nimber(0), nimber(1), ups(1)
