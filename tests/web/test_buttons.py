"""What the page is offered, without a browser."""

import random
from contextlib import closing
from fractions import Fraction

import pytest

from nightfight.rules import MOVES
from nightfight.rulesets.load import BUNDLED, bundled
from nightfight.table.draft import InputLine
from nightfight.table.roles import TERMINAL, local_player
from nightfight.table.service import TableService
from nightfight.views.odds import attack_events
from nightfight.web.buttons import menu_for
from nightfight.web.jobs import weigh
from nightfight.web.menu import Choice
from tests.chaos import CAST, MONSTERS

DUEL = "inits Mara 2, Hugo 1"


class Home:
    def __init__(self, *lines, rules="channel"):
        self.service = TableService(seed=1)
        self.table = self.service.open(rules=bundled(rules))
        self.say(*lines)

    def close(self):
        self.service.close()

    @property
    def head(self):
        return self.service.head(self.table)

    def say(self, *lines, speaker=TERMINAL):
        for line in lines:
            reply = self.service.run(self.table, InputLine(line, speaker))
            assert not reply.refused, (line, reply.entry.events)

    def menu(self, fighter="Mara", speaker=TERMINAL, **choice):
        return menu_for(self.head, speaker, Choice(fighter=fighter, **choice))

    def buttons(self, *who, **choice):
        offered = self.menu(*who, **choice).offer.buttons
        return {f"{button.label} {button.weapon}".strip(): button for button in offered}


@pytest.mark.parametrize("placed", [False, True])
@pytest.mark.parametrize("rules", BUNDLED)
def test_every_button_of_a_random_fight_is_taken(rules, placed):
    rng, pressed = random.Random(f"{rules} {placed}"), set()
    places = ["place a 0; place b 9 5; place Otto 1"] if placed else []
    with closing(Home(*CAST, *MONSTERS, *places, rules=rules)) as home:
        for step in range(50):
            state = home.head.state
            names = [fighter.name for fighter in state.fighters.values()]
            if step > 2 and not state.due:
                home.say("inits")
                continue
            point = (rng.randrange(20), rng.randrange(9)) if placed and step % 3 == 0 else None
            actor = state.due.name if state.due else rng.choice(names)
            menu = home.menu(actor, target=rng.choice(names), point=point)
            keys = [(button.label, button.weapon) for button in menu.offer.buttons]
            assert len(set(keys)) == len(keys)
            usable = [button for button in menu.offer.buttons if not button.obstacle]
            for button in usable:
                if (button.group, button.label) not in pressed or rng.random() < 0.1:
                    said = InputLine(button.line, TERMINAL)
                    events = home.service.work_out(home.head, said).entry.events
                    assert events[0]["type"] != "error", (button, events)
                    pressed.add((button.group, button.label))
            groups = {button.group for button in usable} - {"habit"}
            # Turns must go by, and blows be struck.
            pressing = groups & {"ready", "attack", "answer"} if step % 2 else set()
            group = rng.choice(sorted(pressing or groups))
            home.say(rng.choice([button for button in usable if button.group == group]).line)
    assert {group for group, _ in pressed} >= {"power", "attack", "answer", "blood", "other"}


@pytest.mark.parametrize(
    ("setup", "label", "line"),
    [
        (f"effect Mara frenzy; {DUEL}", "Control the Beast", "control"),
        (f"set Mara lethal 3; {DUEL}", "Ignore wounds", "steel"),
        (f"set Hugo presence 5; Hugo: use majesty; {DUEL}", "Resist Presence", "resist"),
        (f"set Mara auspex 1; {DUEL}", "Look for the unseen", "spot"),
        (f"effect Mara burning; {DUEL}", "Put out the fire", "douse"),
        (f"set Mara werewolf; {DUEL}", "Shift to crinos", "shift crinos"),
        (f"set Mara werewolf; {DUEL}", "Shift to crinos at once", "shift crinos rage"),
        (f"set Mara werewolf; {DUEL}", "One more action", "rage"),
        ("set Hugo blood 0, lethal 7", "Diablerize Hugo", "diablerize Hugo"),
        (
            "rules v20; set Hugo blood 2, side a; set Mara side a; inits Mara 1, Hugo 2",
            "Give 1 blood",
            "declare give Hugo 1 blood",
        ),
        ("set Hugo blood 2", "Give 2 blood", "give Hugo 2 blood"),
        (f"set Mara weapon knife; {DUEL}", "Throw knife", "throw knife at Hugo"),
        (f"set Mara weapon molotov; {DUEL}", "Throw molotov", "throw molotov at Hugo"),
        (f"place Mara 0; place Hugo 20; {DUEL}", "Walk to Hugo", "walk to Hugo"),
        (f"place Mara 0; place Hugo 20; {DUEL}", "Jog away", "jog from Hugo"),
        (f"place Mara 0; place Hugo 20; {DUEL}", "Charge", "charge Hugo"),
        (
            f"rules set move-and-act half-run; place Mara 0; place Hugo 20; {DUEL}",
            "Move to Hugo",
            "move to Hugo",
        ),
    ],
)
def test_a_move_has_its_label_and_its_line(setup, label, line):
    with closing(Home("add Mara; add Hugo", setup)) as home:
        assert home.buttons(target="Hugo")[label].line == f"Mara: {line}"
        home.say(f"Mara: {line}")


def test_one_button_sets_those_numbered_alike_on_their_foes():
    cast = "add Mara, side a; npc thug 3, side b; npc lasombra, side b; npc thug, side a"
    with closing(Home(cast, "inits Thug 2 20")) as home:
        assert "order" not in {button.group for button in home.menu("Lasombra 1").offer.buttons}
        home.say(home.buttons("Thug 2")["Thug 1 to 3 attack the nearest foe"].line)
        ordered = [f.name for f in home.head.state.fighters.values() if f.scene.order]
        assert ordered == ["Thug 1", "Thug 2", "Thug 3"]


