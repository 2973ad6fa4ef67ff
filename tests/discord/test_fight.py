import pytest

from nightfight.table.hub import FloodGate
from tests.discord.server import rendered, until
from tests.discord.standin import ROOF, THREAD

pytestmark = pytest.mark.anyio


async def test_two_players_and_a_storyteller_fight_to_the_end(server):
    alice, bob, sam = server.alice, server.bob, server.sam
    # Nobody plays this fast, so the clock is made to run on.
    server.hub.gate = FloodGate(iter(range(10**6)).__next__)
    await alice.slash("add", name="Mara", items="str 4, dex 4, melee 3, weapon knife, side us")
    await bob.slash("add", name="Hugo", items="dex 3, firearms 3, weapon heavy pistol, side us")
    await sam.slash("npc", kind="thug", count=2, items="side gang")
    await alice.slash("inits")
    assert server.last.text.endswith("**Thug 2** (Storyteller): /inits.")
    assert server.last.pings == {bob.id}
    await bob.slash("inits")
    await sam.slash("inits")
    players, clicks = {"Mara": (alice, "attack"), "Hugo": (bob, "shoot")}, 0
    for _ in range(200):
        if "Only one side is standing. Next: /do end fight, or /inits." in server.last.text:
            break
        state = (await server.head()).state
        player, verb = players.get(state.due and state.due.name, (sam, "punch"))
        if server.last.buttons:
            answer, clicks = await player.click(server.last, "Dodge"), clicks + 1
        elif state.due:
            foes = (f for f in state.fighters.values() if f.able and f.side != state.due.side)
            foe = next(foes, None)
            answer = await (player.slash(verb, target=foe.name) if foe else player.slash("pass"))
        else:
            answer = await sam.slash("inits")
        if "is empty: reload" in answer.private:
            answer = await player.do("reload")
        assert answer.public, answer.private
    await sam.do("end fight")
    assert clicks
    assert "The fight is over" in server.last.text
    fighters = (await server.head()).state.fighters.values()
    assert [fighter.name for fighter in fighters if fighter.able] == ["Mara", "Hugo"]
    (tracker,) = server.trackers()
    await until(lambda: "No fight is on" in server.tracker_text() and not tracker.pinned)
    await until(lambda: not any(message.buttons for message in server.messages()))


async def test_an_exchange_reads_as_it_should(fight):
    await fight.sam.do(
        "dice Mara attack 9 8 7 5 3 2; dice Hugo dodge 7 5 4 3 2; dice Mara damage 8 7 6;"
        " dice Hugo soak 8 1"
    )
    asked = await fight.alice.slash("punch", target="Hugo", description="A wild swing")
    assert asked.public == (
        "“A wild swing” **Mara** punches **Hugo**.\nNext: **Hugo** (<@12>): dodge (5 dice) or take."
    )
    assert list(fight.last.buttons) == ["Dodge (5 dice)", "Take"]
    result = await fight.bob.click(fight.last, "Dodge")
    attack, damage, prompt = result.public.split("\n")
    assert "Dex 3 + Brawl 3 at 6: **9** **8** **7** 5 3 2" in attack
    assert damage.endswith("**Hugo** is Bruised `[/......]`.")
    assert prompt == "Next: **Thug 1** (Storyteller)."
    assert not result.private


async def test_a_roll_needs_no_set_up_in_a_channel_a_thread_or_a_direct_message(server):
    for person in (server.alice, server.alice.within(THREAD), server.alice.alone):
        answer = await person.slash("roll", dice="7 spec", difficulty=8, description="A climb")
        assert "A climb" in answer.public
        assert "7 dice at 8" in answer.public
        assert not answer.deferred
    assert not server.trackers()


async def test_each_channel_has_a_table_of_its_own(fight):
    upstairs = fight.alice.within(ROOF)
    assert "To start: /add" in (await upstairs.slash("status")).public
    await upstairs.slash("add", name="Mara")
    assert [(await fight.head()).name, (await fight.head(ROOF)).name] == ["alley", "roof"]
    assert len((await fight.head(ROOF)).state.fighters) == 1


async def test_talk_gets_no_answer(server):
    await server.alice.write("!roll 7 6\nand some talk")
    await server.alice.slash("roll", dice="1")
    assert len(server.discord.messages) == 1


async def test_status_tells_which_attack_waits_and_offers_its_buttons_again(fight, threat):
    status = await fight.alice.slash("status")
    assert "Waiting: Mara punches Hugo." in rendered(status.public)
    await until(lambda: not threat.buttons)
    assert "does not dodge" in (await fight.bob.click(fight.last, "Take")).public


async def test_a_move_made_elsewhere_is_told_once_with_who_made_it(fight):
    await fight.elsewhere("Mara: punch Hugo")
    await until(lambda: fight.last.buttons)
    assert fight.last.text.startswith("-# Storyteller> Mara: punch Hugo")
    assert fight.last.pings == {fight.bob.id}
    await fight.bob.click(fight.last, "Take")
    assert fight.text().count("Mara: punch Hugo") == fight.text().count("does not dodge") == 1


async def test_what_was_played_while_the_bot_was_off_is_told_when_it_is_back(fight):
    await fight.stop()
    for number in range(25):
        await fight.elsewhere(f"roll 1 # number {number}")
    await fight.start()
    await until(lambda: "number 24" in fight.text())
    assert "Lines before these: 5. To read them: /do log 25" in fight.text()
    assert "number 4”" not in fight.text()
    assert "number 4”" in (await fight.bob.slash("do", line="log 25")).private


async def test_a_channel_changes_tables_and_remembers_it(fight):
    await fight.sam.do("table cellar")
    await fight.restart()
    assert "Nobody is at the table" in (await fight.alice.slash("status")).public
    await fight.sam.do("table alley")
    assert "Next: Hugo" in rendered((await fight.alice.slash("pass")).public)


async def test_a_slow_line_does_not_bring_the_channel_back_to_its_old_table(fight, monkeypatch):
    run, switched = fight.hub.run, []

    async def slowly(table, said):
        reply = await run(table, said)
        if said.text == "pass":
            await until(lambda: switched)
        return reply

    monkeypatch.setattr(fight.hub, "run", slowly)
    slow = await fight.alice.start("pass")
    await until(lambda: "➤ 2" in fight.tracker_text())
    switch = await fight.sam.start("do", line="table cellar")
    switched.append(await until(lambda: switch.public))
    assert "passes" in (await fight.alice.finish(slow)).public
    assert "cellar" in (await fight.alice.slash("do", line="table")).public
