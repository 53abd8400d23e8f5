"""Downloads from course systems, and answers in every state of disrepair."""

import io
import json
import zipfile

import pytest

from cgtkit import WorksheetError
from cgtkit.homework.grading import results, submissions
from cgtkit.homework.student.clicks import Click
from cgtkit.runtime.limits import check_time
from tests.homework.records import ANN, BO, Course, notebook

RIGHT = notebook('answer("q1-aaaa", "1/2")', 'answer("q2-aaaa", "*")', 'answer("q3-aaaa", "So.")')


def zipped(entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def download(tmp_path):
    def graded(entries):
        (tmp_path / "all.zip").write_bytes(zipped(entries))
        return Course(tmp_path).grade("all.zip")

    return graded


@pytest.mark.parametrize(
    ("ann", "bo"),
    [
        ("sampleann_731_842_hw1.ipynb", "samplebo_842_731_hw1.pdf"),
        (
            "Ann Sample_842_assignsubmission_file_/hw1.ipynb",
            "Bo Sämple_7_assignsubmission_file/a.pdf",
        ),
        ("Ann Sample_1_assignsubmission_file_hw1.ipynb", "Bo Sämple_2_assignsubmission_file_a.pdf"),
        ("../../hw1 (1).ipynb", "class\\Bo Sample\\scan.pdf"),
    ],
)
def test_the_names_that_course_systems_give(download, tmp_path, ann, bo):
    rows = download({ann: RIGHT, bo: "%PDF", "__MACOSX/._hw1.ipynb": "x"})
    assert (rows[ANN]["score"], rows[ANN]["flags"]) == ("4", "")
    assert rows[BO]["score"] == ""
    assert "is not a notebook" in rows[BO]["flags"]
    assert not list(tmp_path.parent.parent.glob("*.ipynb"))


def test_late_work_and_a_zip_inside_the_zip(download):
    rows = download({"sampleann_LATE_731_5_hw.zip": zipped({"hw/a.ipynb": RIGHT, "hw/a.pdf": ""})})
    assert (rows[ANN]["score"], rows[ANN]["flags"]) == ("4", "late")


def test_the_limits_on_zips(download, monkeypatch, tmp_path):
    monkeypatch.setattr(submissions, "MAX_INNER_ZIP_BYTES", 1000)
    rows = download({"842.zip": zipped({"big": bytes(2000)}), "a.ipynb": RIGHT})
    assert (rows[ANN]["score"], "unpacks to over" in rows[BO]["flags"]) == ("4", True)
    monkeypatch.setattr(submissions, "MAX_ZIP_BYTES", 100)
    with pytest.raises(WorksheetError, match="unpacks to over"):
        list(submissions.read_submissions(tmp_path / "all.zip"))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "all.zip").read_bytes()[:50])
    with pytest.raises(WorksheetError, match="damaged zip"):
        list(submissions.read_submissions(tmp_path / "cut.zip"))


def clicked(text, space=" "):
    output = {"data": {"text/plain": [Click("q1-aaaa", text).line.replace(" ", space)]}}
    return {"source": 'answer("q1-aaaa", "")', "outputs": [output]}


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (['answer("q1-aaaa", """', "A = 1", 'B = 2""")'], "A = 1\nB = 2"),
        (['answer("q1-aaaa",', '"1/2")'], "1/2"),
        (["answer(“q1-aaaa”, “””\nA = 1\nB = 2\n”””)"], "A = 1\nB = 2"),
        (['```python\nanswer("q1-aaaa", """\nA = 1\n""")\n```'], "A = 1"),
        (['answer("q1-aaaa", """\n..#\n#..\n""")\ndef ('], "..#\n#.."),
        (['mine = "1/2"', 'answer("q1-aaaa", mine)'], "1/2"),
        (['cgtkit.answer("q1-aaaa", 0.5)'], "0.5"),
        (['answer("q1-aaaa", "\\frac{1}{2}")'], "\\frac{1}{2}"),
        ([clicked("a1 a2")], "a1 a2"),
        ([clicked("a1 a2", space="\xa0")], "a1 a2"),
        ([{"source": ['answer("q1-aaaa", ', '"*")'], "metadata": {"colab": {}, "id": "x"}}], "*"),
    ],
)
def test_what_is_read(tmp_path, cells, read):
    (tmp_path / "a.ipynb").write_bytes(notebook(*cells))
    (submission,) = submissions.read_submissions(tmp_path)
    assert [call.text for call in submission.answers["aaaa"][1] if call.text] == [read]


