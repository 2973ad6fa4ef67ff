import doctest

import icepool
import pytest

from nightfight import odds


def test_the_example_in_the_docstring_is_true():
    result = doctest.testmod(odds)
    assert (result.attempted, result.failed) == (1, 0)


@pytest.mark.parametrize(("firearm", "halved"), [(True, True), (True, False), (False, True)])
@pytest.mark.parametrize(("attack", "dodge", "damage", "soak"), [(30, 20, 12, 18), (8, 0, 0, 0)])
def test_a_large_attack_equals_icepool(attack, dodge, damage, soak, firearm, halved):
    def successes(dice, difficulty):
        return (dice @ icepool.d10.map(lambda face: (face >= difficulty) - (face == 1))).clip(0)

    coin = icepool.Die([0, 1])
    net = (successes(attack, 7) - successes(dodge, 5)).clip(0)
    dealt = net.map(lambda n: (damage + (n - 1) * firearm) @ coin if n else 0)
    levels = (dealt - soak @ coin).clip(0) // (2 if halved else 1)
    ours = odds.attack(attack, 7, dodge, 5, damage, soak, firearm, halved)
    assert ours.levels == {n: levels.probability(n) for n in levels.outcomes()}
    assert ours.hit == net.probability(">", 0)
    assert (sum(ours.levels.values()), ours.unresolved) == (1, 0)


def test_what_a_specialty_leaves_unresolved_is_carried_through_an_attack():
    ours = odds.attack(5, dodge=3, damage=4, soak=2, firearm=True, specialty=True)
    assert ours.unresolved == odds.pool(5, specialty=True).unresolved > 0
    assert sum(ours.levels.values()) + ours.unresolved == 1


def test_changing_an_answer_does_not_change_the_next():
    odds.pool(3).successes.clear()
    assert sum(odds.pool(3).successes.values()) == 1


@pytest.mark.parametrize(
    "arguments",
    [{"attack": bad} for bad in (0, -1, 101, 2.0, "2", None, True)]
    + [{"difficulty": 1}, {"dodge_difficulty": 11}, {"dodge": -1}, {"damage": 101}, {"soak": []}],
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(ValueError, match=f"^{next(iter(arguments))} must be a whole number"):
        odds.attack(**{"attack": 3} | arguments)


@pytest.mark.parametrize("arguments", [(0, 6), (101, 6), (3, 1), (3, 11), (2.5, 6)])
def test_an_impossible_pool_is_refused(arguments):
    with pytest.raises(ValueError, match="must be a whole number"):
        odds.pool(*arguments)
