import json
from contextlib import closing
from dataclasses import replace

import pytest

from nightfight.rulesets.load import bundled, parse
from nightfight.table import characters
from nightfight.table.chat import deliver
from nightfight.table.draft import InputLine
from nightfight.table.roles import TERMINAL, Speaker
from nightfight.table.service import TableService
from nightfight.wording.story import describe
from tests.programs import nightfight

ALICE, BOB = Speaker("discord:1", "alice"), Speaker("discord:2", "bob")
CHAIN = "weapon chain like club, damage str+2, lethal"
MARA = (
    "add Mara, gen 9, str 4, dodge 3, clan brujah, merit huge size, armor vest, weapon chain,"
    " weapon saber, weapon shotgun, side coterie"
)


class Home:
    def __init__(self, service):
        self.service = service

    def run(self, line, speaker=TERMINAL, at="one", file=None):
        return self.service.run(self.service.open(at), InputLine(line, speaker, file))

    def say(self, line, speaker=TERMINAL, at="one", file=None):
        reply = self.run(line, speaker, at, file)
        assert not reply.refused, reply.entry.events
        return describe(reply.seen().events)

    def refusal(self, line, speaker=TERMINAL, at="one", file=None):
        return self.run(line, speaker, at, file).entry.events[0]["message"]

    def fighters(self, at="one"):
        fighters = self.service.head(self.service.open(at)).state.fighters
        return {fighter.name: fighter for fighter in fighters.values()}


@pytest.fixture
def home(tmp_path):
    with closing(TableService(tmp_path / "tables.db", seed=1)) as service:
        home = Home(service)
        home.say(f"{CHAIN}; {MARA}")
        yield home


def test_a_character_comes_back_fresh_with_its_own_weapons(home):
    fresh = home.fighters()["Mara"]
    home.say("set Mara lethal 2, blood 3, willpower left 1; save Mara")
    home.say("load mara", at="two")
    assert home.fighters("two") == {"Mara": replace(fresh, side=None)}
    one, two = (home.service.head(home.service.open(at)).state for at in ("one", "two"))
    assert two.own_weapons == one.own_weapons


def test_several_are_numbered_and_take_items(home):
    home.say("save Mara as Shovelhead; load Shovelhead 2, side pack; load Shovelhead 1, str 2")
    found = {name: (f.side, f.traits["strength"]) for name, f in home.fighters().items()}
    assert list(found.items())[1:] == [
        ("Shovelhead 1", ("pack", 4)),
        ("Shovelhead 2", ("pack", 4)),
        ("Shovelhead 3", (None, 2)),
    ]


def test_a_saved_name_may_end_in_a_number(home):
    home.say('save Mara as Thug; save Mara as "Thug 7"')
    home.say("load Thug 7", at="two")
    assert list(home.fighters("two")) == ["Thug 7"]
    assert 'load "Thug 7" 1' in home.refusal("load Thug 7", at="two")


def test_a_copy_is_unhurt_and_keeps_its_side_and_secrecy(home):
    home.say(
        "npc thug 2, side gang, hidden; set Thug 1 lethal 2, weapon axe; copy Thug 1 3; copy Mara"
    )
    found = home.fighters()
    assert list(found)[3:] == ["Thug 3", "Thug 4", "Thug 5", "Mara 2"]
    assert found["Thug 5"] == replace(found["Thug 1"], id=6, name="Thug 5", lethal=0)
    assert "at most 200" in home.refusal("copy Mara 300")


def test_a_character_is_fitted_to_another_tables_rules_and_weapons(home):
    home.service.open("two", bundled("v20"))
    told = home.say("save Mara") + home.say("weapon chain like sap; load Mara", at="two")
    mara = home.fighters("two")["Mara"]
    assert (mara.weapons, mara.traits["athletics"]) == (("chain", "sword", "shotgun"), 3)
    assert "saber is this table's sword" in told
    assert "chain is this table's chain" in told
    assert "Athletics 3, from Dodge" in told


def test_a_library_is_its_owners_alone(home):
    home.say("add Secret Self, str 3; save", ALICE)
    for other in (BOB, TERMINAL):
        assert "empty" in home.say("library", other)
        assert "saved nobody" in home.refusal("load Secret Self", other, at="two")
    assert "not yours" in home.refusal("save Secret Self", BOB)
    assert "not yours" in home.refusal("copy Mara", BOB)
    home.say("load Secret Self", ALICE, at="two")
    assert home.service.head(home.service.open("two")).seating.owners == {1: 1}


@pytest.mark.parametrize("line", ["library", "library; roll 3", "library show Plan B; status"])
def test_neither_the_channel_nor_the_log_is_shown_a_library(home, line):
    home.say("save Mara as Plan B")
    reply = home.run(line)
    public, private = deliver(reply)
    assert "Plan B" in describe(private)
    assert "Plan B" not in json.dumps([public, reply.logged and reply.logged.events])


