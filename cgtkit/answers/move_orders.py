"""The legal orders of a move's steps that `moves` does not list, as data for marking.

Five boxes may be taken in 120 orders, so the orders are not written out. A detour is a start of
a turn, paired with the listed start that comes to the same thing.

>>> rerouted(["b", "a", "c", "d"], [(["b", "a", "c"], ["a", "b", "c"])])
['a', 'b', 'c', 'd']
"""

from collections.abc import Hashable, Sequence

from cgtkit.games import Game, Move
from cgtkit.games.moves import Choice
from cgtkit.runtime.limits import check_time
from cgtkit.values import Player

Route = tuple[str, ...]
Detours = Sequence[tuple[Sequence[str], Sequence[str]]]


def find_detours(game: Game, player: Player, moves: Sequence[Move]) -> Detours:
    """Follow every click that the game allows, until it rejoins one of the listed moves."""
    if type(game).choice is Game.choice:  # It offers the listed moves and no others.
        return []
    ordered = [move for move in moves if not move.any_order]
    starts = dict.fromkeys(m.sites[:n] for m in ordered for n in range(len(m.sites) + 1))
    loose = {site for move in moves if move.any_order for site in move.sites}
    stack = [(route, game.choice(player, route)) for route in starts]
    known = {_stage(game, route, choice): route for route, choice in reversed(stack)}
    detours = []
    while stack:
        check_time()
        route, choice = stack.pop()
        for onward in ((*route, site) for site in choice.next_sites):
            if onward in starts or (not route and onward[0] in loose):
                continue
            after = game.choice(player, onward)
            usual = known.setdefault(_stage(game, onward, after), onward)
            if usual == onward:
                stack.append((onward, after))
            else:
                detours.append((list(onward), list(usual)))
    return detours


def _stage(game: Game, route: Route, choice: Choice) -> Hashable:
    """What two routes share if they can end in just the same ways."""
    result = choice.move and choice.move.result
    if not choice.next_sites:
        return result
    # Where the board has not changed yet, as in Sprouts, only the sites tell routes apart.
    so_far = route if choice.shown == game else (len(route), route[-1:], choice.shown)
    return so_far, result, tuple(choice.next_sites)


def rerouted(sites: Sequence[str], detours: Detours) -> list[str]:
    """The listed way to do what these sites do."""
    usual = {tuple(map(str.casefold, detour)): listed for detour, listed in detours}
    route: list[str] = []
    for site in sites:
        route.append(site)
        route = list(usual.get(tuple(map(str.casefold, route)), route))
    return route


def turnings(route: list[str], detours: Detours) -> list[str]:
    """The sites by which a detour goes on from a route."""
    count = len(route)
    return [way[count] for way, _ in detours if len(way) > count and list(way[:count]) == route]
