"""What was asked earlier, and so which engine runs, changes nothing but speed."""

from random import Random

import pytest

from cgtkit import (
    Chimple,
    Clobber,
    Cram,
    Domineering,
    Hex,
    InputError,
    Left,
    Nim,
    NoGo,
    Player,
    Yavalath,
    clear_caches,
    outcome,
    perfect_player,
    solve,
    state_space,
    value,
    wins,
)
from cgtkit.solver import dispatch
from cgtkit.solver.compiled import engine
from tests import oracle
from tests.solver.compiled.loading import ENGINE, load_everything
from tests.solver.mazes import Loopy


def answers_about(game):
    found = [solve(game, player) for player in Player]
    for ask in (value, outcome):
        try:
            found.append(ask(game))
        except InputError as error:
            found.append(str(error))
    return found


def test_both_engines_give_the_same_answers_moves_and_errors(monkeypatch):
    rng = Random(1)
    games = [cls.random((2, 3), rng) for cls in (Clobber, Cram, Domineering, NoGo) * 10]
    games += [game + rng.choice(games) + Nim(rng.randrange(4)) for game in games]
    games += [Hex(3), Yavalath(2), Yavalath(1, 6), Chimple(3), Chimple(3, 2)]
    load_everything()
    clear_caches()
    monkeypatch.setattr(dispatch, "SMALL_GRAPH", 0)
    compiled = list(map(answers_about, games))
    clear_caches()
    monkeypatch.setattr(engine, "_loaded", set())
    monkeypatch.setattr(engine, "is_available", lambda: False)
    assert list(map(answers_about, games)) == compiled


def test_the_best_move_in_a_loopy_game_does_not_depend_on_what_was_solved_before():
    for game in [*map(Loopy, range(150)), Chimple(3)]:
        states = [state for state in state_space(game, Left) if not state[0].is_over(state[1])]
        states = states[:: 1 + len(states) // 40]
        wins(game, Left)
        in_a_row = [perfect_player(*state) for state in states]
        for state, move in zip(states, in_a_row, strict=True):
            clear_caches()
            assert perfect_player(*state) == move, state


def test_a_small_question_compiles_nothing_after_another_game_has(monkeypatch):
    ENGINE.load_sums([])
    monkeypatch.setattr(engine, "_loaded", {engine.SUMS})
    clear_caches()
    assert value(Clobber("xxo")) == value("↑")
    assert not engine.is_loaded(Clobber)


@pytest.mark.parametrize("heap", [70, 256, 900, 5000])
def test_large_heaps_beside_a_board_with_the_kernels_loaded(heap):
    load_everything()
    clear_caches()
    assert value(Cram(".|.") + Nim(heap) + Nim(heap + 1), timeout=10) == 0
    assert value(Clobber("xxo") + Nim(heap), timeout=10) == value(f"↑ + *{heap}")
    assert value(Cram(4, 5) + Nim(heap), timeout=10) == value(f"*{heap ^ 2}")
    assert not wins(Cram(4, 5) + Nim(heap) + Nim(heap ^ 2), Left, timeout=10)
    assert outcome(Clobber("xxo") + Nim(heap), timeout=10) == "L"


def test_a_kernel_beside_a_nimber_that_it_did_not_make_at_first():
    for board in (Clobber("xoxo"), Clobber("xxo"), Domineering(2, 2), Cram(1, 4)):
        for player in Player:
            truth = oracle.wins(board + Nim(70), player)
            assert ENGINE.wins([board], [value("*70")], player) == truth
