"""One table of spellings, which `ask`, `check` and a worksheet must all read alike."""

import json
from fractions import Fraction

import pytest

from cgtkit import (
    Clobber,
    Domineering,
    Left,
    Nim,
    Outcome,
    Right,
    TopplingDominoes,
    ask,
    challenge,
    check,
    compare,
    outcome,
    value,
    winning_moves,
)
from cgtkit.answers.blanks import Blank
from cgtkit.answers.marking import mark_blanks
from cgtkit.answers.readers import READERS
from cgtkit.homework import open_sheet
from cgtkit.homework.student.answering import seal
from cgtkit.plots.diagrams import _WINNERS
from cgtkit.reasons.steps import Verdict
from tests.widgets.driving import buttons, enter, press, text

OUTCOMES = {
    "L": ["l", "Left", "Left always wins.", "positive", "class L", "G > 0", "greater than zero"],
    "R": ["R-position", "right player", "Whoever starts, Right wins", "negative", "< 0"],
    "N": [
        *("fuzzy", "class N", "𝒩", r"$\mathcal{N}$", "next player", "1st", "confused with 0"),
        *("whoever starts", "Whoever starts wins", "the player who moves next wins"),
        *("second player loses", "It is an N-position", "Whoever starts the sum wins it"),
    ],
    "P": [
        *("P position", "previous player", "The second player wins.", "zero", "“P”", "G = 0"),
        *("whoever starts loses", "whoever does not", "first player loses", "P, second player"),
    ],
}
for _class in Outcome:
    OUTCOMES[_class] += [
        *(str(_class), _class.meaning, _WINNERS[_class], Verdict(_class).text),
        *(f"{_class}: {_class.meaning}", f"G {_class.relation} 0"),
        READERS["outcome"].echo(_class, {}),
    ]
RELATIONS = {
    "<": ["less", "G<H", "G is less than H", "H > G", "smaller"],
    ">": ["Greater.", "greater than H", "H is less than G", "bigger"],
    "=": ["==", "equal to H", "They are equal", "the same"],
    "‖": ["confused", "fuzzy", "||", "G ‖ H, they are confused", "The two are confused", "∥"],
}
for _class in Outcome:
    RELATIONS[_class.relation] += [_class.relation, READERS["relation"].echo(_class.relation, {})]
BOARD = Domineering(2, 3)

# The type of problem, its reader, the solver, the spellings of each answer, and unreadable text.
TABLE = [
    (
        *("outcome", "outcome", outcome),
        {game: OUTCOMES[name] for game, name in zip(["1", "-1", "*", "0"], "LRNP", strict=True)},
        [
            *("banana", "?", "not P", "≠ P", "!= P", "N or P", "P (whoever moves first wins)"),
            *("G ≥ 0", ">= zero", "Left wins moving first", "Left loses", "left " * 900),
        ],
    ),
    (
        *("compare", "relation", lambda pair: compare(*pair)),
        {(g, "0"): RELATIONS[r] for g, r in zip(["-1", "1", "0", "*"], "<>=‖", strict=True)},
        ["banana", "≥", "<=", "!=", "not equal", "less or equal", "less, greater"],
    ),
    (
        *("impartial", "yes-no", lambda game: game.impartial),
        {Nim(2): ["yes", "Y", "True", "Yes, it is."], BOARD: ["No.", "n", "false", "it is not"]},
        ["banana", "maybe", "not false", "yes no"],
    ),
    (
        *("value", "value", value),
        {
            Domineering(".#|.#|.."): ["1/2", "0.5", "½", "{0|1}", "a half", r"$\frac{1}{2}$"],
            Clobber("xxo"): ["↑", "up", "{0|*}"],
            Nim(2): ["*2", "star two", "*₂"],
            Domineering(1, 4): ["-2", "−2", "minus two", "-4/2"],
        },
        ["banana", "{1|", "Nim(2)", "1/0", "2²", "²"],
    ),
    (
        *("winning-move", "move", lambda game: winning_moves(game, Left)),
        {BOARD: ["b1 b2", "B2-B1", "(b1, b2)", "b1b2", "“b1 b2”"]},
        ["banana", "?", "the middle one"],
    ),
    (
        *("winning-move", "move", lambda game: winning_moves(game, Left)),
        {Nim(2, 2): ["none", "There is no winning move.", "∅"], Nim(1, 2): ["b=1", "B = 1"]},
        [],
    ),
]


