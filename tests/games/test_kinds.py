"""The kind of a game, and rulesets that use the word for something else."""

from dataclasses import dataclass

import pytest

from cgtkit import (
    Clobber,
    Collatz,
    Domineering,
    DotsAndBoxes,
    Game,
    Hex,
    Impartial,
    Left,
    MiserePart,
    Move,
    Nim,
    Reversi,
    ShortSum,
    as_integer,
    check_ruleset,
    misere,
    outcome,
    solve,
    value,
)
from cgtkit.games import Kind


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (Domineering(2, 2), "short"),
        (-Nim(1) + Clobber("xo"), "short"),
        (MiserePart(Nim(2)), "short"),
        (as_integer(Reversi(4)), "short"),
        (Impartial(Hex(2)), "short"),
        (Collatz(6), "loopy"),
        (Collatz(6) + Nim(1), "loopy"),
        (misere(Collatz(6)), "loopy"),
        (DotsAndBoxes(1, 1), "scored"),
        (-Reversi(4), "scored"),
        (misere(Reversi(4)), "scored"),
        (misere(Nim(2)), "misere"),
        (-misere(Clobber("xo")), "misere"),
        (Hex(2), "other"),
        (ShortSum(Nim(1), Nim(2)), "other"),
    ],
    ids=repr,
)
def test_each_game_has_one_kind(game, kind):
    assert game.kind is Kind.of(game) is Kind(kind)


class Counters(Game):
    def moves(self, player):
        for take in range(1, min(self.count, {"slow": 1, "fast": 2}[self.kind]) + 1):
            yield Move(f"take{take}", self.replace(count=self.count - take))


class WithAttribute(Counters):
    def __init__(self, kind, count):
        self.kind, self.count = kind, count


@dataclass(frozen=True)
class WithField(Counters):
    kind: str
    count: int


class WithSlot(WithAttribute):
    __slots__ = ("kind",)


class Fast:
    kind = "fast"


class WithMixin(Counters, Fast):
    def __init__(self, count):
        self.count = count


@pytest.mark.parametrize(
    "game", [WithAttribute("fast", 5), WithField("fast", 5), WithSlot("fast", 5), WithMixin(5)]
)
def test_a_ruleset_may_have_a_kind_of_its_own(game):
    assert (game.kind, Kind.of(game)) == ("fast", Kind.SHORT)
    assert (value(game), outcome(game), outcome(misere(game))) == (value("*2"), "N", "N")
    assert solve(game, Left).result == "win"
    check_ruleset(game)
