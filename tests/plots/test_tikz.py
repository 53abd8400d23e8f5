import re

import pytest

import cgtkit
from cgtkit import Clobber, plot_thermograph
from cgtkit.scene import Circle, Rect, Scene, pieces
from cgtkit.scene.tikz import escape_latex, to_tikz


def test_each_visible_shape_is_one_command():
    scene = Clobber("xo|..").draw()
    visible = [shape for shape in scene if {shape.fill, shape.stroke} != {"none"}]
    text = to_tikz(Scene([*scene, Rect(0, 0)]))
    assert len(re.findall(r"\\path|\\node", text)) == len(visible)
    assert text.count("circle[") == 2
    used = set(re.findall(r"(?:fill|draw|text)=(\w+)", text))
    assert used == set(re.findall(r"\\definecolor\{(\w+)\}", text))


def test_a_wide_picture_shrinks_to_fit_the_page():
    assert "x=0.1200cm" in to_tikz(Scene([Rect(0, 0, 100, 1, fill="#000000")]))


def test_colours_may_be_named_or_see_through():
    text = to_tikz(Scene([Circle(0, 0, fill="gold"), Circle(0, 0, fill="#0000ff80")]))
    assert "{HTML}{FFD700}" in text and "fill opacity=0.502" in text


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("50% & $5 #1 a_b", r"50\% \& \$5 \#1 a\_b"),
        ("^^41", r"\texttt{\char94}\texttt{\char94}41"),
        ("a\n\nb\0", "a  b "),
        ("a--b", "a-{}-b"),
        ("[x]", "{[}x{]}"),
        ("Zoe\u0308", "Zoë"),
        ("李", r"{\ifdefined\Umathchar 李\else[U+674E]\fi}"),
    ],
)
def test_text_stays_text(text, latex):
    assert escape_latex(text) == latex


def test_a_label_can_run_no_command_and_the_kits_signs_are_ascii():
    text = to_tikz(pieces.words(r"}; \input{notes} ↑²* ⇓ ±1 ‖ ≤ ⋮ −"))
    assert r"\input" not in text and text.isascii()
    unescaped = re.sub(r"\\[{}]", "", text)
    assert unescaped.count("{") == unescaped.count("}")


def test_a_thermograph_has_its_stops_and_its_temperature():
    latex = cgtkit.to_tikz(plot_thermograph("{11|1||-9}"))
    assert {"1", "-9", "-3/2", "15/2"} <= set(re.findall(r"\{([-\d/]+)\};", latex))
