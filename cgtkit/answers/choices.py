"""Reading one of a few answers, however it is put."""

import re
from typing import ClassVar

from cgtkit.answers.blanks import Record
from cgtkit.answers.readers import Reader, folded
from cgtkit.errors import InputError
from cgtkit.values import Outcome
from cgtkit.words import in_words, shorten


class _ChoiceReader(Reader):
    spellings: ClassVar[tuple[str, ...]]
    filler: ClassVar[str]

    def read(self, text: str, facts: Record) -> str:
        words = " ".join(re.sub(self.filler, " ", folded(text)).split())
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
