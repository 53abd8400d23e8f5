"""Readers: each turns what a student wrote in one kind of blank into its one spelling."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, NamedTuple

from cgtkit.errors import InputError, Unsolved
from cgtkit.games import Form, Game, Move, Sum, choosing
from cgtkit.homework.blanks import Blank, Mistake, Record
from cgtkit.homework.detours import rerouted
from cgtkit.limits import time_limit
from cgtkit.notation import parse_answer
from cgtkit.solver import answers
from cgtkit.values import Outcome, Player, Value
from cgtkit.words import QUOTES, in_words, shorten

MAX_LENGTH = 5000
MAX_BIRTHDAY = 100_000
SECONDS_TO_READ = 5
NONE = "none"
TOO_LARGE = "This answer is too large to mark."

READERS: dict[str, "Reader"] = {}


class Credit(NamedTuple):
    share: float
    feedback: str = ""
    mistake: str = ""


class Reader:
    name: ClassVar[str]
    how: ClassVar[str] = ""
    """Tells a student what to write."""
    choices: ClassVar[tuple[str, ...]] = ()
    """Every possible answer, if they are few enough to be buttons."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            READERS[cls.name] = cls()

    def read(self, text: str, facts: Record) -> str:
        """The one spelling of what a student wrote. Raise InputError if it cannot be read."""
        raise NotImplementedError

    def echo(self, text: str, facts: Record) -> str:
        """How the answer was read, in a way that does none of the student's work."""
        return self.read(text, facts)

    def matches(self, reading: str, recorded: str, blank: Blank) -> bool:
        return reading == recorded

    def credit(self, reading: str, blank: Blank) -> Credit:
        """What an answer earns that matches nothing recorded."""
        return Credit(0, blank.otherwise)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip(QUOTES)


def _says_none(text: str) -> bool:
    nothing = r"(there (is|are) )?(none|nothing|empty|no( winning)?( (move|option)s?)?)\.?"
    return bool(re.fullmatch(rf"{nothing}|∅|\{{\s*\}}|\[\s*\]|[-–—]|\\emptyset", _folded(text)))


class WordReader(Reader):
    name = "word"

    def read(self, text: str, facts: Record) -> str:
        return " ".join(_folded(text).split())


# Games and numbers


@lru_cache(maxsize=4096)
def written_game(text: str) -> tuple[Game, Value]:
    """A game that is written out, and its value."""
    try:
        with time_limit(SECONDS_TO_READ):
            game = parse_answer(text)
            value = answers.value(game)
            if value.birthday > MAX_BIRTHDAY or len(str(value)) > MAX_LENGTH:
                raise Unsolved
    except Unsolved:
        raise InputError(TOO_LARGE) from None
    return game, value


def _is_added_up(game: Game) -> bool:
    """Is it one game, or a sum such as 1 + ↑ + * or 2 ± 1 that is the usual way to write one?"""
    values = [answers.value(term) for term in Sum(game).terms]
    numbers, nimbers = sum(v.is_number for v in values), sum(v.is_nimber for v in values)
    others = [v for v in values if not (v.is_number or v.is_nimber)]
    is_centred = all(v.is_infinitesimal or (v == -v and not nimbers) for v in others)
    return len(values) == 1 or (max(numbers, nimbers, len(others)) <= 1 and is_centred)


def _is_restated(game: Game, question: str) -> bool:
    with suppress(InputError):  # A question with a board in it cannot be written as an answer.
        return Counter(Sum(game).terms) == Counter(Sum(written_game(question)[0]).terms)
    return False


class ValueReader(Reader):
    name = "value"
    how = "Write a value in any usual way, such as 3/8, *3, up or {5|-2}."

    def read(self, text: str, facts: Record) -> str:
        game, value = written_game(text)
        if "question" in facts and _is_restated(game, facts["question"]) and game != Form.of(value):
            raise InputError("This is the question over again. Simplify it.")
        if facts.get("added") and not _is_added_up(game):
            raise InputError("Add the parts up, and write the total as one value.")
        return str(value)

    def echo(self, text: str, facts: Record) -> str:
        self.read(text, facts)
        return shorten(repr(written_game(text)[0]), 300)

    def matches(self, reading: str, recorded: str, blank: Blank) -> bool:
        # Values are compared, since another version of the kit may spell them otherwise.
        return reading == recorded or written_game(reading)[1] == written_game(recorded)[1]


