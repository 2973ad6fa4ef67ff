"""Seeded random fights, with the Storyteller interfering at any moment."""

import json
import os
import random
import re

import pytest

from nightfight import describe
from nightfight.language import acting, attacking, beasts, pacing, placing, powers, ruling
from nightfight.rules.model.limits import max_blood
from nightfight.rulesets.load import BUNDLED, bundled
from nightfight.store.codec import dump_state, load_state
from nightfight.store.soundness import check_state
from nightfight.table.draft import InputLine
from nightfight.table.roles import EVERYONE, TERMINAL
from nightfight.table.service import TableService
from nightfight.table.sight import status
from nightfight.views.veil import event_types
from nightfight.wording.notes import NOTES
from nightfight.wording.story import story
from tests import chaos

# For a longer hunt: NIGHTFIGHT_FIGHTS=500 pytest tests/rules/test_random_fights.py
FIGHTS = int(os.environ.get("NIGHTFIGHT_FIGHTS", "3"))
LINES = 200


# Who is there beside the cast, and where: nobody and nowhere, or monsters off, on or half on a map.
SCENES = {
    "fists and guns": (),
    "unplaced": chaos.MONSTERS,
    "placed": (*chaos.MONSTERS, chaos.PLACES[0]),
    "mixed": (*chaos.MONSTERS, chaos.PLACES[1]),
}


def play(rules, seed, scene="fists and guns", *, house_rules=False):
    """Each line of a random fight, as (whether it was offered, the state before, the reply)."""
    rng, service = random.Random(seed), TableService(seed=seed)
    table, more = service.open(rules=bundled(rules)), SCENES[scene]
    for line in (*(chaos.random_settings(rng) if house_rules else ()), *chaos.CAST, *more):
        events = service.run(table, InputLine(line, TERMINAL)).entry.events
        assert events[0]["type"] != "error", events[0]
    for _ in range(LINES):
        state = service.head(table).state
        if offered := rng.random() >= 0.5:
            line = chaos.legal_line(state, rng)
        else:
            line = chaos.wild_line(state, rng, monstrous=bool(more) and rng.random() < 0.7)
        if scene in ("placed", "mixed") and line == "inits" and not state.fighting:
            offered, line = False, f"{more[-1]}; inits"
        if more and rng.random() < 0.05:
            # As after a restart, the next line starts from what was stored.
            service._heads.clear()
        yield offered, state.copy(), service.run(table, InputLine(line, TERMINAL))
    service.close()


def check_in_range(state):
    for fighter in state.fighters.values():
        assert min(fighter.bashing, fighter.lethal, fighter.aggravated) >= 0
        assert fighter.room >= 0
        assert len(fighter.effects) <= 50
        assert (fighter.room == 0) == (fighter.vitality != "ok")
        assert 0 <= fighter.blood <= max_blood(state.rules, fighter)
        assert 0 <= fighter.willpower <= fighter.traits["willpower"]
        for gun, rounds in fighter.ammo.items():
            assert 0 <= rounds <= state.weapons[gun].capacity
        if (held := fighter.scene.holding) is not None:
            assert fighter.able
            assert state.fighters[held].scene.held_by == fighter.id
    assert state.miscount or (state.due is not None) == state.fight.in_turn
    assert state.due is None or state.due.able


def check_line(offered, before, reply):
    state, events, public = reply.head.state, reply.seen().events, reply.seen(EVERYONE).events
    if reply.refused:
        assert state == before
        assert not offered or "dice clear" in events[0]["message"], (reply.entry.text, events)
    check_in_range(state)
    check_state(state)
    assert load_state(json.loads(json.dumps(dump_state(state))), state.rules) == state
    assert json.loads(json.dumps(events)) == events
    assert all(e["what"] in NOTES for e in events if e["type"] == "note")
    for event in (e for e in events if e["type"] in event_types() and e["type"] != "odds"):
        assert event.keys() - {"secrets"} <= event_types()[event["type"]].keys(), event
    assert describe(events), reply.entry
    for seen in (events, public):
        assert "None" not in describe(seen), reply.entry
        assert bool(story(seen, compact=True)) == bool(describe(seen))
    check_no_leak(before, reply)


