"""A state as events: how everyone is, and who must act. Unfiltered; see `veil`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, cast

from nightfight.rules import (
    WHOLE,
    Action,
    Defence,
    Event,
    Fighter,
    Guarded,
    State,
    areas,
    can_be_tested,
    distance,
    effect_view,
    events,
    headline,
    health_of,
    max_blood,
    nearest_foe,
    one_side_left,
    order_obstacle,
    plan_attack,
    spoken,
    waiting_defences,
    wound_penalty,
)
from nightfight.views.events import (
    AreaView,
    Awaited,
    FighterView,
    Map,
    Next,
    Place,
    Status,
    WrongDice,
)


class Owner(NamedTuple):
    seat: int
    name: str


# By fighter. One who is not there is the Storyteller's.
Owners = Mapping[int, Owner]


def state_event(state: State, owners: Owners) -> Status:
    fight, due = state.fight, state.due
    waiting = headline(plan_attack(state, fight.waiting.attack)) if fight.waiting else None
    return {
        "type": "state",
        "rules": state.rules.name,
        "phase": fight.phase,
        "turn": fight.turn,
        "order": [state.fighters[id_].name for id_ in fight.order],
        "due": due.name if due else None,
        "waiting": waiting,
        "auto_inits": state.auto_inits,
        "pause": state.pause,
        "areas": _areas(state),
        "fighters": {
            fighter.name: fighter_view(state, fighter, owners.get(fighter.id))
            for fighter in state.fighters.values()
        },
    }


def guarded(state: State, event: Guarded) -> Event:
    """An event about the whole table, marked with those whom the players must not find in it."""
    absent = state.absent
    return {**event, "secrets": {"unseen": absent}} if absent else dict(event)


def map_event(state: State) -> Map:
    places: list[Place] = [
        {"who": f.name, "at": _at(f)} for f in state.fighters.values() if not f.gone
    ]
    return {"type": "map", "places": places, "areas": _areas(state)}


def _at(fighter: Fighter) -> list[int] | None:
    return list(fighter.scene.at) if fighter.scene.at else None


def _areas(state: State) -> list[AreaView]:
    return [
        {"at": list(area.at), "radius": area.radius, "effect": area.effect, "source": maker.name}
        for maker, _, area in areas(state)
    ]


def _effects(state: State, fighter: Fighter) -> dict[str, events.EffectView]:
    views = {effect.name: effect_view(state, fighter, effect) for effect in fighter.effects}
    for effect in fighter.effects if fighter.hidden else ():
        if not effect.visible:
            cast(Event, views[effect.name])["secrets"] = {"event": [fighter.name]}
    return views


def fighter_view(state: State, fighter: Fighter, owner: Owner | None = None) -> FighterView:
    order = fighter.scene.order
    rules, held_by = state.rules, fighter.scene.held_by
    return {
        "name": fighter.name,
        "player": owner.name if owner else None,
        "side": fighter.side,
        "hidden": fighter.hidden,
        "generation": fighter.generation,
        "traits": fighter.traits | {trait: fighter.dots(trait) for trait in fighter.changes.traits},
        **health_of(state.rules, fighter),
        "penalty": wound_penalty(fighter),
        "blood": fighter.blood,
        "max_blood": max_blood(rules, fighter),
        "willpower": fighter.willpower,
        "prone": fighter.scene.prone,
        "held_by": None if held_by is None else state.fighters[held_by].name,
        "bound": fighter.bound,
        "cover_asked": fighter.scene.cover_asked,
        "away": fighter.away,
        "defend": fighter.defend,
        "always_celerity": fighter.always_celerity,
        "order": spoken(state, order) if order else None,
        "initiative": state.fight.initiative.get(fighter.id),
        "armor": fighter.armor,
        "weapons": list(fighter.weapons),
        "ammo": fighter.ammo.copy(),
        "effects": _effects(state, fighter) if fighter.effects else {},
        "clan": fighter.clan,
        "merits": list(fighter.merits),
        "rage": fighter.rage,
        "at": _at(fighter),
        "summoned": fighter.summoner is not None,
        "beast": _test_called_for(state, fighter),
        "marks": _marks(state, fighter),
        "plans": _plans(state, fighter),
    }


def _test_called_for(state: State, fighter: Fighter) -> list[str] | None:
    """The test of the Beast and its trigger, unless the fighter has since given in or fallen."""
    if not (trigger := fighter.scene.trigger):
        return None
    test = state.rules.triggers[trigger].test
    return [test, trigger] if can_be_tested(state.rules, fighter, test) else None


def _boosted(fighter: Fighter) -> list[str]:
    """The traits that are changed by effects with no name of their own to show."""
    quiet = (c for e in fighter.effects if not e.announced for c in e.changes if c.form == "shift")
    return [f"{trait} {fighter.dots(trait)}" for trait in dict.fromkeys(c.word for c in quiet)]


def _words(*words: object) -> list[str]:
    return [word for word in words if isinstance(word, str)]


def _marks(state: State, fighter: Fighter) -> list[str]:
    """What anyone at the table can tell about a fighter."""
    scene, declared, effects = fighter.scene, fighter.turn.declared, fighter.effects

    def about(relation: str, id_: int) -> str | None:
        other = state.fighters.get(id_)
        return f"{relation} {other.name}" if other and not other.absent else None

    marks = _words(
        scene.prone and "prone",
        scene.held_by and about("held by", scene.held_by),
        scene.holding and about("holding", scene.holding),
        scene.immobilized and "immobilized",
        fighter.staked and fighter.condition != "staked" and "staked",
        fighter.vitality == "torpor" and fighter.condition != "torpor" and "in torpor",
        effects and fighter.effect("stunned") and "stunned",
        effects and fighter.effect("skipped") and "skipped",
        scene.cover and f"{scene.cover} cover",
        scene.cover_asked and f"asks for {scene.cover_asked} cover",
        scene.aim_at and about("aiming at", scene.aim_at),
        effects and fighter.effect("claws") and "claws",
        fighter.away and "away",
        declared and f"declared {spoken(state, declared, openly=fighter.hidden)}",
    )
    for entry in fighter.entered[:5]:
        marks.append(f"dice entered for {entry.purpose}")
    for purpose, ruling in fighter.rulings.items():
        sign = "+" if ruling.relative else ""
        marks.append(f"next {purpose or 'roll'} diff {ruling.amount:{sign}}")
    return marks


def _plans(state: State, fighter: Fighter) -> list[str]:
    """What a fighter has in hand, which a hidden one keeps to itself."""
    turn, order = fighter.turn, fighter.scene.order
    return _words(
        *(_boosted(fighter) if fighter.effects else ()),
        _actions_left(fighter),
        *[f"{action.verb} {action.dice} set aside" for action in turn.set_aside],
        turn.guard is not None and "defending",
        fighter.defend != "ask" and f"defend {fighter.defend}",
        fighter.always_celerity and "celerity always",
        order and f"order: {spoken(state, order)}",
    )


def _actions_left(fighter: Fighter) -> str | None:
    """What is left of a turn, if it is anything but the one usual action."""
    actions = fighter.turn.actions
    if actions.count(WHOLE) == len(actions):
        return None
    left = [_share(action) for action in actions if action.kind == "share"]
    if whole := sum(action.kind in ("whole", "celerity") for action in actions):
        left.append(f"{whole} actions" if whole > 1 else "1 action")
    left += (f"1 for {action.verb}" for action in actions if action.kind == "limited")
    return ", then ".join(left)


def _share(action: Action) -> str:
    if action.dice is None:
        return action.verb or "a share"
    dice = max(action.dice - action.less, 0)
    return (
        f"{action.verb} {dice}" if action.verb else f"{dice} {'die' if dice == 1 else 'dice'} left"
    )


def next_event(state: State, owners: Owners) -> Next | None:
    """Who must act, and how. Outside a fight nobody must, unless entered dice are wrong."""
    fight, miscount = state.fight, state.miscount
    if not (state.fighting or miscount):
        return None
    need = "answer" if fight.waiting else _NEEDS[fight.phase]
    fighters = state.yet_to_roll if need == "initiative" else state.awaited
    defences = waiting_defences(state, fighters) if fight.waiting else [[] for _ in fighters]
    wrong: WrongDice | None = None
    if miscount:
        who, purpose = state.fighters[miscount.who].name, miscount.purpose
        wrong = {
            "who": who,
            "purpose": purpose,
            "needed": miscount.needed,
            "entered": miscount.entered,
        }
    return {
        "type": "next",
        "need": need,
        "decided": _decided(state.fighters.values()),
        "seems_decided": _decided([f for f in state.fighters.values() if not f.absent]),
        "awaited": [
            _awaited(state, fighter, need, owners.get(fighter.id), own)
            for fighter, own in zip(fighters, defences, strict=True)
        ],
        "paused": fight.paused
        and need in ("go", "declare")
        and any(f.scene.order for f in fighters),
        "miscount": wrong,
    }


_NEEDS = {"rolling": "initiative", "declaring": "declare", "acting": "go"}
_NEEDS |= {"between": "inits", "peace": "inits"}


def _decided(fighters: Collection[Fighter]) -> bool:
    # Friends who spar are on one side from the start.
    return one_side_left(fighters) and not all(fighter.able for fighter in fighters)


def go_detail(state: State, fighter: Fighter, *, pointed: bool = False) -> str | None:
    """What is unusual about the go of a fighter who is due."""
    if obstacle := order_obstacle(state, fighter):
        if pointed:
            return f"the order cannot be followed. {obstacle.reason.removesuffix('.')}"
        anew = f"order {fighter.side or fighter.name} ACTION"
        return f"the order cannot be followed. {obstacle.message} Play this go, or: {anew}"
    if declared := fighter.turn.declared:
        # A declared move has a button that says the same.
        return None if pointed else f"go, to {spoken(state, declared)}"
    return _actions_left(fighter)


def _awaited(
    state: State, fighter: Fighter, need: str, owner: Owner | None, defences: list[Defence]
) -> Awaited:
    answers, detail, foe = None, None, None
    if need == "answer":
        answers = {defence.answer.verb: defence.pool.size for defence in defences}
        aborts = any(defence.source.origin == "abort" for defence in defences)
        detail = "to defend is an abort" if aborts else None
    elif need != "initiative":
        detail, foe = go_detail(state, fighter), nearest_foe(state.fighters.values(), fighter)
    return {
        "who": fighter.name,
        "player": owner.name if owner else None,
        "seat": owner.seat if owner else None,
        "defences": answers,
        "detail": detail,
        "target": foe.name if foe else None,
        "yards": distance(fighter, foe) if foe else None,
    }
