"""Each limit, at the terminal and on the web, in a process held to 1 GB. The bots test theirs."""

import json
import subprocess

import pytest

from tests.fights import Fight
from tests.irc.clients import Served
from tests.programs import NIGHTFIGHT, capped
from tests.web.serving import Client

DEEP = "[" * 20_000
LINES = {
    "roll 101": "100 dice",
    f"roll {'9' * 3000}": "100 dice",
    "odds 101 6 spec": "100 dice",
    "add A; add B; inits A 2, B 1; A: punch B bonus 200": "100 dice",
    "add A; add B; A: odds punch B bonus 200": "100 dice",
    "x" * 4001: "4,000 characters",
    f"add {'x' * 61}": "60 characters",
    "npc thug 9999": "200 fighters",
    "; ".join(["npc thug 150"] * 200): "200 fighters",
    "night 10000": "9,999",
    "add A; place A 10001": "10,000",
    "add A; copy A 200": "200 fighters",
    "add A, animal, levels 31": "30 health levels",
    "add A; effect A odd, str +51": "at most 50",
    "add A; effect A odd" + ", dice +1" * 21: "20 changes",
    "add A" + "".join(f"; effect A e{n}" for n in range(51)): "50 effects",
    "npc thug 41, side a" + "".join(f"; effect a e{n}" for n in range(49)): "2,000 effects",
    "add A" + "; save A" * 11: "10 questions",
}
FILES = [
    ("import", "x" * (2**21 + 1), "2 MB"),
    ("rules", "#" * (2**21 + 1), "2 MB"),
    ("import", f'{{"system": {DEEP}', "50 levels"),
    ("rules", f"weapons = {DEEP}", "50 levels"),
    ("import", "Name,Str,Dex,Sta\n" + "".join(f"N{n},2,2,2\n" for n in range(5000)), "200"),
]


def refusals(script, folder):
    command = capped(*NIGHTFIGHT, "run", "-", "--json", "--keep-going")
    done = subprocess.run(command, input=script, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def assert_named(errors, limits):
    for error, limit in zip(errors, limits, strict=True):
        assert (error["kind"], limit in error["message"]) == ("limit", True), error


def test_the_terminal_names_each_limit(tmp_path):
    lines = [*LINES, "x" * 20_000_000]
    for number, (verb, content, _) in enumerate(FILES):
        (tmp_path / f"{number}.toml").write_text(content)
        lines.append(f"{verb} {number}.toml")
    limits = [*LINES.values(), "4,000 characters", *(limit for *_, limit in FILES)]
    assert_named(refusals("\n".join(lines), tmp_path), limits)


@pytest.mark.parametrize(("files", "limit"), [(12, "10 "), (1, "cycle")])
def test_the_terminal_refuses_a_long_or_endless_chain_of_rules(tmp_path, files, limit):
    for number in range(files):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{(number + 1) % files}.toml"')
    assert_named(refusals("rules 0.toml", tmp_path), [limit])


def test_a_table_that_is_full_of_effects_has_a_status_and_can_be_emptied():
    fight = Fight("npc thug 200, side a")
    fight("; ".join(f"effect a odd{n}, str +1, dice -1, soak diff +1" for n in range(10)))
    assert sum(len(each["effects"]) for each in fight.state()["fighters"].values()) == 2_000
    assert "2,000 effects" in fight.refused("effect Thug 1 blinded", "limit")
    fight("lift Thug 2 odd0; effect Thug 1 blinded; end scene")


def test_the_web_names_each_limit_and_plays_on(tmp_path):
    served = Served(tmp_path / "tables.db", ())
    try:
        served.reported("/#")
        with Client(*served.output().split()[-1].split("/#")) as storyteller:
            errors = [storyteller.send_line(line)["events"][0] for line in LINES]
            assert_named(errors, LINES.values())
            for verb, content, limit in FILES:
                line = {"line": "rules upload" if verb == "rules" else verb}
                assert (
                    limit in storyteller.post("/page/upload/say", params=line, content=content).text
                )
            assert storyteller.say("npc thug 200", "inits")["seq"] == 2
        assert served.stop() == 0
        assert "Traceback" not in served.output()
    finally:
        served.close()
