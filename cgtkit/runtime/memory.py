"""The memory budget, and the tables of remembered answers that keep within it."""

from typing import TypeVar

from cgtkit.errors import InputError, Unsolved

MEGABYTE = 2**20
DEFAULT_BUDGET = 1024 * MEGABYTE
LEAST_BUDGET = 64 * MEGABYTE

K = TypeVar("K")
V = TypeVar("V")

_budget = DEFAULT_BUDGET


def memory_budget(megabytes: int | None = None) -> int:
    """The memory that the solver may use, in megabytes. Give a number to change it.

    >>> memory_budget()
    1024
    """
    global _budget
    if megabytes is not None:
        if (
            not isinstance(megabytes, int | float)
            or not LEAST_BUDGET <= megabytes * MEGABYTE < 2**60
        ):
            raise InputError(
                f"The memory budget is a number of megabytes, 64 or more, not {megabytes!r}."
            )
        _budget = int(megabytes * MEGABYTE)
        clear_caches()
    return _budget // MEGABYTE


def out_of_memory(granted: bool = True) -> Unsolved:
    if not granted:
        return Unsolved(
            f"The system will not grant the memory budget of {memory_budget():,} MB. "
            f"Ask for less, with memory_budget({max(64, memory_budget() // 4)})."
        )
    return Unsolved(
        f"This needs more than the memory budget of {memory_budget():,} MB. "
        f"Try a smaller position, or allow more with memory_budget({4 * memory_budget()})."
    )


class Table(dict[K, V]):
    """Remembered answers. A full table is emptied, and its answers are found again if needed."""

    def __init__(self, capacity: int) -> None:
        """The capacity is for the default memory budget, and grows or shrinks with the budget."""
        super().__init__()
        self.capacity = capacity
        _tables.append(self)

    def remember(self, key: K, answer: V) -> V:
        if len(self) * DEFAULT_BUDGET >= self.capacity * _budget:
            self.clear()
        self[key] = answer
        return answer


_tables: list[Table] = []  # type: ignore[type-arg]


def clear_caches() -> None:
    """Forget every remembered answer and give its memory back.

    >>> clear_caches()
    """
    for table in _tables:
        table.clear()
