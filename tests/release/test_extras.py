"""`serve` where the optional packages are missing."""

import subprocess
import sys

from tests.irc.conftest import running
from tests.irc.servers import Ngircd

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["fastapi", "uvicorn", "discord"]))
from nightfight.cli.main import main
main()
"""


def test_serve_says_how_to_install_what_is_missing_and_still_plays_on_irc(tmp_path):
    with running(Ngircd) as server:
        options = ("--db", tmp_path / "tables.db", "--discord", "--irc", server.url("#alley"))
        command = [sys.executable, "-c", WITHOUT_EXTRAS, "serve", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                web, discord = process.stdout.readline(), process.stdout.readline()
                assert 'pip install ".[web]"' in web
                assert 'pip install ".[discord]"' in discord
                assert any(": in #alley" in line for line in process.stdout)
            finally:
                process.terminate()
