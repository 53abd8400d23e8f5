"""Running an instructor's tests of a function, at the build and in the student's own notebook."""

import ast
from typing import Any


def first_failure(tests: str, names: dict[str, Any]) -> str:
    """Run some statements, and describe the first that fails. Empty if none does."""
    try:
        statements = ast.parse(tests).body
    except SyntaxError as error:
        return f"This is not Python: {(error.text or '').strip()} ({error.msg})."
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), "the tests", "exec"), names)
        except Exception as error:  # The function under test may fail in any way.
            line = (ast.get_source_segment(tests, statement) or "").strip()
            reason = f"{type(error).__name__}: {error}".removesuffix(": ")
            return f"This fails:\n{line}" + (f"\n{reason}" if reason != "AssertionError" else "")
    return ""
