"""The instructor's record of a built worksheet: its seed, and what every copy asked."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from cgtkit import files
from cgtkit.errors import WorksheetError

FORMAT = 1
PLACE = "instructor/manifest.json"

Record = TypeVar("Record", bound=BaseModel)


class RecordedProblem(BaseModel):
    """One student's version of one problem. `results.mark` marks an answer to it.

    Answers in several parts, and written ones, are typed in triple quotes over several lines.
    """

    type: str
    """Such as "value"."""
    title: str
    """The same for every student, such as "Value: Domineering"."""
    points: float
    prompt: str
    """The question, as plain text."""
    position: str
    """What the question is about, as text for `parse`. Empty if it has no position."""
    figures: list[tuple[str, str]] | None = None
    """Each picture on the sheet, as SVG with its caption. If None, the position is drawn."""
    answer: str
    """A text that earns full marks, perhaps of several lines. A model answer, if `written`."""
    solution: list[str]
    """The worked solution, as plain text: one step to an item, perhaps with a table in it."""
    written: bool = False
    """Is it for the instructor to mark? So is the type "program": its call is
    `answer(label, name)`, and the work to be read is the source of that call's cell."""
    blanks: list[dict[str, Any]] = []
    """For `marking` alone: each `Blank`, as its record."""


class Copy(BaseModel):
    student: str
    problems: list[RecordedProblem]


class Enrolled(BaseModel):
    name: str
    tag: str
    """The newest copy made for this student."""


class Manifest(BaseModel):
    format: int = FORMAT
    sheet: str
    """The name of the spec's file."""
    title: str = ""
    mode: str
    seed: str
    has_roster: bool
    students: dict[str, Enrolled] = {}
    copies: dict[str, Copy] = {}
    """By tag. A rebuild only adds to these, so a sheet that is already out can still be graded."""
    written: dict[str, list[str]] = {}
    """The fingerprints of the files that we wrote. Any other content is someone's edit."""

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode()


def load_manifest(folder: Path) -> Manifest:
    path = folder / PLACE
    if not path.is_file():
        raise WorksheetError(f"{folder} is not a built worksheet: it has no {PLACE}.")
    return read_versioned(path, Manifest, FORMAT, str(path))


def read_versioned(path: Path, model: type[Record], newest: int, called: str) -> Record:
    """Read one of our JSON files, unless a later release wrote it."""
    try:
        data = json.loads(files.decode(path.read_bytes()))
        if data["format"] > newest:
            raise WorksheetError(f"{path} was written by a newer cgtkit. Please upgrade.")
        return model.model_validate(data)
    except (json.JSONDecodeError, ValidationError, KeyError, TypeError):
        raise WorksheetError(f"{called} is damaged. Restore it from a backup.") from None
