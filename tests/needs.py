"""Outside programs that some tests need."""

import os
import shutil

import pytest

# Debian puts servers where only root's PATH looks.
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


def need(program, package=None):
    """The program's path. Without it the test is skipped, or fails where skips are forbidden."""
    if path := shutil.which(program, path=_PATH):
        return path
    advice = f"{program} is not installed. On Debian: apt-get install {package or program}"
    if os.environ.get("NIGHTFIGHT_NO_SKIPS"):
        pytest.fail(advice)
    return pytest.skip(advice)
