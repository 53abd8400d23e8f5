"""Values as the textbooks write them, in Unicode, ASCII or LaTeX. `parse` reads all three."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cgtkit.errors import Unsolved
from cgtkit.recursion import Call, each, limited, run
from cgtkit.runtime.limits import usual_limit
from cgtkit.values.short.compact import Compact

if TYPE_CHECKING:
    from cgtkit.values.short.value import Value

MAX_SHOWN = 400
"""A longer text is abridged on display."""
MAX_WRITTEN = 50_000_000
"""A longer text is refused: a form can be exponentially longer written out than in memory."""
LAST_NAMED_POWER = 9


@dataclass(frozen=True)
class Style:
    """How each piece of notation is spelled; %s stands for what goes inside."""

    fraction: str = "%s/%s"
    star: str = "*"
    arrows: tuple[str, str] = ("↑", "↓")
    double_arrows: tuple[str, str] = ("⇑", "⇓")
    power: Callable[[int], str] = "⁰¹²³⁴⁵⁶⁷⁸⁹".__getitem__
    power_sum: str = "[%s]"
    tinies: tuple[str, str] = ("Tiny(%s)", "Miny(%s)")
    plus_minus: str = "±"
    braces: str = "{%s}"
    bar: str = "|"


UNICODE = Style()
ASCII = Style(arrows=("^", "v"), double_arrows=("^^", "vv"), power="<{}>".format, plus_minus="+-")
LATEX = Style(
    fraction=r"\frac{%s}{%s}",
    star=r"{\ast}",
    arrows=(r"{\uparrow}", r"{\downarrow}"),
    double_arrows=(r"{\Uparrow}", r"{\Downarrow}"),
    power="^{{{}}}".format,
    power_sum="^{[%s]}",
    tinies=("{+}_{%s}", "{-}_{%s}"),
    plus_minus=r"\pm ",
    braces=r"\{%s\}",
    bar=r" \mid ",
)
STYLES = {"unicode": UNICODE, "ascii": ASCII, "latex": LATEX}


def text(value: Value, style: Style = UNICODE) -> str:
    """The whole canonical form."""
    with usual_limit():
        if not value.compact:
            check_length(_length(value))
        return run(_Writer(style).write(value))


def check_length(length: int) -> None:
    if length > MAX_WRITTEN:
        raise Unsolved(f"This game would take over {MAX_WRITTEN:,} characters to write out.")


def is_short(value: Value) -> bool:
    return bool(value.compact) or _length(value) <= MAX_SHOWN


@limited
def abridged(value: Value) -> str:
    """The canonical form if it is short, or else its top levels and its size."""
    if is_short(value):
        return text(value)
    return f"{outline(value, MAX_SHOWN // 2)} (abridged: {value.size:,} different positions)"


@limited
def outline(value: Value, length: int) -> str:
    """As many levels of the canonical form as fit in a length, with … for the rest."""
    if value.compact or _length(value) <= length:
        return text(value)
    best = "{…|…}"
    for depth in range(2, length):
        deeper = _outline(value, depth)
        if len(deeper) > length or deeper == best:
            break
        best = deeper
    return best


def _outline(value: Value, depth: int) -> str:
    if value.compact or _length(value) <= 12:
        return text(value)
    if depth == 0:
        return "…"
    left, right = ([_outline(o, depth - 1) for o in side] for side in (value.left, value.right))
    return braces(left, right, UNICODE)


def braces(left: Sequence[str], right: Sequence[str], style: Style) -> str:
    return style.braces % (",".join(left) + style.bar + ",".join(right))


def _length(value: Value) -> int:
    """About how long the text is, found without writing it."""
    known: dict[Value, int] = {}
    writer = _Writer(UNICODE)

    def measure(g: Value) -> Call[int]:
        if g not in known:
            if name := writer.name(g):
                known[g] = len(name)
            else:
                options = g.left if _is_own_negative(g) else g.left + g.right
                known[g] = 1 + len(options) + sum((yield from each(measure, options)))
        return known[g]

    return run(measure(value))


def _is_own_negative(g: Value) -> bool:
    return g.stops[0] == -g.stops[1] and len(g.left) == len(g.right) and g is -g


class _Writer:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.known: dict[Value, str] = {}

    def write(self, g: Value) -> Call[str]:
        if g not in self.known:
            self.known[g] = self.name(g) or (yield from self._by_options(g))
        return self.known[g]

    def name(self, g: Value) -> str | None:
        """The text of a number plus a nimber plus ups or a power of up; None for other games."""
        if g.compact:
            x, ups, nim = g.compact
            return self._after(x, self._ups(ups) + self._nimber(nim))
        if g.stops[0] != g.stops[1] or len(g.left + g.right) > 3:
            return None
        if g.birthday - Compact(g.left_stop).birthday() > LAST_NAMED_POWER + 2:
            return None
        small = g - g.left_stop
        for arrow, upright in zip(self.style.arrows, (small, -small), strict=True):
            if power := _power_of_up(upright):
                n, is_sum, nim = power
                exponent = self.style.power_sum % n if is_sum else self.style.power(n)
                return self._after(g.left_stop, arrow + exponent + self._nimber(nim))
        return None

    def _by_options(self, g: Value) -> Call[str]:
        for is_miny in (False, True):
            threat = _tiny_threat(g, is_miny)
            if threat is not None:
                inside = yield self.write(threat)
                return self._after(g.left_stop, self.style.tinies[is_miny] % inside)
        left = yield from each(self.write, g.left)
        if not _is_own_negative(g):
            return braces(left, (yield from each(self.write, g.right)), self.style)
        if len(left) > 1:
            return self.style.plus_minus + self.style.braces % ",".join(left)
        is_one_piece = g.left[0].is_number or g.left[0].left_stop > g.left[0].right_stop
        return self.style.plus_minus + (left[0] if is_one_piece else f"({left[0]})")

    def _after(self, number: Fraction, infinitesimal: str) -> str:
        """Write a number and then an infinitesimal. Side by side, they are added."""
        if number == 0:
            return infinitesimal or "0"
        if number.denominator == 1:
            return f"{number}{infinitesimal}"
        fraction = self.style.fraction % (abs(number.numerator), number.denominator)
        return ("-" if number < 0 else "") + fraction + infinitesimal

    def _ups(self, ups: int) -> str:
        if abs(ups) == 2:
            return self.style.double_arrows[ups < 0]
        return self.style.arrows[ups < 0] + (str(abs(ups)) if abs(ups) > 2 else "") if ups else ""

    def _nimber(self, nim: int) -> str:
        return self.style.star + (str(nim) if nim > 1 else "") if nim else ""


def _tiny_threat(g: Value, is_miny: bool) -> Value | None:
    """Find T, if g is a number plus Tiny(T) = {0 || 0 | -T} and T is more than infinitesimal."""
    near, far = (g.right, g.left) if is_miny else (g.left, g.right)
    if len(near) != 1 or len(far) != 1 or not near[0].is_number or far[0].compact:
        return None
    inner_near, inner_far = (far[0].right, far[0].left) if is_miny else (far[0].left, far[0].right)
    if inner_near != near or len(inner_far) != 1:
        return None
    threat = inner_far[0] - near[0] if is_miny else near[0] - inner_far[0]
    return threat if threat.right_stop > 0 else None


def _power_of_up(g: Value) -> tuple[int, bool, int] | None:
    """Recognise ↑ⁿ or ↑[n], with or without a star, as (n, is it a sum of powers, nimber)."""
    for nim in (0, 1):
        if (n := _powers_added(g, nim)) and n <= LAST_NAMED_POWER:
            return n, True, nim
        # ↑ⁿ is {0 | ↓[n-1]*}, and ↑ⁿ* is {0,* | ↓[n-1]}.
        if _are_nimbers(g.left, *range(nim + 1)) and len(g.right) == 1:
            n = _powers_added(-g.right[0], 1 - nim)
            if n and n < LAST_NAMED_POWER:
                return n + 1, False, nim
    return None


def _powers_added(g: Value, nim: int) -> int | None:
    """Find n, if g is ↑[n] + *nim. ↑[n] is {↑[n-1] | *}, and ↑[n]* is {0,↑[n-1]* | 0}."""
    n = 0
    while not g.is_nimber:
        if not (g.left and _are_nimbers(g.left[:-1], *range(nim))):
            return None
        if not _are_nimbers(g.right, 1 - nim):
            return None
        g, n = g.left[-1], n + 1
    return n if g.birthday == nim else None


def _are_nimbers(options: Sequence[Value], *nims: int) -> bool:
    return [option.compact for option in options] == [Compact(Fraction(0), 0, n) for n in nims]
