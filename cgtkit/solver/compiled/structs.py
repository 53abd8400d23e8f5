"""Structs and rows of them, as in C: what compiled code works on.

A struct is declared like a dataclass. Python sees it through ctypes and compiled code through a
pointer, so passing one costs a single word, however many tables it holds.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar, cast, get_args, get_origin

from llvmlite import ir
from numba import extending, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr

T = TypeVar("T")

WORD = types.int64
WORD_BYTES = 8
_WORD = ir.IntType(64)


class Rows(Generic[T]):
    """Things that lie side by side in memory. As in C, nothing checks an index."""

    def __getitem__(self, index: int) -> T:
        raise TypeError("Only compiled code can read rows.")

    def __setitem__(self, index: int, item: T) -> None:
        raise TypeError("Only compiled code can write rows.")


Words: TypeAlias = Rows[int]

_types: dict[object, Any] = {}


def struct(declared: type[T]) -> type[T]:
    """Make a struct from a class of annotations. Each field is an int or some Rows."""
    fields = {name: numba_type(kind) for name, kind in declared.__annotations__.items()}
    members = {"_fields_": [(name, ctypes.c_int64) for name in fields]}
    made = type(declared.__name__, (ctypes.Structure,), members)
    _types[made] = _Struct(f"{declared.__module__}.{declared.__name__}", fields)
    return cast(type[T], made)


def words_in(declared: type[Any]) -> int:
    return ctypes.sizeof(declared) // WORD_BYTES


def numba_type(annotation: object) -> Any:
    if get_origin(annotation) is Rows:
        (item,) = get_args(annotation)
        return types.CPointer(WORD) if item is int else _Rows(_types[item])
    return _types.get(annotation, WORD)


def viewer(annotation: type[T]) -> Callable[[Any, int], T]:
    """Make a function `view(rows, n)`, which skips n words and reads what follows as this type."""
    wanted = numba_type(annotation)

    def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
        return _skip(builder, given[0], given[1], context.get_value_type(wanted))

    view = extending.intrinsic(lambda _, rows, words: (wanted(rows, WORD), generate))
    return cast(Callable[[Any, int], T], view)


def _skip(builder: Any, pointer: Any, words: Any, wanted: Any) -> Any:
    start = builder.bitcast(pointer, _WORD.as_pointer())
    return builder.bitcast(builder.gep(start, [words], inbounds=True), wanted)


# The rest teaches numba what `struct.field` and `rows[index]` mean.


class _Struct(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(name)


class _Rows(types.Type):  # type: ignore[misc]
    def __init__(self, item: _Struct) -> None:
        self.item = item
        super().__init__(f"Rows[{item}]")


class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Struct

    def generic_resolve(self, kind: _Struct, name: str) -> Any:
        return kind.fields.get(name)


def _field(context: Any, builder: Any, kind: _Struct, pointer: Any, name: str) -> Any:
    place = _WORD(list(kind.fields).index(name))
    return _skip(builder, pointer, place, context.get_value_type(kind.fields[name]).as_pointer())


def _read(context: Any, builder: Any, kind: _Struct, pointer: Any, name: str) -> Any:
    return builder.load(_field(context, builder, kind, pointer, name))


def _write(context: Any, builder: Any, signature: Any, given: Any, name: str) -> None:
    kind, new_kind = signature.args
    new = context.cast(builder, given[1], new_kind, kind.fields[name])
    builder.store(new, _field(context, builder, kind, given[0], name))


def _row_type(_: Any) -> Any:
    return lambda rows, index: rows.item if isinstance(rows, _Rows) else None


def _row(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    index = context.cast(builder, given[1], signature.args[1], WORD)
    words = builder.mul(index, _WORD(len(signature.return_type.fields)))
    return _skip(builder, given[0], words, given[0].type)


for _kind in (_Struct, _Rows):
    extending.register_model(_kind)(extending.models.OpaqueModel)
infer_getattr(_FieldTypes)
extending.lower_getattr_generic(_Struct)(_read)
extending.lower_setattr_generic(_Struct)(_write)
extending.type_callable(operator.getitem)(_row_type)
extending.lower_builtin(operator.getitem, _Rows, types.Integer)(_row)

words_after = viewer(Words)
