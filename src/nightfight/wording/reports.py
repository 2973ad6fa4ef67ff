"""The events that make several lines of their own: the status table, sheets, rules and help."""

from collections.abc import Callable

from nightfight.wording.effects import effect_labels
from nightfight.wording.places import map_lines, point
from nightfight.wording.rolls import Event, boxes, condition_of
from nightfight.wording.sentences import headline, value_of
from nightfight.wording.spans import Line, Span, joined, name, plain, spans, to_type

_HEADINGS = ("", "Init", "Fighter", "Health", "Blood", "WP", "")
_MOST_CHANGES_IN_CHAT = 12


def _in_order(event: Event) -> list[Event]:
    fighters = event["fighters"]
    return [fighters[each] for each in dict.fromkeys([*event["order"], *fighters])]


def stage(state: Event) -> Span:
    """How far the fight has got."""
    turn = state["turn"]
    titles = {
        "peace": "No fight is on",
        "rolling": f"Rolling for turn {turn + 1}",
        "between": f"Turn {turn} is over",
    }
    return Span(titles.get(state["phase"], f"Turn {turn}"), "strong")


def roll_call(event: Event) -> list[tuple[bool, Line]]:
    """A line for each fighter, with whether they are due, for where columns do not line up."""
    return [(fighter["name"] == event["due"], _in_full(fighter)) for fighter in _in_order(event)]


def _in_full(fighter: Event) -> Line:
    place = "" if fighter["initiative"] is None else f"{fighter['initiative']} · "
    blood = [f"blood {fighter['blood']}/{fighter['max_blood']}"] if fighter["max_blood"] else []
    will = [] if fighter["willpower"] is None else [f"WP {fighter['willpower']}"]
    notes = "".join(f", {note}" for note in (*blood, *will, *_notes(fighter)))
    return spans(place, _who(fighter), " ", _health(fighter), notes)


def _state(event: Event, compact: bool) -> list[Line]:
    if not event["fighters"]:
        return [spans("Nobody is at the table. To start: add Mara, brawl 3; npc thug; inits")]
    heading, ordered = spans(stage(event), f" ({event['rules']})"), _in_order(event)
    waiting = [spans("Waiting: ", headline(event["waiting"]))] if event["waiting"] else []
    if compact:
        return [spans(heading, ": ", joined(" | ", [_in_brief(f) for f in ordered])), *waiting]
    rows = [[[Span(text, "dim")] for text in _HEADINGS]]
    rows += [_row(fighter, fighter["name"] == event["due"]) for fighter in ordered]
    return [heading, *_aligned(rows), *waiting]


def _health(fighter: Event) -> Line:
    penalty = (
        f" -{fighter['penalty']}" if fighter["penalty"] and fighter["condition"] == "ok" else ""
    )
    track = spans(boxes(fighter), " ") if fighter["bashing"] is not None else ""
    return spans(track, condition_of(fighter), penalty)


def _gear(fighter: Event) -> list[str]:
    ammo = fighter["ammo"] or {}
    weapons = [f"{w} ({ammo[w]})" if w in ammo else w for w in fighter["weapons"] or ()]
    return [*weapons, fighter["armor"]] if fighter["armor"] else weapons


def _condition(fighter: Event) -> list[str]:
    rage = [f"Rage {fighter['rage']}"] if fighter.get("rage") else []
    at = [f"at {point(fighter['at'])}"] if fighter.get("at") else []
    stirs = fighter.get("beast") and fighter["condition"] == "ok"
    beast = [f"the Beast stirs ({fighter['beast'][1]})"] if stirs else []
    return [*rage, *effect_labels(fighter), *beast, *at]


def _notes(fighter: Event) -> list[str]:
    side = fighter["side"] and f"side {fighter['side']}"
    notes = (*_condition(fighter), *(fighter["plans"] or ()), *_gear(fighter), side)
    return [note for note in (*notes, fighter["hidden"] and "hidden") if note]


