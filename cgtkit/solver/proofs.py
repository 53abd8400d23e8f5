"""Proofs of who wins. `proof_checker` verifies one without trusting anything in the solver."""

from cgtkit.games import Game, Move
from cgtkit.runtime.limits import check_time
from cgtkit.solver import answers
from cgtkit.solver.proof_checker import Proof
from cgtkit.values import Player


def prove(game: Game, first: Player) -> Proof:
    result = answers.result(game, first)
    provers = {"win": [first], "loss": [first.opponent], "draw": list(Player)}[result]
    strategy: dict[tuple[Game, Player], Move] = {}
    for prover in provers:
        states, seen = [(game, first)], {(game, first)}
        for position, player in states:
            moves = _chosen(position, player, seen) if player is prover else position.moves(player)
            for move in moves:
                check_time()
                if player is prover:
                    move = strategy.setdefault((position, player), move)
                if (state := (move.result, player.opponent)) not in seen:
                    seen.add(state)
                    states.append(state)
    return Proof(game, first, result, strategy)


def _chosen(position: Game, player: Player, seen: set[tuple[Game, Player]]) -> list[Move]:
    """One good move. Going where the proof has been, or leaving few replies, keeps it short."""
    if position.loopy or not answers.wins(position, player):
        best = answers.best_move(position, player)
        return [best] if best else []

    def cost(move: Move) -> int:
        is_seen = (move.result, player.opponent) in seen
        return -1 if is_seen else sum(1 for _ in move.result.moves(player.opponent))

    moves = sorted(position.moves(player), key=cost)
    return next(([move] for move in moves if answers.is_winning(move, player)), [])
