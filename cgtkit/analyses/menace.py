"""MENACE, the machine of matchboxes and beads that learns tic-tac-toe."""

import random
from collections.abc import Sequence
from functools import cache

from cgtkit.analyses.codes import board_from_code, least_code
from cgtkit.errors import InputError, whole_number
from cgtkit.games import Game, Move
from cgtkit.rulesets.patterned import TicTacToe
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, time_limit, watched
from cgtkit.solver.graph import Result
from cgtkit.solver.players import Strategy, move_of, random_player, seeded
from cgtkit.values import Left, Player, Right
from cgtkit.words import shorten


class Menace:
    """Donald Michie's learning machine of 1961, which plays crosses and starts.

    It has a matchbox for each class of board on which it has a choice, with beads for each class of
    move, and picks a move by drawing a bead. `beads` says how many each move starts with on its
    first, second, third and fourth turns. After a game, each move made gains `win` or `draw` beads,
    or loses `loss` beads. An empty box is filled again as at the start.

    `menace(board)` draws a bead and gives the move. It learns only in `train`.

    >>> menace = Menace(seed=1)
    >>> len(menace.boxes), menace.matchbox("...|...|...")
    (304, {'a1': 4, 'b1': 4, 'b2': 4})
    >>> results = menace.train(500)
    >>> results[-100:].count("win") > results[:100].count("win")
    True
    """

    def __init__(
        self,
        beads: Sequence[int] = (4, 3, 2, 1),
        win: int = 3,
        draw: int = 1,
        loss: int = 1,
        seed: int | str = 0,
    ) -> None:
        if not isinstance(beads, list | tuple) or len(beads) != 4:
            raise InputError("beads lists four numbers, one for each turn: (4, 3, 2, 1).")
        self._beads = [whole_number(count, "A number of beads", least=1) for count in beads]
        self._rewards: dict[Result, int] = {
            "win": whole_number(win, "win"),
            "draw": whole_number(draw, "draw"),
            "loss": -whole_number(loss, "loss, the beads forfeited,"),
        }
        self._rng = random.Random(repr(seed))
        self.boxes = {code: self._new_box(code) for code in _choices()}
        """By each board's least code: the beads for each least code that a move leads to."""
        self.results: list[Result] = []
        """How each game of its training went."""

    def _new_box(self, code: int) -> dict[int, int]:
        turn = board_from_code(code, 3, 3).count("x")
        return dict.fromkeys(_choices()[code], self._beads[turn])

    def matchbox(self, board: Game | str) -> dict[str, int]:
        """The beads for each move on this board. Of moves that are alike, the first is named."""
        board = TicTacToe(board) if isinstance(board, str) else board
        box = self._box(board)
        return {str(move): box[code] for code, move in _moves_by_class(board).items()}

    def _box(self, board: Game) -> dict[int, int]:
        if not (_is_tic_tac_toe(board) and _code(board) in self.boxes):
            raise InputError(
                f"MENACE has no matchbox for {shorten(repr(board))}. It has one for each "
                "unfinished 3 by 3 board with as many x as o and more than one empty cell."
            )
        return self.boxes[_code(board)]

    def __call__(self, game: Game, player: Player = Left) -> Move:
        if player is not Left:
            raise InputError("MENACE plays crosses, so it must be Left, and it must start.")
        moves = _moves_by_class(game) if _is_tic_tac_toe(game) else {}
        if len(list(game.moves(Left))) == 1 and moves:
            return next(iter(moves.values()))
        box = self._box(game)
        return moves[self._rng.choices(list(box), list(box.values()))[0]]

    def train(
        self,
        games: int,
        opponent: Strategy = random_player,
        *,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> list[Result]:
        """Play some games, learn from each, and return their results.

        If time runs out, it keeps what it has learned from the games that it finished.
        """
        count = whole_number(games, "The number of games")
        if not callable(opponent):
            raise InputError(
                "The opponent is a function of a game and a player, like random_player."
            )
        results = []
        with time_limit(timeout):
            for _ in watched(range(count)):
                with seeded(self._rng.random()):  # so that the opponent follows the same seed
                    results.append(self._play(opponent))
        return results

    def _play(self, opponent: Strategy) -> Result:
        board: Game = TicTacToe()
        player, made = Left, []
        while not board.is_over(player):
            move = self(board) if player is Left else move_of(opponent, board, Right)
            if player is Left:
                made.append((_code(board), _code(move.result)))
            board, player = move.result, player.opponent
        winner = board.result(player)
        result: Result = "draw" if winner is None else "win" if winner is Left else "loss"
        self._learn(made, result)
        return result

    def _learn(self, made: list[tuple[int, int]], result: Result) -> None:
        for code, choice in made:
            if box := self.boxes.get(code):
                box[choice] = max(0, box[choice] + self._rewards[result])
                if not any(box.values()):
                    box |= self._new_box(code)
        self.results.append(result)

    def __repr__(self) -> str:
        beads = sum(sum(box.values()) for box in self.boxes.values())
        return (
            f"<MENACE: {len(self.boxes)} matchboxes, {beads:,} beads, {len(self.results):,} games>"
        )


def _is_tic_tac_toe(game: object) -> bool:
    return type(game) is TicTacToe and (game.height, game.width) == (3, 3)


@cache
def _code(board: TicTacToe) -> int:
    return least_code(board)


@cache
def _moves_by_class(board: TicTacToe) -> dict[int, Move]:
    moves: dict[int, Move] = {}
    for move in board.moves(Left):
        moves.setdefault(_code(move.result), move)
    return moves


@cache
def _choices() -> dict[int, list[int]]:
    """Each class of board on which crosses has a choice, and the classes that it can move to."""
    choices: dict[int, list[int]] = {}
    boards: list[Game] = [TicTacToe()]
    for _ in range(4):
        unfinished = {_code(board): board for board in boards if not board.is_over(Left)}
        choices |= {code: sorted(_moves_by_class(board)) for code, board in unfinished.items()}
        crossed = (move.result for b in unfinished.values() for move in _moves_by_class(b).values())
        boards = [reply.result for board in crossed for reply in board.moves(Right)]
    return choices
