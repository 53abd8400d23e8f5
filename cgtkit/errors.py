"""The errors that cgtkit raises on purpose."""

from numbers import Integral

from cgtkit.words import shorten


class InputError(ValueError):
    """Something typed or supplied cannot be used. The message says what and where.

    >>> wins(Nim(1), "up")
    Traceback (most recent call last):
    cgtkit.errors.InputError: ...Left or Right...
    """


class ParseError(InputError):
    """Text that is not a game. The message points at the character.

    >>> parse("{1|0")
    Traceback (most recent call last):
    cgtkit.errors.ParseError: ...never closed...
    """

    def __init__(self, reason: str, text: str = "", index: int = 0) -> None:
        super().__init__(reason + _pointer(text, index) if text.strip() else reason)
        self.reason = reason
        self.index = index if text.strip() else None

    def within(self, text: str, start: int) -> "ParseError":
        """The same error, for a longer text in which the faulty one begins at `start`."""
        return self if self.index is None else ParseError(self.reason, text, start + self.index)


class BoardError(InputError):
    """A position that its ruleset cannot have, such as a ragged board or a negative heap.

    >>> Domineering("..|...")
    Traceback (most recent call last):
    cgtkit.errors.BoardError: ...
    """


class IllegalMove(InputError):
    """A move that the rules do not allow.

    >>> play(Nim(2), moves="a=3")
    Traceback (most recent call last):
    cgtkit.errors.IllegalMove: ...
    """


class RulesetError(InputError):
    """A ruleset whose code breaks a promise that the solver relies on.

    >>> value(Game())
    Traceback (most recent call last):
    cgtkit.errors.RulesetError: Game needs a method moves(self, player).
    """


class WorksheetError(InputError):
    """A faulty worksheet spec, roster or output folder.

    >>> raise WorksheetError("hw1.toml: problem 2 needs a size.")
    Traceback (most recent call last):
    cgtkit.errors.WorksheetError: hw1.toml: problem 2 needs a size.
    """


class Unsolved(RuntimeError):
    """A search ran out of time or memory. It has no answer and does not guess one.

    >>> value(Amazons(10, 10), timeout=0.01)
    Traceback (most recent call last):
    cgtkit.errors.Unsolved: No answer after 0.01 seconds...
    """


class Unavailable(ImportError):
    """A call needs a library, or threads, that this Python lacks. The message says which."""


def _pointer(text: str, index: int) -> str:
    """Show the stretch of text round an index, with a caret under it."""
    line_start = text.rfind("\n", 0, index) + 1
    start = max(line_start, index - 40)
    shown = text[start : index + 30].partition("\n")[0]
    shown = "".join(letter if letter.isprintable() else " " for letter in shown)
    place = f"character {index - line_start + 1}"
    if "\n" in text.strip():
        line_number = text.count("\n", 0, index) + 1
        place = f"line {line_number}, {place}"
    return f"\nAt {place}:\n  {shown}\n  {' ' * (index - start)}^"


def whole_number(number: object, what: str, least: int = 0) -> int:
    """Refuse anything else, and call it `what` in the message."""
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        raise BoardError(
            f"{what} must be a whole number, {least} or more, not {shorten(repr(number))}."
        )
    return int(number)
