"""Taking the answers out of a cell's questions, for an edition that students may read."""

import ast

_SECRET = ("answer", "accept")


def without_answers(source: str) -> str:
    """The code of a cell, with no `answer=` or `accept=` left in any call of `ask`.

    >>> print(without_answers('ask("Who wins?", Nim(1, 1), hint="Copy.", answer="The second.")'))
    ask('Who wins?', Nim(1, 1), hint='Copy.')
    """
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        tree = ast.parse(source)
    except SyntaxError:  # A cell with a % or ! line is not Python until IPython has rewritten it.
        tree = ast.parse(TransformerManager().transform_cell(source))
    questions = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_ask(node)]
    for call in questions:
        call.keywords = [keyword for keyword in call.keywords if keyword.arg not in _SECRET]
    return ast.unparse(tree) if questions else source


def _is_ask(call: ast.Call) -> bool:
    return ast.unparse(call.func).rpartition(".")[2] == "ask"
