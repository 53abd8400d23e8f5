"""Proofs of who wins. `proof_checker` verifies one without trusting anything in the solver."""

from cgtkit.games import Game, Kind, Move
from cgtkit.solver import queries
from cgtkit.solver.checks import checked_moves
from cgtkit.solver.proof_checker import Proof
from cgtkit.values import Player


def prove(game: Game, first: Player) -> Proof:
    result = queries.result(game, first)
    provers = {"win": [first], "loss": [first.opponent], "draw": list(Player)}[result]
    strategy: dict[tuple[Game, Player], Move] = {}
    for prover in provers:
        states, seen = [(game, first)], {(game, first)}
        for position, player in states:
            moves = (
                _chosen(position, player, seen)
                if player is prover
                else checked_moves(position, player)
            )
            for move in moves:
                if player is prover:
                    move = strategy.setdefault((position, player), move)
                if (state := (move.result, player.opponent)) not in seen:
                    seen.add(state)
                    states.append(state)
    return Proof(game, first, result, strategy)


def _chosen(position: Game, player: Player, seen: set[tuple[Game, Player]]) -> list[Move]:
    """One good move. Going where the proof has been, or leaving few replies, keeps it short."""
    if Kind.of(position) is Kind.LOOPY or not queries.wins(position, player):
        best = queries.best_move(position, player)
        return [best] if best else []

    def cost(move: Move) -> int:
        is_seen = (move.result, player.opponent) in seen
        return -1 if is_seen else sum(1 for _ in checked_moves(move.result, player.opponent))

    moves = sorted(checked_moves(position, player), key=cost)
    return next(([move] for move in moves if queries.is_winning(move, player)), [])
