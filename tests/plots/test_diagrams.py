from fractions import Fraction
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from cgtkit import (
    Clobber,
    Hex,
    InputError,
    Nim,
    Player,
    born_by,
    misere,
    parse,
    plot_automaton,
    plot_boards,
    plot_grundy_sequence,
    plot_grundy_table,
    plot_number_line,
    plot_order,
    plot_state_graph,
    plot_thermograph,
    plot_tree,
    to_tikz,
    value,
)
from cgtkit.plots.axes.canvas import draw_scene
from cgtkit.scene import Circle, Path, Rect, Scene, colours
from tests import oracle
from tests.plots import looking
from tests.plots.looking import words

LABEL = r"$\frac{WWW & <b>_%"
PLOTS = {
    "boards": lambda ax: plot_boards({LABEL: Nim(1), "W" * 50: Hex(2)}, [Nim(2)] * 3, ax=ax),
    "tree": lambda ax: plot_tree(Nim(2), lambda position: LABEL, ax=ax),
    "graph": lambda ax: plot_state_graph(Clobber(2, 2), labels=lambda position: LABEL, ax=ax),
    "order": lambda ax: plot_order({LABEL: "*"}, born_by(1), ax=ax),
    "line": lambda ax: plot_number_line({LABEL: "*"}, "1/64", "1/32", "3/64", 100, "↑", ax=ax),
}


@pytest.mark.parametrize("name", PLOTS)
def test_labels_stay_text_and_apart(name, tmp_path):
    ax = plt.figure(figsize=(11, 7)).add_axes((0, 0, 1, 1))
    assert PLOTS[name](ax) is ax
    looking.assert_nothing_overlaps(ax)
    looking.assert_drawn_words_are_apart(ax)
    with plt.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(tmp_path / "plot.svg")
    assert r"$\frac{WWW &amp; &lt;b&gt;_%" in (tmp_path / "plot.svg").read_text()
    assert "WWW \\& " in to_tikz(ax) and r"\frac" not in to_tikz(ax)


