import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps its memory as only Linux can")
def test_every_public_call_stops_on_a_hopeless_input():
    done = subprocess.run(
        [sys.executable, "-m", "tests.runtime.hopeless"],
        cwd=Path(__file__).parent.parent.parent,
        env=os.environ | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=1800,  # This bounds a hang, and measures nothing.
    )
    assert (done.stdout, done.returncode) == ("", 0), done.stderr[-500:]
