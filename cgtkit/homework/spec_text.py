"""Writing a spec out as TOML, laid out as a person would."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomli_w

from cgtkit.homework.problems.settings import ProblemSpec


def spec_text(keys: Mapping[str, Any], problems: Iterable[ProblemSpec]) -> str:
    tables = [_toml(keys.items())]
    for problem in problems:
        given = problem.model_dump(exclude_unset=True, exclude_none=True).items()
        tables.append("[[problem]]\n" + _toml((key, _unwrapped(key, item)) for key, item in given))
    return "\n".join(tables)


def _unwrapped(key: str, item: Any) -> Any:
    is_single = key in ("ruleset", "size", "position", "answer") and len(item) == 1
    return item[0] if is_single else item


def _toml(keys: Iterable[tuple[str, Any]]) -> str:
    lines = []
    for key, item in keys:
        text = tomli_w.dumps({key: item}, multiline_strings=True)
        if isinstance(item, dict):
            text = "".join(
                f"{key}.{line}" for line in tomli_w.dumps(item).splitlines(keepends=True) if item
            )
        elif isinstance(item, tuple):  # tomli-w would give each number a line of its own.
            text = "".join(map(_on_one_line, text.splitlines()))
            text = text.replace(", ]", "]") + "\n"
        lines.append(text if item != "" else "")
    return "".join(lines)


def _on_one_line(line: str) -> str:
    return f"{line.strip()} " if line.endswith(",") else line.strip()
