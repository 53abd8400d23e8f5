from random import Random

import matplotlib.pyplot as plt
import pytest

from cgtkit import (
    Amazons,
    Chimple,
    Clobber,
    Domineering,
    Game,
    InputError,
    Left,
    Move,
    Nim,
    Player,
    Right,
    TicTacToe,
    options,
    parse,
    perfect_player,
    plot_state_graph,
    plot_tree,
    state_space,
)
from cgtkit.plots.strokes import HIGHLIGHT, Edge
from cgtkit.plots.trees.graph import GraphPicture
from cgtkit.plots.trees.highlight import Highlight
from cgtkit.plots.trees.nodes import Node, TreeStyle
from cgtkit.plots.trees.tree import TreePicture
from cgtkit.scene import Path, colours
from tests import oracle
from tests.plots import looking
from tests.plots.looking import words


class Ring(Game):
    """Step round a ring, or stand still at 2. From 0, Left may also step off and win."""

    loopy = True

    def __init__(self, place):
        self.place = place

    def moves(self, player):
        if self.place >= 0:
            yield Move("on", Ring((self.place + 1) % 4))
        if self.place == 2:
            yield Move("stay", self)
        if self.place == 0 and player is Left:
            yield Move("off", Ring(-1))


@pytest.mark.parametrize("ruleset", oracle.RULESETS, ids=lambda ruleset: ruleset.__name__)
def test_nothing_overlaps_in_any_ruleset(ruleset):
    (game,) = oracle.samples(ruleset, Random(2), 1)
    ax = plt.figure().add_axes((0, 0, 1, 1))
    plot_tree(game, lambda position: "a label", max_nodes=24, name_moves=True, ax=ax)
    looking.assert_nothing_overlaps(ax)
    edges = looking.shapes(ax, Edge)
    assert len(edges) == len(looking.cards(ax)) - 1
    for edge in edges:
        if edge.stroke != colours.FAINT_INK:
            assert edge.points[1][0] * (-1 if edge.stroke == colours.BLUE else 1) > 0
    looking.assert_nothing_overlaps(plot_state_graph(game, labels=None, max_nodes=12, ax=ax))


def test_an_only_child_slants_too():
    for game, side in ((Domineering(2, 1), -1), (Domineering(1, 2), 1)):
        (edge,) = looking.shapes(plot_tree(game), Edge)
        assert edge.points[1][0] * side > 0


@pytest.mark.parametrize("game", [Domineering(2, 3), Nim(2, 3), Clobber("xoxo"), Ring(0)], ids=repr)
@pytest.mark.parametrize("first", [None, Left])
def test_a_graph_has_each_state_once_and_an_arrow_for_each_move(game, first):
    ax = plot_state_graph(
        game, first, labels=lambda g: str(hash(g) % 10**9), max_nodes=200, depth=99
    )
    looking.assert_nothing_overlaps(ax)
    states = list(state_space(game, first))
    assert len(looking.cards(ax)) == len(states)
    wanted = {
        (str(hash(position) % 10**9), str(hash(move.result) % 10**9))
        for position, mover in states
        for player in ([mover] if mover else Player)
        for move in position.moves(player)
    }
    loops = [e for e in looking.shapes(ax, Edge) if e.points[-1][1] == 0]
    seen = {
        (looking.texts_on(ax, start)[-1], looking.texts_on(ax, end)[-1])
        for start, end, edge in looking.arrows(ax)
        if edge not in loops
    }
    assert seen == {(a, b) for a, b in wanted if first or a != b}
    assert len(loops) == 2 * (game.loopy and not first)
    assert any(edge.points[-1][1] < 0 for edge in looking.shapes(ax, Edge)) == game.loopy


def test_distances_and_cut_graphs():
    assert "Left in 1" in words(plot_state_graph(Ring(0), labels="distance"))
    assert any("Cut after" in text for text in words(plot_state_graph(Chimple(3), max_nodes=20)))
    big = plot_state_graph(Amazons(10, 10), labels=None, boards=False)
    assert any("Too many options" in text for text in words(big))


@pytest.mark.parametrize("kind", [TreePicture, GraphPicture])
def test_exactly_the_dominated_options_are_struck_out(kind):
    for game in [Domineering(2, 3), Clobber("xoxo"), parse("{0,-1,*,{-1|1}|1,2,↑}")]:
        root, picture = Node(game), kind(TreeStyle(dominated=True), None, False)
        picture.scene(root, 9, 200)
        links = picture.links if kind is GraphPicture else root.links()
        assert any(link.is_struck for link in links)
        for link in links:
            rivals = [
                other.child.position
                for other in links
                if other[::2] == link[::2] and other is not link and not other.is_struck
            ]
            differences = [(rival - link.child.position) * link.player.value for rival in rivals]
            assert link.is_struck == any(not oracle.wins(d, Right) for d in differences)


@pytest.mark.parametrize("kind", [TreePicture, GraphPicture])
@pytest.mark.parametrize("game", [Domineering(2, 3), Clobber("xoxo"), Nim(2, 2)], ids=repr)
@pytest.mark.parametrize("first", [Left, Right])
def test_a_highlighted_strategy_wins_against_every_reply(kind, game, first):
    winner = first if oracle.wins(game, first) else first.opponent
    root = Node(game, to_move=first)
    picture = kind(TreeStyle(), None, False, highlight=Highlight(winner))
    picture.scene(root, 9, 200)
    for node in picture.reached:
        onward = [link.child.position for link in picture.chosen if link.parent is node]
        if node.to_move is winner:
            assert len(onward) == 1 and not oracle.wins(onward[0], winner.opponent)
        else:
            assert set(onward) == set(options(node.position, node.to_move))


def test_a_strategy_of_ones_own():
    def copy(game, player):
        return next(move for move in game.moves(player) if len(set(move.result.heaps)) == 1)

    ax = plot_tree(Nim(1, 1), first=Left, strategy={Right: copy})
    assert sum(line.stroke == HIGHLIGHT for line in looking.shapes(ax, Path)) == 4
    assert "Right's strategy, moving second" in " ".join(words(ax))
    assert "holds the draw" in " ".join(words(plot_tree(TicTacToe("xox|.o.|ox."), strategy="R")))


def test_the_proof_of_a_loopy_win_ends():
    assert len(looking.cards(plot_tree(Ring(0), first=Left, proof=True))) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"strategy": Right}, "Right loses .* Use strategy=Left"),
        ({"strategy": perfect_player}, "strategy={Left: function}"),
        ({"strategy": {Left: lambda game, player: "z9"}}, "'z9' is not a move for Left"),
        ({"merge": True, "name_moves": True}, "merge or name_moves"),
        ({"proof": True}, "who starts"),
        ({"depth": -1}, "depth"),
        ({"labels": ["value"]}, "labels must be"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        plot_tree(Domineering(2, 1), **arguments)
