import asyncio
import gc
import os
import time
from contextlib import closing
from functools import partial

import pytest

from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.store.tables import PAGE_BYTES, to_json
from nightfight.table import budget, hub, service
from nightfight.table.draft import InputLine
from nightfight.table.hub import Hub
from nightfight.table.pool import Pool
from nightfight.table.roles import TERMINAL
from nightfight.table.service import TableService
from nightfight.table.turns import Turns
from tests.table.test_hub import with_hub

ROLLS = ";".join(["roll 9"] * 500)


@pytest.fixture
def home():
    with closing(TableService(seed=1)) as home:
        home.open()
        yield home


def say(home, line, seconds=None):
    return home.run(1, InputLine(line, TERMINAL), seconds)


def refusal(reply):
    (error,) = reply.entry.events
    assert error["kind"] == "limit"
    return error["message"]


@pytest.mark.parametrize("question", ["log 200", "recap"])
def test_a_long_log_gives_its_latest_lines_and_counts_the_rest(home, question):
    say(home, "npc thug 200, side gang")
    for _ in range(9):
        assert not say(home, ";".join(["set gang wits 3;set gang wits 2"] * 9)).refused
    events = say(home, question).seen().events
    (log,) = (event["entries"] for event in events if event["type"] == "log")
    asked = 10 if question == "log 200" else 4
    assert [entry["seq"] for entry in log] == list(range(11 - len(log), 11))
    assert 0 < len(log) < asked
    assert f"left out for length: {asked - len(log)}." in events[0]["lines"][0]


def test_a_flood_of_logs_is_stopped_before_it_is_read(home):
    for _ in range(12):
        say(home, ROLLS)
    queries = []
    home.database._connection.set_trace_callback(queries.append)
    assert "2 MB" in refusal(say(home, ";".join(["log 200"] * 10)))
    assert 12 < sum("FROM entries" in query for query in queries) <= 3 * 12


@pytest.mark.parametrize("question", ["status", "help", "rule soak", "sheet Mara", "odds 9 6"])
def test_every_answer_counts_towards_the_budget(home, question, monkeypatch):
    say(home, "add Mara")
    monkeypatch.setattr(budget, "MOST_BYTES", len(to_json(say(home, question).entry.events)))
    assert not say(home, question).refused
    assert "of results" in refusal(say(home, f"{question}; {question}"))


def test_one_command_is_stopped_as_it_passes_the_budget(home, monkeypatch):
    say(home, "npc thug 200")
    throws = []
    monkeypatch.setattr(service, "dice_from", lambda _: lambda n: throws.append(n) or [5] * n)
    monkeypatch.setattr(budget, "MOST_BYTES", 2000)
    reply = say(home, "inits")
    assert "of results" in refusal(reply)
    assert (0 < len(throws) < 20, reply.head.seq) == (True, 1)


def test_a_line_out_of_time_spends_no_dice_and_stores_nothing(home):
    dice = home.seeded.getstate()
    with pytest.raises(budget.OutOfTime):
        say(home, "roll 9; " * 400, seconds=0.001)
    assert (home.seeded.getstate(), home.head(1).seq) == (dice, 0)


def test_a_line_gives_the_same_in_a_worker_as_in_the_server(home, tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "QUICK_SECONDS", 0)
    lines = ["npc thug 2", "rules v20", "inits; status", "frolic", "undo", "roll 9", "table other"]

    async def play():
        async with Hub(tmp_path / "t.db", seed=1) as served:
            table = await served.call(TableService.open)
            return [await served.run(table, InputLine(line, TERMINAL)) for line in lines]

    for line, apart in zip(lines, asyncio.run(play()), strict=True):
        here = say(home, line)
        assert (apart.seen(), apart.head.state) == (here.seen(), here.head.state)


