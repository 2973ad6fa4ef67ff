"""`nightfight roll 7 6` as a whole process, beside one that imports d20 and rolls once."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.report import within

RUNS = 21
OURS = (str(Path(sys.executable).with_name("nightfight")), "roll", "7", "6")
PEER = (sys.executable, "-c", "import d20; print(d20.roll('7d10'))")


def measure(command: tuple[str, ...]) -> tuple[float, float]:
    """The seconds and the peak megabytes of one run."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status or b" = " not in output:
        sys.exit(f"{command[0]} did not roll")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> bool:
    # They take turns, so that a busy moment falls on both; the first pair warms the caches.
    ours, peer = zip(*[(measure(OURS), measure(PEER)) for _ in range(RUNS + 1)][1:], strict=True)
    our_time, peer_time = (statistics.median(t for t, _ in runs) for runs in (ours, peer))
    print(f"nightfight {our_time * 1000:.0f} ms, d20 {peer_time * 1000:.0f} ms")
    quick = within("Time against d20", our_time / peer_time, 1.5)
    return within("Peak memory", max(memory for _, memory in ours), 60, " MB") and quick


if __name__ == "__main__":
    sys.exit(not main())
