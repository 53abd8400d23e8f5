"""The instructor's own marks. They are typed into the table of grades, and kept here.

Each row of a table names the table's version. So a cell that differs from what that version held
is the instructor's doing, even in a copy that was renamed, sorted or saved by a spreadsheet.
"""

import json
import re
from pathlib import Path

from pydantic import BaseModel

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.homework.classlist import spreadsheets
from cgtkit.homework.classlist.spreadsheets import number_in, unguarded
from cgtkit.homework.manifest import read_versioned
from cgtkit.words import shorten

FORMAT = 1
PLACE = "instructor/marks.json"
BACKUPS = "instructor/edited-grades"
DERIVED = ("id", "name", "out_of", "flags", "written_out_of", "version")
"""The columns that every grading writes afresh."""

Cells = dict[str, str]


class Edit(BaseModel):
    text: str
    answer: str = ""
    """The fingerprint of the answer that this mark was given for. For a sum, what it was out of."""


class Ledger(BaseModel):
    format: int = FORMAT
    void: list[int] = []
    edits: dict[str, dict[str, Edit]] = {}
    """By student, and then by column."""
    tables: dict[str, dict[str, Cells]] = {}
    """What each version held. Under "q2 answer" is the fingerprint of the answer to q2."""
    last_table: str = ""
    """Where the last one was written."""
    known: list[str] = []
    """The fingerprints of the files that we wrote, and of the tables whose edits we have."""

    def save(self, folder: Path) -> None:
        self.known = sorted(set(self.known))
        files.write_whole(folder / PLACE, json.dumps(self.model_dump()).encode())

    def take_edits(self, path: Path, folder: Path) -> list[str]:
        """Note the changes that were made to a table, and return what could not be noted."""
        if not files.is_edited(path, self.known):
            return []
        table = spreadsheets.read_table(path, lambda cells: {"id", "version"} <= set(cells))
        rows = (
            [(row.line, _by_column(table.header, row.cells)) for row in table.rows] if table else []
        )
        if not any(cells["version"] in self.tables for _, cells in rows):
            raise WorksheetError(
                f"{path} is not a table of this worksheet's grades, or has been edited so that it "
                "lacks its id or version column. It is left as it is: give another name with --out."
            )
        data, strange = files.read_bytes(path), []
        backup = folder / BACKUPS / f"{files.fingerprint(data)[:8]}{path.suffix}"
        for line, cells in rows:
            before = self.tables.get(cells["version"], {})
            if id := _same_student(cells, before):
                self._note(id, before[id], cells, f"{path}, line {line}")
            else:
                strange.append(f"{path}, line {line} is no student's row. It is kept in {backup}.")
        files.write_whole(backup, data)
        self.known.append(files.fingerprint(data))
        return strange

    def _note(self, id: str, before: Cells, now: Cells, place: str) -> None:
        edits = self.edits.setdefault(id, {})
        for column, text in now.items():
            if column in DERIVED or _are_same(text, before.get(column, "")):
                continue
            is_mark = re.fullmatch(r"q\d+|score|total", column)
            if is_mark and text and number_in(text) is None:
                raise WorksheetError(f"{place}: {column} must be a number, not {shorten(text)!r}.")
            if text and not _follows_from_the_marks(column, before, now):
                edits[column] = Edit(text=text, answer=before.get(f"{column} answer", ""))
            else:
                edits.pop(column, None)


def _by_column(header: list[str], cells: list[str]) -> Cells:
    names = [re.sub(r"^(q\d+)_written$", r"\1", title) for title in header]
    padded = [*map(unguarded, cells), *[""] * len(names)]
    return {name: cell for name, cell in zip(names, padded, strict=False) if name}


def _same_student(cells: Cells, before: dict[str, Cells]) -> str | None:
    """A spreadsheet drops an ID's leading zeros, rounds a long one, and may lose its accents."""
    if cells["id"] in before:
        return cells["id"]
    by_id = [id for id in before if id.lstrip("0") == cells["id"].lstrip("0")]
    by_name = [id for id in before if before[id]["name"] == cells.get("name") != ""]
    return next((found[0] for found in (by_id, by_name) if len(found) == 1), None)


def _are_same(one: str, other: str) -> bool:
    return one == other or (number_in(one) is not None and number_in(one) == number_in(other))


def _follows_from_the_marks(column: str, before: Cells, now: Cells) -> bool:
    """Whoever changes a mark may well correct the sums too. Those must not then stay fixed."""
    if column not in ("score", "total"):
        return False
    cells, written = before | now, before.get("written", "").split()
    marks = [name for name in cells if re.fullmatch(r"q\d+", name)]
    machine = sum(number_in(cells[name]) or 0 for name in marks if name not in written)
    by_hand = sum(number_in(cells[name]) or 0 for name in written)
    sums = (
        [machine]
        if column == "score"
        else [machine + by_hand, (number_in(cells["score"]) or 0) + by_hand]
    )
    has_marks = any(cells[name] for name in marks)
    return has_marks and any(abs(total - (number_in(now[column]) or 0)) < 0.015 for total in sums)


def load_ledger(folder: Path) -> Ledger:
    path = folder / PLACE
    if not path.exists():
        return Ledger()
    return read_versioned(path, Ledger, FORMAT, f"{path}, which holds your own marks,")
