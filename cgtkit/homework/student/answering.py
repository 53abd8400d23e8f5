"""What a student's `answer(...)` does, and the exercises of the lessons."""

import base64
import json
import zlib
from collections.abc import Sequence
from numbers import Rational
from typing import Any

from cgtkit.errors import InputError, WorksheetError
from cgtkit.games import Game, Move
from cgtkit.games.registry import rulesets
from cgtkit.homework.marking.blanks import Blank, Record
from cgtkit.homework.marking.marks import mark_blanks, split
from cgtkit.homework.marking.readers import reader_of
from cgtkit.homework.marking.readers.positions import PositionReader
from cgtkit.homework.student.local_tests import first_failure
from cgtkit.homework.student.replies import Reply
from cgtkit.progress import in_notebook
from cgtkit.scene.png import png_tag
from cgtkit.values import Value

SHEET_FORMAT = 1

# In "\frac{1}{2}", Python has already turned \f into a control character.
_SWALLOWED_BACKSLASHES = str.maketrans({"\f": r"\f", "\a": r"\a", "\v": r"\v", "\b": r"\b"})
_USE_QUOTES = 'Put your answer inside quotation marks, like "this".'


def seal(thing: object) -> str:
    """Pack some JSON, so that it is short and is not read by accident. It is no secret."""
    return base64.b64encode(zlib.compress(json.dumps(thing).encode())).decode()


def unseal(text: str) -> Any:
    return json.loads(zlib.decompress(base64.b64decode(text)))


def as_text(given: object, blanks: Sequence[Blank]) -> str | None:
    """An answer that was given without quotes, if it is one that the grader will read alike."""
    if isinstance(given, list | tuple | set) and blanks[0].reads in ("set", "moves", "whole"):
        return ", ".join(map(str, given)) or "none"
    if isinstance(given, Game) and blanks[0].reads == "position":
        return repr(given)
    is_plain = isinstance(given, str | Rational | float | Value | Move)
    return str(given).translate(_SWALLOWED_BACKSLASHES) if is_plain else None


def unfinished(blanks: Sequence[Blank], text: str) -> str:
    """What an answer still lacks. Empty if all of it can be read."""
    try:
        texts = split(blanks, text)
        for blank, written in zip(blanks, texts, strict=True):
            _ = written and reader_of(blank).read(written, blank.facts)
    except InputError:
        return "cannot be read"
    empty = [blank.name for blank, written in zip(blanks, texts, strict=True) if not written]
    return "not answered" if not any(texts) else f"lacks {', '.join(empty)}" * bool(empty)


def reply_to(given: object, blanks: Sequence[Blank], gives_verdict: bool) -> Reply:
    """Say how an answer was read and, if the blanks hold what is right, whether it is."""
    text = as_text(given, blanks)
    if text is None:
        return Reply(_USE_QUOTES)
    try:
        texts = split(blanks, text)
    except InputError as error:
        return Reply(f"I cannot read this. {error}")
    if not any(texts):
        ways = " ".join(dict.fromkeys(reader_of(blank).how for blank in blanks))
        parts = f" Give {', '.join(b.name + ' = …' for b in blanks[:4])}" * (len(blanks) > 1)
        return Reply(f"Not answered yet. {ways}{parts}{', …' * (len(blanks) > 4)}".strip())
    echo, is_read = _echo(blanks, texts)
    picture = _picture(blanks[0], texts[0]) if is_read else ""
    marked = mark_blanks(blanks, text) if gives_verdict else None
    if marked is None or not marked.reading:
        return Reply(
            f"{echo}\n{marked.feedback if marked and marked.mistake else ''}".strip(),
            picture=picture,
        )
    if marked.points == 1:
        return Reply(f"{echo}\n✓ Right.", True, picture)
    verdict = f"✗ Partly right: {marked.points:.0%}." if marked.points else "✗ Not yet."
    feedback = ("\n" if len(blanks) > 1 else " ") + marked.feedback
    return Reply(f"{echo}\n{verdict}{feedback}".strip(), False, picture)


