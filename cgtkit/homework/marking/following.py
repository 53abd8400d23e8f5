"""Follow-through: what a blank should hold, given what the student put in the blanks before it.

A blank's `follows` has a "rule", and lists of terms. A term is another blank's name, or a constant.
"""

from collections.abc import Mapping
from functools import reduce
from operator import add

from cgtkit.homework.marking.blanks import Record
from cgtkit.homework.marking.readers import NONE
from cgtkit.homework.marking.readers.values import written_game
from cgtkit.values import Outcome, Value, mex, nim_sum


def outcome_from(left: list[str], right: list[str]) -> Outcome:
    """The class of a position, from the classes of its options."""
    return Outcome.of(bool({"L", "P"} & set(left)), bool({"R", "P"} & set(right)))


def follow(follows: Record, readings: Mapping[str, str]) -> str:
    def texts(terms: list[str]) -> list[str]:
        return [readings.get(term, term) for term in terms]

    def values(terms: list[str]) -> list[Value]:
        return [written_game(text)[1] for text in texts(terms)]

    match follows:
        case {"rule": "outcome", "left": left, "right": right}:
            return str(outcome_from(texts(left), texts(right)))
        case {"rule": "value", "left": left, "right": right}:
            return str(Value(values(left), values(right)))
        case {"rule": "mex", "options": options}:
            return str(mex(nim_sum(*map(int, texts(option))) for option in options))
        case {"rule": "zeros", "heaps": heaps}:
            return ", ".join(heap for heap, name in heaps.items() if readings[name] == "0") or NONE
        case {"rule": "sum", "terms": terms}:
            return str(reduce(add, values(terms)))
        case {"rule": "class", "of": term}:
            return str(values([term])[0].outcome)
    raise ValueError(f"There is no follow-through rule {follows!r}.")
