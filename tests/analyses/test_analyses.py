import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from cgtkit import (
    Clobber,
    CookieMonster,
    Hex,
    InputError,
    Left,
    Menace,
    Nim,
    NoGo,
    Right,
    TicTacToe,
    ToadsAndFrogs,
    Unsolved,
    board_code,
    board_from_code,
    candy_nim,
    least_code,
    nim_sum,
    outcome,
    perfect_player,
    state_space,
    symmetry_classes,
    three_player_nim,
    triangle_automaton,
    ulam_warburton,
)
from cgtkit.analyses import nim_variants
from cgtkit.recursion import run


def smaller(heaps):
    return [(*heaps[:n], s, *heaps[n + 1 :]) for n, size in enumerate(heaps) for s in range(size)]


def lost_positions(count, below):
    return [h for h in combinations_with_replacement(range(below), count) if nim_sum(*h) == 0]


def test_candy_nim():
    assert [candy_nim(a, a).loser for a in range(9)] == list(range(9))
    for k in range(1, 9):
        haul = candy_nim(1, 2 * k, 2 * k + 1)
        assert (haul.loser, haul.winner) == (3 * k + 1, k + 1)
    assert (candy_nim(2, 4, 6).loser, candy_nim(3, 5, 6).loser) == (9, 10)
    assert max(n for move, n in candy_nim(3, 5, 6).openings.items() if move[0] == "c") == 9


@cache
def losers_candy(heaps):
    totals = (
        sum(heaps) - sum(after) + min(losers_candy(h) for h in smaller(after) if nim_sum(*h) == 0)
        for after in smaller(heaps)
    )
    return max(totals, default=0)


def test_candy_nim_against_plain_search_and_its_own_line():
    for heaps in lost_positions(4, 7):
        haul = candy_nim(*heaps)
        assert haul.loser == losers_candy(heaps)
        line = [heaps, *(move.result.heaps for move in haul.line)]
        assert all(nim_sum(*position) == 0 for position in line[::2])
        assert sum(map(sum, line[::2])) - sum(map(sum, line[1::2])) == haul.loser


@pytest.mark.parametrize(("count", "below"), [(3, 64), (4, 22)])
def test_the_loser_gets_half_the_candy_at_least(count, below):
    search = nim_variants._CandySearch()
    for heaps in lost_positions(count, below):
        assert 2 * run(search.share(heaps)) >= sum(heaps)


@cache
def podium(heaps):
    reached = {podium(tuple(sorted(after))) for after in smaller(heaps)}
    return "N" if "P" in reached else "O" if "N" in reached else "P"


def test_three_player_nim():
    starts = [
        (7, 17, 22, 23),
        (1, 1, 1),
        (1, 2, 3, 3),
        (2,),
        (4, 5, 6, 7),
        (1, 1),
        (1, 2),
        (1, 2, 3),
    ]
    assert "".join(three_player_nim(*heaps).outcome for heaps in starts) == "PPPNNOOO"
    for heaps in [*combinations_with_replacement(range(9), 4), *product(range(3), repeat=5)]:
        found = three_player_nim(*heaps)
        assert found.outcome == podium(heaps)
        if any(heaps):
            assert podium(found.move.result.heaps) == {"N": "P", "O": "N", "P": "O"}[found.outcome]
    assert [three_player_nim(*[1] * n).place for n in range(3)] == [3, 1, 2]
    assert three_player_nim(10**30, 10**30, 10**30 + 5).outcome == "N"


def test_ulam_warburton_counts_nims_lost_positions():
    births = Counter(ulam_warburton(8).values())
    assert [births[step] for step in range(9)] == [1, 4, 4, 12, 4, 12, 12, 36, 4]
    for n, count in enumerate([1, 3, 3, 9, 3, 9, 9, 27]):
        triples = [h for h in product(range(2 * n + 1), repeat=3) if sum(h) == 2 * n]
        assert sum(outcome(Nim(*heaps)) == "P" for heaps in triples) == count
        assert sum(outcome(CookieMonster("one-or-all", *h)) == "P" for h in triples) == count
        assert n == 0 or 3 * births[n] == 4 * count


def test_codes():
    assert board_code("0100002000") == 6615
    assert board_code(ToadsAndFrogs("T.F")) == board_code(Clobber("x.o")) == int("102", 3)
    assert [board_code(board_from_code(code, 2, 3)) for code in range(729)] == list(range(729))


