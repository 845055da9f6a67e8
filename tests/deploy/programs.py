import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(name):
    """Its path. Without it the test is skipped, except in CI."""
    if not (path := shutil.which(name)):
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing(f"This test needs {name} on the PATH.")
    return path


def edited(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text
