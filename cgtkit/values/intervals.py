"""The numbers that a game is confused with."""

from dataclasses import dataclass
from fractions import Fraction

from cgtkit.values.value import Value


@dataclass(frozen=True)
class Interval:
    """An interval of numbers. Either end may belong to it or not; `x in interval` tells."""

    low: Fraction
    high: Fraction
    includes_low: bool
    includes_high: bool

    def __contains__(self, number: Fraction | int) -> bool:
        return (
            self.low < number < self.high
            or (number == self.low and self.includes_low)
            or (number == self.high and self.includes_high)
        )

    def __bool__(self) -> bool:
        return self.low < self.high or self.includes_low

    def __repr__(self) -> str:
        opening, closing = "[" if self.includes_low else "(", "]" if self.includes_high else ")"
        return f"{opening}{self.low}, {self.high}{closing}" if self else "∅"


def confusion_interval(g: Value) -> Interval:
    def is_confused(number: Fraction) -> bool:
        return not g <= number and not g >= number

    return Interval(g.right_stop, g.left_stop, is_confused(g.right_stop), is_confused(g.left_stop))