def test_a_slow_line_is_worked_out_again_if_the_table_moves_on(tmp_path):
    async def scenario(served, table):
        slow = asyncio.create_task(served.run(table, InputLine("add Mara; odds 3 6", TERMINAL)))
        added = 0
        while not slow.done() and added < 25:
            added += 1
            await served.run(table, InputLine(f"add Extra {added}", TERMINAL))
            await asyncio.sleep(0.03)
        assert not (await slow).refused
        return added, await served.head(table)

    added, head = with_hub(tmp_path, scenario)
    assert len(head.state.fighters) == head.seq == added + 1


def test_slow_lines_that_come_together_are_all_played(tmp_path):
    async def scenario(served, table):
        lines = (InputLine(f"add Extra {number}; odds 3 6", TERMINAL) for number in range(10))
        await asyncio.gather(*(served.run(table, said) for said in lines))
        return await served.head(table)

    assert len(with_hub(tmp_path, scenario).state.fighters) == 10


def test_what_was_worked_out_for_an_older_table_is_not_stored(home):
    outcome = home.work_out(home.head(1), InputLine("add Mara", TERMINAL))
    say(home, "add Hugo")
    assert home.accept(1, TERMINAL, outcome) is None
    assert [fighter.name for fighter in home.head(1).state.fighters.values()] == ["Hugo"]


def test_a_job_that_runs_over_is_ended_and_no_other_job_with_it():
    async def scenario():
        with closing(Pool(2)) as pool:
            endless = pool.run(partial(sum, range(10**15)), 0.05)
            waiting = pool.run(partial(time.sleep, 1), 0.5)
            done = await asyncio.gather(endless, waiting, return_exceptions=True)
            return done, await asyncio.gather(pool.run(os.getpid, 5), pool.run(os.getpid, 5))

    (ended, slept), pids = asyncio.run(scenario())
    assert (type(ended), ended.kind, slept, len(set(pids))) == (Refusal, "limit", None, 2)


def test_a_job_that_nobody_waits_for_gives_up_its_worker():
    async def scenario():
        with closing(Pool(1)) as pool:
            first = await pool.run(os.getpid, 5)
            with pytest.raises(ValueError, match="invalid literal"):
                await pool.run(partial(int, "x"), 5)
            assert await pool.run(os.getpid, 5) == first
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(pool.run(partial(time.sleep, 600), 5), 0.1)
            assert await pool.run(os.getpid, 5) != first

    asyncio.run(scenario())


def test_a_table_that_has_worked_for_long_lets_another_go_first():
    def work():
        start = time.thread_time()
        while time.thread_time() < start + 0.2:
            pass

    async def scenario():
        turns, order = Turns(), []
        await turns.take(1, work)
        await asyncio.gather(*(turns.take(t, partial(order.append, t)) for t in (1, 2)))
        return order

    assert asyncio.run(scenario()) == [2, 1]


def test_a_page_of_the_log_is_bounded_by_size_in_both_directions(home):
    size = len(to_json(say(home, ROLLS).logged))
    for _ in range(9):
        say(home, ROLLS)
    count = PAGE_BYTES // size + 1
    assert [entry.seq for entry in home.tables.page(1, 0, 10)] == [*range(1, count + 1)]
    assert [entry.seq for entry in home.tables.page_before(1, 11, 10)] == [*range(11 - count, 11)]


def test_odds_rank_a_whole_armoury_but_not_two_hundred_guns(home):
    say(home, "add A, dex 4, firearms 4; add B")
    say(home, "; ".join(f"set A weapon {name}" for name in home.head(1).state.weapons))
    assert len(say(home, "A: odds B").entry.events[0]["attacks"]) > 40
    for number in range(40):
        say(home, f"weapon gun{number} like assault rifle; set A weapon gun{number}")
    assert "at most 200 attacks" in refusal(say(home, "A: odds B"))


def test_a_ruleset_is_forgotten_when_no_table_plays_under_it(home, uncollected):
    assert not say(home, "rules set walk-yards 3").refused
    gc.collect()
    before = uncollected(Ruleset)
    for line in [*(f"rules set walk-yards {number}" for number in range(11, 17)), "undo", "undo"]:
        assert not say(home, line).refused
    assert uncollected(Ruleset) == before
