"""With this folder on PYTHONPATH, a process's wall clock is an hour behind while the file that
STEP_BACK_FILE names exists. The machine's own clock is left alone.
"""

import os
import time
from pathlib import Path

_FILE = Path(os.environ["STEP_BACK_FILE"])
_true_ns = time.time_ns


def _stepped_ns() -> int:
    return _true_ns() - _FILE.exists() * 3600 * 10**9


time.time_ns = _stepped_ns
time.time = lambda: _stepped_ns() / 1e9
