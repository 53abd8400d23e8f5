import json
from fractions import Fraction

import pytest

from cgtkit import Domineering, InputError, Left, Nim, Outcome, ask, value, winning_moves
from cgtkit.course.editions import without_answers
from tests.widgets.driving import buttons, enter, press, text


def sent_to_browser(question):
    return json.dumps([child.get_state() for child in question.children])


def test_the_hint_and_the_answer_are_in_the_widget_only_when_opened():
    question = ask("Who?", Nim(1), hint="NUDGE", answer="SECRET", accept="HIDDEN")
    assert not any(word in sent_to_browser(question) for word in ("NUDGE", "SECRET", "HIDDEN"))
    press(question.controls, "Show hint")
    assert "NUDGE" in sent_to_browser(question)
    assert "SECRET" not in sent_to_browser(question)
    press(question.controls, "Show answer")
    assert "SECRET" in sent_to_browser(question)
    press(question.controls, "Hide answer")
    assert "SECRET" not in sent_to_browser(question)


def test_with_no_kernel_the_answer_is_folded_and_tags_stay_text():
    still = ask("Is G<H, or $a<b$?", answer="</details>SECRET")._repr_mimebundle_()
    shown, folded = still["text/markdown"].split("<details>")
    assert shown.strip() == "**Question.** Is G&lt;H, or $a<b$?"
    assert folded.index("SECRET") < folded.index("</details>")
    assert "SECRET" not in still["text/plain"]


@pytest.mark.parametrize(
    ("accept", "right", "wrong"),
    [
        (value("1/2"), ["1/2", "0.5", "{0|1}"], ["1/4", "1/3", "*"]),
        (value("↑*"), ["up star", "{0,*|0}"], ["↑", "0"]),
        (0, ["0", "*+*"], ["1"]),
        (Fraction(1, 3), ["1/3", "2/6"], ["1/2"]),
        (Outcome.P, ["p", "The second player wins.", "P-position"], ["N", "first"]),
        (Left, ["left", "L"], ["Right"]),
        (False, ["No."], ["yes"]),
        (["<", "less"], [" < ", "Less"], [">"]),
        (winning_moves(Domineering(2, 3), Left), ["B2-B1"], ["a1 a2", "b1", "none"]),
        (lambda typed: len(typed) == 2, ["ab"], ["abc"]),
    ],
)
def test_typed_answers_are_judged(accept, right, wrong):
    controls = ask("?", accept=accept).controls
    for typed in right + wrong:
        enter(controls, "answer", typed)
        assert text(controls, "box") == ("✓ Right." if typed in right else "✗ Not yet."), typed


def test_an_unreadable_answer_gets_a_reason_and_no_verdict():
    controls = ask("?", accept=value("*")).controls
    enter(controls, "answer", "*")
    for typed in ("{1|", "Nim(1)", " "):
        enter(controls, "answer", typed)
        assert text(controls, "note")
        assert not text(controls, "box")
    with pytest.raises(InputError, match="accept must be"):
        ask("?", accept=Nim(1))


def test_a_student_edition_keeps_the_question_and_loses_the_answer():
    cell = 'ask(\n"Wer gewinnt – ↑?",\nanswer="""SECRET\n""",  # SECRET\nhint="h", accept=7)'
    for source in (cell, f"%cgt 1\n{cell}"):
        assert "SECRET" not in without_answers(source)
    question = eval(without_answers(cell))
    assert set(buttons(question.controls)) == {"Commit", "Show hint"}
    exercise = 'check("value", 1, answer="")  # yours'
    assert without_answers(exercise) == exercise
