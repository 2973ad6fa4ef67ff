import io
import json
import resource
import socket
from pathlib import Path

import pytest

from nightfight.cli.demo import agrees, run_demo
from nightfight.cli.script import set_up
from tests.programs import events_of, nightfight

EXAMPLES = Path(__file__).parents[2] / "examples"
SCRIPT = "# a comment\nadd Inés, brawl 2\n\n<alice> add Zoë mortal\ninits\n"


def test_the_demo_plays_to_its_end_with_real_rolls():
    first, second = nightfight("demo"), nightfight("demo")
    assert first.returncode == 0
    assert "The fight is over" in first.stdout
    assert first.stdout != second.stdout
    assert "\x1b" not in first.stdout


def test_the_demo_is_short_and_shows_a_discipline_and_a_frenzy_however_the_dice_fall(capsys):
    decided = 0
    for seed in range(20):
        run_demo(seed, interactive=False)
        told = capsys.readouterr().out
        assert "Mara uses dread gaze on Dutch" in told
        assert "Hugo is in frenzy" in told
        assert "can now:" not in told
        assert len(told.splitlines()) < 200
        decided += "Only one side is standing" in told
    assert decided >= 15


@pytest.mark.parametrize(
    ("typed", "agreed"),
    [("\n", True), (" No\n", False), ("npc thug\ny\n", True), ("inits\n", False)],
)
def test_the_demos_offer_is_repeated_until_it_is_answered(monkeypatch, typed, agreed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert agrees("Play? ") is agreed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_script_runs_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "script.txt"
    path.write_bytes(SCRIPT.replace("\n", "\r\n").encode(encoding))
    expected = nightfight("run", "-", "--seed", 1, "--json", stdin=SCRIPT)
    assert {event["line"] for event in events_of(expected)} == {2, 4, 5}
    assert nightfight("run", path, "--seed", 1, "--json").stdout == expected.stdout


def test_run_stops_at_a_refused_line_unless_told_to_go_on():
    script = "roll 1\nrol 1\n" + "x" * 20_000 + "\n<a:b> roll 1\nroll 1"
    stopped = nightfight("run", "-", stdin=script)
    assert stopped.returncode == 1
    assert stopped.stdout.endswith('Line 2: There is no command "rol". Did you mean roll?\n')
    done = nightfight("run", "-", "--keep-going", "--json", stdin=script)
    kinds = [(event["line"], event.get("kind")) for event in events_of(done)]
    assert kinds == [(1, None), (2, "syntax"), (3, "limit"), (4, "syntax"), (5, None)]
    assert done.returncode == 1


def test_run_as_a_player_prints_no_secret_even_in_its_echo():
    script = "add Boss, gen 7, auspex 6, hidden\nsheet Boss\nset Boss auspex 7\n<bob> link\nstatus"
    done = nightfight("run", "-", "--keep-going", "--as", "alice", stdin=script)
    assert "Added Boss" in done.stdout
    assert not [word for word in ("uspex", "7", "20", "other login") if word in done.stdout]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["run"], 2),
        (["fly"], 2),
        (["roll", "several"], 2),
        (["run", "-", "--seed", "x"], 2),
        (["serve", "--irc", "http://127.0.0.1/"], 2),
        (["roll", "101"], 1),
        (["run", "missing.txt"], 1),
        (["run", "-", "--rules", "missing.toml"], 1),
        (["sheet", "."], 1),
        (["tables", "export", "nothing"], 1),
        (["serve", "--config", "missing.toml"], 1),
    ],
)
def test_wrong_usage_exits_2_and_an_unreadable_file_1(arguments, code):
    done = nightfight(*arguments)
    assert (done.returncode, done.stdout, bool(done.stderr)) == (code, "", True)


def test_roll_and_odds_answer_at_once():
    (roll,) = events_of(nightfight("roll", 7, 8, "--json"))
    assert (roll["pool"], roll["difficulty"], len(roll["faces"])) == (7, 8, 7)
    assert events_of(nightfight("odds", 2, 6, "--json"))[0]["botch"] == "9/100"