def test_a_typed_answer_outranks_a_clicked_one(download):
    row = download({"a.ipynb": notebook('answer("q1-aaaa", "1/2")', clicked("1"))})[ANN]
    assert (row["q1"], "two different answers" in row["flags"]) == ("2", True)


def test_the_download_may_lie_in_a_folder(tmp_path):
    course = Course(tmp_path)
    whole = {"sampleann_731_5_hw.zip": zipped({"a.ipynb": RIGHT}), "samplebo_842_6_hw.pdf": ""}
    (tmp_path / "in/submissions.zip").write_bytes(zipped(whole))
    rows = course.grade()
    assert (rows[ANN]["score"], "not a notebook" in rows[BO]["flags"]) == ("4", True)


@pytest.mark.parametrize("order", [1, -1])
def test_the_newest_click_counts_wherever_it_stands(tmp_path, order):
    clicks = [Click("q1-aaaa", text, f"2030-01-31 09:00:0{n}") for n, text in enumerate("LR")]
    cells = [{"outputs": [{"data": {"text/plain": click.line}}]} for click in clicks[::order]]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (read,) = submissions.read_submissions(tmp_path)
    assert [call.text for call in read.answers["aaaa"][1]] == ["R"]


def with_output(text):
    return {"source": "", "outputs": [{"data": {"text/plain": text}}]}


@pytest.mark.parametrize(
    "cell",
    [
        "x = 0x" + "f" * 4000,
        'answer("q9-aaaa", 0x' + "f" * 4000 + ")",
        with_output('Your clicks say: answer("q1-aaaa", "", ' + "[" * 100_000 + '"")'),
        "\n".join(f"x{n} = {n}" for n in range(7000)),
        ";".join(["x=1"] * 20_000),
        'answer("q9-aaaa", "a' + '"' * 200_000 + "x",
        "answer(q9-" + "a" * 200_000,
        "answer(" * 50_000,
        "-" * 90_000 + "answer",
        'answer("q9-aaaa", "\\ud800") # \ud800',
        "\n".join(f'answer("q1-z{n}", 1)' for n in range(3000)),
    ],
    ids=range(11),
)
def test_an_odd_cell_costs_no_marks(download, cell):
    right = json.loads(RIGHT)["cells"]
    rows = download({"a.ipynb": notebook(cell, *right), "b.ipynb": RIGHT.replace(b"aaaa", b"bbbb")})
    assert (rows[ANN]["score"], rows[BO]["score"], len(rows[ANN]["flags"]) < 500) == (
        "4",
        "4",
        True,
    )


def test_a_file_that_takes_too_long_to_read_is_flagged(download, monkeypatch):
    monkeypatch.setattr(submissions, "SECONDS_FOR_A_FILE", 0)
    assert "takes too long to read" in download({"00731.ipynb": RIGHT})[ANN]["flags"]


def test_slow_answers_share_one_budget_and_cost_only_their_own_marks(download, monkeypatch):
    def endless_for_some(problem, text):
        while text.startswith("slow"):
            started.append(text) if text not in started else check_time()
        return mark(problem, text)

    started, mark = [], results.mark
    monkeypatch.setattr(results, "mark", endless_for_some)
    monkeypatch.setattr(results, "SECONDS_FOR_A_STUDENT", 0)
    tries = [f'answer("q1-aaaa", "slow {n}")' for n in range(50)]
    row = download({"a.ipynb": notebook(*tries, 'answer("q2-aaaa", "*")')})[ANN]
    assert (row["q1"], row["q2"], len(started)) == ("0", "2", submissions.MOST_TRIES)
    assert row["flags"].startswith("q1: took too long to mark") and len(row["flags"]) < 500
