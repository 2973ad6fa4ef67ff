"""The manual's examples are run."""

import re

import pytest

from docs.refresh import PAGES, ROOT, refreshed
from nightfight import Table
from nightfight.cli.config import read_config
from tests.fights import Fight

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(kind):
    found = [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(rf"^```{kind}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)
    ]
    assert found
    return pytest.mark.parametrize("block", found)


@each_page
def test_transcripts_and_generated_tables_are_current(page):
    assert refreshed(read(page)) == read(page), "run: make docs"


@pytest.mark.parametrize("seed", range(20))
def test_the_first_fight_can_be_followed_however_the_dice_fall(seed):
    lines = re.findall(r"^> (\S.*)", read(ROOT / "docs/first-fight.md"), re.MULTILINE)
    assert Fight("\n".join(lines), seed=seed).state()["turn"] == 0


@blocks("python")
def test_python_runs(block):
    names = {}
    exec(block, names)
    assert {"nightfight", "odds"} & names.keys()


@blocks("script")
def test_a_script_sets_up_fighters(block):
    assert Fight(block).state()["fighters"]


@blocks("toml house-rules")
def test_a_house_rule_file_loads(block, tmp_path):
    (path := tmp_path / "rules.toml").write_text(block)
    assert Table(path).execute("rules")[0]["changes"]


@blocks("toml config")
def test_settings_are_read(block, tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTFIGHT_IRC_PASSWORD", "set")
    (path := tmp_path / "serve.toml").write_text(block)
    config = read_config(path, host=None, port=None, irc=[], discord=False)
    assert config.web.url or config.irc or config.discord


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
