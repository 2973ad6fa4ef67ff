"""Running the real command."""

import json
import subprocess
import sys

from tests.needs import need

NIGHTFIGHT = (sys.executable, "-m", "nightfight")


def capped(*command):
    """The command, held to 1 GB."""
    return [need("prlimit", "util-linux"), f"--as={2**30}", *command]


def nightfight(*arguments, stdin="", **options):
    done = subprocess.run(
        [*NIGHTFIGHT, *map(str, arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        timeout=120,
        check=False,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def events_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