def test_a_script_finds_the_files_beside_it(tmp_path):
    (tmp_path / "Inés sheet.txt").write_text(
        nightfight("run", "-", stdin="add Inés, gen 9, str 4\nsheet Inés")
        .stdout.split("> ")[-1]
        .split("\n", 1)[1]
    )
    (tmp_path / "game.txt").write_text("import Inés sheet.txt, side coterie\nstatus")
    ines = events_of(nightfight("run", tmp_path / "game.txt", "--json"))[-1]["fighters"]["Inés"]
    assert (ines["blood"], ines["traits"]["strength"], ines["side"]) == (14, 4, "coterie")
    assert (
        json.loads(nightfight("sheet", tmp_path / "Inés sheet.txt", "--json").stdout)["blood"] == 14
    )


def test_sheet_shows_what_it_read_assumed_and_ignored():
    done = nightfight("sheet", "-", stdin="Name: Inés\nStr 3, Dex 2, Sta 4\nBrawl 2 (Kicks)")
    assert done.returncode == 0
    assert "Strength 3, Dexterity 2, Stamina 4" in done.stdout
    assert [line.split(":")[0] for line in done.stdout.splitlines()[-3:]] == [
        "Read",
        "Assumed",
        "Ignored",
    ]


def test_tables_are_saved_listed_exported_and_imported(tmp_path):
    db, other, export = tmp_path / "a.db", tmp_path / "b.db", tmp_path / "friday.json"
    played = nightfight("play", "--db", db, stdin="nonsense\ntable friday\n" + SCRIPT)
    assert played.returncode == 0
    assert "friday: 2 fighters, turn 1" in nightfight("tables", "list", "--db", db).stdout
    assert "## Turn 1" in nightfight("tables", "export", "friday", "--markdown", "--db", db).stdout
    nightfight("tables", "export", "friday", "-o", export, "--db", db)
    nightfight("tables", "import", export, "--db", other)
    resumed = nightfight("play", "--table", "FRIDAY", "--db", other, "--json", stdin="status")
    assert events_of(resumed)[0]["fighters"]["Zoë"]["player"] == "alice"


def test_serve_names_every_mistake_in_its_settings_and_quotes_no_secret(tmp_path):
    config = tmp_path / "serve.toml"
    config.write_text('[web]\nprot = 1\n[discord]\ntokn = "hunter2"\n')
    done = nightfight("serve", "--config", config)
    assert "web.prot: unknown key. Did you mean port?" in done.stderr
    assert "discord.tokn: unknown key. Did you mean token?" in done.stderr
    assert "hunter2" not in done.stderr


def test_serve_says_when_its_port_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = nightfight("serve", "--port", port, "--db", tmp_path / "t.db")
    assert done.returncode == 1
    assert str(port) in done.stdout


def test_only_a_table_that_serve_makes_starts_with_pause_on(tmp_path):
    def paused(table):
        played = nightfight("play", *db, "--table", table, "--json", stdin="status\n")
        return events_of(played)[0]["pause"]

    db = ("--db", tmp_path / "t.db")
    assert not paused("old")
    # With its port taken, it ends as soon as it has opened its table.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for table in ("old", "new"):
            nightfight("serve", "--port", taken.getsockname()[1], *db, "--table", table)
    assert (paused("old"), paused("new")) == (False, True)


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.name)
def test_an_example_runs_however_the_dice_fall(script):
    for seed in range(25):
        assert set_up(str(script), None, seed).state.fighters


def test_an_export_overwrites_no_database_and_cuts_no_backup_short(tmp_path):
    db, backup = tmp_path / "tables.db", tmp_path / "backup.json"
    nightfight("play", "--db", db, stdin="add Mara\n" + "roll 100\n" * 200)
    export = ("tables", "export", "default", "--db", db, "-o")
    assert "would be lost" in nightfight(*export, db).stderr
    assert nightfight(*export, backup).returncode == 0
    whole = backup.read_bytes()

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2, len(whole) // 2))

    assert "backup.json" in nightfight(*export, backup, preexec_fn=fill_the_disk).stderr
    assert backup.read_bytes() == whole
    assert not list(tmp_path.glob("*.part"))


@pytest.mark.parametrize(
    "arguments",
    [
        "run {}",
        "sheet {}",
        "sim {}",
        "roll 3 --rules {}.toml",
        "tables import {}",
        "tables export {}",
        "serve --config {}",
        "play --db /dev/null/{}",
        "demo {}",
        "demo --{}",
        "{}",
    ],
)
def test_escape_codes_in_an_argument_are_not_echoed(arguments):
    done = nightfight(*arguments.format("no\x1b]0;title\x07such").split())
    assert done.returncode
    assert done.stderr
    assert not {"\x1b", "\x07"} & set(done.stderr + done.stdout)
