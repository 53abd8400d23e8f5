import os
import re
import sys
import tomllib
from pathlib import Path

import pytest

import cgtkit
import run

ROOT = Path(__file__).parent.parent


def test_conda_users_get_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base>", ">")
    wanted = {*project["dependencies"], "python" + project["requires-python"]}
    assert set(re.findall(r"- (\S+>=\S+)", environment)) == wanted


def test_every_public_name_is_documented():
    assert [name for name in cgtkit.__all__ if not getattr(cgtkit, name).__doc__] == []


@pytest.mark.skipif(os.name != "posix", reason="elsewhere, run.py waits for its command")
@pytest.mark.parametrize(
    ("arguments", "extras", "command"),
    [
        (["--no-browser"], "", "-m cgtkit lab course --no-browser"),
        (["test", "--slow"], "[test,slow]", "-m pytest -n auto --dist=loadgroup --slow"),
    ],
)
def test_what_run_py_installs_and_starts(monkeypatch, arguments, extras, command):
    installed = []
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(run, "install", installed.append)
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: 0)
    monkeypatch.setattr(run.os, "execv", lambda _, words: sys.exit(" ".join(words[1:])))
    with pytest.raises(SystemExit) as started:
        run.main(arguments)
    assert (installed, started.value.code) == ([extras], command)