def _echo(blanks: Sequence[Blank], texts: list[str]) -> tuple[str, bool]:
    lines, is_read = [], True
    for blank, written in zip(blanks, texts, strict=True):
        try:
            lines.append(reader_of(blank).echo(written, blank.facts) if written else "(blank)")
        except InputError as error:
            lines.append(f"I cannot read this. {error}")
            is_read = False
    if len(blanks) == 1:
        return "I read this as " * is_read + lines[0], is_read
    named = (f"\n  {blank.name} = {line}" for blank, line in zip(blanks, lines, strict=True))
    return "I read this as" + "".join(named), is_read


def _picture(blank: Blank, text: str) -> str:
    reader = reader_of(blank)
    if isinstance(reader, PositionReader) and text and blank.facts["ruleset"] in rulesets:
        return png_tag(reader.position(text, blank.facts).draw())
    return ""


class Answers:
    """The `answer` of a worksheet: call it with a problem's label and your answer."""

    def __init__(self, problems: dict[str, Record]) -> None:
        self._problems = problems
        self._lacks = dict.fromkeys(problems, "not answered")

    def __call__(self, label: str, given: object = "", *, clicks: bool = True) -> Reply | None:
        if label not in self._problems:
            labels = ", ".join(self._problems)
            return Reply(f"There is no problem {label!r}. The labels are: {labels}.")
        problem = self._problems[label]
        if "function" in problem:
            return self._test(label, given)
        if not problem["blanks"]:
            words = len(given.split()) if isinstance(given, str) else 0
            self._lacks[label] = "" if words else "not answered"
            said = f"Your instructor will read these {words} words."
            return Reply(said if words else "Not answered yet. Write between the quotation marks.")
        reply = self._reply(label, given)
        is_empty = self._lacks[label] == "not answered"
        if clicks and is_empty and "picture" in problem and in_notebook():
            from cgtkit.homework.student.clicker import offer_clicks

            picture = unseal(problem["picture"])
            offer_clicks(label, self._blanks(label), picture, lambda text: self._reply(label, text))
            return None
        return reply

    def _blanks(self, label: str) -> list[Blank]:
        problem = self._problems[label]
        records = unseal(problem["sealed"]) if "sealed" in problem else problem["blanks"]
        return [Blank(**record) for record in records]

    def _reply(self, label: str, given: object) -> Reply:
        blanks = self._blanks(label)
        text = as_text(given, blanks)
        self._lacks[label] = "cannot be read" if text is None else unfinished(blanks, text)
        return reply_to(given, blanks, "sealed" in self._problems[label])

    def _test(self, label: str, function: object) -> Reply:
        import importlib

        problem = self._problems[label]
        if not callable(function):
            return Reply(f"Give the function itself, without quotes: {problem['function']}")
        names = vars(importlib.import_module("cgtkit")) | {problem["function"]: function}
        failure = first_failure(problem["tests"], getattr(function, "__globals__", {}) | names)
        self._lacks[label] = "fails a test" if failure else ""
        return Reply(f"✗ {failure}" if failure else "✓ It passes these tests.", not failure)

    def summary(self) -> Reply:
        """What is still unanswered, among the cells that have been run."""
        lacking = [
            f"\n  Problem {number}: {lack}"
            for number, lack in enumerate(self._lacks.values(), 1)
            if lack
        ]
        if not lacking:
            return Reply("Every problem has an answer. Remember to save the notebook.")
        return Reply(f"Still to do, or not run since the kernel started:{''.join(lacking)}")

    def points(self, given: object, out_of: float, sealed: str) -> float:
        """For nbgrader's hidden tests, which must raise to give no marks."""
        blanks = [Blank(**record) for record in unseal(sealed)]
        marked = mark_blanks(blanks, as_text(given, blanks) or "", out_of)
        if not marked.points:
            raise AssertionError(f"{marked.fault} {marked.feedback}".strip() or "Not right.")
        print(marked.feedback)
        return float(marked.points)


def open_sheet(description: str) -> Answers:
    """Make the `answer` function of a worksheet. Its first cell calls this.

    >>> blank = '{"reads": "value"}'
    >>> answer = open_sheet('{"format": 1, "problems": {"q1-ab": {"blanks": [%s]}}}' % blank)
    >>> answer("q1-ab", "0.5")
    I read this as 1/2
    """
    sheet = json.loads(description)
    if sheet["format"] > SHEET_FORMAT:
        raise WorksheetError("This worksheet was made by a newer cgtkit. Please upgrade.")
    return Answers(sheet["problems"])
