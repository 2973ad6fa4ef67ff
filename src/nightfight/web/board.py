"""The table and its log as the page draws them, from events that have passed the filter."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from nightfight.rules import Event, Fighter, State, fold, latecomers, plan_attack, recovery
from nightfight.rulesets.editions import title
from nightfight.store.tables import Head
from nightfight.table.roles import Speaker, SpeakerPermissions, Viewer
from nightfight.table.sight import Seen, status
from nightfight.views.status import go_detail
from nightfight.wording.effects import effect_label
from nightfight.wording.rolls import condition_of
from nightfight.wording.sentences import headline
from nightfight.wording.story import story

_PLAIN_NAME = re.compile(r"[A-Z][a-z]{2,}( [A-Z0-9][a-z0-9]*)*")
# Words that some verb reads before it reads a name.
_KEYWORDS = ("from", "clear", "none", "auto", "the")
_STEPS = ("undone", "redone")
_NOBODY_DUE: Event = {
    "need": None,
    "decided": False,
    "awaited": [],
    "paused": False,
    "miscount": None,
}


def spellings(known: Iterable[Fighter]) -> dict[str, str]:
    """Each name as a line must have it: in quotes, if it could be misread among these."""
    return _spellings(tuple((fighter.name, fighter.side or "") for fighter in known))


@lru_cache(maxsize=512)
def _spellings(cast: tuple[tuple[str, str], ...]) -> dict[str, str]:
    names = [fold(each) for name, side in cast for each in (name, side)]
    stems = {name[: space.start()] for name in names for space in re.finditer(" ", name)}

    def spell(name: str) -> str:
        clear = fold(name) not in stems and fold(name).split()[0] not in _KEYWORDS
        return name if clear and _PLAIN_NAME.fullmatch(name) else f'"{name}"'

    return {name: spell(name) for name, _ in cast}


def worded(events: Iterable[Event], *, typed: bool = False) -> list[list[tuple[str, ...]]]:
    """Advice on what to type is only for the answer to a `typed` line."""
    # Plain tuples are written as JSON many times as fast, and no other thread runs meanwhile.
    return [
        [tuple(span) for span in line if typed or span.style != "typing"] for line in story(events)
    ]


def told(seen: Seen) -> dict[str, Any] | None:
    """An entry of the log, if it has anything to show. Who is next is left to the board."""
    lines = worded(event for event in seen.events if event["type"] != "next")
    if seen.text is None and not lines:
        return None
    # Each line that this one takes back or puts back, and whether it is now undone.
    undoes = {e["seq"]: e["type"] == "undone" for e in seen.events if e["type"] in _STEPS}
    said = {"seq": seen.seq, "speaker": seen.speaker, "text": seen.text}
    return said | {"lines": lines, "undoes": list(undoes.items())}


def place(head: Head, speaker: Speaker) -> dict[str, Any]:
    """What is one guest's own. It is kept apart, so that guests can share a board."""
    permissions = SpeakerPermissions(head.state, head.seating, speaker)
    viewer = permissions.viewer
    return {
        "role": "storyteller" if viewer.storyteller else speaker.rank,
        "player": viewer.seat and head.seating.seats[viewer.seat].name,
        "own": [f.name for f in head.state.fighters.values() if permissions.owns(f)],
    }


def board(head: Head, viewer: Viewer) -> dict[str, Any]:
    state, *upcoming = status(head, viewer)
    due = upcoming[0] if upcoming else _NOBODY_DUE
    return {
        "table": head.name,
        "rules_title": title(head.state.rules),
        "seq": head.seq,
        "moved": head.moved,
        **{key: state[key] for key in ("rules", "phase", "turn", "auto_inits", "pause", "areas")},
        **{key: due[key] for key in _NOBODY_DUE},
        "awaited": [_awaited(each, head.state) for each in due["awaited"]],
        "threat": state["waiting"] and headline(state["waiting"]),
        "attacker": state["waiting"] and state["waiting"]["who"],
        "blast": state["waiting"] and _blast(head.state),
        "fighters": list(_fighters(state, head.state)),
    }


def _awaited(view: Event, state: State) -> Event:
    # A detail that the filter took out stays out.
    if not view["detail"] or state.fight.waiting:
        return view
    (fighter,) = (each for each in state.awaited if each.name == view["who"])
    return view | {"detail": go_detail(state, fighter, pointed=True)}


def _blast(state: State) -> dict[str, Any] | None:
    """What the waiting attack would cover on the map."""
    assert state.fight.waiting
    plan = plan_attack(state, state.fight.waiting.attack)
    return {"at": plan.attack.at, "radius": plan.chosen.weapon.blast} if plan.attack.at else None


def _fighters(seen: Event, state: State) -> Iterable[dict[str, Any]]:
    """In the order of initiative, then of arrival. Only those who are `seen` count for anything."""
    known = {f.name: f for f in state.fighters.values() if f.name in seen["fighters"]}
    arrivals = {name: index for index, name in enumerate(known)}
    spelt, late = spellings(known.values()), {fighter.name for fighter in latecomers(state)}
    for name in dict.fromkeys([*seen["order"], *seen["fighters"]]):
        view = seen["fighters"][name]
        yield view | {
            "arrival": arrivals[name],
            "spelt": spelt[name],
            "word": condition_of(view),
            "effects": [_effect(known[name], *each) for each in view["effects"].items()],
            "marks": [mark for mark in view["marks"] if mark not in view["effects"]],
            "late": name in late,
            "cover": known[name].scene.cover,
            "recovery": recovery(state, known[name]) if _may_rise(view) else None,
        }


def _may_rise(view: Event) -> bool:
    # Whether a hidden fighter has the blood for it is a secret.
    return view["condition"] == "incapacitated" and bool(view["blood"])


def _effect(bearer: Fighter, name: str, view: Event) -> dict[str, Any]:
    effect = bearer.effect(name)
    return {
        "name": name,
        "label": effect_label(name, view),
        "changes": view["changes"],
        # Whose power gave it.
        "user": view["source"] if effect and effect.power else None,
    }
