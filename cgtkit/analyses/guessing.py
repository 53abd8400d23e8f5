"""Guessing a linear recurrence for a computed sequence, with sympy."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, zip_longest
from numbers import Rational
from typing import Any

from cgtkit.errors import InputError
from cgtkit.recursion import limited
from cgtkit.runtime.limits import watched
from cgtkit.values import Value

SPARE_TERMS = 3
"""Some recurrence fits any terms, so a guess must predict this many beyond those it needs."""
MAX_TERMS = 2000


@dataclass(frozen=True)
class Guess:
    """A pattern that fits the terms given. It is not a proof that the pattern goes on."""

    recurrence: Any
    """A sympy equation for a(n), counting the terms from a(0)."""
    start: int
    """The first n for which it holds."""
    generating_function: Any
    terms: int

    def _summary(self) -> str:
        return f"A guess that fits {self.terms} terms, not a proof:"

    def __repr__(self) -> str:
        return (
            f"{self._summary()} a(n) = {self.recurrence.rhs} for n ≥ {self.start}, "
            f"with generating function {self.generating_function}"
        )

    def _repr_latex_(self) -> str:
        from sympy import latex

        return (
            f"{self._summary()} ${latex(self.recurrence)}$ for $n \\ge {self.start}$, "
            f"with generating function $\\displaystyle {latex(self.generating_function)}$"
        )


@limited
def guess(sequence: Iterable[Any]) -> Guess | None:
    """Guess the shortest linear recurrence of some numbers, and their generating function.

    None means that no recurrence fits the terms and also predicts three of them.

    >>> guess([1, 2, 3, 5, 8, 13, 21, 34]).recurrence
    Eq(a(n), a(n - 2) + a(n - 1))
    """
    import sympy

    terms = [_rational(term) for term in islice(sequence, MAX_TERMS + 1)]
    if len(terms) > MAX_TERMS:
        raise InputError(f"A guess takes at most {MAX_TERMS:,} terms.")
    x, n, a = sympy.Symbol("x"), sympy.Symbol("n"), sympy.Function("a")
    found = _shortest_recurrence(terms, longest=(len(terms) - SPARE_TERMS) // 2)
    if found is None:
        return None
    start, coefficients = found
    bottom = sympy.Poly(coefficients[::-1], x)
    product = bottom * sympy.Poly([0, *terms[:start][::-1]], x)
    top = sum(product.nth(k) * x**k for k in watched(range(start)))
    earlier = sum(-sympy.Rational(c) * a(n - k) for k, c in enumerate(watched(coefficients)) if k)
    return Guess(sympy.Eq(a(n), earlier), start, top / bottom.as_expr(), len(terms))


def _rational(term: Any) -> Fraction:
    if isinstance(term, Value) and term.is_number:
        return term.left_stop
    if isinstance(term, Rational):
        return Fraction(int(term.numerator), int(term.denominator))
    raise InputError(f"A guess needs whole numbers or fractions, not {term!r}.")


def _shortest_recurrence(terms: list[Fraction], longest: int) -> tuple[int, list[Fraction]] | None:
    """Berlekamp-Massey: the least L, and c with sum(c[k] * terms[n - k]) = 0 for all n ≥ L.

    sympy's find_linear_recurrence solves a linear system for every length, and cannot be stopped.
    """
    current, previous = [Fraction(1)], [Fraction(1)]
    length, gap, previous_error = 0, 1, Fraction(1)
    for n in watched(range(len(terms))):
        error = sum((c * terms[n - k] for k, c in enumerate(watched(current)) if c), Fraction(0))
        if error:
            correction = [Fraction(0)] * gap + [
                error / previous_error * c for c in watched(previous)
            ]
            corrected = [c - d for c, d in zip_longest(current, correction, fillvalue=Fraction(0))]
            if 2 * length <= n:
                length, gap, previous, previous_error = n + 1 - length, 0, current, error
            current = corrected
        if length > longest:
            return None
        gap += 1
    return (length, current) if terms else None
