"""Making a move by clicking its sites, on a live board or on a worksheet's picture."""

from collections.abc import Callable

from cgtkit.answers.blanks import Record
from cgtkit.answers.moves import legal_moves, usual_order
from cgtkit.errors import IllegalMove
from cgtkit.games import Form, Move, choosing
from cgtkit.games.moves import Choice

Sites = tuple[str, ...]


def after_click(
    choice_after: Callable[[Sites], Choice], chosen: Sites, site: str, mover: str
) -> tuple[Sites, Move | None]:
    """The sites that are chosen after one more click, and the move if that click finishes one.

    A click on a chosen site cancels the move, but one on the last site ends a move that may end
    there. A click on the start of another move begins again, unless the board has changed.
    """
    now, start = choice_after(chosen), choice_after(())
    if site in now.next_sites:
        chosen = (*chosen, site)
    elif site in chosen:
        return (), now.move if site == chosen[-1] else None
    elif chosen and site in start.next_sites and now.shown == start.shown:
        chosen = (site,)
    elif chosen:
        raise IllegalMove(f"No move goes on from {' '.join(chosen)} to {site}.")
    else:
        whose = f"{mover} has no move that" if mover else "No move"
        raise IllegalMove(f"{whose} starts at {site}.")
    then = choice_after(chosen)
    return ((), then.move) if then.move and not then.next_sites else (chosen, None)


def recorded_choice(facts: Record, chosen: Sites) -> Choice:
    """What `Game.choice` would say, from the facts of a blank. Those hold no positions."""
    moves, orders = legal_moves(facts), facts.get("detours", [])
    path = usual_order(chosen, orders)
    others = [way[len(path)] for way, _ in orders if way[: len(path)] == path and way != path]
    onward = list(dict.fromkeys(choosing.next_sites(moves, path) + others))
    move = choosing.completed(moves, path)
    if move and tuple(path) != chosen:
        move = Move(chosen, move.result)
    return Choice(onward, move, Form.of(0))
