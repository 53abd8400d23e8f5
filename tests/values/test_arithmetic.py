import copy
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from cgtkit import Clobber, InputError, Value, born_by, clear_caches, parse, period, up_nth, value
from tests import oracle
from tests.oracle import naive, values


@given(oracle.forms())
def test_the_canonical_form_equals_the_game_and_cannot_be_simplified(form):
    tree = naive(value(form))
    assert oracle.equal(tree, naive(form))
    assert oracle.is_canonical(tree)


@given(values, values)
def test_sum_negative_and_order_agree_with_the_definitions(g, h):
    assert oracle.equal(naive(g + h), oracle.add(naive(g), naive(h)))
    assert oracle.is_canonical(naive(g + h))
    assert naive(-g) == oracle.neg(naive(g))
    assert (g <= h) == oracle.leq(naive(g), naive(h))


@given(values, values, values)
def test_group_laws(g, h, k):
    assert (g + h) + k is g + (h + k)
    assert g + h is h + g
    assert g + 0 is g
    assert g - g == 0
    assert -(g + h) is -g - h


@given(values, values, values)
def test_order_laws(g, h, k):
    assert (g <= h) == (g + k <= h + k) == (-h <= -g) == (h - g >= 0)
    assert (g <= h and h <= g) == (g is h)
    assert not (g <= h <= k) or g <= k
    assert (g < h) == (g <= h and g != h) == (h > g)


def test_numbers_ups_and_nimbers_have_the_trees_that_their_formulas_claim():
    up, star = naive(value("{0|{0|0}}")), naive(value("{0|0}"))
    assert up == (frozenset([oracle.ZERO]), frozenset([star]))
    games = []
    for number, ups, nim in product(["0", "-1", "3/4"], range(-3, 4), range(4)):
        game = value(number) + ups * value("↑") + value(f"*{nim}")
        tree = oracle.add(naive(value(number)), naive(value(f"*{nim}")))
        for _ in range(abs(ups)):
            tree = oracle.add(tree, up if ups > 0 else oracle.neg(up))
        assert oracle.equal(naive(game), tree)
        assert oracle.is_canonical(naive(game))
        assert Value(game.left, game.right) is game
        assert game.birthday == max((o.birthday + 1 for o in game.left + game.right), default=0)
        games.append(game)
    assert all((g <= h) == oracle.leq(naive(g), naive(h)) for g in games for h in games)


def test_huge_numbers_and_nimbers_are_compact():
    assert value(10**100) + value(-(10**100)) == 0
    assert value(10**6).left == (10**6 - 1,)
    assert value("*1000") + value("*999999999") is value(f"*{1000 ^ 999999999}")
    assert value(f"{{{10**30}|{10**30 + 1}}}") == Fraction(2 * 10**30 + 1, 2)
    assert not value(f"{{{2**60 + 1}|0}}") <= value(f"{{{2**60}|0}}")


def test_deep_forms_meet_no_recursion_limit():
    deep = value("*")
    for n in range(1, 3000):
        deep = Value([n], [deep])
    assert deep.birthday >= 3000
    assert -(deep + 1) + 1 is -deep
    assert str(deep).count("{") == 2999
    assert deep.left_stop == 2999


def test_numbers_equal_and_hash_like_python_numbers():
    assert {value(1): "a", value("1/2"): "b"} == {1: "a", Fraction(1, 2): "b"}
    assert value("{0|1}") == 0.5
    assert value("*") != 0
    assert 1 - value("1/4") == Fraction(3, 4)


def test_sympy_rationals_go_both_ways():
    assert value(sympy.Rational(-3, 8)) == Fraction(-3, 8) == sympy.sympify(value("-3/8"))
    assert isinstance(sympy.sympify(value("-3/8")), sympy.Rational)
    with pytest.raises(sympy.SympifyError):
        sympy.sympify(value("*"))


@pytest.mark.parametrize("bad", [Fraction(1, 3), 0.1, float("nan"), float("inf"), None, [1]])
def test_what_is_no_short_game_is_refused(bad):
    with pytest.raises(InputError):
        value(bad)


@given(values)
def test_copies_are_the_same_object(g):
    assert pickle.loads(pickle.dumps(g)) is copy.deepcopy(g) is g


@pytest.mark.parametrize("depth", [400, 50_000])
def test_deep_values_can_be_pickled_and_copied(depth):
    g = up_nth(depth)
    assert copy.copy(g) is copy.deepcopy(g) is g
    stored, fingerprint = pickle.dumps(g), hash(g)
    del g
    clear_caches()
    loaded = pickle.loads(stored)
    assert (loaded.birthday, hash(loaded)) == (depth + 1, fingerprint)
    assert loaded is up_nth(depth)