def asked(accept, typed):
    """True, False, or None for a request."""
    controls = ask("?", accept=accept).controls
    enter(controls, "answer", typed)
    verdict = {"✓ Right.": True, "✗ Not yet.": False, "": None}[text(controls, "box")]
    assert (verdict is None) == text(controls, "note").startswith("I cannot read this.")
    return verdict


def on_a_sheet(reads, right, typed):
    spelled = READERS[reads].read(str(right), {})
    problem = {"blanks": [{"reads": reads}], "sealed": seal([Blank(reads, spelled).record()])}
    return open_sheet(json.dumps({"format": 1, "problems": {"q": problem}}))("q", typed).is_right


@pytest.mark.parametrize(("kind", "reads", "solve", "spellings", "unreadable"), TABLE)
def test_every_spelling_is_read_alike_everywhere(kind, reads, solve, spellings, unreadable):
    for game in spellings:
        right = solve(game)
        expected = {typed: other == game for other in spellings for typed in spellings[other]}
        for typed, verdict in (expected | dict.fromkeys(unreadable)).items():
            assert check(kind, game, typed).is_right is verdict, (game, typed)
            assert asked(right, typed) is verdict, (game, typed)
            if reads != "move":
                assert on_a_sheet(reads, right, typed) is verdict, (game, typed)


@pytest.mark.parametrize(
    ("accept", "verdicts"),
    [
        (Left, {"Left wins": True, "l": True, "the right player": False, "first": None}),
        (["White", Right], {"white": True, "R": True, "Black": False}),
        ("P", {"previous player": True, "N": False, "Q": False}),
        (["confused", "‖", "||"], {"fuzzy": True, "less": False, "banana": None}),
        (True, {"impartial": None, "partizan": None}),  # The question may be either way round.
        (10**9, {"1000000000": True, "$1000000000$": True, "1e9": None}),
        (Fraction(1, 3), {"2/6": True, "0.33": False}),
        (lambda row: outcome(TopplingDominoes(row)) == "N", {"LR": True, "L": False, "?": None}),
    ],
)
def test_what_only_ask_accepts(accept, verdicts):
    assert {typed: asked(accept, typed) for typed in verdicts} == verdicts


@pytest.mark.parametrize("reads", ["whole", "number", "set"])
def test_a_power_or_a_base_is_not_read_as_one_more_digit(reads):
    for typed, digits in {"²": 2, "2²": 22, "10₂": 102}.items():
        marked = mark_blanks([Blank(reads, digits)], typed)
        assert (marked.points, marked.reading, bool(marked.fault)) == (0, "", True)
    typed, right = {"whole": ("*₂", 2), "number": ("1¹/₂", "3/2"), "set": ("L₁", "l1")}[reads]
    assert mark_blanks([Blank(reads, right)], typed).points == 1


def test_a_list_with_no_item_in_it_gets_no_verdict():
    verdicts = {"no idea": None, "?": None, "a1 a2": False, "none": False, "a1 a2, z9": False}
    for typed, verdict in verdicts.items():
        assert check("options", BOARD, typed).is_right is verdict, typed
    assert check("grundy-sequence", [1, 2], "no idea", ask="p-positions").is_right is None


def test_an_answer_with_one_unreadable_part_gets_no_verdict():
    reply = check("temperature", "{3|1}", "3; 1; 2; warm", steps=True)
    assert (reply.is_right, "✗" in reply.text, "I cannot read" in reply.text) == (None, False, True)
    assert check("temperature", "{3|1}", "3; 1; 2; 5", steps=True).is_right is False


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("#.|#.|..", True), ('Domineering(".#|.#|..")', True), ("2, 2", False), ("banana", None)],
)
def test_a_challenge_reads_a_board_as_check_does(typed, verdict):
    assert check("construct", "1/2", typed, ruleset=Domineering, size=(3, 3)).is_right is verdict
    builder = challenge("1/2", Domineering(1, 2), goal="equal").builder
    press(builder, "Check")
    assert "✗" in text(builder.wait(), "box")
    enter(builder, "code", typed)
    assert not text(builder, "box").strip()
    if verdict is None:
        assert text(builder, "note").startswith("I cannot read this.")
        assert "Check" not in buttons(builder)
    else:
        press(builder, "Check")
        assert ("✓" in text(builder.wait(), "box")) is verdict
