"""What the kit says when a position is used in a way that was probably not meant."""

import warnings
from dataclasses import dataclass
from random import Random

import pytest

from cgtkit import (
    BoardError,
    Col,
    Collatz,
    Domineering,
    Game,
    Graph,
    Grid,
    Heaps,
    Kayles,
    MiserePart,
    Nim,
    Sum,
    Value,
    misere,
    outcome,
    parse,
)
from cgtkit.games.registry import rulesets

BUILT_IN = [ruleset for ruleset in rulesets.values() if ".rulesets." in ruleset.__module__]


@pytest.mark.parametrize("name", [n for n in dir(Value) if n[0] != "_" and not hasattr(Grid, n)])
def test_an_attribute_of_a_value_suggests_value(name):
    game = Domineering(2, 3)
    with pytest.raises(AttributeError, match=rf"'Domineering'.* value\(\.\.\.\)\.{name}\?"):
        getattr(game, name)
    assert name not in dir(game)


def test_a_ruleset_may_use_those_names_and_keeps_its_own_errors():
    @dataclass(frozen=True)
    class Weather(Game):
        temperature: int
        days: int

        @property
        def mean(self):
            return self.total / self.days

    game = Weather(20, 2)
    assert game.replace(temperature=3).temperature == 3
    assert "temperature" in dir(game)
    with pytest.raises(AttributeError, match=r"no attribute 'total'$"):
        _ = game.mean


@pytest.mark.parametrize(
    "add",
    [
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: 2 * a,
        lambda a, b: sum([a, b]),
        lambda a, b: Sum(a, Nim(1), b),
        lambda a, b: parse(f"{a!r} + {b!r}"),
    ],
)
def test_a_sum_of_misere_games_warns_at_the_callers_line(add):
    with pytest.warns(UserWarning, match=r"ordinary sum.*misere\(a \+ b\)") as caught:
        add(misere(Nim(2)), misere(Nim(3)))
    assert [warning.filename for warning in caught] == [__file__]


def test_the_sums_that_the_warning_offers_are_silent_and_differ():
    with warnings.catch_warnings(action="error"):
        parts = MiserePart(Nim(1)) + MiserePart(Nim(1))
        assert parse(repr(parts)) == parts
        assert (outcome(parts), outcome(misere(Nim(1) + Nim(1)))) == ("P", "N")
        assert misere(misere(Nim(1))) + misere(Nim(1)) == Nim(1) + MiserePart(Nim(1))
    with pytest.warns(UserWarning, match="MiserePart"):
        assert misere(Nim(1)) + misere(Nim(1)) == parts


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.__name__)
def test_random_takes_a_bare_size(ruleset):
    size = (4,) if issubclass(ruleset, Graph) else (4,) * len(ruleset.small_size)
    expected = ruleset.random(size, Random(1))
    assert ruleset.random(4, Random(1)) == ruleset.random(size=4, rng=Random(1)) == expected


@pytest.mark.parametrize("size", [-1, 2.5, "3"])
@pytest.mark.parametrize("ruleset", [Nim, Domineering, Kayles, Col, Collatz])
def test_a_bad_bare_size_is_named(ruleset, size):
    with pytest.raises(BoardError):
        ruleset.random(size, Random(0))


def test_a_users_random_takes_a_bare_size_however_it_was_written():
    class Pair(Heaps):
        @classmethod
        def random(cls, size, rng):
            return cls(*size)

    class Mixin:
        @staticmethod
        def random(size, rng):
            return Nim(size[0])

    class Mixed(Mixin, Game):
        pass

    class Bare(Heaps):
        @classmethod
        def random(cls, largest, rng):
            return cls(largest + 1)

    assert Pair.random(3, Random(0)) == Pair(3, 3)
    assert (Mixed.random(3, Random(0)), Bare.random(3, Random(0))) == (Nim(3), Bare(4))
