"""Games that are made of others, in ways other than the ordinary sum."""

from cgtkit.rulesets.combined.colobber import Colobber
from cgtkit.rulesets.combined.color_nim import ColorNim
from cgtkit.rulesets.combined.pen_fib_nim import PenFibNim

__all__ = [
    "Colobber",
    "ColorNim",
    "PenFibNim",
]
