import operator
from random import Random

import matplotlib.pyplot as plt
import pytest

from cgtkit import Amazons, InputError, Left, Player, Right, TicTacToe, plot_minimax
from cgtkit.plots.trees.minimax import MinimaxPicture, tree_of_lists
from cgtkit.plots.trees.nodes import TreeStyle
from tests import oracle
from tests.plots import looking
from tests.plots.looking import words


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.randint(-4, 4)
    return [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 3))]


def plain(node, scores):
    best = max if node.to_move is Left else min
    return best(plain(child, scores) for child in node.children) if node.children else scores[node]


@pytest.mark.parametrize("first", Player)
def test_every_label_is_true_whatever_the_pruned_leaves_hold(first):
    rng = Random(1)
    for _ in range(40):
        root, scores = tree_of_lists(random_tree(rng, 4), first, 200)
        picture = MinimaxPicture(TreeStyle(), None, False)
        picture.of_scores(root, scores)
        assert picture.score_text(root) == str(plain(root, scores))
        for hidden in (-99, 99):
            changed = {leaf: scores[leaf] if leaf in picture.visits else hidden for leaf in scores}
            for node in picture.visits:
                text = picture.score_text(node)
                holds = {"≤": operator.le, "≥": operator.ge}.get(text[0], operator.eq)
                assert holds(plain(node, changed), int(text.lstrip("≤≥")))


@pytest.mark.parametrize(("depth", "leaves"), [(2, 5), (3, 11), (4, 17)])
def test_the_best_order_looks_at_the_fewest_leaves_possible(depth, leaves):
    """With b moves and depth d, that is b^⌈d/2⌉ + b^⌊d/2⌋ - 1."""
    tree = 0
    for _ in range(depth):
        tree = [tree] * 3
    ax = plot_minimax(tree)
    assert f"Alpha-beta looks at {leaves} of the {3**depth} leaves." in words(ax)
    assert "?" not in words(plot_minimax(tree, prune=False))


def test_a_game_gets_its_true_score_at_any_depth():
    game, ax = TicTacToe("xox|.o.|.x."), plt.figure().add_axes((0, 0, 1, 1))
    for first, depth in [(Left, None), (Left, 1), (Right, 2), (Right, 0)]:
        plot_minimax(game, first, depth=depth, ax=ax)
        looking.assert_nothing_overlaps(ax)
        score = oracle.score(game, first)[0] * first.value
        assert looking.texts_on(ax, looking.cards(ax)[0])[0] == str(score)
    assert "0.25" in words(plot_minimax(game, depth=1, evaluate=lambda position: 0.25))


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([1, []], "finite number"),
        ([1, "2"], "finite"),
        ([0] * 300, "200 nodes"),
        (Amazons(10, 10), "too many"),
    ],
    ids=["empty", "text", "large", "wide"],
)
def test_bad_input(tree, message):
    with pytest.raises(InputError, match=message):
        plot_minimax(tree)
