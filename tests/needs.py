"""Outside programs and optional packages that some tests need."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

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


def need_axe():
    """The source of axe-core."""
    script = Path(__file__).parents[1] / ".venv/axe/node_modules/axe-core/axe.min.js"
    if not script.exists():
        _miss("axe-core is not installed. To get it, with npm: make axe")
    return script.read_text(encoding="utf-8")


def _miss(advice):
    if os.environ.get("NIGHTFIGHT_NO_SKIPS"):
        pytest.fail(advice)
    return pytest.skip(advice, allow_module_level=True)
