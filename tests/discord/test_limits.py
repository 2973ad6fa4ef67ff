import pytest

from nightfight.discord import answer
from nightfight.table.hub import MOST_COMMANDS, FloodGate
from tests.discord.server import rendered, until
from tests.discord.standin import ALLEY, ROOF

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("name", "options", "named"),
    [
        ("roll", {"dice": "101"}, "100 dice"),
        ("roll", {"dice": "9" * 3000}, "100 dice"),
        ("odds", {"of": "101 6"}, "100 dice"),
        ("roll", {"dice": "1", "description": "x" * 6000}, "4,000 characters"),
        ("add", {"name": "x" * 61}, "60 characters"),
        ("add", {"name": "x" * 6000}, "60 characters"),
        ("npc", {"kind": "thug", "count": 201}, "200 fighters"),
        ("npc", {"kind": "thug", "count": 2**53}, "9,999"),
        ("do", {"line": "st add " + " ".join(f"<@{n}>" for n in range(11))}, "10 players"),
    ],
)
async def test_past_a_limit_the_answer_is_a_private_refusal_that_names_it(
    server, name, options, named
):
    refused = await server.sam.slash(name, **options)
    assert named in refused.private
    assert len(refused.messages) == 1
    assert not refused.public
    assert (await server.head()).seq == 0


async def test_a_flood_is_refused_and_holds_up_no_other_table(server):
    server.hub.gate = FloodGate(lambda: 0)
    await server.alice.slash("status")
    # Discord sits on the first answer, so the whole flood queues up behind it.
    release = server.discord.hold(f"/api/interactions/{next(server.discord.ids) + 1}/")
    flood = [await server.alice.start("roll", dice="100") for _ in range(3 * MOST_COMMANDS)]
    await until(lambda: server.discord.waiting)
    other = await server.bob.within(ROOF).start("roll", dice="3")
    await until(lambda: other.public)
    assert not any(exchange.public for exchange in flood)
    release.set()
    await until(lambda: all(exchange.messages for exchange in flood))
    assert sum(bool(exchange.public) for exchange in flood) == MOST_COMMANDS - 1
    assert flood[-1].private == "The limit is 30 commands in 10 seconds. Slow down."


async def test_a_flood_of_direct_messages_is_not_answered_in_kind(server):
    server.hub.gate = FloodGate(lambda: 0)
    for _ in range(2 * MOST_COMMANDS):
        await server.alice.alone.write("hello")
    await server.bob.slash("status")
    assert len(server.messages(server.alice.alone.channel)) == MOST_COMMANDS


async def test_a_request_over_discords_rate_limit_is_sent_again(server):
    server.discord.limited = 2
    assert "3 dice" in (await server.alice.slash("roll", dice="3")).public
    server.discord.limited = 2
    await server.elsewhere("roll 4")
    await until(lambda: "4 dice" in server.text())
    assert len(server.discord.refused) == 4


def test_a_deferral_leaves_half_of_the_three_seconds_for_the_network():
    assert answer.PATIENCE <= 1.5


@pytest.fixture
def slowly(fight, monkeypatch):
    """Use a command whose line is not run until it has been deferred."""
    run = fight.hub.run

    async def use(person, name, **options):
        async def late(table, said):
            await until(lambda: exchange.deferred)
            return await run(table, said)

        monkeypatch.setattr(fight.hub, "run", late)
        monkeypatch.setattr(answer, "PATIENCE", 0)
        exchange = await person.start(name, **options)
        return await person.finish(exchange)

    return use


async def test_a_slow_move_is_deferred_and_still_public_with_its_ping_and_buttons(fight, slowly):
    late = await slowly(fight.alice, "punch", target="Hugo")
    assert rendered(late.public).startswith('-# alice> punch "Hugo"\nMara punches Hugo.')
    assert late.private == "Done."
    assert fight.last.pings == {fight.bob.id}
    assert list(fight.last.buttons) == ["Dodge (5 dice)", "Take"]


async def test_a_slow_secret_or_mistake_is_deferred_and_still_private(fight, slowly):
    before = fight.text()
    assert "Strength 3" in (await slowly(fight.alice, "sheet")).private
    assert "Nobody here is called" in (await slowly(fight.alice, "punch", target="Zed")).private
    assert fight.text() == before


async def test_slow_suggestions_are_given_up_since_they_cannot_be_deferred(fight, monkeypatch):
    monkeypatch.setattr(answer, "PATIENCE", 0)
    assert await fight.alice.suggestions("punch", target="") == []


async def test_a_move_whose_interaction_has_lapsed_still_reaches_the_channel(fight):
    await fight.alice.slash("punch", target="Hugo", lapsed=True)
    assert fight.last.channel == ALLEY
    assert "does not dodge" in (await fight.bob.click(fight.last, "Take")).public
