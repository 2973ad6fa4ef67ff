import os
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from nightfight.workers import LowPriority


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this policy")
def test_a_worker_runs_only_when_nothing_else_would():
    with ProcessPoolExecutor(1, LowPriority()) as workers:
        assert workers.submit(os.sched_getscheduler, 0).result() == os.SCHED_IDLE
