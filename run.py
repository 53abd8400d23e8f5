"""Set cgtkit up in .venv, then open the course or run the tests.

python run.py [JupyterLab options]    copy the course into ./course and open it
python run.py test [pytest options]   run the tests
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the kit, unless this very version of it is already installed from this folder."""
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing cgtkit into .venv. The first time, this takes a few minutes.", flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip"], capture_output=True).returncode:
        step([sys.executable, "-m", "venv", VENV], "make .venv (on Debian, install python3-venv)")
    # An older release with a wheel is better than a newer one that needs a compiler.
    pip = [PYTHON, "-m", "pip", "install", "-q", "--prefer-binary"]
    step([*pip, "-e", f".{extras}"], "install cgtkit")
    stamp.write_text(wanted)


def step(command: list, purpose: str) -> None:
    if subprocess.call(command, cwd=HERE):
        sys.exit(f"Could not {purpose}. The messages above say why.")


def main(arguments: list) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"cgtkit needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test,slow]" if "--slow" in arguments else "[test]")
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist=loadgroup", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-m", "cgtkit", "lab", "course", *arguments]
    # An editable install comes uncompiled, and Python may have been told to leave it so.
    subprocess.call([PYTHON, "-m", "compileall", "-qq", "cgtkit"], cwd=HERE)
    os.chdir(HERE)
    if os.name == "posix":  # The command takes this process over, and with it Ctrl-C.
        os.execv(PYTHON, command)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
