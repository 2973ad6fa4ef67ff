"""Powers, the Beast and the passing of nights, in words."""

from collections.abc import Callable

from nightfight.wording.rolls import Event, count
from nightfight.wording.spans import Line, Span, joined, name, names, spans, to_type

_TESTS = {"frenzy": "frenzy", "rotschreck": "Rötschreck"}
# In a chat, more tests of the Beast than this are told by their results alone.
_MOST_TESTS_IN_FULL = 2


def in_context(events: list[Event], compact: bool) -> list[Event]:
    """The events, marked with what their neighbours make needless to say.

    A power takes in its `costs`. A roll that `follows` its announcement names nobody, a result
    that is `evident` from it gives no number, and fighters whom a power brings are `summoned`.
    """
    if not any(event["type"] in ("use", "beast") for event in events):
        return events
    tests = sum(event["type"] == "beast" and not event["hint"] for event in events)
    told: list[Event] = []
    summoned: set[str] = set()
    for at, event in enumerate(events):
        kind, before = event["type"], told[-1] if told else event
        led_by = before["type"] if told and before.get("who") == event.get("who") else None
        if kind in ("blood", "lost") and led_by == "use" and event["on"] in (before["power"], None):
            told[-1] = {**before, "costs": [*before.get("costs", ()), event]}
        elif kind == "roll" and led_by in ("use", "beast") and event["purpose"] == "free":
            briefly = compact and led_by == "beast" and tests > _MOST_TESTS_IN_FULL
            told.append({**event, "follows": not before.get("hint"), "brief": briefly})
        elif kind == "use-result" and led_by == "roll":
            told.append({**event, "evident": before["successes"] == event["successes"]})
        elif kind == "added" and (before["type"] == "use-result" or before.get("summoned")):
            summoned.add(event["who"])
            told.append({**event, "summoned": True})
        elif kind == "initiative" and compact and event["who"] in summoned:
            told.append({**event, "type": "summoned-initiative"})
        elif not (kind == "beast" and event["hint"] and _falls(event["who"], events[at:])):
            told.append(event)
    return told


def _falls(who: str, events: list[Event]) -> bool:
    return any(e["type"] == "wound" and e["who"] == who and e["condition"] != "ok" for e in events)


def summoned_initiative(events: list[Event]) -> Line:
    results = [spans(name(event["who"]), f" ({event['result']})") for event in events]
    return spans("Initiative: ", joined(", ", results), ".")


def _pool(event: Event) -> str:
    pool: str = event.get("pool", "blood")
    return pool if pool == "blood" else pool.title()


def _cost(event: Event) -> str:
    keys = ("spent", "blood") if event["type"] == "blood" else ("amount", "left")
    amount, left = (event[key] for key in keys)
    return f"some {_pool(event)}" if amount is None else f"{amount} {_pool(event)} ({left} left)"


def _used(event: Event) -> Line:
    power = Span(event["power"] or "a power", "strong")
    on = spans(" on ", names(event["targets"])) if event["targets"] else ""
    costs = " and ".join(map(_cost, event.get("costs", ())))
    verb = " completes " if event["resumed"] else " uses "
    return spans(name(event["who"]), verb, power, on, costs and f", for {costs}", ".")


def _result(event: Event) -> Line:
    if event["spared"]:
        return spans("It does nothing to one of lower generation.")
    if event["botch"]:
        return spans("The botch is the Storyteller's call.")
    if not event["worked"]:
        return spans("It fails.")
    evident = event["successes"] is None or event.get("evident")
    return spans(Span("It works", "strong"), "." if evident else f", net {event['successes']}.")


def _to_rule(event: Event) -> Line:
    return spans(
        Span("For the Storyteller to rule on", "prompt"),
        f": {event['text']}" if event["text"] else ".",
    )


def _obeys(event: Event) -> Line:
    master = spans(" ", name(event["source"])) if event["source"] else ""
    order = f": “{event['description']}”" if event["description"] else ""
    return spans(name(event["who"]), " spends the action obeying", master, order, ".")


def _lost(event: Event) -> Line:
    pool = _pool(event)
    if event["amount"] is None:
        return spans(name(event["who"]), f" has less {pool}.")
    what = (
        f"spends {event['amount']} {pool} on {event['on']}"
        if event["on"]
        else f"loses {event['amount']} {pool}"
    )
    return spans(name(event["who"]), f" {what} ({event['left']} left).")


def _beast(event: Event) -> Line:
    who, test, trigger = event["who"], event["test"], event["trigger"]
    if event["hint"]:
        line = f"{event.get('sign', '')}{test} {who} {trigger}"
        return spans("The Beast stirs.", to_type(f" Storyteller: {line}."))
    return spans(name(who), f" fights {_TESTS[test]}", f" ({trigger})." if trigger else ".")


def torpor_length(nights: int) -> str:
    return (
        count(nights, "night")
        if nights < 365
        else f"{nights // 365:,} year{'s' if nights >= 730 else ''}"
    )


POWER_SENTENCES: dict[str, Callable[[Event], Line]] = {
    "use": _used,
    "use-result": _result,
    "to-rule": _to_rule,
    "obeys": _obeys,
    "lost": _lost,
    "beast": _beast,
    "night": lambda e: spans(
        Span("A night passes." if e["nights"] == 1 else f"{e['nights']:,} nights pass.", "strong")
    ),
}
