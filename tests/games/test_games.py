import pickle
from dataclasses import dataclass

import pytest
from hypothesis import given

from cgtkit import (
    Clobber,
    Cram,
    Domineering,
    Form,
    Game,
    IllegalMove,
    Impartial,
    InputError,
    Kayles,
    Left,
    Move,
    Nim,
    Right,
    RulesetError,
    check_ruleset,
    grundy,
    options,
    outcome,
    parse,
    value,
    wins,
)
from cgtkit.games.bases.layout import column_name
from cgtkit.games.choosing import find_move
from tests import oracle


def take_away(takes):
    class TakeAway(Game):
        def __init__(self, n):
            self.n = n

        def moves(self, player):
            for take in takes:
                if take <= self.n:
                    yield Move(f"take{take}", TakeAway(self.n - take))

    return TakeAway


def test_a_redefined_class_gets_its_own_answers_and_is_the_one_that_parse_knows():
    assert grundy(take_away([1, 2])(3)) == 0
    assert grundy(take_away([1, 2, 3])(3)) == grundy("TakeAway(3)") == 3


@pytest.mark.parametrize("how", [{"frozen": True}, {"frozen": True, "slots": True}, {}])
def test_a_ruleset_may_be_a_dataclass(how):
    @dataclass(**how)
    class Halving(Game):
        n: int

        def moves(self, player):
            if self.n:
                yield Move("half", Halving(self.n // 2))

    check_ruleset(Halving)
    assert [grundy(Halving(n)) for n in (1, 2, 4)] == [1, 0, 1]


def test_a_variant_loses_its_parents_speed_ups():
    class Wrapped(Domineering):
        """Right may also join the two ends of a row."""

        def moves(self, player):
            yield from super().moves(player)
            for row in range(1, self.height + 1) if player is Right else ():
                ends = f"a{row}", f"{column_name(self.width - 1)}{row}"
                if self.width > 2 and all(self.at(end) == "." for end in ends):
                    yield Move(ends, self.changed(dict.fromkeys(ends, "#")))

    class LeftOnly(Nim):
        def moves(self, player):
            return super().moves(player) if player is Left else iter(())

    class Diagonal:
        def neighbours(self, cell):
            return [c for c in (self.step(cell, 1, 1), self.step(cell, -1, -1)) if c]

    class Mixed(Diagonal, Clobber):
        pass

    wins(Domineering(6, 6), Left)  # so that the kernel is loaded, and ready to be misused
    assert (value(Domineering(".#.")), value(Wrapped(".#."))) == (0, -1)
    assert (outcome(Domineering(3, 3)), outcome(Wrapped(3, 3))) == ("N", "R")
    assert value(LeftOnly(3)) == 3
    assert str(value(Mixed("x.|.o"))) == "*"
    for ruleset in (Wrapped, LeftOnly, Mixed):
        check_ruleset(ruleset)


def test_a_change_of_looks_keeps_the_speed_ups():
    class Pretty(Cram):
        """Cram in new colours."""

        def draw(self):
            return super().draw()

    assert Pretty.impartial
    assert len(Pretty("..#..").parts()) == 2


def test_positions_are_not_values():
    with pytest.warns(UserWarning, match=r"value\(game\) == 0"):
        assert (Clobber("xoxoxo") == 0) is False
    with pytest.raises(InputError, match="compare"):
        _ = Nim(1) < Nim(2)
    with pytest.raises(AttributeError, match="cannot change"):
        Nim(1).heaps = (2,)


def test_sums():
    game = Domineering("..|..") + Clobber("xxo") - Nim(3) + value("↑") - 1
    assert parse(repr(game)) == game == pickle.loads(pickle.dumps(game))
    assert value(game) == value("±1 + ⇑*3 - 1")
    assert sum([Nim(1), Nim(2)]) == Nim(1) + Nim(2)
    assert -2 * Clobber("xxo") == Clobber("oox") + Clobber("oox")
    check_ruleset(game, -take_away([1])(2) + Kayles(2), Impartial(Clobber("xox")))


@given(oracle.forms(), oracle.forms())
def test_forms_are_equal_when_their_trees_are(g, h):
    assert (g == h) == (oracle.naive(g) == oracle.naive(h))
    assert parse(repr(g)) == parse(f"{g:ascii}") == parse(f"{g:latex}") == g
    assert oracle.naive(-g) == oracle.neg(oracle.naive(g))
    assert oracle.naive(g + h) == oracle.add(oracle.naive(g), oracle.naive(h))


def test_forms_stay_as_written():
    assert repr(parse("{0,-1|1}")) == "{0,-1|1}"
    assert parse("{{|}|}") == parse("1") == Form([0], []) != parse("{0,-1|}")
    assert hash(parse("{1|{0|0}}")) == hash(Form.of(value("{1|*}")))
    assert options("{0,0,1|}", Left) == [parse("0"), parse("1")]


def test_columns_after_z():
    assert [column_name(n) for n in (0, 25, 26, 27, 701, 702)] == "a z aa ab zz aaa".split()


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        *[
            (Domineering(2, 2), t, "a1 a2")
            for t in ("A1-A2", "a2, a1", "a1a2", "a1", "(a1 and a2)")
        ],
        (Clobber("xo"), "a1 to b1", "a1 b1"),
        (Nim(3, 4), "B = 2", "b=2"),
        (Kayles(3), "2", "2"),
        (Kayles(3), "3 2", "2 3"),
        (Nim(1) + Domineering(2, 2), "2: b1 b2", "2:b1 2:b2"),
        (parse("{0,1|}"), "l2", "L2"),
    ],
)
def test_typed_moves(game, typed, meant):
    assert str(find_move(list(game.moves(Left)), Left, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "complaint"), [("a1 b1", "not a move for Left.*b1 a1, b1 c1"), ("b1", "could be any")]
)
def test_illegal_moves_say_what_is_legal(typed, complaint):
    with pytest.raises(IllegalMove, match=complaint):
        find_move(list(Clobber("oxo").moves(Left)), Left, typed)


