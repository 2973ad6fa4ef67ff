"""The moves open to a fighter, as buttons. The rules say which those are."""

from contextlib import suppress

from nightfight.language.parse import verb_named
from nightfight.rules import (
    Attack,
    Defend,
    Fighter,
    OtherMove,
    Refusal,
    answers,
    can_spend_willpower,
    can_split,
    check_open,
    distance,
    label,
    moves_alone,
    moves_on,
    must_declare,
    plan_attack,
    plan_defence,
    spoken,
    waiting_defences,
)
from nightfight.store.tables import Head
from nightfight.table.roles import Speaker
from nightfight.web.attacks import offer_attacks
from nightfight.web.feeding import offer_feeding, offer_gifts
from nightfight.web.gangs import offer_order
from nightfight.web.ground import offer_travel
from nightfight.web.menu import Button, Choice, Menu
from nightfight.web.options import WILLPOWER, of_any_roll, of_defence
from nightfight.web.powers import offer_powers
from nightfight.web.splits import offer_split
from nightfight.wording.rolls import count

_GROUPS = dict.fromkeys(("celerity", "potence", "boost", "claws", "heal", "rest"), "blood")
_GROUPS |= dict.fromkeys(("control", "steel", "resist"), "will")
_GROUPS |= {"act": "stunt", "shift": "shape", "shift-by-rage": "rage", "rage": "rage"}
# Where the verb and its item would not do.
_LABELS = {
    "cancel": "Withdraw the attack",
    "break": "Break free",
    "claws": "Grow claws",
    "stand": "Stand up",
    "join": "Join the fight",
    "control": "Control the Beast",
    "steel": "Ignore wounds",
    "resist": "Resist Presence",
    "spot": "Look for the unseen",
    "douse": "Put out the fire",
    "shift": "Shift to {}",
    "shift-by-rage": "Shift to {} at once",
    "rage": "One more action",
    "aim": "Aim at {}",
}
_WORDS = {"shift-by-rage": "shift {} rage"}
_AIMED = ("feed", "aim", "diablerize")
_ROLLED = ("act", "break", "diablerize", "flee", "shift")
_COSTS = {
    "set aside": "set aside",
    "guard": "already defending",
    "action": "uses an action",
    "abort": "by an abort",
    "share": "uses a share",
}


def menu_for(head: Head, speaker: Speaker, choice: Choice) -> Menu:
    menu = Menu(head, speaker, choice)
    state, fighter = menu.state, menu.fighter
    open_now, replies = moves_alone(state, fighter), answers(state, fighter)
    up = not replies and (state.due is fighter if state.fighting else fighter.able)
    # Whoever has declared an action chooses no other, but may still have a free move.
    choosing = up and OtherMove(fighter.id, "go") not in open_now
    target = _choose_target(menu) if choosing or (up and fighter.scene.at) else None
    if replies:
        _answers(menu)
    if choosing and state.fighting:
        offer_attacks(menu, target)
        offer_order(menu)
    if choosing and target:
        _aimed(menu, target)
    if up:
        offer_travel(menu, target)
    offer_powers(menu, target, explain=choosing)
    for move in open_now[len(replies) :]:
        _alone(menu, move)
    if can_split(state, fighter):
        offer_split(menu)
    if not can_spend_willpower(state, fighter):
        menu.offer.options = [option for option in menu.offer.options if option != WILLPOWER]
    return menu


def _answers(menu: Menu) -> None:
    state, fighter, chosen = menu.state, menu.fighter, menu.choice.options
    waiting = state.fight.waiting
    assert waiting
    plan = plan_attack(state, waiting.attack)
    known, ways = menu.in_sight(plan.attacker), waiting_defences(state, [fighter])[0]
    for way in ways:
        verb, origin = way.answer.verb, way.source.origin
        try:
            answer = menu.read(f"{verb} {chosen}")
            assert isinstance(answer, Defend)
            plan_defence(state, plan, plan.against(fighter.id), answer)
        except Refusal as refusal:
            menu.offer.obstacle = menu.reason(refusal)
            continue
        button = menu.add("answer", verb.capitalize(), f"{verb} {chosen}", answer)
        button.note = f"{count(answer.dice or way.drawn, 'die', 'dice')}, {_COSTS[origin]}"
        if known and origin != "abort":
            menu.weighable[button.line] = answer
    button = menu.add("answer", "Take", "take", take := Defend(fighter.id, "take"))
    button.note = "no defence"
    if known:
        menu.weighable[button.line] = take
    if ways:
        menu.offer.options = of_defence(max(way.drawn for way in ways))
    for title, habit in (("Always dodge", "always"), ("Never dodge", "never")):
        menu.add("habit", title, f"defend {habit}", take)