def _is_simplified(text: str) -> bool:
    game, value = written_game(text)
    terms = Sum(game).terms
    is_plain = _is_added_up(game) and all(t == Form.of(answers.value(t)) for t in terms)
    return is_plain or "".join(text.split()) == str(value)


class CanonicalReader(ValueReader):
    name = "canonical"
    how = "Write the canonical form in braces, or by its name if it has one."

    def read(self, text: str, facts: Record) -> str:
        value = super().read(text, facts)
        return value if _is_simplified(text) else repr(written_game(text)[0])

    def matches(self, reading: str, recorded: str, blank: Blank) -> bool:
        is_equal = super().matches(reading, recorded, blank)
        return is_equal and (recorded not in blank.right or _is_simplified(reading))

    def credit(self, reading: str, blank: Blank) -> Credit:
        if ValueReader.matches(self, reading, blank.right[0], blank):
            feedback = "This is equal to the game, but it can be simplified further."
            return Credit(0.5, feedback, "not fully simplified")
        return super().credit(reading, blank)


class NumberReader(Reader):
    name = "number"
    how = "Write a number, such as 5 or -3/8."

    def read(self, text: str, facts: Record) -> str:
        plain = _folded(text).replace("−", "-")
        if re.fullmatch(r"[-+]?(\d{1,50}/0*[1-9]\d{0,50}|\d{0,50}\.?\d{1,50})", plain):
            return str(Fraction(plain))
        game, value = written_game(text)
        if not (value.is_number and isinstance(game, Form) and game == Form.of(value)):
            raise InputError(f"Expected a number, such as 5 or -3/8, not {shorten(text)!r}.")
        if "|" in text:
            raise InputError("Write the number itself, without braces.")
        return str(value)


class GrundyReader(Reader):
    name = "whole"
    how = "Write a whole number."

    def read(self, text: str, facts: Record) -> str:
        plain = re.sub(r"[\s$]", "", _folded(text)).replace("∗", "*")
        if re.fullmatch("0b[01]{1,64}", plain):
            return str(int(plain, 2))
        match = re.fullmatch(r"\*?(\d{1,20})(\.0*)?|\*", plain)
        if not match:
            raise InputError(f"Expected a whole number, 0 or more, not {shorten(text)!r}.")
        return str(int(match[1] or 1))


# One of a few


class _ChoiceReader(Reader):
    spellings: ClassVar[tuple[str, ...]]
    filler: ClassVar[str]

    def read(self, text: str, facts: Record) -> str:
        words = " ".join(re.sub(self.filler, " ", _folded(text)).split())
        for choice, spellings in zip(self.choices, self.spellings, strict=True):
            if re.fullmatch(spellings, words):
                return choice
        raise InputError(f"Expected {in_words(self.choices, 'or')}, not {shorten(text)!r}.")


class OutcomeReader(_ChoiceReader):
    name = "outcome"
    how = "An outcome class is L, R, N or P."
    choices = ("L", "R", "N", "P")
    spellings = (
        "l|left|positive",
        "r|right|negative",
        "n|next|first|1st|fuzzy",
        "p|previous|second|2nd|zero",
    )
    filler = r"\W|\b(the|a|class|outcome|position|player|mover|wins?|always|is|in|math(cal|scr))\b"

    def echo(self, text: str, facts: Record) -> str:
        outcome = Outcome(self.read(text, facts))
        return f"{outcome} ({outcome.meaning})"


