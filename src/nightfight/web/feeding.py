"""Feeding on the chosen target and giving them blood, as a button for each amount."""

from nightfight.rules import Fighter, OtherMove, after_feeding, drunk, is_open
from nightfight.web.menu import Menu


def offer_feeding(menu: Menu, victim: Fighter) -> None:
    state, fighter, known = menu.state, menu.fighter, menu.in_sight(victim)
    most = state.rules.numbers.feed_blood
    # How much a hidden victim has to lose is a secret.
    amounts = [*range(1, (drunk(state.rules, fighter, victim, most) if known else most) + 1)]
    # Between fights one bite may take it all.
    if known and not state.fighting and victim.body.kind.vampire:
        amounts.append(drunk(state.rules, fighter, victim, victim.blood))
    for points in dict.fromkeys(amounts):
        move = OtherMove(fighter.id, "feed", victim.id, points)
        words = f"feed {menu.spell(victim)} {points}"
        button = menu.add("feed", f"Take {points} blood", words, move)
        if not known:
            button.warning = f"You cannot tell how much {victim.name} can lose. This may kill."
        elif after_feeding(state, move).vitality == "dead":
            button.label += ", and kill"
            button.warning = f"This kills {victim.name}."


def offer_gifts(menu: Menu, taker: Fighter) -> None:
    state, fighter = menu.state, menu.fighter
    if state.fighting and taker.team != fighter.team and not taker.helpless:
        return
    for points in range(1, state.rules.numbers.feed_blood + 1):
        if not is_open(state, gift := OtherMove(fighter.id, "give-blood", taker.id, points)):
            break
        menu.add("gift", f"Give {points} blood", f"give {menu.spell(taker)} {points} blood", gift)
