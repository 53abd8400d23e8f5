"""How an answer made by clicking is kept in a saved notebook.

A widget cannot write its cell's source, so it keeps a line in the cell's output up to date. The
line is plain text, which every front end saves and which a student can paste.

>>> line = clicked_line("q2-7f3k", "a1 a2")
>>> print(line)
Your clicks say: answer("q2-7f3k", "a1 a2")
>>> clicked_answers({"outputs": [{"output_type": "display_data", "data": {"text/plain": line}}]})
[('q2-7f3k', 'a1 a2')]
"""

import json
import re
from contextlib import suppress
from typing import Any

_LEAD = "Your clicks say: answer"
_LINE = re.compile(rf'^{_LEAD}\(("[\w-]+", ".*")\)$', re.MULTILINE)


def clicked_line(label: str, text: str) -> str:
    return f"{_LEAD}({json.dumps(label)}, {json.dumps(text, ensure_ascii=False)})"


def clicked_answers(cell: dict[str, Any]) -> list[tuple[str, str]]:
    """The label and text of each clicked answer in a cell's JSON, however damaged the cell is.

    An answer typed into the cell outranks these, so put them before it.
    """
    found = []
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else []:
        with suppress(KeyError, TypeError, ValueError):
            for arguments in _LINE.findall("".join(output["data"]["text/plain"])):
                label, text = json.loads(f"[{arguments}]")
                found.append((label, text))
    return found
