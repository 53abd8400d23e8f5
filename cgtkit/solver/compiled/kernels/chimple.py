"""Chimple on bitboards, forwards and backwards."""

from cgtkit.rulesets.patterned import Chimple
from cgtkit.solver.compiled.bits import lowest
from cgtkit.solver.compiled.boards import around, diagonally, north, pieces, put, south
from cgtkit.solver.compiled.engine import register
from cgtkit.solver.compiled.forms import LEFT
from cgtkit.solver.compiled.jit import helper, routine
from cgtkit.solver.compiled.state_graph import CompiledGraph
from cgtkit.solver.compiled.structs import Words
from cgtkit.values import Player


@helper
def put_for(player: int, out: Words, found: int, mine: int, theirs: int, board: int) -> int:
    black, white = (mine, theirs) if player == LEFT else (theirs, mine)
    return put(out, found, board & ~white, board & ~black)


@routine
def moves(a: int, b: int, width: int, player: int, retreat: int, out: Words) -> int:
    mine, theirs = pieces(a, b, player)
    found, waiting = 0, mine
    while waiting:
        piece = lowest(waiting)
        waiting ^= piece
        barred = 0 if retreat else south(piece, width) if player == LEFT else north(piece, width)
        targets = (around(piece, width) & ~barred & a & b) | (diagonally(piece, width) & theirs)
        while targets:
            target = lowest(targets)
            targets ^= target
            found = put_for(player, out, found, mine ^ piece ^ target, theirs & ~target, a | b)
    return found


@routine
def unmoves(a: int, b: int, width: int, player: int, retreat: int, out: Words) -> int:
    """The boards from which the player could have moved to this one."""
    mine, theirs = pieces(a, b, player)
    found, waiting = 0, mine
    while waiting:
        piece = lowest(waiting)
        waiting ^= piece
        barred = 0 if retreat else north(piece, width) if player == LEFT else south(piece, width)
        origins = ((around(piece, width) & ~barred) | diagonally(piece, width)) & a & b
        while origins:
            origin = lowest(origins)
            origins ^= origin
            victim = piece if origin & diagonally(piece, width) else 0
            found = put_for(player, out, found, mine ^ piece ^ origin, theirs | victim, a | b)
    return found


def graph(start: Chimple, first: Player) -> CompiledGraph:
    return CompiledGraph(start, first, moves, unmoves, variant=start.retreat)


register(Chimple, "graph", graph)