def test_tic_tac_toe_classes():
    classes = symmetry_classes(3, 3)
    assert (len(classes), sum(map(len, classes.values()))) == (2862, 19683)
    boards = [board_from_code(code, 3, 3) for code in classes]
    assert sum(board.count("x") - board.count("o") in (0, 1) for board in boards) == 850
    reachable = [board for board, _ in state_space(TicTacToe(), Left)]
    classes = symmetry_classes(reachable)
    assert (len(reachable), len(classes)) == (5478, 765)
    moves = Counter(9 - board_from_code(code, 3, 3).count(".") for code in classes)
    assert [moves[n] for n in range(10)] == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]


def test_other_boards_have_their_own_symmetries():
    # Burnside's lemma: the average number of boards that a symmetry leaves unchanged.
    assert len(symmetry_classes(2, 3)) == (3**6 + 3**3 + 3**3 + 3**4) // 4
    assert len(symmetry_classes(2, 2, reflections=False)) == (81 + 3 + 9 + 3) // 4
    boards = [board for board, _ in state_space(Clobber(2, 2), None)]
    assert [len(symmetry_classes(boards, reflections=r)) for r in (False, True)] == [11, 8]
    assert least_code(Hex("x.|..")) == least_code(Hex("..|.x")) != least_code(Hex(".x|.."))


def test_menace_has_a_box_for_each_choice():
    turns = Counter(board_from_code(code, 3, 3).count("x") for code in Menace().boxes)
    assert [turns[n] for n in range(5)] == [1, 12, 108, 183, 0]
    assert Menace(beads=[8, 4, 2, 1]).matchbox("o..|.x.|...") == dict.fromkeys(
        ["b1", "c1", "c2", "c3"], 4
    )


def test_menace_is_paid_for_just_the_moves_that_it_made():
    menace, seen = Menace(beads=(9, 9, 9, 9), win=5, draw=2, loss=3), set()
    for _ in range(40):
        before = {code: dict(box) for code, box in menace.boxes.items()}
        (result,) = menace.train(1)
        changes = [n - before[c][m] for c, box in menace.boxes.items() for m, n in box.items()]
        changes = list(filter(None, changes))
        assert len(changes) in (3, 4)
        assert set(changes) == {{"win": 5, "draw": 2, "loss": -3}[result]}
        seen.add(result)
    assert len(seen) == 3


def test_menace_learns_and_is_repeatable():
    state, menace = random.getstate(), Menace(seed=4)
    results = menace.train(1500)
    assert random.getstate() == state
    assert results[-300:].count("loss") < 0.6 * results[:300].count("loss")
    assert Menace(seed=4).train(50) == results[:50] != Menace(seed=5).train(50)
    assert menace.results == results


def test_menace_outlives_a_run_of_losses():
    menace = Menace(beads=(1, 1, 1, 1), loss=5, draw=0)
    results = menace.train(30, perfect_player)
    assert "win" not in results
    assert results.count("loss") > 3
    assert all(any(box.values()) for box in menace.boxes.values())


def test_a_hopeless_candy_nim_ends_by_itself():
    with pytest.raises(Unsolved):
        candy_nim(10**9, 10**9, timeout=0.05)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: candy_nim(1, 2), "nim-sum 3"),
        (lambda: three_player_nim(1, -1), "Heap b"),
        (lambda: board_code(NoGo("x.#")), "also has #"),
        (lambda: board_code(Nim(3)), "Expected a board"),
        (lambda: board_from_code(81, 2, 2), r"below 3\^4"),
        (lambda: symmetry_classes(4, 4), "at most 12 cells"),
        (lambda: symmetry_classes("x.|.."), "a list of boards"),
        (lambda: symmetry_classes(["x.", "x.."]), "one size"),
        (lambda: Menace(beads=4), "four numbers"),
        (lambda: Menace(loss=-1), "beads forfeited"),
        (lambda: Menace().matchbox("x..|...|..."), "no matchbox"),
        (lambda: Menace()(Nim(1)), "no matchbox"),
        (lambda: Menace()(TicTacToe(), Right), "must be Left"),
        (lambda: Menace().train(1, "perfect"), "like random_player"),
        (lambda: ulam_warburton(10**6), "at most 1,024 steps"),
        (lambda: triangle_automaton(3, obstacles=[]), "at least one obstacle"),
    ],
)
def test_bad_input_is_refused(make, complaint):
    with pytest.raises(InputError, match=complaint):
        make()
