"""The exercises work in a Python with no compiler, threads or drawing library, as in a browser."""

import subprocess
import sys

SCRIPT = """
import sys, threading

def refuse(thread):
    raise RuntimeError("can't start new thread")

threading.Thread.start = refuse
sys.modules.update(dict.fromkeys(["numba", "llvmlite", "loky", "psutil", "typst", "matplotlib"]))

from cgtkit import *
from tests.widgets.driving import enter, press, text

question = ask("Who wins?", Nim(2, 2), accept=Outcome.P)
assert "<img" in question._repr_mimebundle_()["text/markdown"]
enter(question.controls, "answer", "previous player")
assert text(question.controls, "box") == "✓ Right."
assert "pydantic" not in sys.modules

assert check("value", Domineering(4, 5), "1").is_right
assert check("temperature", "{3|1}", "1").is_right
assert check("tree", Domineering(1, 2), "R, P").is_right
assert check("winning-move", Domineering(2, 3), "a1 a2").is_right is False
built = check("construct", "1/2", "#.|#.|..", ruleset=Domineering, size=(3, 3))
assert built.is_right and "<img" in built._repr_html_()

task = challenge("1/2", Domineering(1, 2), goal="equal")
task._repr_mimebundle_()
enter(task.builder, "code", "#.|#.|..")
press(task.builder, "Check")
assert "They are equal" in text(task.builder, "box")
press(task.builder, "Play the difference")
enter(task.board, "analysis", "on")
assert "Left, to move, loses" in text(task.board, "box")
"""


def test_ask_check_and_challenge():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