def test_a_player_has_no_button_to_order_those_whom_they_did_not_summon():
    cast = "add Mara; npc thug 2, side b; assign Thug 1 bob; assign Thug 2 bob"
    with closing(Home()) as home:
        home.say("add Hugo", speaker=local_player("bob"))
        home.say(cast, "inits Thug 2 20")
        groups = {b.group for b in home.menu("Thug 2", local_player("bob")).offer.buttons}
        assert "attack" in groups
        assert "order" not in groups


def test_a_fallen_vampire_is_drained_in_one_press_on_the_way_to_diablerie():
    with closing(Home("add Mara; add Hugo, lethal 7")) as home:
        offered = home.buttons(target="Hugo")
        assert offered["Diablerize Hugo"].obstacle == "Hugo still has 10 blood."
        home.say(offered["Take 10 blood"].line)
        assert not home.buttons(target="Hugo")["Diablerize Hugo"].obstacle


def test_powers_make_room_for_the_moves_of_the_terrified():
    with closing(Home("add Mara, dominate 2; add Hugo", DUEL)) as home:
        assert home.buttons()["Command"].help == "The target spends its next action obeying."
        home.say("effect Mara rotschreck")
        assert {"Command", "Flee"} & home.buttons().keys() == {"Flee"}


def test_every_move_on_a_target_has_a_place_on_the_page():
    """A new one must be added to `_AIMED`, or be given buttons of its own."""
    aimed = {verb for verb, rule in MOVES.items() if rule.takes.startswith("target")}
    assert aimed == {"feed", "aim", "diablerize", "walk", "jog", "run", "move"}


def test_a_move_on_the_map_ends_where_its_button_says():
    with closing(Home("add Mara, at 0; add Hugo, at 60", DUEL)) as home:
        assert home.menu().offer.paces == {"walk": 7, "jog": 26, "run": 26}
        walk = home.buttons(point=(30, 40))["Walk there"]
        assert (walk.at, walk.note) == ((4, 6), "7 yards, ends 43 short")
        home.say(walk.line)
        assert home.head.state.fighters[1].scene.at == walk.at


def test_the_first_target_is_the_nearest_foe_in_sight():
    cast = "add Mara, at 0; add Loner; add Hugo, at 9; add Tess, at 5; add Gil, at 1, unseen"
    with closing(Home(cast)) as home:
        assert home.menu().offer.targets == ["Tess", "Hugo", "Loner", "Gil"]


def test_a_power_that_cannot_be_used_says_why_and_only_on_its_users_go():
    with closing(
        Home("add Mara, presence 1, auspex 1, blood 0; add Hugo, presence 1", DUEL)
    ) as home:
        assert home.buttons()["Awe"].obstacle == "That takes 1 blood, and Mara has 0."
        assert home.buttons()["Heightened senses"].obstacle is None
        assert "Awe" not in home.buttons("Hugo")


def test_a_blasts_odds_are_for_the_one_aimed_at():
    cast = "add Tess mortal, at 9; add Mara, str 4, at 0, weapon grenade; add Hugo, sta 5, at 11"
    with closing(Home(cast, "inits Mara 3, Hugo 2, Tess 1")) as home:
        line, menu = "Mara: throw grenade at Hugo", home.menu(target="Hugo")
        each = attack_events(menu.state, menu.weighable[line])
        means = {odds["target"]: float(Fraction(odds["undodged"]["mean"])) for odds in each}
        assert next(iter(means)) == "Tess"
        assert weigh(menu.state, menu.weighable)[line]["mean"] == means["Hugo"] != means["Tess"]


def test_a_player_gets_no_odds_that_come_from_a_hidden_sheet():
    alice = local_player("alice")
    with closing(Home("add Hugo, hidden, wits 5")) as home:
        home.say("add Mara, obfuscate 4, presence 2, protean 1, stealth 2", speaker=alice)
        home.say(DUEL)
        secret = {"Mara: use vanish", "Mara: use dread gaze on Hugo", "Mara: punch Hugo"}
        assert secret < set(home.menu().weighable)
        weighable = home.menu("Mara", alice).weighable
        assert secret.isdisjoint(weighable)
        assert "Mara: use eyes of the beast" in weighable


def test_between_fights_a_player_is_not_offered_to_feed_on_anyone_else():
    alice = local_player("alice")
    with closing(Home("add Hugo")) as home:
        home.say("add Mara", speaker=alice)
        assert "Take 1 blood" in home.buttons()
        assert "Take 1 blood" not in home.buttons("Mara", alice)


def test_a_hidden_victim_keeps_its_secret_and_every_feeding_is_confirmed():
    alice = local_player("alice")
    with closing(Home("add Tess mortal, hidden, lethal 7")) as home:
        home.say("add Mara, blood 1", speaker=alice)

        def feedings(*who):
            return [(b.label, b.warning) for b in home.buttons(*who).values() if b.group == "feed"]

        assert feedings() == [("Take 1 blood, and kill", "This kills Tess.")]
        unknown = "You cannot tell how much Tess can lose. This may kill."
        assert feedings("Mara", alice) == [(f"Take {n} blood", unknown) for n in (1, 2, 3)]


def test_one_who_is_held_can_split_only_around_breaking_free():
    with closing(Home("add Mara; add Hugo, str 5", DUEL)) as home:
        home.say("Mara: yield; Hugo: grapple Mara diff 2 bonus 30; take")
        first, *others = home.menu().offer.split["shares"]
        assert first["words"] == "break"
        assert {share["note"] for share in others} == {"once free", "once holding"}
