"""Files stored at format 2, with effects running and a power half paid. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from tests.fights import Fight
from tests.programs import nightfight
from tests.release.test_format_1 import play
from tests.web.serving import Served

STORED = Path(__file__).with_name("format-2")
# It opens nothing but the database above.
ALICES_TOKEN = "X2oFMbkPzGc6gfgKDFcFItNstU5PCR4Av6QeGkbpBks"
NEXT_TURN = "end turn; inits Vidal 5, Ines 4, Zoë 3, Fang 2"


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(STORED / "tables.db", tmp_path))


@pytest.fixture(params=["database", "export"])
def fen(request, database):
    if request.param == "export":
        database.unlink()
        assert not nightfight("tables", "import", STORED / "fen.json", "--db", database).stderr
    return lambda *lines: play(database, "fen", *lines)


def effects(state):
    return {
        name: {effect: (of["until"], of["source"]) for effect, of in fighter["effects"].items()}
        for name, fighter in state["fighters"].items()
        if fighter["effects"]
    }


def test_every_fighter_is_as_it_was_left(fen):
    state = fen("status").one("state")
    assert (state["turn"], state["due"]) == (2, "Fang")
    expected = {
        "Ines": {"at": [0, 0], "blood": 9, "clan": "fenborn", "track": 8, "player": "alice"},
        "Zoë": {"at": [30, 4], "blood": 13, "player": "bob"},
        "Vidal": {"at": [40, 0], "blood": 14, "weapons": ["chain"], "hidden": True},
        "Assamite 1": {"at": [60, -5], "generation": 10},
        "Fang": {"at": [45, 0], "kind": "werewolf", "rage": 4},
        "Tentacle 1": {"at": [40, 0], "track": 4},
        "Tentacle 2": {"at": [40, 0], "plans": ["defend never"]},
    }
    fighters = state["fighters"]
    assert {
        name: {key: fighters[name][key] for key in expected[name]} for name in fighters
    } == expected
    assert effects(state) == {
        "Ines": {"preparing": (None, "Ines")},
        "Zoë": {"cursed": (None, None), "preparing": (3, "Zoë"), "shrouded": (None, "Vidal")},
        "Vidal": {"shroud of night": (None, "Vidal")},
        "Assamite 1": {"unseen": (None, None)},
        "Fang": {"crinos": (None, None), "mired": (3, None)},
    }
    # Each starts at 2. Cursed takes 1 Stamina; crinos adds 1 Dexterity, and mired takes it.
    assert (fighters["Zoë"]["traits"]["stamina"], fighters["Fang"]["traits"]["dexterity"]) == (1, 2)


def test_the_powers_complete_and_the_effects_run_out_when_they_were_to(fen):
    third = fen(NEXT_TURN, "status").one("state")
    assert (third["fighters"]["Ines"]["blood"], "Wisp 1" in third["fighters"]) == (8, False)
    assert "mired" in effects(third)["Fang"]
    fourth = fen(NEXT_TURN, "status").one("state")
    assert fourth["fighters"]["Ines"]["blood"] == 7
    wisp = fourth["fighters"]["Wisp 1"]
    assert (wisp["kind"], wisp["traits"]["brawl"], wisp["player"]) == ("spirit", 2, "alice")
    assert {name: set(effects(fourth)[name]) for name in ("Ines", "Zoë", "Fang")} == {
        "Ines": {"haloed"},
        "Zoë": {"cursed", "shrouded", "wolf form"},
        "Fang": {"crinos"},
    }


def test_the_cloud_stays_where_it_was_and_the_summoned_go_with_their_maker(fen):
    state = fen("place Zoë 0; place Fang 30 4", "status").one("state")
    assert [name for name, on in effects(state).items() if "shrouded" in on] == ["Fang"]
    state = fen("remove Vidal", "status").one("state")
    assert list(state["fighters"]) == ["Ines", "Zoë", "Assamite 1", "Fang"]


def test_only_what_lasts_outlives_the_scene(fen):
    state = fen("end scene", "status").one("state")
    assert effects(state) == {"Zoë": {"cursed": (None, None)}, "Fang": {"crinos": (None, None)}}


def test_roles_and_secrets_hold(fen):
    assert fen("<bob> Ines: defend never").one("error")["kind"] == "forbidden"
    seen = fen("<bob> status", "<bob> log 50")
    assert seen.one("state")["fighters"]["Vidal"]["traits"] is None
    assert "Assamite" not in str(seen)
    assert not fen("<sam> Fang: pass").of("error")


def test_the_log_is_there_and_undo_goes_back_to_the_start(fen):
    assert "by the fen witch" in fen("log 50").text
    state = fen("undo", "undo", "status").one("state")
    assert (state["due"], state["fighters"]["Ines"]["blood"]) == ("Ines", 10)
    assert effects(state).keys() == {"Zoë", "Vidal", "Assamite 1", "Fang"}
    state = fen(*["undo"] * 30, "status").one("state")
    assert (state["turn"], state["fighters"]) == (0, {})


def test_the_line_that_was_undone_can_be_redone(database):
    assert play(database, "fen", "redo", "status").one("state")["fighters"]["Fang"]["rage"] == 3


def test_a_power_that_waits_for_a_dodge_goes_on_and_so_does_the_beast(database):
    events = play(database, "crypt", "Hugo: take", "end turn", "inits", "status")
    assert events.roll("Asha", "attack")["faces"] == [9, 9, 9, 9, 2, 2]
    # Two dice for each of the two blood that were declared.
    assert events.roll("Asha", "damage")["pool"] == 4
    assert events.one("state")["fighters"]["Asha"]["blood"] == 11
    assert events.of("roll", who="Tess", purpose="free")[0]["difficulty"] == 7
    assert "nights to go: 362" in play(database, "crypt", "night").text


def test_each_library_is_still_its_owners(database):
    events = play(database, "new", "library", "<alice> library", "load Vidal", "status")
    assert [event["names"] for event in events.of("library")] == [["Vidal"], ["Ines"]]
    assert events.one("state")["fighters"]["Vidal"]["weapons"] == ["chain"]
    with Served(database) as served:
        answer = served.client(ALICES_TOKEN).say("library")
    assert (answer["table"], answer["events"][0]["names"]) == ("fen", ["Ines of the Fen"])


def test_an_exported_library_brings_its_own_weapon(tmp_path):
    database = tmp_path / "new.db"
    assert not nightfight("library", "import", STORED / "library.json", "--db", database).stderr
    events = play(database, "new", "load Vidal", "status", "rule chain")
    vidal = events.one("state")["fighters"]["Vidal"]
    assert (vidal["clan"], vidal["blood"], vidal["traits"]["obtenebration"]) == ("lasombra", 15, 3)
    assert "at 5, damage Str +2 lethal" in events.text


def test_the_house_rule_file_still_loads():
    fight = Fight("add Ines, fenlore 2; Ines: use call the wisp", STORED / "fen.toml")
    assert (fight["Ines"]["blood"], fight["Wisp 1"]["traits"]["brawl"]) == (7, 2)


@pytest.mark.parametrize(("player", "knows"), [("", True), ("<bob> ", False)])
def test_a_log_of_powers_places_and_nights_is_still_told(database, player, knows):
    told = play(database, "sunday", f"{player}log 50").text
    phrases = ("uses command", "runs 7 yards", "Redone", "Rötschreck", "soul", "3 nights pass")
    assert [phrase for phrase in phrases if phrase not in told] == []
    assert ("Assamite 1 rolls: Dex 4" in told) == knows