def _choose_target(menu: Menu) -> Fighter | None:
    """Whoever is pointed at, aimed at or was last attacked, or else the nearest foe."""
    fighter, offer = menu.fighter, menu.offer
    others = [f for f in menu.state.fighters.values() if f is not fighter and not f.gone]
    offer.yards = {f.name: gap for f in others if (gap := distance(fighter, f)) is not None}
    others.sort(
        key=lambda f: (
            f.team == fighter.team,
            not f.able,
            f.unseen_by(fighter),
            f.name not in offer.yards,
            offer.yards.get(f.name, 0),
        )
    )
    last = fighter.scene.last_attack
    chosen = [f for f in others if f.name == menu.choice.target]
    aimed_at = [f for f in others if f.id == fighter.scene.aim_at]
    before = [f for f in others if last and f.id in last.targets[:1] and f.able]
    # In a fight, an ally is never one tap from being attacked unasked.
    likely = [f for f in others if f.team != fighter.team or not menu.state.fighting]
    target = next(iter(chosen or aimed_at or before or likely), None)
    offer.targets, offer.target = [f.name for f in others], target.name if target else None
    return target


def _aimed(menu: Menu, target: Fighter) -> None:
    """What else can be done to a target, but for attacks, powers and going there."""
    for move in moves_on(menu.state, menu.fighter, target):
        if isinstance(move, OtherMove) and move.verb in _AIMED:
            # Who may feed on whom between fights is a matter of roles, which the language knows.
            with suppress(Refusal):
                menu.read(words := f"{move.verb} {menu.spell(target)}")
                if move.verb == "feed":
                    offer_feeding(menu, target)
                    continue
                button = _plain(menu, "aimed", _title(move.verb, target.name), words, move)
                if move.verb == "diablerize":
                    button.warning = f"This may destroy {target.name}."
    _not_yet_diablerie(menu, target)
    offer_gifts(menu, target)


def _not_yet_diablerie(menu: Menu, target: Fighter) -> None:
    """Show what feeding on a fallen vampire leads to."""
    feeding = any(button.group == "feed" for button in menu.offer.buttons)
    if feeding and target.helpless and target.body.kind.vampire:
        move = OtherMove(menu.fighter.id, "diablerize", target.id)
        try:
            check_open(menu.state, move)
        except Refusal as refusal:
            words = f"diablerize {menu.spell(target)}"
            button = menu.add("aimed", _title(move.verb, target.name), words, move)
            button.obstacle = menu.reason(refusal)


def _title(verb: str, item: str) -> str:
    return _LABELS.get(verb, f"{verb.capitalize()} {{}}").format(item).strip()


def _plain(menu: Menu, group: str, title: str, words: str, move: Defend | OtherMove) -> Button:
    verb = verb_named(menu.state.rules, words.split()[0])
    if move.verb in _ROLLED:
        words += _effort(menu)
    button = menu.add(group, title, words, move)
    button.help = verb.summary if verb else ""
    return button


def _effort(menu: Menu) -> str:
    """What has been chosen to add to any roll. A move that asks for it brings up those options."""
    offer = menu.offer
    offer.options = offer.options or of_any_roll(menu.permissions.viewer.storyteller)
    return f" {menu.choice.effort}"


def _alone(menu: Menu, move: Defend | OtherMove) -> None:
    verb, last = move.verb, menu.fighter.scene.last_attack
    if isinstance(move, Defend):
        _plain(menu, "other", f"Ready a {verb}", verb, move)
    elif verb == "go":
        _declared(menu)
    elif verb == "again" and last:
        button = menu.add("other", f"Again: {spoken(menu.state, last)}", verb + _effort(menu), last)
        if menu.choice.options != menu.choice.effort:
            button.obstacle = "Again cannot take those options. Choose the attack itself."
    elif verb == "pass" and must_declare(menu.state, move):
        _plain(menu, "other", "Pass", "pass auto", move)
    elif verb != "join" or menu.permissions.viewer.storyteller:
        item = label(move.item) if verb == "boost" and move.item else move.item or ""
        words = _WORDS.get(verb, f"{verb} {{}}").format(item.lower()).strip()
        _plain(menu, _GROUPS.get(verb, "other"), _title(verb, item), words, move)


def _declared(menu: Menu) -> None:
    state, meant = menu.state, menu.fighter.turn.declared
    assert meant
    title, words = spoken(state, meant), "go"
    if isinstance(meant, OtherMove) and meant.verb == "act" and meant.item:
        title, words = meant.item, f"go # {meant.item}"
    button = menu.add("ready", f"Go: {title}", words, meant)
    if menu.choice.effort:
        button.obstacle = "This goes as it was declared. Clear the options, or choose it below."
    if isinstance(meant, Attack):
        targets = [state.fighters.get(id_) for id_ in meant.targets]
        if all(target and menu.in_sight(target) for target in targets):
            menu.weighable[button.line] = meant
