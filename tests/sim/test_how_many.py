import json
from xml.etree import ElementTree

import pytest

from nightfight.rules import Refusal
from nightfight.sim.encounter import encounter
from nightfight.sim.how_many import how_many
from nightfight.sim.run import simulate
from tests.odds.support import state_after
from tests.sim.support import played
from tests.sim.test_run import sim

ALLEY = """
add Mara, side coterie, str 3, dex 3, melee 3, weapon knife
add Tess ghoul, side coterie, firearms 3, weapon heavy pistol
npc thug 3, side gang, weapon axe
"""


def varied(name="thug", most=None, owned=(), script=ALLEY):
    return how_many(encounter(state_after(script)), owned, name, most)


@pytest.mark.parametrize("name", ["thug", "THUGS", "Thug 2"])
def test_each_count_has_that_many_with_the_same_sheet(name):
    encounters = varied(name).encounters
    assert list(encounters) == [1, 2, 3, 4, 5, 6]
    for count, start in encounters.items():
        gang = [f for f in start.state.fighters.values() if f.side == "gang"]
        assert [f.name for f in gang] == [f"Thug {n + 1}" for n in range(count)]
        assert all("axe" in f.weapons and f.traits == gang[0].traits for f in gang)


def test_more_enemies_are_worse_for_the_players():
    question = varied(most=7)
    answer = question.to_json([played(start, 60) for start in question.encounters.values()])
    few, *_, many = answer["counts"]
    assert few["win"] > 0.75 > 0.25 > many["win"]
    assert few["any_falls"] < many["any_falls"]
    assert all(1 - row["win"] - 1e-9 <= row["any_falls"] for row in answer["counts"])
    assert all(row["any_destroyed"] <= row["any_falls"] for row in answer["counts"])
    assert answer["players"] == ["Mara", "Tess"]


def test_counts_that_share_a_worker_come_out_as_they_would_alone():
    script = f"{ALLEY}\nset Mara obtenebration 3, occult 3, manipulation 3, dominate 1"
    starts = list(varied(most=3, script=script).encounters.values())
    together = simulate(starts, 20, seed=1, jobs=1)
    assert [each.tally for each in together] == [played(start, 20).tally for start in starts]


def test_where_players_own_fighters_only_their_losses_count():
    assert varied(owned={1}).encounters[1].players == {1}


def test_many_counts_are_taken_in_steps():
    assert list(varied(most=30).encounters) == list(range(3, 31, 3))


@pytest.mark.parametrize(
    ("name", "most", "advice"), [("thog", None, "Did you mean Thug"), ("thug", 199, "room for 198")]
)
def test_a_bad_question_is_refused_with_advice(name, most, advice):
    with pytest.raises(Refusal, match=advice):
        varied(name, most)


def test_the_command_prints_and_charts_each_count(tmp_path):
    chart, options = tmp_path / "chart.svg", ("--fights", 10, "--jobs", 1, "--up-to", 2)
    answer = json.loads(
        sim(ALLEY, "--how-many", "thug", "--json", "--chart", chart, *options).stdout
    )
    assert [(row["count"], row["fights"]) for row in answer["counts"]] == [(1, 10), (2, 10)]
    assert list(ElementTree.parse(chart).getroot().itertext()).count("2 \u00d7 Thug") == 2
    assert "--how-many thug --up-to 2" in sim(ALLEY, *options).stderr
