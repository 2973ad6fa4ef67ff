from copy import deepcopy

import pytest

from nightfight.table.draft import STALE_BUTTON
from tests.discord.server import Person, until

pytestmark = pytest.mark.anyio


async def test_another_player_or_a_stranger_cannot_answer(fight, threat):
    before = (await fight.head()).seq
    for person in (fight.alice, Person(fight, 14, "eve", nick="bob")):
        answer = await person.click(threat, "Take")
        assert "Hugo is bob's fighter, not yours" in answer.private
        assert not answer.public
    assert (await fight.head()).seq == before
    assert "dodges" in (await fight.bob.click(threat, "Dodge")).public


async def test_the_storyteller_can_answer_for_a_player(fight, threat):
    assert "does not dodge" in (await fight.sam.click(threat, "Take")).public


async def test_a_double_click_counts_once(fight, threat):
    before, shown = (await fight.head()).seq, deepcopy(threat)
    clicks = [await fight.bob.press(shown, label) for label in ("Dodge", "Dodge", "Take")]
    answers = [await fight.bob.finish(click) for click in clicks]
    assert sorted(answer.private for answer in answers) == ["", STALE_BUTTON, STALE_BUTTON]
    assert (await fight.head()).seq == before + 1
    await until(lambda: not threat.buttons)


async def test_an_old_button_does_not_answer_a_new_attack(fight, threat):
    shown = deepcopy(threat)
    await fight.alice.do("cancel")
    await fight.alice.slash("attack", target="Hugo")
    assert (await fight.bob.click(shown, "Take")).private == STALE_BUTTON
    assert "knife" in (await fight.bob.click(fight.last, "Take")).public


async def test_a_button_outlives_a_question_that_changes_nothing(fight, threat):
    await fight.bob.slash("sheet")
    assert "dodges" in (await fight.bob.click(threat, "Dodge")).public


async def test_a_button_survives_a_restart_and_is_then_taken_away(fight, threat):
    await fight.restart()
    assert "dodges" in (await fight.bob.click(threat, "Dodge")).public
    await until(lambda: not threat.buttons)
    assert fight.text().count("dodge (5 dice) or take") == 1


async def test_a_button_of_the_table_that_the_channel_has_left_is_stale(fight, threat):
    shown = deepcopy(threat)
    await fight.sam.do("table cellar")
    await fight.sam.do("add Mara; add Hugo")
    assert (await fight.sam.click(shown, "Take")).private == STALE_BUTTON


async def test_an_answer_given_elsewhere_takes_the_buttons_away(fight, threat):
    await fight.elsewhere("Hugo: take")
    await until(lambda: not threat.buttons and "does not dodge" in fight.text())


async def test_a_spray_at_many_with_long_names_has_five_rows_until_all_have_answered(server):
    names = [f"{letter}{'𝔐' * 59}" for letter in "abcdef"]
    await server.sam.do("; ".join(f"add {name}" for name in names))
    await server.sam.do("add Gunner, dex 5, firearms 5, weapon assault rifle")
    await server.sam.do(f"inits Gunner 9, {', '.join(f'{name} 1' for name in names)}")
    await server.sam.do(f"spray {', '.join(names)} yards 6")
    assert len(server.last.body["components"]) == 5
    for name in names[:-1]:
        label = next(label for label in server.last.buttons if label.endswith("Take"))
        assert label.startswith(name[:20])
        await server.sam.click(server.last, label)
    await server.sam.click(server.last, "Take")
    assert not (await server.head()).state.fight.waiting


async def test_each_defence_of_the_edition_has_its_button(server):
    await server.sam.do("rules v20; add Mara; add Hugo, weapon sword; inits Mara 9, Hugo 3")
    await server.sam.do("Hugo: declare punch Mara; Mara: declare punch Hugo; Mara: go")
    labels = [label.split()[0] for label in server.last.buttons]
    assert labels == ["Dodge", "Block", "Parry", "Take"]
    assert "Hugo" in (await server.sam.click(server.last, "Parry")).public
