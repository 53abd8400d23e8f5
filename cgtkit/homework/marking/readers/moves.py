"""Reading moves, and lists of moves or of anything else."""

import re

from cgtkit.games import Form, Move, choosing
from cgtkit.homework.marking.blanks import Blank, Record
from cgtkit.homework.marking.detours import rerouted
from cgtkit.homework.marking.readers.base import (
    NONE,
    Credit,
    Reader,
    folded,
)
from cgtkit.values import Player
from cgtkit.words import QUOTES, shorten


def _says_none(text: str) -> bool:
    nothing = r"(there (is|are) )?(none|nothing|empty|no( winning)?( (move|option)s?)?)\.?"
    return bool(re.fullmatch(rf"{nothing}|∅|\{{\s*\}}|\[\s*\]|[-–—]|\\emptyset", folded(text)))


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
        return [word for word in re.split(r"\band\b|[\s,;{}\[\]()]", folded(text)) if word]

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
        moves = re.split(r"[,;\n]", folded(text).strip("{}"))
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
