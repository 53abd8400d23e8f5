"""Sheets are out, and then the spec or the class changes."""

import csv
import shutil

import pytest

from cgtkit import WorksheetError
from cgtkit.homework import Worksheet
from cgtkit.homework.grading.grader import grade


def sheet(*types, title="hw"):
    made = Worksheet(title)
    for kind in types:
        made.add(kind, numbers=[1, 2])
    return made


def hand_in_key(folder, id):
    (folder / "in").mkdir(exist_ok=True)
    shutil.copy(folder / f"out/instructor/{id}/hw-key.ipynb", folder / f"in/{id}.ipynb")


def graded(folder, **options):
    remarks = repr(grade(folder / "out", folder / "in", folder / "grades.csv", **options))
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["id"]: row["total"] for row in csv.DictReader(file)}, remarks


def test_a_number_that_means_two_problems_is_not_voided(tmp_path):
    names = ["Sample A", "Sample B"]
    assert sheet("mex", "nim-sum").build(tmp_path / "out", names).warnings == []
    hand_in_key(tmp_path, "sample-a")
    (warning,) = sheet("nim-sum").build(tmp_path / "out", names).warnings
    assert "Problem 1 was of type mex" in warning
    hand_in_key(tmp_path, "sample-b")
    with pytest.raises(WorksheetError, match="Mex on some sheets and Nim-sum on others"):
        graded(tmp_path, void=[1])
    totals, remarks = graded(tmp_path)
    assert totals == {"sample-a": "2", "sample-b": "1"}
    assert "Warning: Problem 1 is Mex" in remarks


def test_a_problem_may_be_added_at_the_end(tmp_path):
    sheet("mex").build(tmp_path / "out")
    assert sheet("mex", "nim-sum").build(tmp_path / "out").warnings == []


def test_a_student_added_by_name_is_known_again_in_an_export(tmp_path):
    sheet("mex").build(tmp_path / "out", ["Di Sample"])
    hand_in_key(tmp_path, "di-sample")
    (tmp_path / "export.csv").write_text('Student,ID\n"Sample, Di",104\n"Sample, Ed",105\n')
    for _ in range(2):
        sheet("mex").build(tmp_path / "out", tmp_path / "export.csv")
        assert graded(tmp_path)[0] == {"di-sample": "1", "105": ""}


def test_a_sheet_of_another_name_says_how_to_rebuild(tmp_path):
    sheet("mex", title="Wek 6").build(tmp_path)
    mended = sheet("mex", title="Week 6")
    with pytest.raises(WorksheetError, match=r"sheet\.name = 'wek-6'"):
        mended.build(tmp_path)
    mended.name = "wek-6"
    assert mended.build(tmp_path).students == 1
