"""The events that each make one sentence or two, whatever stands around them."""

from collections.abc import Callable
from typing import Any

from nightfight.wording.notes import note
from nightfight.wording.places import point
from nightfight.wording.powers import POWER_SENTENCES, torpor_length
from nightfight.wording.rolls import Event, boxes, condition_of, count
from nightfight.wording.spans import (
    MOST_NAMED,
    Line,
    Span,
    Style,
    joined,
    name,
    names,
    spans,
    to_type,
)


def does(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh")) else "s")


def headline(event: Event) -> Line:
    weapon = f" with the {event['weapon']}" if event["weapon"] else ""
    calls = f" ({', '.join(event['calls'])})" if event["calls"] else ""
    who, targets = name(event["who"]), names(event["targets"])
    if event["verb"] == "use":
        return spans(who, " uses ", Span(event["weapon"], "strong"), " on ", targets, calls, ".")
    if event["verb"] == "throw" and event["weapon"]:
        return spans(
            who,
            f" throws the {event['weapon']}",
            spans(" at ", targets) if targets else "",
            calls,
            ".",
        )
    return spans(who, f" {does(event['verb'])} ", targets, weapon, calls, ".")


def health(event: Event) -> Line:
    track = spans(" ", boxes(event)) if event["bashing"] is not None else ""
    word = condition_of(event)
    style: Style = "plain" if event["condition"] == "ok" else "wound"
    length = f" for {torpor_length(event['torpor'])}" if event.get("torpor") else ""
    return spans(name(event["who"]), " is ", Span(word, style), length, track, ".")


def _wound(event: Event) -> Line:
    levels, kind = event["levels"], event["damage_type"]
    left = levels if event.get("damage") is None else max(event["damage"] - event["soaked"], 0)
    if not left:
        return spans("All soaked." if event.get("damage") else "No damage.")
    if event.get("halved"):
        taken = spans(f"{left} {kind}, halved: ", Span(str(levels), "wound"), ".")
    else:
        taken = spans(Span(f"{levels} {kind}", "wound"), ".")
    return spans(taken, " ", health(event)) if levels else taken


def _hazard(event: Event) -> Line:
    source = {"fall": "a fall", "shock": "a shock"}.get(event["source"], event["source"])
    amount = f"{count(event['damage'], 'die', 'dice')} of" if event.get("dice") else event["damage"]
    return spans(
        name(event["who"]),
        f" faces {amount} {event['damage_type']}",
        f" from {source}" if source else "",
        ".",
    )


def _healed(event: Event) -> Line:
    levels = "" if event["levels"] is None else f" {count(event['levels'], 'level')}"
    return spans(name(event["who"]), f" heals{levels}. ", health(event))


def spent(events: list[Event]) -> Line:
    """Blood that several spend alike, as on waking."""
    if len({event["who"] for event in events}) < max(len(events), 2) or not events[0]["spent"]:
        return joined(" ", [_spent_by_one(event) for event in events])
    left: dict[int, list[str]] = {}
    for event in events:
        left.setdefault(event["blood"], []).append(event["who"])
    each = [spans(names(who), f" ({blood} left)") for blood, who in left.items()]
    lead = f"Each spends {events[0]['spent']} blood on {events[0]['on']}: "
    return spans(lead, joined("; ", each), ".")


def _spent_by_one(event: Event) -> Line:
    if event["spent"] is None:
        return spans(name(event["who"]), " spends blood.")
    cost = f" spends {event['spent']} blood on {event['on']} ({event['blood']} left)."
    return spans(name(event["who"]), cost)


def moved(events: list[Event]) -> Line:
    """Fighters who make the same move, one after another."""
    event, who = events[0], sorted({each["who"] for each in events}, key=lambda n: (len(n), n))
    yards = "" if event["yards"] is None else f" {count(event['yards'], 'yard')}"
    where = spans(f" to {point(event['to'])}" if event.get("to") else "")
    if event.get("target"):
        way = " from " if event["away"] else " towards "
        where = spans(way, name(event["target"]), f", now {count(event['gap'], 'yard')} off")
    pace = event["pace"] if who[1:] else does(event["pace"])
    line = spans(names(who), f" {pace}{yards}", where, ".")
    return line if len(who) == len(events) else joined(" ", [moved([each]) for each in events])


def _split(event: Event) -> Line:
    dice = event["dice"] or [None] * len(event["actions"])
    shares = [f"{verb} {n}" if n else verb for verb, n in zip(event["actions"], dice, strict=True)]
    return spans(name(event["who"]), f" splits: {', '.join(shares)}.")


def added(events: list[Event]) -> Line:
    """Fighters who arrive together, and are alike."""
    first = events[0]
    if first.get("summoned"):
        return spans(names([e["who"] for e in events]), " appear." if events[1:] else " appears.")
    about = [first["kind"].replace("kindred", "Kindred")]
    about += (f"{figure} {first[figure]}" for figure in ("generation", "blood") if first[figure])
    join = f"{first.get('sign', '')}join"
    sooner = to_type(f", or now if the Storyteller types {join}")
    late = spans(" They act from the next turn", sooner, ".")
    return spans(
        "Added ",
        names([e["who"] for e in events]),
        f": {', '.join(about)}.",
        late if first["late"] else "",
        _invented(first),
    )


def value_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(value_of, value)) or "none"
    if isinstance(value, dict):
        return " ".join(map(value_of, value.values()))
    return (
        "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    )


def wounds_edited(event: Event) -> bool:
    return any(key in ("bashing", "lethal", "aggravated") for key in event["changes"] or ())


def edited(events: list[Event]) -> Line:
    """Sheets that are changed alike."""
    first, who = events[0], names([event["who"] for event in events])
    if not first["changes"]:
        return spans(who, ": sheet changed." if first["changes"] is None else ": no change.")
    changes = {"now has" if key == "weapons" else key: to for key, to in first["changes"].items()}
    said = "; ".join(
        key if value is True else f"{key} {value_of(value)}" for key, value in changes.items()
    )
    wounds = spans(" ", health(first)) if wounds_edited(first) else ""
    return spans(who, f": {said}.", wounds, _invented(first))


def _invented(event: Event) -> str:
    traits = event.get("invented")
    if not traits:
        return ""
    new = "New traits" if len(traits) > 1 else "A new trait"
    return f" {new}, which only a roll by name will use: {', '.join(traits)}."


def _order(event: Event) -> Line:
    action = "a secret" if event.get("secret") else event["action"] or "none"
    return spans("Standing order for ", names(event["fighters"]), f": {action}.")


def _ruling(event: Event) -> Line:
    who, difficulty = name(event["who"]), event["difficulty"]
    if difficulty is None:
        return spans(who, "'s next rolls have their usual difficulty.")
    amount = f"{difficulty:+}" if event["relative"] else difficulty
    roll = f"{event['purpose']} roll" if event["purpose"] else "roll"
    return spans("The Storyteller rules: ", who, f"'s next {roll} is at difficulty {amount}.")


def _entered(event: Event) -> Line:
    faces = f": {' '.join(map(str, event['faces']))}" if event["faces"] else ""
    needed = event.get("needed")
    line = spans("Dice entered for ", name(event["who"]), f"'s {event['purpose']} roll{faces}.")
    if not needed:
        return line
    warning = Span(f" As things stand it takes {count(needed, 'die', 'dice')}", "error")
    return spans(line, warning, to_type(": dice clear, to start again"), ".")


def _stepped(event: Event) -> Line:
    line = "a secret line" if event["text"] is None else event["text"]
    told = spans(Span(f"{event['type'].title()}: ", "strong"), line, f" ({event['speaker']}).")
    if not event.get("still_hidden"):
        return told
    return spans(told, " Whoever is hidden stays so", to_type(", until reveal"), ".")


def _role(event: Event) -> Line:
    role = "a Storyteller" if event["storyteller"] else "a player"
    return spans(f"{event['player']} is now {role}.")


def next_up(event: Event) -> Line:
    need, awaited = event["need"], event["awaited"]
    sign, lead = event.get("sign", ""), "Next: "
    if wrong := event.get("miscount"):
        return spans(Span(lead, "prompt"), _wrong_dice(wrong, sign))
    if event.get("paused"):
        return spans(Span(lead, "prompt"), f"the Storyteller: your ruling, or {sign}go on.")
    if event["decided"]:
        lead = f"Only one side is standing. Next: {sign}end fight, or "
    if need == "inits":
        return spans(Span(f"{lead}{sign}inits.", "prompt"))
    if not awaited:
        return spans(Span(lead, "prompt"), "wait for the Storyteller.")
    who = [
        spans(name(each["who"]), f" ({each['player']})" if each["player"] else "")
        for each in awaited[:MOST_NAMED]
    ]
    if len(awaited) > MOST_NAMED:
        who.append(spans(f"{len(awaited) - MOST_NAMED} more"))
    asked = {"initiative": f"{sign}inits", "declare": f"{sign}declare an action"}.get(need)
    if need == "answer":
        known = awaited[0]["defences"] if len(awaited) == 1 else None
        choices = [f"{sign}{verb} ({count(n, 'die', 'dice')})" for verb, n in (known or {}).items()]
        asked = f"{', '.join(choices) or sign + 'dodge'} or {sign}take"
    said = "; ".join(filter(None, (asked, awaited[0]["detail"] if len(awaited) == 1 else None)))
    foe: Line = []
    if awaited[0].get("target"):
        foe = spans(
            " Nearest foe: ", name(awaited[0]["target"]), f", {count(awaited[0]['yards'], 'yard')}."
        )
    return spans(Span(lead, "prompt"), joined(", ", who), f": {said}" if said else "", ".", foe)


def _wrong_dice(wrong: Event, sign: str) -> Line:
    fault = "has the wrong number of dice entered"
    if wrong["needed"] is not None:
        fault = f"needs {count(wrong['needed'], 'die', 'dice')}, not the {wrong['entered']} entered"
    remedy = f"Enter them again, or have them rolled: {sign}dice clear"
    return spans(
        "the Storyteller. ", name(wrong["who"]), f"'s {wrong['purpose']} roll {fault}. {remedy}"
    )


SENTENCES: dict[str, Callable[[Event], Line]] = {
    **POWER_SENTENCES,
    "note": note,
    "wound": _wound,
    "hazard": _hazard,
    "healed": _healed,
    "split": _split,
    "order": _order,
    "ruling": _ruling,
    "entered": _entered,
    "undone": _stepped,
    "redone": _stepped,
    "role": _role,
    "threat": headline,
    "declared": lambda e: spans(name(e["who"]), f" declares: {e['action']}."),
    "faded": lambda e: spans(name(e["who"]), f"'s {e['trait'].title()} falls back to {e['dots']}."),
    "weapon": lambda e: spans(
        f"The {e['name']}: {e['summary']}.",
        to_type(f" To arm someone: set NAME weapon {e['name']}."),
    ),
    "no-counterpart": lambda e: spans(
        name(e["who"]), f" keeps the {e['item']}, but these rules have no counterpart for it."
    ),
    "borrowed": lambda e: spans(
        name(e["who"]), f" now has {e['trait'].title()} {e['dots']}, from {e['lender'].title()}."
    ),
    "fight-over": lambda e: spans(
        Span(f"The fight is over, after {count(e['turns'], 'turn')}.", "strong")
    ),
    "owner": lambda e: spans(name(e["who"]), f" is {e['player'] or 'the Storyteller'}'s fighter."),
    "link": lambda e: spans(
        "Within ten minutes, at this table, type this as your other login: ",
        Span(f"link {e['code']}", "strong"),
    ),
    "linked": lambda e: spans(f"Your logins are linked. You are {e['player']}."),
    "table": lambda e: spans("A new table: " if e["new"] else "Table: ", name(e["name"]), "."),
}