def test_shapes_are_painted_in_order():
    line = Path(0, 0, ((-1, 0), (1, 0)), closed=False, stroke="#ff0000", line_width=0.2)
    ax = draw_scene(
        Scene([Rect(0, 0, 2, 2, fill="#000000"), line, Circle(0, 0, fill="#0000ff")]), None
    )
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    assert pixels[len(pixels) // 2, len(pixels) // 2].tolist() == [0, 0, 255, 255]


def test_the_lines_of_day_two_are_its_covering_pairs():
    ax, games = plot_order(), {str(g): oracle.naive(g) for g in born_by(2)}
    looking.assert_nothing_overlaps(ax)
    above = {(g, h) for g in games for h in games if g != h and oracle.leq(games[h], games[g])}
    covers = {(g, h) for g, h in above if not any({(g, k), (k, h)} <= above for k in games)}
    lines = [(*looking.texts_on(ax, a), *looking.texts_on(ax, b)) for a, b, _ in looking.arrows(ax)]
    assert len(looking.cards(ax)) == 22 and sorted(lines) == sorted(covers)


def test_equal_games_share_a_place():
    assert "a = b = *" in words(plot_order({"a": Nim(1), "b": Clobber("xo")}, 1))


@pytest.mark.parametrize("text", ["*", "±1", "{1*|-1}", "{1|-1*}", "{1*|-1*}", "{1|0,*}", "1*"])
def test_an_end_is_filled_if_the_game_is_confused_with_it(text):
    ends = [c for c in looking.shapes(plot_number_line(text), Circle) if c.y < 0]
    stops = sorted({value(text).left_stop, value(text).right_stop})
    confused = [all(oracle.wins(parse(text) - stop, p) for p in Player) for stop in stops]
    assert [end.fill != colours.WHITE for end in ends] == confused


def test_numbers_are_to_scale_and_up_points_to_the_positive_side():
    a, b, c = looking.shapes(plot_number_line(-1, Fraction(1, 2), 2), Circle)
    assert b.x - a.x == pytest.approx(c.x - b.x) and a.x < b.x
    for text, side in (("↑", 1), ("1+↓", -1)):
        (mark,) = [p for p in looking.shapes(plot_number_line(text), Path) if p.y < 0]
        assert mark.points[1][0] * side > 0


def test_a_grundy_sequence_marks_each_heap_once():
    others, zeros = plot_grundy_sequence(iter([1, 2]), 20).lines
    assert list(zeros.get_xdata()) == list(range(0, 21, 3))
    assert list(zip(*others.get_data(), strict=True)) == [(n, n % 3) for n in range(21) if n % 3]


def test_a_table_has_the_first_heap_across():
    image = plot_grundy_table(lambda a, b: Nim(a, 2 * b), 3).images[0]
    assert image.get_array().tolist() == [[a ^ 2 * b for a in range(4)] for b in range(4)]
    assert image.origin == "lower"
    lost = plot_grundy_table(lambda a, b: misere(Nim(a, b)), 2, "outcome").images[0].get_array()
    assert np.argwhere(lost == 0).tolist() == [[0, 1], [1, 0], [2, 2]]


@pytest.mark.parametrize(
    "rows", [[[0, 1, 0], [1, 1]], ".#.|##", [".x.", "11"], np.array([[0, 1, 0], [1, 1, 0]]) > 0]
)
def test_rows_of_cells_in_any_spelling(rows):
    ax = plot_automaton(rows)
    assert ax.images[0].get_array().filled(0).tolist() == [[0, 1, 0], [1, 1, 0]]
    assert ax.yaxis_inverted() and not plot_automaton(rows, upward=True).yaxis_inverted()


def test_a_cell_born_at_step_zero_is_alive():
    ax = plot_automaton({(-1, 0): 0, (0, 1): 2})
    assert ax.images[0].get_array().tolist() == [[0, None], [None, 2]]
    assert list(ax.images[0].get_extent()) == [-1.5, 0.5, -0.5, 1.5]


def test_a_thermograph_shows_the_walls_that_it_is_built_from():
    ax = plot_thermograph("{4|1||-1|-2}", options=True)
    (wall,) = [line for line in ax.lines if line.get_label() == "right walls of Left's options"]
    assert list(wall.get_xydata()[1]) == [2.5, 1.5]
    assert ax.get_xlim()[0] > 2.5


def test_tikz_of_a_position_and_of_a_tree():
    assert to_tikz(Clobber("xo|ox")).count("circle[") == 4
    assert to_tikz(plot_tree("*", None, boards=False)).count("circle[") == 3
    narrow, wide = (to_tikz(Nim(1), width=width) for width in (1, 20))
    assert "x=1.0000cm" in narrow and "x=20.0000cm" in wide


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot_boards([]), "1 to 100 games, not 0"),
        (lambda: plot_boards(Nim(1), columns=0), "columns"),
        (lambda: plot_order(range(101)), "not 101"),
        (lambda: plot_number_line(Hex(2)), "as_integer"),
        (lambda: plot_grundy_table(Nim(2, 2)), "like Nim"),
        (lambda: plot_grundy_table(lambda a, b: -1), "Grundy value"),
        (lambda: plot_grundy_table(Nim, 10**6), "at most"),
        (lambda: plot_automaton([]), "no cells"),
        (lambda: plot_automaton([1, 0]), "Expected rows"),
        (lambda: plot_automaton({(0, 0, 0): 1}), "pair"),
        (lambda: plot_automaton({(0, 0), (10**6, 10**6)}), "too many"),
        (lambda: plot_state_graph(Nim(1), None, labels="distance"), "who starts"),
        (lambda: to_tikz(plot_thermograph("*", options=True)), "savefig"),
        (lambda: to_tikz(Nim(1), width="5cm"), "centimetres"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "text", ["{{10|1},2|-1,{0|-20}}", "{1001/16|{999/16|997/16}}", "{1/8|{0|-1/4}}", "↑", "1/2"]
)
@pytest.mark.parametrize("options", [False, True])
def test_a_thermographs_ticks_are_exact_and_apart(text, options):
    ax = plot_thermograph(text, options=options)
    ax.figure.canvas.draw()
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert all(Fraction(label.get_text()).denominator <= 128 for label in labels)
        boxes = [label.get_window_extent() for label in labels]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
