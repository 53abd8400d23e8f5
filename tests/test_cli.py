import json
import os
import re
import sys
from types import SimpleNamespace

import pytest

from cgtkit import cli
from cgtkit.course import source_folder


def test_solve(command):
    result = command("solve", "Domineering(2, 3)")
    assert result.returncode == 0
    assert result.stdout.splitlines()[1:] == [
        "value: {2|-1/2}",
        "outcome: N (whoever moves first wins)",
        "winning moves for Left: b1 b2",
        "winning moves for Right: a1 b1, b1 c1, a2 b2, b2 c2",
    ]


def test_a_negative_number_is_not_an_option(command):
    assert json.loads(command("solve", "-1/2", "--json").stdout) == {
        "position": "-1/2",
        "value": "-1/2",
        "outcome": "R",
        "winning_moves": {"Left": [], "Right": ["R1"]},
    }


def test_a_file_of_expressions(command, tmp_path):
    text = '# notes\r\n↑ +\r\n  *\r\n\r\nDomineering("..\r\n.#")\r\n{1,\r\n2|0}\r\n'
    (tmp_path / "games.txt").write_bytes(text.encode("utf-16"))
    lines = command("solve", "--json", "games.txt").stdout.splitlines()
    assert [json.loads(line)["value"] for line in lines] == ["↑*", "*", "{2|0}"]


def test_mcgs_commands(command):
    result = command("solve", "[domineering] ......|##....|......|......|......|...... {B}")
    assert (result.returncode, "Left loses" in result.stdout) == (0, True)
    result = command("solve", "-", input="[nimber] 1 {B win, W loss}")
    assert result.returncode == 1
    assert "FAILED: expected loss" in result.stdout
    assert "1 failed, 1 passed" in result.stdout


def test_what_is_out_of_reach_is_said_to_be(command):
    result = command("solve", "Amazons(10, 10)", "--timeout", "0.1")
    assert (result.returncode, result.stdout.count("not found in time")) == (1, 4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["solve", "1\n{1|"], "line 2, character 1"),
        (["solve", "absent.test"], "Cannot read absent.test"),
        (["worksheet", "build", "absent.toml", "--out", "out"], "Cannot read absent.toml"),
        (["worksheet", "grade", ".", "."], "not a built worksheet"),
    ],
)
def test_bad_input_gets_one_message(command, arguments, complaint):
    result = command(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_build_then_grade(command, tmp_path):
    (tmp_path / "names.txt").write_text("Sample One\nSample Two\n")
    spec = source_folder() / "worksheets" / "01-first-games.toml"
    built = command("worksheet", "build", spec, "--roster", "names.txt", "--out", "hw")
    assert "Built 2 sheets" in built.stdout
    assert command("worksheet", "grade", "hw", "hw/instructor", "--out", "g.csv").returncode == 0
    rows = (tmp_path / "g.csv").read_text().splitlines()
    assert rows[1].startswith("sample-one,Sample One,10,10,")
    assert command("worksheet", "grade", "hw", "hw/instructor", "--void", "q1,2").returncode == 0
    assert ",void,void," in (tmp_path / "grades.csv").read_text()
    assert "such as 3" in command("worksheet", "grade", "hw", "hw", "--void", "last").stderr


def test_a_star_is_not_a_wildcard_on_windows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file2").write_text("1")
    windows = SimpleNamespace(**vars(os) | {"name": "nt"})
    for module in [
        m for name, m in sys.modules.items() if re.fullmatch(r"(typer|click).*core", name)
    ]:
        monkeypatch.setattr(module, "os", windows, raising=False)
    monkeypatch.setattr(sys, "argv", ["cgtkit", "solve", "*2", "--json"])
    with pytest.raises(SystemExit):
        cli.main()
    assert json.loads(capsys.readouterr().out)["value"] == "*2"
