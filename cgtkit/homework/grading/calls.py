"""Finding the `answer(...)` calls in a notebook's cells, without running any of them."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from cgtkit.runtime.limits import check_time

MAX_PARSED_LENGTH = 100_000
MOST_PIECES = 4
"""A cell that has been split is put together again from at most this many."""

_QUOTE = "[\"'“”„‘’]"
# A run of quotes or spaces is passed over once (++ and *+), which keeps the search linear.
_LOOSE_CALL = re.compile(
    rf"""answer\s*+\(\s*+{_QUOTE}?(?P<label>q\d++-\w++){_QUOTE}?\s*+,?\s*+
    (?: r?{_QUOTE}{{3}}(?P<lines>(?s:.*?))(?:{_QUOTE}{{3}}|\Z|(?=answer\s*+\())
      | r?{_QUOTE}++(?P<quoted>.*?)(?<!{_QUOTE}){_QUOTE}++\s*?(?:\)|$)
      | (?P<bare>[^\n]*?)\)?\ ?(?:\#.*)?$ )""",
    re.VERBOSE | re.MULTILINE,
)


class Call(NamedTuple):
    label: str
    text: str
    source: str = ""
    """The cell that it stands in."""


def calls_by_cell(sources: list[str]) -> Iterator[list[Call]]:
    names: dict[str, str] = {}
    for index, source in enumerate(sources):
        check_time()
        tree = _parsed(source)
        if tree is None and "answer" in source:
            joined = ("\n".join(sources[index : index + n]) for n in range(2, MOST_PIECES + 1))
            source, tree = next(((s, t) for s in joined if (t := _parsed(s))), (source, None))
        yield _loose_calls(source) if tree is None else _calls(tree, source, names)


def _parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source) if len(source) < MAX_PARSED_LENGTH else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _calls(tree: ast.Module, source: str, names: dict[str, str]) -> list[Call]:
    """`names` gathers the plain text or numbers that variables were last given."""
    found, lines = [], source.encode().splitlines(keepends=True)
    steps = (node for node in ast.walk(tree) if isinstance(node, ast.Call | ast.Assign))
    for node in sorted(steps, key=lambda node: (node.lineno, node.col_offset)):
        check_time()
        if isinstance(node, ast.Assign):
            name = getattr(node.targets[0], "id", "")
            names.pop(name, None)
            if isinstance(node.value, ast.Constant):
                names[name] = _as_typed(node.value, lines)
        elif "answer" in (getattr(node.func, "id", ""), getattr(node.func, "attr", "")):
            arguments = [*node.args, *(keyword.value for keyword in node.keywords)][:2]
            texts = [names.get(getattr(a, "id", "?"), _as_typed(a, lines)) for a in arguments]
            label, text, *_ = [*texts, "", ""]
            found.append(Call(label, text, source))
    return found


def _as_typed(node: ast.expr, lines: list[bytes]) -> str:
    """An argument as the student meant it: 1/2 without quotes, or LaTeX with its backslashes."""
    text = node.value if isinstance(node, ast.Constant) else None
    if isinstance(text, str) and not re.search("[\a\b\f\t\v\r]", text):
        return text
    # ast.get_source_segment would split the whole cell into lines again for each argument.
    own = lines[node.lineno - 1 : node.end_lineno]
    end = sum(map(len, own[:-1])) + (node.end_col_offset or 0)
    typed = b"".join(own)[node.col_offset : end].decode()
    return _unescaped(typed.removeprefix("r").strip("\"'")) if isinstance(text, str) else typed


def _unescaped(text: str) -> str:
    return text.replace("\\\\", "\\")


def _loose_calls(source: str) -> list[Call]:
    """For a cell that is not Python: curly quotes, a syntax error, or a cell turned to Markdown."""
    lines = [" ".join(line.split()) for line in source.splitlines()]
    text = "\n".join(line for line in lines if line and not re.match(r"#.*answer ?\(", line))
    found = []
    for match in _LOOSE_CALL.finditer(text):
        check_time()
        typed = match["lines"] or match["quoted"] or match["bare"] or ""
        found.append(Call(match["label"], _unescaped(typed).strip(_QUOTE[1:-1]), source))
    return found
