"""A term's mishaps in random order, against a plain model of who has which mark."""

import csv
import json
import re
import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from cgtkit.homework import Worksheet
from cgtkit.homework.grading.grader import grade
from cgtkit.homework.manifest import load_manifest
from tests.homework.records import Window, contents, notebook

CLASS = {"0501": "Oak, Ada", "0502": "Elm, Bo", "0503": "Ash, Cy"}
COLUMNS = ("q1", "q2", "q3_written")
students = st.sampled_from(list(CLASS))
kills = st.none() | st.integers(0, 40)


class Killed(BaseException):
    pass


@contextmanager
def killed_after(steps):
    """After some changes to the disk, no more are made: not even those that would tidy up."""
    done = []

    def dying(usual):
        def method(path, *arguments, **options):
            if steps is not None and len(done) >= steps:
                raise Killed
            done.append(path)
            return usual(path, *arguments, **options)

        return method

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for name in ("write_bytes", "replace"):
            patch.setattr(Path, name, dying(getattr(Path, name)))
        unlink = Path.unlink
        is_dead = lambda: steps is not None and len(done) >= steps  # noqa: E731
        patch.setattr(Path, "unlink", lambda *a, **k: None if is_dead() else unlink(*a, **k))
        yield


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.here = Path(tempfile.mkdtemp())
        self.out, self.table = self.here / "out", self.here / "grades.csv"
        self.sheet = Worksheet("hw").add("mex", points=2).add("nim-sum", points=2)
        self.sheet.add("proof", text="Prove it.", points=2)
        # The model: what each student's work earns, what was typed, and what is void.
        self.earned, self.typed, self.void = {}, {}, set()
        self.in_the_post, self.deliveries, self.is_fresh = {}, 0, False
        self.build(["0501", "0502"], "first", None)
        self.grade(None, None)
        self.open_the_table()

    def teardown(self):
        shutil.rmtree(self.here)

    @property
    def post(self):
        (path := self.here / f"in{self.deliveries}").mkdir(exist_ok=True)
        return path

    @rule(
        ids=st.lists(students, min_size=1, unique=True),
        seed=st.sampled_from([None, None, "first", "second"]),
        kill=kills,
    )
    def build(self, ids, seed, kill):
        is_first = not self.out.exists()
        rows = [f'"{CLASS[id]}",{id if is_first else id.lstrip("0")},A' for id in ids]
        (self.here / "roster.csv").write_text("\n".join(["Student,ID,Section", *rows]))
        with killed_after(kill):
            self.sheet.build(self.out, self.here / "roster.csv", seed)
        if kill is None:
            manifest = load_manifest(self.out)
            for id, student in manifest.students.items():
                assert student.tag in (self.out / f"students/{id}/hw.ipynb").read_text("utf-8")
            before = contents(self.out)
            self.sheet.build(self.out, self.here / "roster.csv")
            assert contents(self.out) == before
            assert not list(self.out.rglob(".*"))
        self.is_fresh = False

    def known_as(self, id):
        return next((k for k in load_manifest(self.out).students if int(k) == int(id)), None)

    @rule(
        sender=students, owner=st.none() | students, right=st.tuples(st.booleans(), st.booleans())
    )
    def hand_in(self, sender, owner, right):
        owner = owner or sender
        path = self.out / f"students/{self.known_as(owner)}/hw.ipynb"
        if not path.exists():
            return
        tag = re.search(r"q1-(\w+)", path.read_text("utf-8"))[1]
        keys = [problem.answer for problem in load_manifest(self.out).copies[tag].problems]
        texts = [key if is_right else "9999" for key, is_right in zip(keys, right, strict=False)]
        calls = [f'answer("q{n}-{tag}", "{text}")' for n, text in enumerate([*texts, "So."], 1)]
        name = re.sub(r"\W", "", CLASS[sender]).lower()
        (self.post / f"{name}_{int(sender)}_7{owner}_hw.ipynb").write_bytes(notebook(*calls))
        if sender == owner:
            self.in_the_post[int(sender)] = {"q1": 2 * right[0], "q2": 2 * right[1]}

    @rule()
    def open_the_table(self):
        self.window = Window(self.table)

    @rule(id=students, column=st.sampled_from(COLUMNS), text=st.sampled_from(["", "0.5", "1.5"]))
    def type_and_save(self, id, column, text):
        if any(row[0] == self.known_as(id) for row in self.window.rows):
            self.window.type(self.known_as(id), column, text).save()
            self.typed[int(id), column], self.is_fresh = text, False

    @rule(toggled=st.none() | st.integers(1, 3), kill=kills)
    def grade(self, toggled, kill):
        void = self.void ^ {toggled} - {None}
        ledger = self.out / "instructor/marks.json"
        with killed_after(kill and kill // 3):
            grade(self.out, self.post, self.table, void=void, unvoid={1, 2, 3} - void)
        self.is_fresh = kill is None
        # A grading that was killed has counted wholly or not at all.
        saved = json.loads(ledger.read_bytes())
        has_counted = {*saved["void"]} == void
        assert has_counted or kill is not None
        self.void = void if has_counted else self.void
        if kill is None:
            self.earned |= self.in_the_post
            self.in_the_post, self.deliveries = {}, self.deliveries + 1

    @invariant()
    def everyone_has_their_marks(self):
        if not self.is_fresh:
            return
        with self.table.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        assert len(rows) == len({int(row["id"]) for row in rows}) >= 2
        for row in rows:
            id, marks = int(row["id"]), []
            for number, column in enumerate(COLUMNS, 1):
                mark = self.typed.get((id, column)) or self.earned.get(id, {}).get(column, "")
                assert row[column] == ("void" if number in self.void else str(mark))
                marks += [float(mark)] if mark != "" and number not in self.void else []
            assert float(row["total"] or 0) == sum(marks)
            has_page = (self.out / f"feedback/{row['id']}/hw-feedback.html").exists()
            assert has_page == bool(row["total"])


@pytest.mark.parametrize("terms", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_no_mark_is_lost_or_given_to_another(terms):
    run_state_machine_as_test(Term, settings=settings(max_examples=terms, stateful_step_count=30))