def check_no_leak(before, reply):
    """Whoever was absent before the line and after it is named in nothing that players get."""
    seen = reply.seen(EVERYONE)
    public = json.dumps([seen.text, seen.events, status(reply.head, EVERYONE)], ensure_ascii=False)
    came_and_went = {e["who"] for e in reply.entry.events if e["type"] == "effect-over"}
    for name in set(before.absent) & set(reply.head.state.absent) - came_and_went:
        if not any(e["type"] in ("log", "undone", "text") for e in seen.events):
            assert not re.search(rf"\b{name}\b", public), (name, reply.entry)
    for name, view in status(reply.head, EVERYONE)[0]["fighters"].items():
        fighter = next(f for f in reply.head.state.fighters.values() if f.name == name)
        if fighter.hidden:
            assert list(view["effects"]) == [e.name for e in fighter.effects if e.visible]


@pytest.mark.parametrize("house_rules", [False, True], ids=["as written", "random settings"])
@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_a_random_fight_never_sticks_or_leaves_its_bounds(rules, seed, house_rules):
    for step in play(rules, seed, house_rules=house_rules):
        check_line(*step)


@pytest.mark.parametrize("scene", ["unplaced", "placed", "mixed"])
@pytest.mark.parametrize("rules", BUNDLED)
@pytest.mark.parametrize("seed", range(max(FIGHTS // 3, 1)))
def test_a_random_fight_of_monsters_never_sticks_or_leaks(rules, seed, scene):
    for step in play(rules, seed, scene, house_rules=seed % 3 == 2):
        check_line(*step)


@pytest.mark.parametrize("rules", BUNDLED)
def test_one_seed_gives_one_transcript(rules):
    def transcript(seed):
        return [describe(reply.seen().events) for _, _, reply in play(rules, seed)]

    assert transcript(1) == transcript(1) != transcript(2)


def test_refused_lines_leave_the_seeded_dice_alone():
    replies = [reply for _, _, reply in play("channel", 3)]
    service = TableService(seed=3)
    table = service.open()
    for line in chaos.CAST:
        service.run(table, InputLine(line, TERMINAL))
    accepted = [reply for reply in replies if not reply.refused]
    assert len(accepted) < len(replies)
    for reply in accepted:
        assert (
            service.run(table, InputLine(reply.entry.text, TERMINAL)).head.state == reply.head.state
        )


@pytest.mark.parametrize("rules", BUNDLED)
def test_every_power_is_played_at_a_random_moment_of_a_random_fight(rules):
    rng, service = random.Random(1), TableService(seed=1)
    table = service.open(rules=bundled(rules))

    def say(line, offered=False):
        before = service.head(table).state.copy()
        check_line(offered, before, reply := service.run(table, InputLine(line, TERMINAL)))
        return reply

    say("; ".join((chaos.CAST[2], *chaos.MONSTERS)))
    for name, power in bundled(rules).powers.items():
        target = rng.choice(["Otto", "Tess", "Hound 1"]) * (power.targets in ("one", "some"))
        say("end scene; remove a; remove b")
        say("; ".join((chaos.CAST[2], *chaos.MONSTERS, rng.choice(["hide b", "hide a", "map"]))))
        if power.timing != "between fights":
            say(f"inits Vera 99{'; effect Vera frenzy' * bool(power.needs)}")
            while (due := service.head(table).state.due).name != "Vera":
                say(f"{due.name}: declare pass")
        declaring = service.head(table).state.fight.phase == "declaring"
        line = f"Vera: {'declare ' * declaring}use {name} {target}"
        assert not say(line + "; Vera: go" * (declaring and power.timing == "action")).refused, name
        for _ in range(4):
            say(chaos.legal_line(service.head(table).state, rng), offered=True)
        say("undo")
    service.close()


def test_the_random_fights_use_every_verb_of_a_fight():
    modules = (acting, attacking, beasts, pacing, placing, powers, ruling)
    unused = {verb.names[0] for module in modules for verb in module.chapter.verbs}
    # One answers a player, and these fights have none. The other must follow an undo at once.
    unused -= {"grant", "redo"}
    for seed in range(60):
        for _, _, reply in play(BUNDLED[seed % 3], seed, list(SCENES)[seed % 4]):
            if not reply.refused:
                unused -= set(reply.entry.text.split())
        if not unused:
            break
    assert not unused
