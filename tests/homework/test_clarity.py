"""A student has only the sheet. It must say all that the answer depends on, and nothing false."""

from random import Random

import pytest

from cgtkit import (
    Chimple,
    InputError,
    Left,
    Move,
    Picaria,
    Player,
    Strip,
    TriangleGame,
    check,
    parse,
    solve,
)
from cgtkit.homework import Worksheet
from cgtkit.homework.sheets import rules_in
from cgtkit.scene.svg import to_svg
from tests import oracle


def shown(game):
    return to_svg(game.draw()), frozenset(rules_in(game))


@pytest.mark.parametrize("ruleset", oracle.RULESETS, ids=lambda ruleset: ruleset.__name__)
def test_positions_that_look_alike_have_the_same_moves(ruleset):
    rng, moves = Random(3), {}
    for _ in range(60):
        game = ruleset.random(ruleset.small_size, rng)
        options = [{shown(move.result) for move in list(game.moves(p))[:4]} for p in Player]
        assert moves.setdefault(shown(game), options) == options, game


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sequential(Domineering(1, 2), Nim(1))", "Sequential(Cram(1, 2), Nim(1))"),
        ("ShortSum(Domineering(2, 2), Cram(2, 2))", "ShortSum(Cram(2, 2), Domineering(2, 2))"),
        ("Domineering(1, 2) + Cram(2, 1)", "Cram(1, 2) + Domineering(2, 1)"),
        ("Misere(Nim(1)) + Nim(2)", "Nim(1) + Misere(Nim(2))"),
        ("Impartial(Col(1, 2)) + Col(1, 1)", "Col(1, 2) + Impartial(Col(1, 1))"),
        ("Misere(Nim(2))", "Nim(2)"),
        ('AsInteger(Reversi("xo."))', 'AsInteger(Reversi("xo."), sign=True)'),
        ("AsInteger(Hex(2))", "AsInteger(Hex(2), sign=True)"),
        ('Conjoined(Col(1, 3), "Clobber")', 'Conjoined(Col(1, 3), "Konane")'),
        ("TriangleGame(1, 3)", "TriangleGame(1, 3, 0, 1, 0)"),
        ("Picaria()", "Picaria(place_on_centre=False)"),
        ("Chimple(3)", "Chimple(3, retreat=False)"),
        ("Reversi(4)", "Reversi(4, empties_to_winner=True)"),
        ('MartianChess("..|.D|..|Q.")', 'MartianChess("..|.D|..|Q.", barred="b2 b3")'),
    ],
)
def test_the_picture_alone_tells_these_games_apart(one, other):
    assert to_svg(parse(one).draw()) != to_svg(parse(other).draw())


def test_a_sheet_has_the_rules_of_every_part_and_of_the_variant():
    game = parse('Sequential(Cram(2, 3), Conjoined(Col(1, 3), "Clobber"))')
    assert list(dict(rules_in(game))) == ["Sequential", "Cram", "Conjoined", "Col", "Clobber"]
    assert "may not step back" in dict(rules_in(Chimple(3, retreat=False)))["Chimple"]
    assert "may not step back" not in dict(rules_in(Chimple(3)))["Chimple"]
    rules = dict(rules_in(Picaria(place_on_centre=False)))["Picaria"]
    assert "forbids placing a stone on the centre" in rules
    assert "short_diagonals" not in rules


def test_the_key_of_a_misere_proof_answers_every_move():
    game = parse("Misere(Nim(2, 2))")
    (problem,) = Worksheet("t").add("proof", position=game).preview().samples[0]
    for move in game.moves(Left):
        reply = solve(move.result, Left.opponent).move
        assert not oracle.score(reply.result, Left)[0] > 0
        assert f"{move}, then {reply}" in problem.answer()


def test_feedback_claims_no_reply_to_a_move_that_ends_the_game():
    assert "reply" not in repr(check("winning-move", "Misere(Nim(2))", "a=0"))


def test_a_move_that_blocks_nothing_is_an_option():
    game = TriangleGame([0, 1], 1, 0, 0, 1, phase="block")
    assert not check("options", game, "x0t1, x1t1").is_right
    assert check("options", game, "x0t1, x1t1, pass").is_right


def test_what_cannot_be_asked_truly_is_refused():
    class Idle(Strip):
        def moves(self, player):
            return (Move("none", self.changed({cell: "#"})) for cell in self.find(".")[:1])

    with pytest.raises(InputError, match="named none"):
        check("options", Idle(1), "none")
    with pytest.raises(InputError, match="played to lose"):
        check("grundy-sequence", "Misere(Subtraction([2,3],n))", "2,3", size=6, ask="p-positions")
    with pytest.raises(InputError, match='Try type = "outcome"'):
        Worksheet("t").add("tree", position="Misere(Nim(1, 2))").preview()


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ("a1 a2 and b1 b2", True),
        ("(a1,a2), (b1, b2).", True),
        ("(a1,a2) (b1,b2)", True),
        ("a1 and a2, b1 and b2", True),
        ("(a1 a2, b1 b2)", True),
        ("a1-a2 b1-b2", True),
        ("a1 a2 b1", False),
        ("a1 b1 a2 b2", False),
        ("a1 a2 and a1 b1", False),
    ],
)
def test_lists_of_moves_as_students_write_them(answer, is_right):
    assert check("options", "Domineering(2, 2)", answer).is_right is is_right


def test_a_full_stop_and_a_shortened_name_are_understood():
    assert check("winning-move", "Domineering(2, 2)", "a1 a2.").is_right
    assert check("options", "Nim(2)", "a=0 and a=1").is_right
    answer = "class = N; Left = a1 a2; Right = a1 b1"
    assert check("outcome", "Domineering(2, 2)", answer, steps=True).is_right
    assert "Left" not in repr(check("winning-move", "Nim(2)", "c2"))
