"""Readers: each turns what a student wrote in one kind of blank into its one spelling.

Defining a subclass of `Reader` with a `name` adds it.
"""

from cgtkit.homework.marking.readers import choices, moves, positions, values
from cgtkit.homework.marking.readers.base import NONE, reader_of

__all__ = ["NONE", "choices", "moves", "positions", "reader_of", "values"]
