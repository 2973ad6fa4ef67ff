"""Outside programs and optional packages that some tests need."""

import os
import shutil
from importlib.util import find_spec

import pytest

# Debian puts servers where only root's PATH looks.
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


def need(program, package=None):
    """The program's path. Without it the test is skipped, or fails where skips are forbidden."""
    if path := shutil.which(program, path=_PATH):
        return path
    return _miss(f"{program} is not installed. On Debian: apt-get install {package or program}")


def need_module(module, extra):
    if not find_spec(module):
        _miss(f'The {module} module is not installed. To get it: pip install ".[{extra}]"')


def _miss(advice):
    if os.environ.get("NIGHTFIGHT_NO_SKIPS"):
        pytest.fail(advice)
    return pytest.skip(advice, allow_module_level=True)