def test_pickles_of_the_first_release_load():
    g = value("{3|2||-1*}")
    stored = (Path(__file__).parents[1] / "data" / "values-0.1.pickle").read_bytes()
    things = [g, g.thermograph, g.confusion_interval, up_nth(2).uptimal, g.outcome, Value]
    assert pickle.loads(stored) == [*things, period("0.77")]


DYADIC = st.builds(lambda n, k: Fraction(n, 2**k), st.integers(-(2**70), 2**70), st.integers(0, 9))


@given(DYADIC)
def test_numbers_behave_as_fractions_do(x):
    for function in (float, int, abs, math.floor, math.ceil, lambda y: y / 4, lambda y: y * 3 / -3):
        assert function(value(x)) == function(x)
    assert isinstance(abs(value(x)), Value)
    if x:
        assert 3 * x / value(x) is value(3 * x) / value(x) is value(3)


@pytest.mark.parametrize(
    ("attempt", "error", "words"),
    [
        (lambda: value(1) / 3, InputError, "1/3 .* power of 2"),
        (lambda: 1 / value(3), InputError, "1/3 .* power of 2"),
        (lambda: value(1) / 0, ZeroDivisionError, "divided by 0"),
        (lambda: value("⇑") / 2, InputError, "⇑ is not a number"),
        (lambda: 1 / value("1*"), InputError, "is not a number"),
        (lambda: float(value("1*")), InputError, "is not a number"),
        (lambda: abs(value("±1")), InputError, "is not a number"),
        (lambda: Value("10", []), InputError, "list of options"),
        (lambda: value(1).options("up"), InputError, "Left or Right"),
        (lambda: value(1).cooled("↑"), InputError, "cooled by a number"),
        (lambda: value(1).heated(None), InputError, "None"),
    ],
)
def test_what_has_no_meaning_is_refused(attempt, error, words):
    with pytest.raises(error, match=words):
        attempt()


def test_methods_take_text_and_games():
    assert value("±1").cooled("1/4") == value("±3/4")
    assert value("*").heated("1*") == value("{1*|-1*}")
    assert value(1).ordinal_sum("-1") == 0.5
    assert Value(["0"], [Clobber("xo")]) == value("↑")
    assert (value("1/2").options("Left"), value("1/2").options("r")) == ((0,), (1,))


def test_comparing_with_text_warns_but_looking_up_does_not():
    with pytest.warns(UserWarning, match=r"Compare it with value\('1/2'\)") as caught:
        assert (value("1/2") == "1/2", "1/2" != value("1/2")) == (False, True)  # noqa: SIM300
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert hash("") == hash(value(0))
    assert value(0) not in {"": 1, "0": 2}


@given(DYADIC, DYADIC)
def test_the_simplest_number_is_the_first_met_on_the_way_down_the_number_tree(x, y):
    low, high = sorted([x % 5 - 2, y % 5 - 2])
    met, step, last = Fraction(0), Fraction(1), 0
    while low < high and not low < met < high:
        way = 1 if met <= low else -1
        step /= 2 if step < 1 or way == -last else 1
        met, last = met + way * step, way
    assert low == high or Value([low], [high]) == met


@given(values)
def test_multiples(g):
    assert 3 * g is g + g + g
    assert g * -2 is -g - g
    assert 0 * g == 0


def test_games_born_by_each_day():
    assert [len(born_by(day)) for day in range(4)] == [1, 4, 22, 1474]
    assert max(g.birthday for g in born_by(3)) == 3
    with pytest.raises(InputError, match="too many"):
        born_by(4)


def test_interning_survives_threads_and_clearing():
    text = "±1 ± 2 ± 3 ± 4 ± 5 + ↑"
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(value, [text] * 8)
    clear_caches()
    assert all(other is first for other in [*others, value(parse(text))])


@pytest.mark.parametrize(
    ("form", "simplified"),
    [
        ("{0,*,-1 | -1,{1|-2},{2|0}}", "{0,*|-1}"),
        ("{2,2*,-1 | -1,{1|-2},{2|0}}", "{2,2*|-1,{1|-2}}"),
        ("±1 ± 2", "±{3|1}"),
        ("±1 ± 2 ± 3", "±{{6|4}|{2|0}}"),
        ("{{1|1}|{1|1}}", "1"),
        ("{0|0,1}", "*"),
        ("{*|*,*2}", "0"),
        ("{0|{0|-2}} + 1", "1Tiny(2)"),
        ("{0|↓*}", "↑²"),
        ("{0|↑}", "⇑*"),
    ],
)
def test_textbook_printing(form, simplified):
    assert str(value(form)) == simplified
