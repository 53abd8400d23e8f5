"""The rules that a sheet must give for a position, taken from its rulesets' docstrings."""

import inspect
import re
from collections.abc import Iterator, Sequence

from cgtkit.games import CellBoard, Conjoined, Form, Game, Sum, Wrapper
from cgtkit.games.registry import name_of
from cgtkit.games.sums import Compound


def rules_in(game: Game) -> Iterator[tuple[str, str]]:
    """The name and the rules of each game that the position is made from."""
    if not isinstance(game, Sum | Form):
        yield name_of(type(game)), _rules_of(game)
    for part in _inside(game):
        yield from rules_in(part)
    if isinstance(game, Conjoined) and isinstance(game.then, type) and issubclass(game.then, Game):
        yield name_of(game.then), game.then.rules().replace("`", "")


def _inside(game: Game) -> Sequence[Game]:
    if isinstance(game, Compound):
        return game.terms
    if isinstance(game, Wrapper):
        return [game.game]
    return game.left + game.right if isinstance(game, Form) and game.known_value() is None else ()


def _rules_of(game: Game) -> str:
    if isinstance(game, Wrapper):
        return game.rules().partition(" `")[0]  # What follows is about making one in Python.
    return " ".join([game.rules(), *_about_its_variant(game)]).replace("`", "")


def _about_its_variant(game: Game) -> list[str]:
    """The sentences, after the rules themselves, that name a setting which is not as usual."""
    settings = game._unusual(game.settings) if isinstance(game, CellBoard) else []
    names = [f"`{setting.partition('=')[0]}" for setting in settings]
    notes = inspect.cleandoc(type(game).__doc__ or "").partition("\n\n")[2].partition(">>>")[0]
    sentences = re.split(r"(?<=\.) (?=[A-Z`])", " ".join(notes.split()))
    return [sentence for sentence in sentences if any(name in sentence for name in names)]
