"""Reading moves, and lists of moves or of anything else."""

import re
from collections.abc import Container

from cgtkit.answers.blanks import Blank, Record
from cgtkit.answers.move_orders import rerouted
from cgtkit.answers.readers import NONE, Credit, Reader, folded
from cgtkit.games import Form, Move, choosing
from cgtkit.values import Player
from cgtkit.words import QUOTES, shorten

LONGEST_MOVE = 12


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
        player = Player.__members__.get(facts["player"])
        typed = choosing.typed_sites(text.strip(QUOTES))
        usual = rerouted(typed, facts.get("detours", []))
        text = text.strip(QUOTES) if usual == typed else " ".join(usual)
        return str(choosing.find_move(legal_moves(facts), player, text))


class SetReader(Reader):
    name = "set"
    how = "Separate the items of a list by commas, and write none if there are none."

    def items(self, text: str) -> list[str]:
        return [word for word in re.split(r"\band\b|\.$|[\s,;{}\[\]()]", folded(text)) if word]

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
            f"Your list lacks {len(right - given)}." if right - given else "",
            f"Take out {shorten(', '.join(sorted(given - right)))}." if given - right else "",
            blank.otherwise,
        ]
        return Credit(0, " ".join(filter(None, faults)))


class MovesReader(SetReader):
    """It does not know which moves are legal, for that is the answer."""

    name = "moves"
    how = "Name a move for each option, with commas between the moves, or write none."

    def items(self, text: str) -> list[str]:
        plain = re.sub(r"\([^()]*\)", _as_one_move, folded(text).strip("{}"))
        moves = []
        for piece in re.split(r"[,;\n]", plain):
            halves = [spelled_move(half) for half in re.split(r"\band\b", piece)]
            # "a1 and a2" is one move, but "a1 a2 and b1 b2" is two.
            moves += halves if all(" " in half for half in halves) else [spelled_move(piece)]
        return list(filter(None, moves))

    def _members(self, reading: str, blank: Blank) -> set[str]:
        moves = reading.split(", ")
        detours = blank.secrets.get("detours", [])
        usual = [spelled_move(" ".join(rerouted(move.split(), detours))) for move in moves]
        same = blank.secrets.get("same", {})
        # A move that is illegal anyway keeps the student's own words, for the feedback.
        listed = (new if new in same else old for old, new in zip(moves, usual, strict=True))
        apart = (move for words in listed for move in _run_together(words, same))
        return super()._members(", ".join(apart), blank)


def spelled_move(text: str) -> str:
    return " ".join(choosing.typed_sites(text))


def _as_one_move(brackets: re.Match[str]) -> str:
    """Commas in (a1, a2) only part its sites. In (a1 a2, b1 b2), they part moves."""
    has_whole_moves = any(" " in piece.strip("( )") for piece in brackets[0].split(","))
    is_one_of_several = brackets.string.count("(") > 1
    is_one_move = is_one_of_several and not has_whole_moves
    return brackets[0].replace(",", " ") if is_one_move else brackets[0]


def _run_together(words: str, known: Container[str]) -> list[str]:
    """The moves that were written with no commas between, if there is one way to part them."""
    sites = words.split()
    if words in known:
        return [words]
    # For each number of sites, up to two ways of parting that many.
    ways: list[list[list[str]]] = [[[]]]
    for end in range(1, len(sites) + 1):
        lasts = (
            (start, " ".join(sites[start:end])) for start in range(max(0, end - LONGEST_MOVE), end)
        )
        found = [[*way, last] for start, last in lasts if last in known for way in ways[start]]
        ways.append(found[:2])
    return ways[-1][0] if len(ways[-1]) == 1 and sites else [words]
