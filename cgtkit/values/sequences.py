"""Grundy sequences of octal and subtraction games, and proofs that they repeat."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cgtkit.errors import InputError, Unsolved
from cgtkit.runtime.limits import check_time, watched
from cgtkit.values.short.compact import nim_sum
from cgtkit.values.short.store import nimber
from cgtkit.values.short.value import Value

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

MAX_HEAP = 10_000_000


@dataclass(frozen=True)
class OctalRule:
    """How many counters a move may take, by the number of heaps that it leaves behind."""

    leaving_none: frozenset[int]
    leaving_one: frozenset[int]
    leaving_two: frozenset[int]

    @classmethod
    def from_code(cls, code: str) -> "OctalRule":
        """Digit k says how k counters may be taken: 1 leaves no heap, 2 one heap, 4 two."""
        match = re.fullmatch(r"([04]?)[.·]([0-7]+)", code.strip())
        if not match:
            raise InputError(
                f'{code!r} is not an octal code. Expected "0." or "4." and then digits from '
                '0 to 7, as in "0.77".'
            )
        digits = [int(digit) for digit in (match[1] or "0") + match[2]]
        return cls(*(frozenset(k for k, d in enumerate(digits) if d & bit) for bit in (1, 2, 4)))

    @classmethod
    def from_subtraction_set(cls, amounts: Iterable[int]) -> "OctalRule":
        takes = frozenset(watched(amounts))
        if not takes or not all(isinstance(take, int) and 0 < take <= MAX_HEAP for take in takes):
            raise InputError(
                f"A subtraction set holds whole numbers from 1 to {MAX_HEAP:,}, as in [1, 3, 4]."
            )
        return cls(takes, takes, frozenset())

    def heaps_to_prove(self, start: int, length: int) -> int:
        """How many values, from heap 0, must show a period for it to go on for ever."""
        # An empty heap cannot be left behind as a heap, so the theorems start from heap 1.
        start = max(start, 1)
        # The Guy-Smith periodicity theorem; without splits, one full window is enough.
        return (2 if self.leaving_two else 1) * (start + length) + self.largest_take

    @cached_property
    def largest_take(self) -> int:
        return max(self.leaving_none | self.leaving_one | self.leaving_two, default=0)


@dataclass(frozen=True)
class Period:
    """G(n + length) = G(n) for all n from `start`: for ever if proved, else up to `last_heap`."""

    start: int
    length: int
    proved: bool
    last_heap: int = field(default=0, compare=False)
    """The largest heap that was looked at."""

    def __repr__(self) -> str:
        status = "proved" if self.proved else f"unproved: it holds up to heap {self.last_heap:,}"
        return f"period {self.length} from heap {self.start} ({status})"


def grundy_values(rule: OctalRule, last: int) -> list[int]:
    """The Grundy values of heaps 0 to `last`. Once a period is proved, it supplies the rest."""
    values, period = values_and_period(rule, last)
    if period and period.proved:
        cycle = values[period.start : period.start + period.length]
        values = values[: period.start] + cycle * (last // period.length + 1)
    return list(values[: last + 1])


def grundy_value(rule: OctalRule, heap: int) -> int:
    """A heap too large to count up to needs a proved period."""
    # Rounded up, so that heaps of similar size share one computation.
    values, period = values_and_period(rule, min(MAX_HEAP, 2 ** max(8, heap.bit_length())))
    if period and period.proved and heap >= period.start:
        heap = period.start + (heap - period.start) % period.length
    if heap >= len(values):
        raise Unsolved(f"No period is proved by heap {MAX_HEAP:,}, and this heap is larger.")
    return values[heap]


def value_of_heaps(rule: OctalRule, heaps: Iterable[int]) -> Value:
    return nimber(nim_sum(*(grundy_value(rule, heap) for heap in heaps)))


@lru_cache(maxsize=16)
def values_and_period(rule: OctalRule, last: int) -> tuple[tuple[int, ...], Period | None]:
    """Compute values until a period is proved or the last heap is reached."""
    import numpy as np

    values = np.zeros(last + 1, dtype=np.int64)
    next_look = 64
    for heap in range(1, last + 1):
        check_time()
        values[heap] = _next_value(rule, values, heap)
        if heap == next_look:
            next_look *= 2
            known = tuple(values[: heap + 1].tolist())
            period = find_period(known, rule)
            if period and period.proved:
                return known, period
    known = tuple(values.tolist())
    return known, find_period(known, rule)


def _next_value(rule: OctalRule, values: "NDArray[int64]", heap: int) -> int:
    """The mex of the values that one move from this heap can reach."""
    import numpy as np

    reached = [np.array([values[heap - k] for k in rule.leaving_one if k < heap], dtype=np.int64)]
    if heap in rule.leaving_none:
        reached.append(values[:1])
    for rest in (heap - k for k in rule.leaving_two if k + 2 <= heap):
        smaller = values[1 : rest // 2 + 1]
        reached.append(smaller ^ values[rest - len(smaller) : rest][::-1])
    options = np.concatenate(reached)
    present = np.zeros(options.max(initial=0) + 2, dtype=bool)
    present[options] = True
    return int(present.argmin())


def find_period(values: Sequence[int], rule: OctalRule | None = None) -> Period | None:
    """The period that explains the values most briefly. Only an octal rule can prove it."""
    count, best = len(values), None
    for length, repeats in enumerate(watched(_repeats_at_each_shift(values[::-1])[1:]), 1):
        start = count - length - repeats
        if rule and rule.heaps_to_prove(start, length) <= count:
            return Period(start, length, True, count - 1)
        # A pattern is worth reporting if it fills half the values and occurs three times.
        is_likely = start <= count // 2 and start + 3 * length <= count
        if is_likely and (not best or (start + length, start) < (sum(best), best[0])):
            best = start, length
    return best and Period(*best, False, count - 1)


def _repeats_at_each_shift(values: Sequence[int]) -> list[int]:
    """For each shift, how far the values agree with themselves shifted (the Z-algorithm)."""
    agree = [0] * len(values)
    window_start = window_end = 0
    for shift in watched(range(1, len(values))):
        count = max(0, min(window_end - shift, agree[shift - window_start]))
        while shift + count < len(values) and values[count] == values[shift + count]:
            count += 1
        agree[shift] = count
        if shift + count > window_end:
            window_start, window_end = shift, shift + count
    return agree
