"""Deciding whether what was typed is the answer that a question accepts."""

from collections.abc import Callable
from fractions import Fraction
from numbers import Rational

from cgtkit.errors import IllegalMove, InputError
from cgtkit.games import Move, choosing
from cgtkit.notation import parse_answer
from cgtkit.runtime.limits import time_limit
from cgtkit.solver import answers
from cgtkit.values import Left, Outcome, Player, Value
from cgtkit.words import shorten

SECONDS_TO_READ = 3
_OTHER_WORDS: dict[object, tuple[str, ...]] = {
    True: ("yes", "y", "true"),
    False: ("no", "n", "false"),
    Outcome.L: ("l", "left"),
    Outcome.R: ("r", "right"),
    Outcome.N: ("n", "next", "first", "first player"),
    Outcome.P: ("p", "previous", "second", "second player"),
}


def read_value(text: str) -> Value:
    with time_limit(SECONDS_TO_READ):
        return answers.value(parse_answer(text))


def judge_for(accepted: object) -> Callable[[str], bool]:
    """A test of typed text, made from the right answer, a list of them, or a test."""
    if isinstance(accepted, list | tuple | set | frozenset):
        judges = [judge_for(one) for one in accepted] or [judge_for("none")]
        return lambda typed: _any_accepts(judges, typed)
    if isinstance(accepted, bool | Outcome):
        return lambda typed: _plain(typed) in _OTHER_WORDS[accepted]
    if isinstance(accepted, Player):
        return judge_for([accepted.name, accepted.name[0]])
    if isinstance(accepted, str):
        return lambda typed: _plain(typed).replace(" ", "") == _plain(accepted).replace(" ", "")
    if isinstance(accepted, Move):
        return lambda typed: _names(accepted, typed)
    if isinstance(accepted, Value | Rational):
        return _value_judge(accepted)
    if callable(accepted):
        return accepted
    raise InputError(
        "accept must be text, a number, a value, an outcome, a player, a move, True or False, "
        f"a list of those, or a function of the typed text, not {shorten(repr(accepted))}."
    )


def _value_judge(accepted: Value | Rational) -> Callable[[str], bool]:
    """Fractions such as 1/3 are not games, but a question may well ask for one."""

    def judge(typed: str) -> bool:
        try:
            number = Fraction(typed.replace("−", "-")) if "e" not in typed.lower() else None
        except (ValueError, ZeroDivisionError):
            number = None
        return bool(accepted == (read_value(typed) if number is None else number))

    return judge


def _any_accepts(judges: list[Callable[[str], bool]], typed: str) -> bool:
    unreadable = []
    for judge in judges:
        try:
            if judge(typed):
                return True
        except InputError as error:
            unreadable.append(error)
    if len(unreadable) == len(judges):
        raise unreadable[0]
    return False


def _plain(text: str) -> str:
    words = " ".join(text.casefold().replace("−", "-").split()).strip(".!\"' ")
    return words.removesuffix(" wins").removesuffix("-position").removeprefix("the ")


def _names(move: Move, typed: str) -> bool:
    # A longer rival keeps the first sites of a move from passing for all of it.
    rival = Move((*move.sites, "…"), move.result)
    try:
        return choosing.find_move([move, rival], Left, typed) is move
    except IllegalMove:
        return False
