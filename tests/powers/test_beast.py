import pytest

from tests.powers.stage import Stage


@pytest.mark.parametrize(
    ("sheet", "line", "roll"),
    [
        ("self-control 4", "frenzy Hugo", (4, 6)),
        ("self-control 4, blood 2", "frenzy Hugo hunger", (2, 4)),
        ("self-control 4, humanity 1", "frenzy Hugo loved one", (1, 7)),
        ("courage 4, blood 1, lethal 5", "rötschreck Hugo inferno", (4, 9)),
        ("courage 4, humanity 3", "rotschreck Hugo 3", (3, 3)),
        ("brujah", "frenzy Hugo taunt", (3, 6)),
        ("clan Brujah, merit short fuse", "frenzy Hugo", (3, 10)),
        ("merit calm heart", "frenzy Hugo", (5, 6)),
        ("merit calm heart, blood 4", "frenzy Hugo", (4, 6)),
        ("brujah, merit calm heart", "rotschreck Hugo", (3, 6)),
    ],
)
def test_the_dice_of_a_test(sheet, line, roll):
    assert (
        Stage(f"set Hugo {sheet}; effect Hugo dazed, dice -2, diff +1").pool(line, "free", free=1)
        == roll
    )


def test_whoever_is_not_kindred_or_is_immune_is_passed_over():
    stage = Stage("effect Hugo frenzy")
    assert not stage("rotschreck pack").of("roll")
    assert "of frenzy. Choose from hunger" in stage.refused("frenzy Hugo torch")


@pytest.mark.parametrize(("dice", "effects"), [([2, 2, 1], []), ([2, 0], ["frenzy"])])
def test_between_fights_the_rolls_follow_at_once(dice, effects):
    stage = Stage(peace=True)
    stage.play("frenzy Hugo", free=dice)
    assert list(stage.effects("Hugo")) == effects


@pytest.mark.parametrize(
    ("effect", "allowed", "refused"),
    [
        (
            "frenzy",
            ("punch Hugo", "attack Hugo", "boost str", "jog", "claws", "pass"),
            ("shoot Hugo", "flee", "dodge", "act", "aim Hugo", "use majesty"),
        ),
        (
            "rotschreck",
            ("flee", "run", "dodge", "pass"),
            ("punch Hugo", "boost str", "use majesty", "act"),
        ),
    ],
)
def test_what_the_beast_allows_until_willpower_buys_a_turn(effect, allowed, refused):
    stage = Stage(f"set Vera weapon knife, weapon rifle; effect Vera {effect}")
    for line in allowed:
        stage(f"Vera: {line}\nundo")
    for line in refused:
        assert "control" in stage.refused(f"Vera: {line}")
    stage(f"Vera: control; Vera: {refused[0]}")
    stage.next_turn()
    assert "control" in stage.refused(f"Vera: {refused[0]}")


def test_the_frenzied_do_not_defend_and_are_hard_to_dominate():
    stage = Stage("effect Hugo frenzy; Hugo: defend always")
    assert stage.pool("Vera: use command Hugo", "free", free=0) == (6, 7)
    assert stage.rolls("Mara: punch Hugo", damage=0) == "attack 6@6, damage 3@6"


def test_steel_ignores_wounds_for_one_turn():
    stage = Stage("set Vera lethal 4")
    assert stage.pool("Vera: steel; Vera: punch Hugo") == (6, 6)
    stage.next_turn()
    assert (stage.pool("Vera: punch Hugo"), stage["Vera"]["willpower"]) == ((4, 6), 5)


@pytest.mark.parametrize(
    ("line", "hint", "difficulty"),
    [("burn Mara 1", "rotschreck Mara burned", 7), ("sun Mara 1", "rotschreck Mara sunlight", 8)],
)
def test_fire_and_sunlight_call_for_a_test(line, hint, difficulty):
    stage = Stage()
    assert hint in stage(line).text
    assert stage["Mara"]["beast"] == hint.split()[::2]
    stage(hint)
    assert stage["Mara"]["beast"] is None
    assert Stage("rules set beast auto").pool(line, "free", free=1)[1] == difficulty
    assert not Stage("rules set beast off")(line).of("beast")


def test_the_last_blood_calls_for_a_test_that_has_no_dice():
    assert "frenzy Vera hunger" in Stage("set Vera blood 1")("Vera: boost str").text
    stage = Stage("rules set beast auto; set Vera blood 1")
    stage("Vera: boost str")
    assert "frenzy" in stage.effects("Vera")


@pytest.mark.parametrize(
    "since", ["effect Hugo rotschreck", "effect Hugo frenzy", "hurt Hugo 6 lethal unsoaked"]
)
def test_a_test_is_no_longer_called_for_once_it_could_not_be_made(since):
    stage = Stage()
    stage("burn Hugo 1 unsoaked")
    assert stage["Hugo"]["beast"] == ["rotschreck", "burned"]
    stage(since)
    assert stage["Hugo"]["beast"] is None
