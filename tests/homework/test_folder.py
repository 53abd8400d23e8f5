"""A command changes a folder wholly or not at all, and one command at a time."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cgtkit import WorksheetError
from cgtkit.homework import Worksheet, folder
from cgtkit.homework.grading.grader import grade
from cgtkit.homework.manifest import load_manifest
from tests.homework.records import ANN, BO, Course, contents

NAMES = ["Sample Ann", "Sample Bo"]


def failing(monkeypatch, method, number, after):
    """Let a method of Path work some times, and then fail once, as a full disk or Windows would."""
    usual, calls = getattr(Path, method), []

    def patched(path, *arguments):
        calls.append(path)
        if len(calls) == after + 1:
            if method == "write_bytes":
                usual(path, b"half")
            raise OSError(number, os.strerror(number))
        return usual(path, *arguments)

    monkeypatch.setattr(Path, method, patched)


faults = pytest.mark.parametrize(
    ("method", "number"), [("write_bytes", errno.ENOSPC), ("replace", errno.EACCES)]
)


@faults
@pytest.mark.parametrize("after", [0, 3, 11])
@pytest.mark.parametrize("out", ["out", "new/out"])
def test_a_build_that_cannot_write_changes_nothing(
    tmp_path, monkeypatch, method, number, after, out
):
    sheet = Worksheet("hw").add("mex")
    sheet.build(tmp_path / "out", NAMES[:1])
    before, listing = contents(tmp_path), sorted(tmp_path.rglob("*"))
    failing(monkeypatch, method, number, after)
    with pytest.raises(WorksheetError, match=r"Cannot write .*\.(pdf|ipynb|json): [NP]"):
        sheet.build(tmp_path / out, NAMES, seed="another")
    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == (before, listing)


@faults
@pytest.mark.parametrize("after", range(7))
def test_a_grading_that_cannot_write_changes_nothing(tmp_path, monkeypatch, method, number, after):
    course = Course(tmp_path)
    course.hand_in(ANN)
    course.grade()
    course.hand_in(BO)
    course.edit(ANN, q3_written="2")
    before = contents(tmp_path)
    failing(monkeypatch, method, number, after)
    with pytest.raises(WorksheetError, match="Cannot write"):
        course.grade(void=[1])
    assert contents(tmp_path) == before
    assert [row["total"] for row in course.grade().values()] == ["4", "2"]


def test_a_command_gives_up_on_a_folder_that_stays_busy(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(folder, "SECONDS_TO_WAIT", 0)
    with folder.locked(tmp_path / "out"), pytest.raises(WorksheetError, match="Another command"):
        course.grade()


def at_once(folder, *commands):
    start = [sys.executable, "-m", "cgtkit", "worksheet"]
    running = [subprocess.Popen([*start, *command.split()], cwd=folder) for command in commands]
    assert [process.wait() for process in running] == [0] * len(commands)


@pytest.mark.slow
def test_commands_that_start_together_lose_nothing(tmp_path):
    Worksheet("hw").add("mex").add("nim-sum").save(tmp_path / "hw.toml")
    for name in "abc":
        (tmp_path / name).write_text(f"Sample {name}")
    at_once(tmp_path, *(f"build hw.toml --out out --roster {name}" for name in "abc"))
    manifest = load_manifest(tmp_path / "out")
    assert (len(manifest.students), len(manifest.editions)) == (3, 1)
    at_once(tmp_path, *(f"grade out out/instructor/sample-{name}/hw-key.ipynb" for name in "abc"))
    (tmp_path / "none").mkdir()
    graded = grade(tmp_path / "out", tmp_path / "none", tmp_path / "grades.csv")
    assert [result.score for result in graded.results] == [2, 2, 2]
