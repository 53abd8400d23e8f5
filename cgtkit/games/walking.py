"""The bookkeeping of a depth-first walk through a game: what is known, and where we are."""

from collections.abc import Hashable
from typing import Generic, Self, TypeVar

from cgtkit.errors import RulesetError
from cgtkit.words import shorten

T = TypeVar("T")


class Walk(Generic[T]):
    """`with walk.visit(position):` refuses a position that leads back to itself."""

    def __init__(self) -> None:
        self.known: dict[Hashable, T] = {}
        self._path: dict[Hashable, None] = {}

    def visit(self, position: object, key: Hashable = None) -> Self:
        key = position if key is None else key
        if key in self._path:
            raise RulesetError(
                f"Play can return to {shorten(repr(position))}, so this game need not end. "
                "Only a game that always ends has a value. If it is meant to loop, give its class "
                "the line loopy = True."
            )
        self._path[key] = None
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._path.popitem()