def faulty(**members):
    return type("Faulty", (take_away([1, 2]),), members)


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"moves": lambda self, p: None}, "must yield its moves"),
        ({"moves": lambda self, p: [self]}, "must yield Move"),
        ({"moves": lambda self, p: [Move("a", self)]}, "can come back"),
        ({"moves": lambda self, p: [Move("a", self.replace(n=self.n + 1))]}, "gone on"),
        ({"moves": lambda self, p: [Move("a", self.replace(n=0))] * self.n}, "5 moves named a"),
        ({"moves": lambda self, p: [Move([1], self.replace(n=0))][: self.n]}, "must be text"),
        ({"moves": lambda self, p: vars(self).update(n=0) or []}, "changes the position"),
        ({"__init__": lambda self, n: setattr(self, "n", [n])}, "tuples"),
        ({"__repr__": lambda self: "a heap"}, "reads back"),
        ({"draw": lambda self: "picture"}, "must return a Scene"),
        ({"parts": lambda self: []}, r"parts\(\)"),
        ({"key": lambda self: 0, "moves": lambda s, p: [Move("a", s.replace(n=0))][: s.n]}, "key"),
        ({"known_value": lambda self: value(1)}, "known_value"),
        ({"negative": lambda self: self.replace(n=0)}, "negative"),
        (
            {"impartial": True, "moves": lambda s, p: [Move("a", Nim())] if p is Left else []},
            "not impartial",
        ),
    ],
)
def test_check_ruleset_names_each_fault(members, complaint):
    with pytest.raises(RulesetError, match=complaint):
        check_ruleset(faulty(**members)(5))


def test_a_position_with_too_many_moves_to_click_is_refused():
    with pytest.raises(InputError, match="too many to choose from"):
        Nim(10**9).choice(Left, [])


def test_a_deep_form_can_be_pickled():
    form = Form([Nim(2)], [Form.of(1)])
    for _ in range(3000):
        form = Form([form], [form, Form.of(0)])
    copy = pickle.loads(pickle.dumps(form))
    for _ in range(3000):
        assert copy.left[0] is copy.right[0] and copy.right[1] == Form.of(0)
        copy = copy.left[0]
    assert copy == Form([Nim(2)], [Form.of(1)])
