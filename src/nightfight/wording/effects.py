"""Effects in words: as they begin, as they end, and in a fighter's status."""

from nightfight.wording.rolls import Event, count
from nightfight.wording.spans import Line, Span, joined, names, sharing, spans

# Changes that take more room than this are left to `rule`.
_LONGEST_CHANGES = 60
# Effects that a fighter can be said to be. The first sort need no changes to explain them.
_PLAIN_STATES = {
    "frenzy": "in frenzy",
    "rotschreck": "in Rötschreck",
    **{
        state: state
        for state in ("commanded", "in control", "preparing", "struggling", "terrified", "unseen")
    },
}
_STATES = _PLAIN_STATES | {
    state: state
    for state in (
        *("blinded", "blurred", "burning", "entranced", "haunted", "insane", "mesmerized"),
        *("poisoned", "quelled", "resisting", "shrouded", "steeled", "surprised", "transfixed"),
    )
}


def _details(effect: str, view: Event, *more: str) -> str:
    """What is known of an effect, in brackets."""
    description, tally = view["description"], view["tally"]
    if effect == "preparing":
        details = [description, tally and f"{tally} blood to pay"]
    else:
        counted = f"{tally} {'left' if view['changes'] else 'so far'}"
        details = [description and f"“{description}”", tally and counted]
    said = ", ".join(filter(None, (*details, *more, view["lasting"] and "lasting")))
    return f" ({said})" if said else ""


def effect_label(effect: str, view: Event) -> str:
    left = f"{count(view['turns'], 'turn')} left" if view["turns"] else ""
    return effect + _details(effect, view, left)


def effect_labels(fighter: Event) -> list[str]:
    """A fighter's effects with their time left, and those of its marks that are not effects."""
    effects = fighter.get("effects") or {}
    labels = [effect_label(effect, view) for effect, view in effects.items()]
    return [*labels, *(mark for mark in fighter["marks"] if mark not in effects)]


def _are(who: list[str]) -> Line:
    return spans(names(who), " are " if len(who) > 1 else " is ")


def begins(events: list[Event]) -> Line:
    """An effect that several are given alike."""
    first, who = events[0], [event["who"] for event in events]
    effect: str = first["effect"]
    changes = ", ".join(first["changes"])
    if effect in _PLAIN_STATES or len(changes) > _LONGEST_CHANGES:
        changes = ""
    lead = _are(who) if effect in _STATES else spans("Effect on ", names(who), ": ")
    until = "" if first["until"] is None else f", to the end of turn {first['until']}"
    label = Span(_STATES.get(effect, effect), "strong")
    return spans(lead, label, _details(effect, first, changes), until, ".")


def ends(events: list[Event]) -> Line:
    """Effects that end together. Fighters who lose the same ones are named together."""
    bearers = sharing((event["who"], event["effect"]) for event in events)
    if len(bearers) == 1 and (state := _STATES.get(next(iter(bearers)))):
        return spans(_are(*bearers.values()), f"no longer {state}.")
    each = [spans(names(who), f": {effects}") for effects, who in bearers.items()]
    return spans(
        "Effects end for " if events[1:] else "Effect ends for ", joined("; for ", each), "."
    )
