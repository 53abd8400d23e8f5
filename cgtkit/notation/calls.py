"""Ruleset calls, and CGSuite's methods, as in `game.grid.Clobber("ox").CanonicalForm`."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from cgtkit.errors import InputError, Unsolved
from cgtkit.games import Game, Grid
from cgtkit.games.registry import rulesets
from cgtkit.notation.lexer import power_of_up
from cgtkit.notation.pieces import Piece, Refusal, escaped, pointing_at
from cgtkit.solver.queries import grundy, value
from cgtkit.values import UP, Value, ValueLike, as_value
from cgtkit.words import suggestion

_PROPERTIES: dict[str, Callable[[Game], ValueLike]] = {
    "CanonicalForm": value,
    "NimValue": grundy,
    "LeftStop": lambda game: value(game).left_stop,
    "RightStop": lambda game: value(game).right_stop,
    "Mean": lambda game: value(game).mean,
    "Temperature": lambda game: value(game).temperature,
    "Birthday": lambda game: value(game).birthday,
    "AtomicWeight": lambda game: value(game).atomic_weight,
    "ReducedCanonicalForm": lambda game: value(game).reduced,
}
_METHODS: dict[str, Callable[[Value, Value], Value]] = {
    "Cool": Value.cooled,
    "Heat": Value.heated,
    "OrdinalSum": Value.ordinal_sum,
    "Pow": lambda base, n: _power(base, n, is_sum=False),
    "PowTo": lambda base, n: _power(base, n, is_sum=True),
}


def find_ruleset(name: str) -> type[Game] | None:
    """The ruleset with this name, in any case and with any spaces or underscores."""

    def bare(text: str) -> str:
        return re.sub(r"[\s_-]", "", text).casefold()

    alike = (ruleset for known, ruleset in rulesets.items() if bare(known) == bare(name))
    return rulesets.get(name) or next(alike, None)


def construct(name: Piece, given: list[Piece | tuple[str, Piece]]) -> Any:
    try:
        arguments = [piece.argument() for piece in given if isinstance(piece, Piece)]
        named = {pair[0]: pair[1].argument() for pair in given if isinstance(pair, tuple)}
    except (RecursionError, TypeError):
        raise Refusal("The lists or sets given to {0} are nested too deeply.", name) from None
    # CGSuite wraps a board as Grid("..|..") or Grid.Empty(2, 3).
    if name.thing in ("Grid", "Strip") and len(arguments) == 1 and isinstance(arguments[0], str):
        return arguments[0]
    if name.thing == "Grid.Empty" and len(arguments) == 2:
        return _empty_board(name, *arguments)
    short_name = re.sub(r"^(game\.\w+|cgtkit)\.", "", name.thing)
    ruleset = find_ruleset(short_name)
    if ruleset is None:
        hint = suggestion(short_name, [*rulesets, "Tiny", "Miny"])
        raise Refusal("There is no ruleset called {0}." + hint, name)
    try:
        inspect.signature(ruleset).bind(*arguments, **named)
    except TypeError as error:
        wanted = ", ".join(inspect.signature(ruleset).parameters)
        raise Refusal(escaped(f"Expected {ruleset.__name__}({wanted}): {error}."), name) from None
    try:
        return ruleset(*arguments, **named)
    except Unsolved:
        raise
    except Exception as error:  # A user's own constructor may object in any way.
        raise Refusal(escaped(error), name) from None


def _empty_board(name: Piece, rows: Any, columns: Any) -> str:
    with pointing_at(name):
        return Grid.start(*Grid.rows_and_columns((rows, columns)))


def attribute(owner: Piece, name: Piece, argument: Piece | None) -> Value:
    known = {key.lower(): key for key in [*_PROPERTIES, *_METHODS]}
    key = known.get(name.thing[1:].lower().replace("_", ""), "")
    with pointing_at(name):
        if key in _PROPERTIES and argument is None:
            return as_value(_PROPERTIES[key](owner.game()))
        if key in _METHODS and argument is not None:
            return _METHODS[key](value(owner.game()), value(argument.game()))
    if key:
        raise Refusal(
            f"Expected .{key}{'(...)' if key in _METHODS else ' with no brackets'}.", name
        )
    raise Refusal("A game has no {0}." + suggestion(name.thing[1:], known.values()), name)


def _power(base: Value, n: Value, is_sum: bool) -> Value:
    if base not in (UP, -UP) or not n.is_integer or n < 0:
        raise InputError("Only ↑ and ↓ have powers here, and the power is a whole number.")
    power = power_of_up(int(n.left_stop), is_sum)
    return power if base is UP else -power
