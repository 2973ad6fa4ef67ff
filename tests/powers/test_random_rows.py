"""Seeded random effects, powers and creatures: any house-rule file that loads can be played."""

import random
import re
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest

from nightfight.rules import Refusal, Step
from nightfight.rules.effects.vocabulary import TAGS
from nightfight.rules.model.changes import FORMS
from nightfight.rulesets.document import TABLES, file_key
from nightfight.rulesets.load import BUNDLED, parse
from nightfight.table.draft import InputLine
from nightfight.table.roles import TERMINAL
from nightfight.table.service import TableService
from tests import chaos
from tests.rules.test_random_fights import FIGHTS, check_line
from tests.rulesets.files import toml

ROWS = {
    "effects": ("mired", "haloed", "dazed"),
    "kinds": ("spirit", "golem"),
    "clans": ("fenborn",),
    "merits": ("webbed",),
    "stock": ("wisp", "hulk"),
    "powers": ("sink", "glow", "lure", "drown", "rot", "croak"),
}
TRAITS = ("strength", "dexterity", "stamina", "wits", "willpower", "brawl", "fenlore", "courage")
TRAITS += ("generation", "blood", "celerity", "fortitude", "potence", "humanity", "levels", "rage")
FACTS = ("living", "vampire", "no willpower", "other", "mortal", "spirit")
EFFECTS = (*ROWS["effects"], "stunned", "frenzy", "unseen", "preparing", "struggling", "burning")
WHAT = {
    "effect": EFFECTS,
    "lift": EFFECTS,
    "summon": ROWS["stock"],
    "test": ("frenzy", "rotschreck"),
}
WORDS = {
    **dict.fromkeys(("only", "but", "willpower_on", "no_roll_on"), FACTS),
    **dict.fromkeys(("needs", "forms", "form", "tags", "group"), EFFECTS),
    "kind": (*ROWS["kinds"], "kindred", "werewolf", "animal"),
    "clan": ROWS["clans"],
    "merits": ROWS["merits"],
    "weapons": ("knife", "shotgun", "molotov"),
    "armor": ("vest",),
    "same_as": ("claws", "stand", "pass", "flee"),
    "discipline": ("fenlore",),
}


def change(rng):
    form = rng.choice(list(FORMS.values()))
    others = TRAITS if form.pattern.startswith(("WORD", "daunts")) else (*TAGS, *EFFECTS)
    others += ("actions", "wounds", "soak", "harm", "holds", "hits", "wounded", "source acts")
    text = form.pattern.replace("+N", f"{rng.choice([-50, -2, 0, 1, 50]):+}")
    text = text.replace("N", str(rng.choice([0, 1, 3, 50])))
    narrowed = form.narrows and rng.random() < 0.3
    condition = f" {rng.choice(['with', 'without', 'unless'])} {rng.choice(list(TAGS))}" * narrowed
    return text.replace("WORD", rng.choice(form.words or others)) + condition


def value(rng, column, kind):
    origin, arguments = get_origin(kind), [a for a in get_args(kind) if a is not type(None)]
    if origin is Annotated:
        low, high = arguments[1].low, arguments[1].high
        return rng.choice([low, high, low + 1, low + 1, low + 2, low + 3])
    if origin is Literal:
        return rng.choice(arguments)
    if origin is tuple:
        return [value(rng, column, arguments[0]) for _ in range(rng.randint(1, 3))]
    if origin is dict:
        return {rng.choice(TRAITS): value(rng, column, arguments[1])}
    if arguments:
        return value(rng, column, rng.choice(arguments))
    if kind is Step:
        step = row(rng, Step, "do")
        return step | {"what": rng.choice(WHAT.get(step["do"], [""]))}
    if kind is bool:
        return rng.random() < 0.5
    return change(rng) if column == "changes" else rng.choice(WORDS.get(column, TRAITS))


def row(rng, shape, *required):
    return {
        file_key(column): value(rng, column, kind)
        for column, kind in get_type_hints(shape, include_extras=True).items()
        if column != "aliases" and (column in required or rng.random() < 0.2)
    }


def random_rules(rng):
    """Rows that have mistakes are drawn again, until there are none."""
    document = {"extends": rng.choice(BUNDLED)} | {table: {} for table in ROWS}
    wrong = [(table, name) for table, names in ROWS.items() for name in names]
    while True:
        for table, name in wrong:
            required = ("discipline", "steps", "targets", "changes", "kind")
            level = {"level": 1} if table == "powers" else {}
            document[table][name] = row(rng, TABLES[table], *required) | level
        try:
            return parse(toml(document), "fen.toml"), document
        except Refusal as refusal:
            wrong = dict.fromkeys(re.findall(r"^fen\.toml: (\w+)\.(\w+)", refusal.message, re.M))
            if not wrong:
                raise


def own_line(state, rng):
    names = [fighter.name for fighter in state.fighters.values()] or ["Nobody"]
    (a, b), power = rng.choices(names, k=2), rng.choice(ROWS["powers"])
    aim = rng.choice(["", b, b, f"{a}, {b}", "at 2 2", f"{b} blood 2"])
    who = state.due.name if state.due else a
    return rng.choice(
        [
            *[f"{who}: {'declare ' * (state.fight.phase == 'declaring')}use {power} {aim}"] * 4,
            *(f"{who}: odds use {power} {aim}", f"{who}: odds {b}", f"powers {a}"),
            f"effect {a} {rng.choice(ROWS['effects'])}, for 1",
            f"npc {rng.choice(ROWS['stock'])}, side a",
            f"set {a} {rng.choice([*ROWS['kinds'], 'clan fenborn', 'merit webbed', 'kindred'])}",
            f"rule {rng.choice(rng.choice(list(ROWS.values())))}",
        ]
    )


@pytest.mark.parametrize("seed", range(2 * FIGHTS))
def test_any_rows_that_load_play_a_fight(seed):
    rng, service = random.Random(seed), TableService(seed=seed)
    rules, document = random_rules(rng)
    print(toml(document))
    table, played = service.open(rules=rules), 0
    for line in (*(f"{each}, fenlore 1" for each in chaos.CAST), *chaos.PLACES[: seed % 2]):
        assert not service.run(table, InputLine(line, TERMINAL)).refused
    for _ in range(100):
        state = service.head(table).state.copy()
        if len(state.fighters) > 30:
            line = "end scene"
        else:
            wild = chaos.wild_line(state, rng, monstrous=rng.random() < 0.5)
            line = rng.choice(
                [own_line(state, rng)] * 2 + [chaos.legal_line(state, rng)] * 2 + [wild]
            )
        print(line)
        check_line(False, state, reply := service.run(table, InputLine(line, TERMINAL)))
        played += not reply.refused
    service.close()
    assert played > 10
