from random import Random

import pytest
from hypothesis import given

import cgtkit
from cgtkit import (
    Clobber,
    Domineering,
    InputError,
    Left,
    Nim,
    Right,
    ToadsAndFrogs,
    TopplingDominoes,
    grundy,
    hereditary_closure,
    is_impartial,
    is_transitive,
    options,
    parse,
    value,
)
from tests import oracle

forms = oracle.forms(("0", "*", "*2", "1", "-2"), size=6)


def impartial(tree):
    return tree[0] == tree[1] and all(map(impartial, tree[0]))


def runs(tree, side):
    return set(tree[side]).union(*(runs(option, side) for option in tree[side]))


def closure(tree):
    return tuple(frozenset(map(closure, runs(tree, side))) for side in (0, 1))


@given(forms)
def test_against_the_definitions(form):
    tree = oracle.naive(form)
    assert bool(is_impartial(form)) == impartial(tree)
    assert bool(is_transitive(form)) == all(runs(tree, side) == tree[side] for side in (0, 1))
    assert oracle.naive(hereditary_closure(form)) == closure(tree)
    assert bool(is_transitive(form, hereditary=True)) == (closure(tree) == tree)


@pytest.mark.parametrize(
    ("form", "culprit"),
    [
        ("{1|1}", "1"),
        ("{{1|1}|{1|1}}", "1"),
        ("{-1|2}", "{-1|2}"),
        ("{0|0,1}", "{0|0,1}"),
        ("{0,1|0,1}", "1"),
        ("{*|*,*2}", "{*|*,*2}"),
    ],
)
def test_the_position_that_breaks_impartiality(form, culprit):
    finding = is_impartial(form)
    assert not finding
    assert finding.position == parse(culprit)
    assert finding.option in options(finding.position, finding.player)
    assert finding.option not in options(finding.position, finding.player.opponent)


def test_a_partisan_ruleset_can_have_an_impartial_form():
    corner = Domineering("..|.#")
    assert options(corner, Left) != options(corner, Right)
    assert is_impartial(corner)
    assert grundy(corner) == 1


@pytest.mark.parametrize("start", [Domineering(2, 2), Domineering(8, 8), Clobber(5, 6)])
def test_a_symmetric_start_is_not_impartial(start):
    with pytest.raises(InputError, match="value"):
        grundy(start)


def test_transitivity_of_positions():
    assert is_transitive(Nim(4), hereditary=True)
    assert is_transitive(TopplingDominoes("LRL")) == False  # noqa: E712
    assert value(hereditary_closure(ToadsAndFrogs("T.."))) == 2


def labelled_tree(game):
    def side(player):
        below = frozenset(labelled_tree(move.result) for move in game.moves(player))
        return below or (game.result(player), game.margin() or 0)

    return side(cgtkit.Left), side(cgtkit.Right)


def treats_both_alike(tree):
    left, right = tree
    if isinstance(left, frozenset) or isinstance(right, frozenset):
        return left == right and all(map(treats_both_alike, left))
    return left[1] == 0 and right[0] is (left[0] and left[0].opponent)


@pytest.mark.parametrize("ruleset", ["Clobber", "Domineering", "Col", "Yavalath", "Flume"])
def test_impartiality_goes_by_trees_in_games_that_are_not_short(ruleset):
    for seed in range(25):
        game = cgtkit.misere(getattr(cgtkit, ruleset).random((1, 2 + seed % 3), Random(seed)))
        assert bool(cgtkit.is_impartial(game)) == treats_both_alike(labelled_tree(game)), game
    assert cgtkit.is_impartial(cgtkit.misere(cgtkit.Clobber("xo")))


def test_played_to_lose_twice_over_a_game_adds_as_itself():
    game = cgtkit.Nim(1)
    assert cgtkit.misere(cgtkit.misere(game)) + game == game + game