class RelationReader(_ChoiceReader):
    name = "relation"
    how = "Write <, >, = or confused."
    choices = ("<", ">", "=", "confused")
    spellings = (
        "(g )?(<|less|smaller|lt)( h)?|h (>|greater) g",
        "(g )?(>|greater|larger|bigger|gt)( h)?|h (<|less) g",
        "([gh] )?(==?|equals?)( [gh])?",
        r"([gh] )?(confused|fuzzy|incomparable|\| ?\||\||‖|∥|<>|parallel)( [gh])?",
    )
    filler = r"[$\\.]|\b(they|are|is|than|to|with)\b|(?<=\b[gh])\b|\b(?=[gh]\b)"

    def echo(self, text: str, facts: Record) -> str:
        relation = self.read(text, facts)
        return "G is confused with H" if relation == "confused" else f"G {relation} H"


class YesNoReader(_ChoiceReader):
    name = "yes-no"
    how = "Write yes or no."
    choices = ("yes", "no")
    spellings = ("y|yes|true|(yes )?impartial", "n|no|false|(no )?(not impartial|parti[sz]an|not)")
    filler = r"\W|\b(it|is)\b"


# Moves and sets


def legal_moves(facts: Record) -> list[Move]:
    return [Move(sites, Form.of(0), bool(any_order)) for sites, any_order in facts["moves"]]


class MoveReader(Reader):
    name = "move"
    how = "Name the move, or write none."

    def read(self, text: str, facts: Record) -> str:
        if _says_none(text):
            return NONE
        player = Player[facts["player"]]
        typed = choosing.typed_sites(text.strip(QUOTES))
        usual = rerouted(typed, facts.get("detours", []))
        text = text.strip(QUOTES) if usual == typed else " ".join(usual)
        return str(choosing.find_move(legal_moves(facts), player, text))


class SetReader(Reader):
    name = "set"
    how = "Separate the items of a list by commas, and write none if there are none."

    def items(self, text: str) -> list[str]:
        return [word for word in re.split(r"\band\b|[\s,;{}\[\]()]", _folded(text)) if word]

    def read(self, text: str, facts: Record) -> str:
        items = [] if _says_none(text) else self.items(text)
        items = [item.upper() for item in items] if facts.get("capitals") else items
        return ", ".join(sorted(set(items), key=lambda item: (len(item), item))) or NONE

    def _members(self, reading: str, blank: Blank) -> set[str]:
        same = blank.secrets.get("same", {})
        return {same.get(item, item) for item in reading.split(", ")} - {NONE}

    def matches(self, reading: str, recorded: str, blank: Blank) -> bool:
        return self._members(reading, blank) == self._members(recorded, blank)

    def credit(self, reading: str, blank: Blank) -> Credit:
        given, right = (self._members(text, blank) for text in (reading, blank.right[0]))
        faults = [
            f"Your list lacks {len(right - given)}." * bool(right - given),
            f"Take out {shorten(', '.join(sorted(given - right)))}." * bool(given - right),
            blank.otherwise,
        ]
        return Credit(0, " ".join(filter(None, faults)))


class MovesReader(SetReader):
    """It does not know which moves are legal, for that is the answer."""

    name = "moves"
    how = "Name a move for each option, with commas between the moves, or write none."

    def items(self, text: str) -> list[str]:
        moves = re.split(r"[,;\n]", _folded(text).strip("{}"))
        return list(filter(None, map(spelled_move, moves)))

    def _members(self, reading: str, blank: Blank) -> set[str]:
        moves = reading.split(", ")
        detours = blank.secrets.get("detours", [])
        usual = [spelled_move(" ".join(rerouted(move.split(), detours))) for move in moves]
        same = blank.secrets.get("same", {})
        # A move that is illegal anyway keeps the student's own words, for the feedback.
        listed = (new if new in same else old for old, new in zip(moves, usual, strict=True))
        return super()._members(", ".join(listed), blank)


def spelled_move(text: str) -> str:
    return " ".join(choosing.typed_sites(text))


def sign_flipped(value: Value) -> dict[Value, Mistake]:
    return {-value: Mistake("sign flipped", "Check the sign: Left is positive, Right is negative.")}
