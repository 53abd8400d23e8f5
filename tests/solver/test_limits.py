"""Every question gives up on a hopeless position. One that did not would never end."""

from functools import partial

import pytest

from cgtkit import (
    Left,
    Nim,
    Proof,
    Unsolved,
    can_arise,
    check_proof,
    longest_game,
    memory_budget,
    misere,
    monte_carlo_player,
    prove,
    random_player,
    shortest_game,
    solve,
    state_space,
    tournament,
    winning_moves,
)
from cgtkit.runtime import limits

HUGE = Nim(10**9, 10**9 + 5)
HOPELESS = {
    "longest_game": partial(longest_game, HUGE),
    "shortest_game": partial(shortest_game, HUGE),
    "can_arise": partial(can_arise, Nim(0, 0, 0), HUGE),
    "state_space": partial(state_space, HUGE),
    "winning_moves": partial(winning_moves, HUGE, Left),
    "solve": partial(solve, misere(HUGE), Left),
    "prove": partial(prove, Nim(10**5, 10**5 + 5), Left),
    "check_proof": partial(check_proof, Proof(HUGE, Left, "loss", {})),
    "tournament": partial(tournament, Nim(0), [random_player] * 2, rounds=10**12),
}


@pytest.mark.parametrize("name", HOPELESS)
def test_the_time_limit(name):
    with pytest.raises(Unsolved, match="No answer after"):
        HOPELESS[name](timeout=0.1)


def test_endless_playouts_meet_the_usual_limit(monkeypatch):
    monkeypatch.setattr(limits, "DEFAULT_TIMEOUT", 0.1)
    with pytest.raises(Unsolved, match="No answer after"):
        monte_carlo_player(HUGE, Left, playouts=10**12)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shortest_game", "check_proof"])
def test_the_memory_budget(name):
    memory_budget(64)
    try:
        with pytest.raises(Unsolved, match="memory budget of 64 MB"):
            HOPELESS[name](timeout=None)
    finally:
        memory_budget(1024)
