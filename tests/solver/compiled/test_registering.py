"""Kernels that are registered from outside, and give nothing but their moves."""

import functools
import operator
from random import Random

import pytest

from cgtkit import Domineering, Grid, Left, Move, Player, value, wins
from cgtkit.solver.compiled import engine
from cgtkit.solver.compiled.bits import lowest
from cgtkit.solver.compiled.boards import Kernel, east, pieces, put, south
from cgtkit.solver.compiled.forms import LEFT
from cgtkit.solver.compiled.jit import routine
from cgtkit.solver.compiled.kernels import domineering
from cgtkit.solver.compiled.parts import MOST_GAMES
from cgtkit.solver.compiled.structs import Words
from cgtkit.solver.engine import Declined
from cgtkit.solver.python import short
from tests import oracle
from tests.solver.compiled.loading import ENGINE


class Glide(Grid):
    """Left steps east and Right south, onto an empty cell. No image of a board plays alike."""

    letters = "xo.#"

    def moves(self, player):
        letter, step = ("x", 1) if player is Left else ("o", self.width)
        for cell, found in enumerate(self.cells):
            is_at_edge = player is Left and (cell + 1) % self.width == 0
            if found == letter and not is_at_edge and self.cells[cell + step :][:1] == ".":
                cells = list(self.cells)
                cells[cell], cells[cell + step] = ".", letter
                yield Move(str(cell), self.replace(cells="".join(cells)))


@routine
def drift_moves(a: int, b: int, width: int, player: int, out: Words) -> int:
    found, (waiting, _) = 0, pieces(a, b, player)
    while waiting:
        piece = lowest(waiting)
        waiting ^= piece
        if player == LEFT and east(piece, width) & a & b:
            found = put(out, found, a, b ^ piece ^ east(piece, width))
        elif player != LEFT and south(piece, width) & a & b:
            found = put(out, found, a ^ piece ^ south(piece, width), b)
    return found


@routine
def too_many_moves(a: int, b: int, width: int, player: int, out: Words) -> int:
    found = 0
    while found < 50_000_000:
        found = put(out, found, 0, 0)
    return found


@routine
def counting_down(a: int, b: int, width: int, player: int, out: Words) -> int:
    """A row of red and blue cells is a binary number, from which only Left may take 1."""
    return put(out, 0, a - 1, (a | b) ^ (a - 1)) if player == LEFT and a else 0


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(engine, "_kernels", dict(engine._kernels))


def with_kernel(ruleset, kernel):
    variant = type("Variant", (ruleset,), {"_is_named": False})
    engine.register(variant, "sums", kernel)
    return variant


def test_moves_are_all_that_a_kernel_needs():
    ruleset, rng = with_kernel(Glide, Kernel(drift_moves)), Random(1)
    for _ in range(200):
        size = rng.choice([(3, 3), (4, 2), (2, 4), (5, 1), (1, 5)])
        board, other = ruleset.scattered(size, rng, "xo...#"), value(rng.choice(["0", "-1", "±1"]))
        assert ENGINE.value([board], []) is short.value(Glide("|".join(board.rows))), board
        for player in Player:
            assert ENGINE.wins([board], [other], player) == oracle.wins(board + other, player)


def test_a_sum_of_twenty_games_with_kernels():
    kernels = [Kernel(domineering.moves if n % 3 else drift_moves) for n in range(20)]
    boards = [
        with_kernel(Domineering, kernel)(2, 1) if n % 3 else with_kernel(Glide, kernel)("o|.|.")
        for n, kernel in enumerate(kernels)
    ]
    assert ENGINE.value(boards, []) == 13 * 1 - 7 * 2
    assert [ENGINE.wins(boards[9:12], [], player) for player in Player] == [False, False]


def test_more_kernels_than_one_search_can_number():
    boards = [with_kernel(Domineering, Kernel(domineering.moves))(2, 1) for _ in range(300)]
    assert len(boards) > MOST_GAMES
    assert short.value(functools.reduce(operator.add, boards), ENGINE) == 300


def test_a_list_of_moves_that_overflows_is_declined_and_python_answers():
    board = with_kernel(Glide, Kernel(too_many_moves))("x..")
    with pytest.raises(Declined):
        ENGINE.value([board], [])
    with pytest.raises(Declined):
        ENGINE.wins([board], [], Left)
    assert value(board) == 2
    assert wins(board, Left)


def test_a_board_worth_more_than_its_size_allows_is_declined():
    ruleset = with_kernel(Glide, Kernel(counting_down))
    assert ENGINE.value([ruleset("xoxo")], []) == 0b0101
    with pytest.raises(Declined):
        ENGINE.value([ruleset("xxxxxx")], [])