def test_the_hosts_link_shares_the_terminals_and_a_passing_login_has_none(home):
    home.say("save Mara")
    assert "Mara" in home.say("library", Speaker("web:host", "Storyteller", "host"))
    assert "empty" in home.say("library", Speaker("discord:9", "owner", "host"))
    assert "Log in" in home.refusal("library", Speaker("irc:x/session:1", "guest", passing=True))


def test_saving_again_updates_and_removing_prunes(home):
    home.say("save Mara; save Mara as Old")
    assert "Updated Mara" in home.say("set Mara str 5; save Mara; library remove old")
    assert home.say("library").strip() == "Your library: Mara."
    assert "Strength 5" in home.say("library show Mara", at="two")


def test_a_refused_line_saves_nothing_and_undo_unsaves_nothing(home, monkeypatch):
    assert home.run("save Mara; punch Nobody").refused
    assert "empty" in home.say("library")
    home.say("save Mara")
    home.say("undo")
    assert (home.fighters(), "Mara" in home.say("library")) == ({}, True)
    monkeypatch.setattr(characters, "MOST_CHARACTERS", 1)
    assert "at most 1" in home.refusal("load Mara; save Mara as Twin")


def test_an_export_imports_whole_and_replaces_nobody(home):
    home.say("save Mara; save Mara as Twin")
    export = home.run("library export").seen().events[0]["export"]
    home.say("add Twin, str 1; save Twin", ALICE, at="two")
    told = home.say("library import", ALICE, file=export.encode("utf-16"))
    assert "Added to your library: Mara." in told
    assert "Left as you had them: Twin." in told
    assert home.say("library show Mara", ALICE) == home.say("library show Mara")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"strength":4', '"strength":"4"', "damaged library"),
        ('"nightfight-library":', '"nightfight-library":9', "newer nightfight"),
        ('"name":"Mara"', '"name":"a;b"', "name"),
        ('"rate":1', '"rate":1000000', "rate"),
        ("]}", "", "damaged library"),
    ],
)
def test_a_spoilt_export_is_refused(home, old, new, cause):
    home.say("save Mara")
    export = home.run("library export").seen().events[0]["export"]
    assert cause in home.refusal("library import", ALICE, file=export.replace(old, new))


def test_a_library_is_full_before_its_export_is_too_large_to_import(home):
    guns = [f"gun{number}" for number in range(150)]
    home.say("; ".join(f"weapon {gun} like shotgun" for gun in guns[:75]))
    home.say("; ".join(f"weapon {gun} like shotgun" for gun in guns[75:]))
    home.say(f"set Mara {', '.join(f'weapon {gun}' for gun in guns)}")
    saved = 0
    while not (reply := home.run(f"save Mara as Mara {saved}")).refused:
        saved += 1
    assert (10 < saved < 100, "1.5 MB" in reply.entry.events[0]["message"]) == (True, True)
    export = home.run("library export").seen().events[0]["export"]
    assert home.say("library import", ALICE, file=export.encode()).count("Mara") == saved
    home.say("library remove Mara 0; save Mara as Mara 0")


def test_a_sheet_can_go_straight_into_a_library(home):
    assert "Ines" in home.say("library import", file="Ines: str 3, dex 2, sta 2")
    assert list(home.fighters()) == ["Mara"]


def test_a_tables_own_maneuver_wins_over_these_verbs(home):
    rules = parse('extends = "channel"\n[maneuvers]\nsave = { like = "punch" }', "house")
    home.service.open("two", rules)
    home.say("add Ann; add Bo; inits Ann 5, Bo 1; Ann: save Bo", at="two")
    assert "empty" in home.say("library")


def test_an_import_takes_corrections(home):
    sheet = "Name: Ines\nStr 7, Dex 2, Sta 2\nWeapons: katana, whip"
    home.say('import, gear katana as axe, max trait 7, gear "whip" as chain', file=sheet)
    assert home.fighters()["Ines"].weapons == ("axe", "chain")


def test_a_change_of_edition_lends_the_missing_ability(home):
    assert "Athletics 3, from Dodge" in home.say("rules v20")
    assert home.fighters()["Mara"].traits["athletics"] == 3


def test_the_command_exports_and_imports_and_a_backup_holds_libraries(home, tmp_path):
    home.say("save Mara")
    db, copy, other, file = (str(tmp_path / n) for n in ("tables.db", "copy", "other", "mine.json"))
    nightfight("tables", "backup", copy, "--db", db)
    nightfight("library", "export", "-o", file, "--db", copy)
    nightfight("library", "import", file, "--db", other)
    assert nightfight("library", "--db", other).stdout == "Mara\n"


def test_loading_a_hidden_fighter_gives_away_neither_its_sheet_nor_its_weapon(home):
    home.say("save Mara")
    reply = home.run("load Mara, hidden", at="two")
    assert "chain" in describe(reply.seen().events)
    assert "chain" not in json.dumps(deliver(reply).public)
    assert "Mara" in home.say("add Ann; save Ann as Mara; library", ALICE, at="two")
    assert "chain" not in home.say("library show Mara; status", ALICE, at="two")
