"""A built worksheet made by hand, so that grading is tested apart from building."""

import csv
import json

from cgtkit.answers.blanks import Blank
from cgtkit.homework.grading.grader import grade
from cgtkit.homework.manifest import PLACE, Copy, Enrolled, Manifest, RecordedProblem

ANN, BO = "00731", "842"
TAGS = {ANN: "aaaa", BO: "bbbb"}
RIGHT = ("1/2", "*", "I copy.")
FLIPPED = {"-1/2": ("sign flipped", "Check the sign: Left is positive.")}


def problem(answer, **changes):
    fields = {"type": "value", "title": "Value", "points": 2, "prompt": "Find the value."}
    fields |= {"position": "Domineering(2, 3)", "answer": answer, "solution": ["Try each move."]}
    blank = Blank("value", answer, mistakes=FLIPPED if answer == "1/2" else {})
    return RecordedProblem(**fields | {"blanks": [blank.record()]} | changes)


class Course:
    """Two students, two values to find and a proof to write, each for two points."""

    def __init__(self, folder, names=("Sample, Ann", "Sämple, Bo"), known=(None, None), ids=TAGS):
        self.folder, self.table, self.tags = (
            folder,
            folder / "grades.csv",
            dict(zip(ids, TAGS.values(), strict=True)),
        )
        proof = problem("Copy.", type="proof", written=True, prompt=r"Is $G<H$ <i>$\oops$?")
        problems = [problem("1/2"), problem("*"), proof]
        manifest = Manifest(sheet="hw1", title="Week 3", mode="homework", seed="s", has_roster=True)
        for (id, tag), name, identifiers in zip(self.tags.items(), names, known, strict=True):
            manifest.students[id] = Enrolled(name=name, tag=tag, identifiers=identifiers)
            manifest.copies[tag] = Copy(student=id, problems=problems)
        (folder / "out/instructor").mkdir(parents=True)
        (folder / "in").mkdir()
        (folder / "out" / PLACE).write_bytes(manifest.to_bytes())

    def hand_in(self, id, answers=("1/2", "0", "I copy."), name=None, source="in"):
        calls = [f'answer("q{n}-{self.tags[id]}", {text!r})' for n, text in enumerate(answers, 1)]
        path = self.folder / source / (name or f"{self.tags[id]}.ipynb")
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(notebook(*calls))

    def scores(self, source="in", **options):
        return [row["score"] for row in self.grade(source, **options).values()]

    def grade(self, source="in", **options):
        self.remarks = repr(grade(self.folder / "out", self.folder / source, self.table, **options))
        return self.rows()

    def rows(self):
        with self.table.open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}

    def edit(self, id, delimiter=",", encoding="utf-8", **cells):
        rows = self.rows()
        rows[id] |= cells
        with self.table.open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[id]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(reversed(rows.values()))


class Window:
    """A table as it stands in a spreadsheet, which does not notice that its file has changed."""

    def __init__(self, path):
        self.path = path
        with path.open(encoding="utf-8-sig", newline="") as file:
            self.header, *self.rows = csv.reader(file)

    def type(self, id, column, text):
        (row,) = (row for row in self.rows if row[0] == id)
        row[self.header.index(column)] = text
        return self

    def insert(self, place, heading, *texts):
        for row, text in zip([self.header, *self.rows], [heading, *texts], strict=True):
            row.insert(place, text)
        return self

    def column(self, heading):
        places = [n for n, title in enumerate(self.header) if title == heading]
        return [row[n] for n in places for row in self.rows]

    def save(self, path=None, encoding="utf-8"):
        with (path or self.path).open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows([self.header, *self.rows])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "cgtkit lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def notebook(*cells):
    cells = [cell if isinstance(cell, dict) else {"source": cell} for cell in cells]
    return json.dumps({"cells": cells}).encode()
