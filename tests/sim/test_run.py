import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Event
from xml.etree import ElementTree

import pytest

from nightfight.rules.model.refusal import Refusal
from nightfight.sim.encounter import encounter
from nightfight.sim.run import simulate
from tests.odds.support import state_after
from tests.sim.support import DUEL, played

COMMAND = [sys.executable, "-c", "from nightfight.cli.main import main; main()", "sim"]


def sim(script, *options):
    return subprocess.run(
        [*COMMAND, "-", *map(str, options)], input=script, capture_output=True, encoding="utf-8"
    )


def test_a_seed_gives_the_same_answer_on_any_number_of_cores():
    scripts = DUEL, f"{DUEL}\nset Mara lure of flames 3, willpower 7, at 0 0\nset Vic at 20 0"
    starts = [encounter(state_after(script)) for script in scripts]
    alone, results = (simulate(starts, 10**6, margin=0.08, seed=1, jobs=jobs) for jobs in (1, 3))
    assert [each.to_json() for each in alone] == [each.to_json() for each in results]
    for start, result in zip(starts, results, strict=True):
        assert result.tally == played(start, result.tally.fights).tally
        assert 0.05 < result.to_json()["margin"] <= 0.08


def test_cancelling_gives_the_fights_so_far_and_leaves_no_worker():
    cancel, others = Event(), multiprocessing.active_children()
    start = encounter(state_after(DUEL))
    (result,) = simulate(
        [start], 10**6, jobs=1, low_priority=True, cancel=cancel, progress=lambda _: cancel.set()
    )
    assert 0 < result.tally.fights < result.asked
    assert not result.finished
    assert set(multiprocessing.active_children()) <= set(others)


def test_a_refusal_in_a_worker_reaches_the_caller():
    table = state_after(f"{DUEL}\nset Mara max trait 100, wits 100, alertness 100")
    with pytest.raises(Refusal, match="at most 100 dice"):
        simulate([encounter(table)], 1)


def test_the_command_shows_a_sample_and_stops_at_a_margin():
    report = sim(DUEL, "--sample", "--margin", 20, "--seed", 1, "--jobs", 1).stdout
    sample, _, figures = report.partition("This fight goes to ")
    assert "Vic shoots Mara with the small smg" in sample
    assert re.search(r"\n\d\d fights under channel.* ± 1\d\.\d .*knife \u00d7", figures, re.DOTALL)


def test_the_command_compares_rulesets_and_charts_names_as_text(tmp_path):
    chart = tmp_path / "chart.svg"
    script = f"rules revised\n{DUEL}\nrename Vic Vic &amp Ō'Neil"
    done = sim(script, "--fights", 20, "--json", "--compare", "v20", "--chart", chart, "--jobs", 1)
    result = json.loads(done.stdout)
    assert (result["rules"], result["compare"]["rules"]) == ("revised", "v20")
    assert sum(result["wins"].values()) + result["draws"] == pytest.approx(1)
    assert list(ElementTree.parse(chart).getroot().itertext()).count("Vic &amp Ō'Neil") == 2


def test_the_command_refuses_one_side_in_one_line():
    done = sim("add Mara, side coterie")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert "two sides" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_reports_what_there_is(tmp_path):
    script = tmp_path / "duel.txt"
    script.write_text(DUEL)
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*COMMAND, script, "--fights", "5000", "--jobs", "1"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        start_new_session=True,
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9]\d?%", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        report = process.stdout.read().decode()
    os.close(screen)
    assert process.returncode == 130
    assert re.match(r"Stopped after [\d,]+ of 5,000 fights.*coterie +[\d.]+%", report, re.DOTALL)
    assert b"Traceback" not in shown
