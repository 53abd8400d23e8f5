from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest

from cgtkit import (
    Amazons,
    Clobber,
    Domineering,
    InputError,
    Left,
    Nim,
    Right,
    parse,
    plot_thermograph,
    plot_tree,
    show,
)
from cgtkit.plots.trees.nodes import Node, TreeStyle
from cgtkit.plots.trees.tree import TreePicture
from cgtkit.scene import pieces
from cgtkit.scene.svg import to_svg
from tests.plots.looking import words


def test_labels():
    assert sorted("".join(words(plot_tree(Domineering(2, 2))))) == list("LLNPPPPRR")
    assert {"{2|-1/2}", "2", "±1", "-1/2"} <= set(words(plot_tree(Domineering(2, 3), "value")))
    assert not any(words(plot_tree(Domineering(2, 2), None)))
    with pytest.raises(InputError, match="labels"):
        plot_tree(0, "colour")


def test_a_proof_has_one_move_for_the_winner_and_all_for_the_loser():
    root = Node(Domineering(3, 4), to_move=Right)
    TreePicture(TreeStyle(proof=True), None, False).scene(root, 9, 500)
    assert len(root.nodes()) > 5
    for node in root.nodes():
        wanted = 1 if node.to_move is Right else len(list(node.position.moves(Left)))
        assert len(node.children) == wanted


def test_a_tree_that_is_cut_says_so():
    assert any("Cut after 1 move" in text for text in words(plot_tree(Domineering(3, 3))))
    assert any("Too many options" in text for text in words(plot_tree(Amazons(10, 10), None)))
    assert any("Cut after 20 moves" in text for text in words(plot_tree(100)))
    assert not any("Cut" in text for text in words(plot_tree(Clobber(1, 4))))


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg"])
def test_plots_take_axes_and_can_be_saved(suffix, tmp_path):
    figure, (one, other) = plt.subplots(1, 2)
    assert plot_tree(Nim(2), ax=one) is one
    assert plot_thermograph("{4|1||-1|-2}", ax=other) is other
    assert other.xaxis_inverted()
    figure.savefig(tmp_path / f"plot.{suffix}")
    assert (tmp_path / f"plot.{suffix}").stat().st_size > 5000


def test_positions_and_sums_show_as_pictures():
    for game in [Nim(3, 10**6), Domineering(2, 2) + parse("{1|0}") - Clobber("xo")]:
        assert game._repr_mimebundle_()[0]["image/png"].startswith("iVBOR")
    assert show({"<b>": Nim(1)}, [Nim(2), "*"])._repr_html_().count("<img") == 3
    assert "<b>" not in show({"<b>": Nim(1)})._repr_html_()


def test_text_stays_text_in_svg():
    text = '<script>&"'
    assert "".join(ElementTree.fromstring(to_svg(pieces.words(text))).itertext()) == text
