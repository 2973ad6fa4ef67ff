"""Processes for slow work, which give way to live tables."""

import os
import sys
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess


class _Humble(SpawnProcess):
    def start(self) -> None:
        super().start()
        # Done from outside, as its imports alone would hold up a busy server.
        if self.pid:
            with suppress(OSError):
                _lower(self.pid)


def _lower(pid: int) -> None:
    if sys.platform == "linux":
        # At any niceness, a worker would finish its time slice before a waking server could run.
        os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, pid, 19)


class LowPriority(SpawnContext):
    Process = _Humble
