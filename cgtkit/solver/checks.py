"""What every search checks of the game that it is given."""

from collections.abc import Iterable, Iterator

from cgtkit.errors import InputError, RulesetError
from cgtkit.games import Game, Misere, Move
from cgtkit.values import Player
from cgtkit.words import shorten


def results(game: Game, player: Player) -> Iterator[Game]:
    return (move.result for move in checked_moves(game, player))


def checked_moves(game: Game, player: Player) -> Iterator[Move]:
    """Each move, with a plain message for the slips of a first ruleset."""
    moves = game.moves(player)
    if not isinstance(moves, Iterable):
        raise RulesetError(f"{type(game).__name__}.moves must yield its moves, not return {moves}.")
    for move in moves:
        if not isinstance(move, Move) or not isinstance(move.result, Game):
            wrong = move.result if isinstance(move, Move) else move
            raise RulesetError(
                f"{type(game).__name__}.moves must yield Move(sites, result), where the result "
                f"is a position, but it gave {shorten(repr(wrong))}."
            )
        yield move


def require_value(game: Game) -> None:
    """Refuse a game that has no value, and name the call that applies to it."""
    if game.is_short:
        return
    if game.loopy:
        why, calls = "play can go on for ever", "solve(game, Left) or state_space(game, Left)"
    elif game.margin() is not None:
        why = "it is won on points"
        calls = "solve(game, Left) for the best margin, or value(as_integer(game))"
    elif isinstance(game, Misere):
        why = "it is played to lose"
        calls = "outcome(game); as one part of a sum it is worth value(MiserePart(...))"
    else:
        why, calls = (
            "it is not won by the last move",
            "solve(game, Left) or value(as_integer(game))",
        )
    raise InputError(f"{shorten(repr(game))} has no value, since {why}. Use {calls}.")
