"""Processes for slow work, which give way to live tables."""

import os
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess


class _Humble(SpawnProcess):
    def start(self) -> None:
        super().start()
        # Done from outside, as its imports alone would hold up a busy server.
        if self.pid and hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, 19)


class LowPriority(SpawnContext):
    Process = _Humble
