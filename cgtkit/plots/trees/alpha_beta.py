"""Minimax on a small tree, with a record of all that alpha-beta pruning looks at and learns."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from cgtkit.errors import InputError
from cgtkit.games import Form, Game, Move
from cgtkit.plots.trees.nodes import Node
from cgtkit.solver import answers
from cgtkit.values import Left, Player
from cgtkit.words import shorten

MAX_DEPTH = 40


@dataclass(frozen=True)
class Visit:
    """What the search knew of a node when it left. Scores are Left's."""

    score: float
    least: float
    most: float
    best: Node | None = None
    cut_by: float | None = None
    """The alpha or beta that made the node's other moves needless."""


def search(root: Node, leaf_score: Callable[[Node], float], prune: bool) -> dict[Node, Visit]:
    """A node that is pruned gets no entry."""
    visits: dict[Node, Visit] = {}

    def visit(node: Node, alpha: float, beta: float) -> Visit:
        if not node.children:
            score = leaf_score(node)
            return Visit(score, score, score)
        pick, seen, cut_by = max if node.to_move is Left else min, [], None
        for child in node.children:
            if prune and alpha >= beta:
                cut_by = beta if node.to_move is Left else alpha
                break
            visits[child] = visit(child, alpha, beta)
            seen.append(child)
            if node.to_move is Left:
                alpha = max(alpha, visits[child].score)
            else:
                beta = min(beta, visits[child].score)
        unseen = [] if cut_by is None else [Visit(0, -math.inf, math.inf)]
        known = [visits[child] for child in seen] + unseen
        best = pick(seen, key=lambda child: visits[child].score)
        least, most = pick(v.least for v in known), pick(v.most for v in known)
        return Visit(visits[best].score, least, most, best, cut_by)

    visits[root] = visit(root, -math.inf, math.inf)
    return visits


def tree_of_lists(lists: Any, first: Player, max_nodes: int) -> tuple[Node, dict[Node, float]]:
    """The tree that nested lists describe, and the scores at its leaves."""
    nothing = Form.of(0)
    root, scores = Node(nothing, to_move=first), {}
    waiting = [(root, lists)]
    for node, item in waiting:
        assert node.to_move
        if len(waiting) > max_nodes or len(node.history) > MAX_DEPTH:
            raise InputError(
                f"This tree has over {max_nodes} nodes or {MAX_DEPTH} levels, too many to read. "
                "Use a smaller one, or raise max_nodes."
            )
        if isinstance(item, list | tuple) and item:
            history = (*node.history, (node.to_move, Move("", nothing)))
            node.children = [Node(nothing, history, node.to_move.opponent) for _ in item]
            waiting += zip(node.children, item, strict=True)
        else:
            scores[node] = checked_score(item, "A leaf of the tree")
    return root, scores


def checked_score(score: Any, what: str) -> float:
    if not isinstance(score, Real) or not math.isfinite(score):
        raise InputError(f"{what} must be a finite number, not {shorten(repr(score))}.")
    return score  # type: ignore[return-value]


def true_score(position: Game, player: Player) -> int:
    """With best play: Left's margin in a scored game, or else 1, 0 or -1 as Left wins or not."""
    margin = answers.best_margin(position, player)
    if margin is not None:
        return margin
    winner = answers.winner(position, player)
    return winner.value if winner else 0
