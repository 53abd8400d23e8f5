"""Building and grading a class's homework: `python -m benchmarks.homework [STUDENTS ...]`.

The sheet has eight problems. A build makes each student's notebook, PDF and both keys, and the
class file. Grading marks a notebook from every student, with some answers made wrong.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import measure

TARGETS = {40: (20, 5), 400: (200, 50)}
"""Seconds to build and to grade."""
MEGABYTES_ALLOWED = 1074

SPEC = """
title = "Eight problems"
instructions = 'Recall that $G \\geq 0$ when Left wins **moving second**.'
problem = [
    { type = "options", ruleset = "Domineering", size = [3, 3] },
    { type = "tree", ruleset = "Domineering", size = [3, 3] },
    { type = "outcome", ruleset = "ToadsAndFrogs", size = 7 },
    { type = "winning-move", ruleset = "Nim", size = [3, 9] },
    { type = "grundy-sequence", rule = "octal" },
    { type = "value", ruleset = "Domineering", size = [3, 4] },
    { type = "sum", ruleset = ["Clobber", "Nim"], size = [[2, 3], [1, 4]] },
    { type = "canonical-form" },
]
"""


def hand_in(folder: Path) -> None:
    """Every student hands in their key, and every other one has its 1s turned into 2s."""
    (folder / "in").mkdir()
    for number, key in enumerate(sorted(folder.glob("out/instructor/*/*.ipynb"))):
        notebook = json.loads(key.read_bytes())
        for cell in notebook["cells"]:
            if number % 2 and cell["source"].startswith("answer("):
                label, text = cell["source"].split(",", 1)
                cell["source"] = label + "," + re.sub(r"(?<=[ /*=])1\b", "2", text)
        (folder / "in" / f"{number}.ipynb").write_text(json.dumps(notebook))


def report(students: int, folder: Path) -> None:
    (folder / "hw.toml").write_text(SPEC)
    (folder / "names.txt").write_text("\n".join(f"Sample {n}" for n in range(students)))
    set_up = f"from pathlib import Path; here = Path({str(folder)!r})"
    works = {
        "build": "build(here / 'hw.toml', here / 'out', here / 'names.txt', 'seed')",
        "grade": "grade(here / 'out', here / 'in', here / 'grades.csv')",
    }
    for (name, work), target in zip(works.items(), TARGETS.get(students, ("?", "?")), strict=True):
        # Importing the kit is part of the wait, so it is timed.
        module = {"build": "building", "grade": "grading.grader"}[name]
        before = f"from cgtkit.homework.{module} import {name}"
        timing = measure(work, set_up, before=before, describe="''", limit=1200)
        if timing is None:
            print(f"| {students} | {name} | over 1200 | {target} | |")
            return
        row = f"{timing.seconds:.1f} | {target} | {timing.megabytes:.0f} of {MEGABYTES_ALLOWED}"
        print(f"| {students} | {name} | {row} |", flush=True)
        if name == "build":
            hand_in(folder)


if __name__ == "__main__":
    print("| Students | Step | Seconds | Target | Peak MB |\n|---|---|---|---|---|")
    for count in map(int, sys.argv[1:] or TARGETS):
        with tempfile.TemporaryDirectory() as temporary:
            report(count, Path(temporary))