def _who(fighter: Event) -> Line:
    return spans(name(fighter["name"]), f" ({fighter['player']})" if fighter["player"] else "")


def _row(fighter: Event, due: bool) -> list[Line]:
    return [
        spans(Span(">", "prompt") if due else ""),
        spans("" if fighter["initiative"] is None else str(fighter["initiative"])),
        _who(fighter),
        _health(fighter),
        spans(f"{fighter['blood']}/{fighter['max_blood']}" if fighter["max_blood"] else ""),
        spans("" if fighter["willpower"] is None else str(fighter["willpower"])),
        spans(Span(", ".join(_notes(fighter)), "dim")),
    ]


def _in_brief(fighter: Event) -> Line:
    blood = [f"blood {fighter['blood']}"] if fighter["max_blood"] else []
    notes = "".join(f", {note}" for note in (*blood, *_condition(fighter), *_gear(fighter)))
    return spans(_who(fighter), " ", _health(fighter), notes)


def _aligned(rows: list[list[Line]]) -> list[Line]:
    from wcwidth import wcswidth

    def width(cell: Line) -> int:
        return max(wcswidth(plain(cell)), 0)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [
            spans(cell, " " * (most - width(cell))) for cell, most in zip(row, widths, strict=True)
        ]
        line = joined("  ", [cell for cell, most in zip(cells, widths, strict=True) if most])
        while line and not line[-1].text.strip():
            line.pop()
        lines.append(line)
    return lines


def _rules(event: Event, compact: bool) -> list[Line]:
    title = spans("The rules are now " if event["new"] else "The rules are ", name(event["name"]))
    changes = [_change(key, *pair) for key, pair in event["changes"].items()]
    if not changes:
        return [spans(title, ".")]
    parent = event["extends"]
    # Whoever switches edition wants to play, not to read the whole of it.
    if event["new"] and len(changes) > _MOST_CHANGES_IN_CHAT:
        return [
            spans(title, ".", to_type(f" For the {len(changes)} differences from {parent}: rules."))
        ]
    title = spans(title, f". They differ from {parent} in: ")
    if compact or len(changes) == 1:
        more = len(changes) - _MOST_CHANGES_IN_CHAT
        said = "; ".join(changes[:_MOST_CHANGES_IN_CHAT]) + (
            f"; and {more} more" if more > 0 else ""
        )
        return [spans(title, said, ".")]
    return [
        spans(title[:-1], title[-1].text.rstrip()),
        *(spans(f"  {change}") for change in changes),
    ]


def _change(key: str, old: object, new: object) -> str:
    if key.count(".") == 1:
        return f"{key} {'added' if new else 'removed'}"
    return f"{key} = {value_of(new)} (was {value_of(old)})"


def _imported(event: Event, compact: bool) -> list[Line]:
    return [
        spans(Span(f"{heading.title()}: ", "strong"), ", ".join(event[heading]))
        for heading in ("read", "assumed", "ignored")
        if event[heading]
    ]


def _lines(event: Event, compact: bool) -> list[Line]:
    return [spans(line) for line in event["lines"] or ["That sheet is hidden."]]


def _library(event: Event, compact: bool) -> list[Line]:
    first, *others = _lines(event, compact)
    advice = event.get("to_type")
    return [spans(first, to_type(f" {advice}")) if advice else first, *others]


def _error(event: Event, compact: bool) -> list[Line]:
    return [[Span(line, "error")] for line in event["message"].split("\n")]


def _odds(event: Event, compact: bool) -> list[Line]:
    from nightfight.wording.odds import odds_lines, ranking_lines

    return (odds_lines if event["type"] == "odds" else ranking_lines)(dict(event), compact)


REPORTS: dict[str, Callable[[Event, bool], list[Line]]] = {
    "state": _state,
    "rules": _rules,
    "imported": _imported,
    "map": map_lines,
    "powers": _lines,
    "library": _library,
    "sheet": _lines,
    "text": _lines,
    "error": _error,
    "odds": _odds,
    "ranking": _odds,
}
