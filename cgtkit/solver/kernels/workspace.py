"""Python's side of a `Space`: its memory, and values on their way in and out."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cgtkit.errors import Unsolved
from cgtkit.recursion import Call, each, run
from cgtkit.runtime import workers
from cgtkit.runtime.memory import MEGABYTE, Table, memory_budget, out_of_memory
from cgtkit.solver.kernels import forms
from cgtkit.solver.kernels.algebra import MAX_OPTIONS
from cgtkit.solver.kernels.boards import Kernel
from cgtkit.solver.kernels.forms import FINEST, FORM, HEADER, NIMBERS, ONE, Form
from cgtkit.solver.kernels.jit import address_of, call_from_python
from cgtkit.solver.kernels.space import (
    DOES_NOT_FIT,
    ENTRY_WORDS,
    OUT_OF_MEMORY,
    PAUSED,
    RUNNING,
    STOPPED,
    Rules,
    Space,
)
from cgtkit.solver.kernels.structs import WORD_BYTES
from cgtkit.values import Value, as_value, store

T = TypeVar("T")

SHARE_OF_BUDGET = 0.6
FIRST_TABLE = 1 << 14
STACK_WORDS, STACK_MARGIN = 1 << 22, 1 << 20
MOST_VALUES_KEPT = 50_000


class DoesNotFit(Exception):
    """The question needs a number or a form that words cannot hold, so Python has to answer it."""


def room() -> int:
    """How many words one compiled search may use."""
    return int(SHARE_OF_BUDGET * memory_budget() * MEGABYTE) // WORD_BYTES


def zeros(words: int) -> NDArray[np.int64]:
    """They start on a line of the processor's cache, and cost nothing until they are touched."""
    try:
        array = np.zeros(words + 16, dtype=np.int64)
    except MemoryError:
        raise out_of_memory(granted=False) from None
    return array[-array.ctypes.data % 128 // WORD_BYTES :]


class Workspace:
    def __init__(self, words: int) -> None:
        self._arrays: list[NDArray[np.int64]] = []
        self.space = space = Space()
        space.room, space.forms_limit = words, min(words, FORM)
        space.table_size = FIRST_TABLE
        space.table_limit = 1 << (space.room // ENTRY_WORDS).bit_length() - 1
        space.table = self._memory(space.table_limit * ENTRY_WORDS)
        space.forms, space.forms_end = self._memory(space.forms_limit), HEADER
        self._forms = self._arrays[-1].data
        space.chains, space.chain_count = self._memory(space.forms_limit // 4), FIRST_TABLE
        space.stack, space.stack_limit = self._memory(STACK_WORDS + STACK_MARGIN), STACK_WORDS
        self._rules = (Rules * 8)()  # type: ignore[operator]
        space.rules = ctypes.addressof(self._rules)  # type: ignore[assignment]
        self._games: dict[int, int] = {}
        self._words: dict[Value, int] = {}
        self._values: dict[int, Value] = {}
        self._is_stopped = False
        self._make_nimbers()

    def _memory(self, words: int) -> Any:
        self._arrays.append(zeros(words))
        return self._arrays[-1].ctypes.data

    def _make_nimbers(self) -> None:
        self.space.nimbers = address = self._memory(NIMBERS)
        self._form(0).weight = 1
        for heap in range(1, NIMBERS):
            word = self.call(forms.intern, address, heap, address, heap)
            self._arrays[-1][heap], self._form(word).nim = word, heap

    def _form(self, word: int) -> Form:
        form: Form = Form.from_buffer(self._forms, WORD_BYTES * word)  # type: ignore[attr-defined]
        return form

    def number_of(self, kernel: Kernel) -> int:
        """The number by which a part's kind names this game."""
        if id(kernel) not in self._games:
            self._games[id(kernel)] = len(self._games) + 1
            rules = self._rules[len(self._games)]
            for name in ("moves", "split", "floor", "guess"):
                setattr(rules, name, address_of(getattr(kernel, name)))
            for name in ("same_images", "opposite_images"):
                setattr(rules, name, sum(1 << image for image in getattr(kernel, name)))
            for name in ("small", "small_row", "thrift", "impartial"):
                setattr(rules, name, getattr(kernel, name))
        return self._games[id(kernel)]

    # Running

    def run(self, search: Callable[[], T]) -> T:
        """Do some calls in such a way that the time limit and Ctrl-C can stop them."""
        return workers.in_thread(search, self._stop, lambda: self.space.stored)

    def _stop(self) -> None:
        self._is_stopped, self.space.status = True, STOPPED

    def call(self, routine: Callable[..., int], *arguments: Any) -> int:
        """Call a routine whose first argument is the space."""
        answer = call_from_python(routine, self.space, *arguments)
        if self.space.status == OUT_OF_MEMORY:
            raise out_of_memory()
        if self.space.status == DOES_NOT_FIT or self._is_stopped:
            raise DoesNotFit
        return answer

    def attempt(self, effort: int, routine: Callable[..., int], *arguments: Any) -> int | None:
        """Call a routine, but give up after some effort. What it has found is kept."""
        self.space.pause_at = self.space.stored + effort
        answer = self.call(routine, *arguments)
        is_done = self.space.status != PAUSED
        self.space.pause_at, self.space.status = 0, RUNNING
        if self._is_stopped:
            raise DoesNotFit
        return answer if is_done else None

    # Values

    def word(self, value: Value) -> int:
        return run(self._word(value))

    def _word(self, value: Value) -> Call[int]:
        if value.is_number:
            if value.left_stop.denominator > ONE // FINEST:
                raise DoesNotFit
            return int(value.left_stop * ONE)
        if value not in self._words:
            if max(len(value.left), len(value.right)) >= MAX_OPTIONS // 2:
                raise DoesNotFit
            words = yield from each(self._word, value.left + value.right)
            options, lefts = (ctypes.c_int64 * len(words))(*words), len(value.left)
            left = ctypes.addressof(options)
            sides = left, lefts, left + WORD_BYTES * lefts, len(words) - lefts
            self._words[value] = self.call(forms.intern, *sides)
        return self._words[value]

    def value(self, word: int) -> Value:
        return run(self._value(word))

    def _value(self, word: int) -> Value | Call[Value]:
        known = self._values.get(word)
        return self._new_value(word) if known is None else known

    def _new_value(self, word: int) -> Call[Value]:
        stop, form = word & ~FORM, self._form(word & FORM)
        if form.nim >= 0:
            value = as_value(Fraction(stop, ONE)) + store.nimber(form.nim)
        else:
            start = (word & FORM) + HEADER
            words = self._forms[start : start + form.lefts + form.rights]
            options = yield from each(self._value, [option + stop for option in words])
            value = store.from_canonical_options(options[: form.lefts], options[form.lefts :])
        self._values[word] = value
        return value

    @property
    def is_cluttered(self) -> bool:
        """Have old questions left too little room for a new one?"""
        has_many_values = len(self._words) + len(self._values) > MOST_VALUES_KEPT
        return has_many_values or self.space.forms_end > self.space.room // 4


# The last search's tables are kept, since the next question is often about the same game.
_spare: Table[None, Workspace] = Table(1)


def _fresh() -> Workspace:
    """A shared server may cap even memory that is never touched. Then make do with less."""
    for share in (1, 4):
        with suppress(Unsolved):
            return Workspace(room() // share)
    return Workspace(room() // 16)


@contextmanager
def borrowed() -> Iterator[Workspace]:
    """A workspace that no other thread is using. One whose search fails is thrown away."""
    workspace = _spare.pop(None, None) or _fresh()
    yield workspace
    if not workspace.is_cluttered:
        _spare.remember(None, workspace)


def ask(search: Callable[..., int], *question: int) -> int:
    """Run a game's own search, in such a way that it can be stopped."""
    with borrowed() as workspace:
        return workspace.run(lambda: workspace.call(search, *question))
