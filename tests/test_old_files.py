"""What users stored with a release must open in every later one. Never change these files."""

import csv
import shutil
from pathlib import Path

import pytest

from cgtkit import Domineering, Nim, WorksheetError, replay
from cgtkit.homework import open_sheet
from cgtkit.homework.grading.grader import grade
from cgtkit.homework.spec import load_spec

OLD = Path(__file__).parent / "data" / "format-1"


def marks(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [{k: cell for k, cell in row.items() if k not in ("flags", "version")} for row in rows]


def test_a_built_assignment_is_graded_as_it_was(tmp_path):
    shutil.copytree(OLD / "built", tmp_path / "built")
    grade(tmp_path / "built", OLD / "submissions", tmp_path / "grades.csv")
    key, other = rows = marks(tmp_path / "grades.csv")
    assert rows == marks(OLD / "grades.csv")
    assert float(other["score"]) < float(key["score"]) == float(key["out_of"])
    assert (key["q2"], key["comment"]) == ("void", "A sample remark.")


@pytest.mark.parametrize("name", ["manifest.json", "marks.json"])
def test_a_file_from_a_later_release_is_refused(tmp_path, name):
    shutil.copytree(OLD / "built", tmp_path / "built")
    (tmp_path / "built/instructor" / name).write_text('{"format": 1000}')
    with pytest.raises(WorksheetError, match="newer cgtkit"):
        grade(tmp_path / "built", OLD / "submissions", tmp_path / "grades.csv")


def test_a_spec_and_a_saved_game():
    text = (OLD / "sheet.toml").read_text(encoding="utf-8")
    assert len(load_spec(OLD / "sheet.toml").problem) == text.count("[[problem]]")
    board = replay(OLD / "game.txt")
    board.jump(2)
    assert board.position == Domineering(".#.|.#.") + Nim(1)


def test_the_spare_copy_of_a_students_clicks(tmp_path, monkeypatch):
    shutil.copy(OLD / "clicks.json", tmp_path / ".cgtkit-clicks.json")
    monkeypatch.chdir(tmp_path)
    answer = open_sheet('{"format": 1, "problems": {"q4-y7xbhe": {"blanks": [{"reads": "word"}]}}}')
    assert 'Your clicks say: answer("q4-y7xbhe", "a=2")' in repr(answer.summary())
