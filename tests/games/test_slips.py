"""The slips of a first ruleset are named, whichever call meets them first."""

import pytest

from cgtkit import Heaps, Left, Move, RulesetError, Strip, check_ruleset, play, value


@pytest.mark.parametrize("call", [value, play, check_ruleset])
@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        (lambda self, player: None, "must yield its moves"),
        (lambda self, player: Move("1", self), "must yield Move"),
        (lambda self, player: [self], "must yield Move"),
        (lambda self, player: [Move(self, "1")], "sites are text"),
        (lambda self, player: [Move(1, self)], "sites are text"),
        (lambda self, player: [Move("1", self.changed({None: "x"}))], "None off the board"),
        (lambda self, player: [Move(self.at(2), self)], "no cell 2.*'1', '2'"),
        (lambda self, player: [Move(self.step(2, 0, 1), self)], "no cell 2"),
        (lambda self, player: [Move(self.neighbours(None), self)], "None off the board"),
    ],
)
def test_a_slip_is_named(call, moves, complaint):
    with pytest.raises(RulesetError, match=complaint):
        call(type("Slip", (Strip,), {"moves": moves})("x."))


def test_a_player_compared_with_text_warns():
    with pytest.warns(UserWarning, match="Write Left, without quotes"):
        assert Left != "left"


def test_a_step_from_off_the_board_stays_off_it():
    board = Strip("x.")
    assert board.step(board.step("2", across=1), across=-1) is None


def test_a_game_in_which_nobody_can_ever_move_is_not_passed():
    class Stuck(Strip):
        def moves(self, player):
            return (Move(cell, self.changed({cell: "."})) for cell in self.find("X"))

    with pytest.raises(RulesetError, match="Nobody has a move"):
        check_ruleset(Stuck)


def test_a_heap_cannot_go_below_zero():
    class Two(Heaps):
        def moves(self, player):
            return [self.leave({0: self.heaps[0] - 2})] if self.heaps[0] > 0 else []

    with pytest.raises(RulesetError, match=r"Two\(1\) cannot leave -1"):
        value(Two(3))
