"""How an answer made by clicking is kept: in the notebook's outputs, and in a file beside it.

A widget cannot write its cell's source, so it keeps a line in the cell's output up to date. The
line is plain text, which every front end saves. The last cell repeats it, since an output can be
cleared, and is not updated once the notebook has been reopened. Running a cell wipes its output, so
the first cell reads the lines back from the saved notebook, wherever that has been taken.

>>> line = Click("q2-7f3k", "a1 a2", "2030-01-31 09:00:00").line
>>> print(line)
Your clicks say: answer("q2-7f3k", "a1 a2")  # 2030-01-31 09:00:00 UTC
>>> newest_clicks([{"outputs": [{"data": {"text/plain": line}}]}])[0].text
'a1 a2'
"""

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from cgtkit import files
from cgtkit.errors import InputError

MEMORY = Path(".cgtkit-clicks.json")
"""For clicks that have not been saved yet, or whose outputs have been cleared."""
_LEAD = "Your clicks say: "
_TEXT = r'"(?:[^"\\\n]|\\.)*+"'
_LINE = re.compile(rf'^{_LEAD}answer\(("[\w-]+", {_TEXT})\)(?:  # ([\d :-]+) UTC)?$', re.MULTILINE)


class Click(NamedTuple):
    """The whole answer to one problem, as it stood after a click."""

    label: str
    text: str
    time: str = ""

    @classmethod
    def now(cls, label: str, text: str) -> "Click":
        return cls(label, text, f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}")

    @property
    def call(self) -> str:
        """For pasting into a cell."""
        arguments = (json.dumps(text, ensure_ascii=False) for text in (self.label, self.text))
        return f"answer({', '.join(arguments)})"

    @property
    def line(self) -> str:
        """For the grader."""
        return _LEAD + self.call + (f"  # {self.time} UTC" if self.time else "")


def earlier_clicks(labels: Collection[str]) -> dict[str, Click]:
    saved = (click for path in saved_notebooks(labels) for click in _saved_in(path))
    clicks = sorted([*saved, *remembered().values()], key=lambda click: click.time)
    return {click.label: click for click in clicks if click.label in labels}


def saved_notebooks(labels: Collection[str]) -> list[Path]:
    """The file of the running notebook. JupyterLab names it. Elsewhere, its labels tell."""
    named = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    found = []
    for path in [named, *sorted(Path().glob("*.ipynb"))]:
        with suppress(InputError):
            if any(label.encode() in files.read_bytes(path) for label in list(labels)[:1]):
                found.append(path)
    return [named] if named in found else found


def _saved_in(path: Path) -> list[Click]:
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return newest_clicks(json.loads(files.read_bytes(path))["cells"])
    return []


def remembered() -> dict[str, Click]:
    with suppress(OSError, ValueError, TypeError):
        saved = dict(json.loads(MEMORY.read_bytes())).items()
        return {label: Click(label, str(text), str(time)) for label, (text, time) in saved}
    return {}


def remember(click: Click) -> None:
    everything = {label: [text, time] for label, text, time in [*remembered().values(), click]}
    with suppress(OSError):  # In a read-only folder, the saved outputs have to be enough.
        files.write_whole(MEMORY, json.dumps(everything).encode())


def newest_clicks(cells: Iterable[dict[str, Any]]) -> list[Click]:
    """The last clicked answer to each problem in a notebook's JSON, however damaged that is."""
    clicks = sorted((click for cell in cells for click in _clicks_in(cell)), key=lambda c: c.time)
    return list({click.label: click for click in clicks}.values())


def _clicks_in(cell: dict[str, Any]) -> Iterator[Click]:
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else []:
        with suppress(KeyError, TypeError, ValueError):
            text = "".join(output["data"]["text/plain"])
            for arguments, time in _LINE.findall(text.replace("\xa0", " ")):
                label, answer = json.loads(f"[{arguments}]")
                yield Click(label, answer, time)
