import pytest

from tests.discord.server import until
from tests.discord.standin import ALLEY, ARCHIVED, NO_ACCESS

pytestmark = pytest.mark.anyio
CHANNEL = f"/api/channels/{ALLEY}/"


@pytest.fixture
async def tracker(fight):
    (message,) = await until(fight.trackers)
    await until(lambda: message.pinned)
    return message


async def test_it_is_pinned_and_edited_in_place_even_after_a_restart(fight, tracker):
    assert fight.tracker_text().split("\n")[:2] == [
        "Turn 1",
        "➤ 3 · Mara (alice) [.......] Unhurt, blood 10/10, WP 5, knife",
    ]
    assert tracker.body["embeds"][0]["footer"]["text"] == "Table: alley · Rules: channel"
    await fight.alice.slash("pass")
    await until(lambda: "➤ 2 · Hugo" in fight.tracker_text())
    await fight.restart()
    await fight.elsewhere("hurt Hugo 2 lethal unsoaked")
    await until(lambda: "[XX.....]" in fight.tracker_text())
    assert fight.trackers() == [tracker]


async def test_a_deleted_one_is_posted_again(fight, tracker):
    del fight.discord.messages[tracker.id]
    await fight.alice.slash("pass")
    await until(lambda: "➤ 2 · Hugo" in fight.tracker_text())


async def test_the_next_fight_has_a_new_one(fight, tracker):
    await fight.sam.do("end fight")
    await until(lambda: not tracker.pinned)
    await fight.sam.slash("inits")
    await until(lambda: [message.pinned for message in fight.trackers()] == [False, True])


async def test_it_does_without_the_right_to_pin(server):
    server.discord.refusals[CHANNEL + "messages/pins"] = (403, 50013, "Missing Permissions")
    await server.sam.do("npc thug 2; inits Thug 1 2, Thug 2 1")
    await until(lambda: server.discord.refused)
    await server.sam.slash("pass")
    await until(lambda: "➤ 1 · Thug 2" in server.tracker_text())
    assert len(server.trackers()) == len(server.reports) == 1


async def test_in_a_crowd_it_starts_from_whoever_is_due(server):
    await server.sam.do("npc thug 200; inits Thug 150 20, Thug 160 19")
    await server.sam.slash("pass")
    await until(lambda: server.tracker_text().startswith("Turn 1\n➤ 19 · Thug 160"))
    shown, footer = server.tracker_text().count("\n"), server.trackers()[0].body["embeds"][0]
    assert footer["footer"]["text"].startswith(f"And {200 - shown} more: /status")


@pytest.mark.parametrize("refusal", [NO_ACCESS, ARCHIVED])
async def test_a_channel_that_refuses_is_reported_once_and_play_goes_on(fight, tracker, refusal):
    fight.discord.refusals[CHANNEL] = refusal
    await fight.alice.slash("punch", target="Hugo")
    await fight.elsewhere("Hugo: take")
    # It is given up, rather than tried for ever.
    await fight.remembers("shown", (await fight.head()).seq)
    assert "passes" in (await fight.bob.slash("pass")).public
    (complaint,) = fight.reports[1:]
    assert f"cannot post in channel {ALLEY} (error {refusal[1]})" in complaint
    fight.discord.refusals.clear()
    await fight.sam.slash("pass")
    await until(lambda: "Turn 1 is over" in fight.tracker_text())
