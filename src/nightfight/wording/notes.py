"""The sentences for `note` events.

A part in [brackets] is left out if its amount is secret. One in <these> is advice on what to type.
"""

import re

from nightfight.wording.rolls import Event
from nightfight.wording.spans import Line, Span, names, spans, to_type

NOTES = {
    "abort-fails": "{who} cannot abort in time.",
    "aborts": "{who} aborts.",
    "aborts-by-will": "{who} spends Willpower to abort.",
    "acts": "{who} acts.",
    "aims": "{who} aims at {target}[: +{amount} to the shot].",
    "all-yield": "Everyone has yielded, so nothing happens.",
    "answered": "{who} answers: {item}.",
    "at-bound": "{who}'s {item} can go no further.",
    "asks-cover": "{who} asks for cover: {item}.< Storyteller: {sign}grant or {sign}deny.>",
    "auto-off": "Each turn now waits< for inits>.",
    "auto-on": "Each later turn will roll its own initiative.",
    "away": "{who} is away, and will roll, dodge and pass unasked.",
    "back": "{who} is back.",
    "back-up": "{who} is up at once, with next turn's initiative {item} lower.",
    "beast-down": "{who} masters the Beast.",
    "boosted": "{who}'s {item} rises[ to {amount}].",
    "celerity": "{who} speeds up[: +{amount} to this turn's actions].",
    "celerity-always": "{who} will pay for Celerity as each turn starts.",
    "celerity-next": "{who} will speed up next turn[: +{amount} to its actions].",
    "celerity-off": "{who} will pay for Celerity only when told.",
    "claws": "{who} grows claws.",
    "cornered": "{who} tries to flee, and cannot get away.",
    "cover": "{who}'s cover is now: {item}.",
    "daunted": "{who} dares not attack, and loses the action.",
    "defend-always": "{who} will dodge whenever able.",
    "defend-ask": "{who} will be asked about each attack.",
    "defend-dice": "{who} will keep dice for dodging[: {amount} a turn].",
    "defend-never": "{who} will not dodge.",
    "diablerizes": "{who} drinks at the soul of {target}.",
    "dice-cleared": "The entered dice are cleared.",
    "disarmed": "{who} loses the {item}.",
    "douses": "{who} beats out the flames.",
    "drops": "{who} drops the {item}.",
    "feeds": "{who} feeds on {target}[: {amount} blood].",
    "flees": "{who} flees the fight.",
    "freed": "{who} is free.",
    "gains-generation": "{who} now has generation {amount}.",
    "gives": "{who} gives {target} the {item}.",
    "gives-blood": "{who} gives {target} blood[: {amount}].",
    "going-on": "Play goes on.",
    "heart-missed": "The stake stops short of {who}'s heart.",
    "held-up": "{who}'s move stands, and waits.",
    "hidden": "{who}'s sheet is hidden from the players. What they have seen stays in their log.",
    "holds": "{who} holds {target}.",
    "immobilized": "{who} is immobilized.",
    "immune": "{who} is proof against that ({item}).",
    "initiative-called": (
        "Initiative is called<: finish or strike any post, then type {sign}inits>."
    ),
    "joins": "{who} joins.",
    "keeps-hold": "{who} keeps hold of {target}.",
    "knocked-down": "{who} is knocked down.",
    "loses-hold": "{target} breaks free of {who}.",
    "loses-humanity": "{who} loses a dot of Humanity[, and has {amount}].",
    "loses-turn": "{who} botched, and loses the turn.",
    "lurks": "{who} lies in wait.",
    "lurks-worst": "Of those who lie in wait, {who} is the easiest to notice.",
    "may-wake": "{who}'s torpor has run its course.< Storyteller: {sign}rouse {who}.>",
    "move-dropped": "The move that waited can no longer be made.",
    "needs-comma": "If {item} was not meant as part of the name, undo, and put a comma before it.",
    "no-dice": "{who} has no dice against it.",
    "no-cover": "{who} finds no such cover.",
    "no-hold": "{who} gets no hold on {target}.",
    "no-order": "{who}'s standing order is dropped.",
    "no-room": "{who} can hold no more effects, so there is no {item}.",
    "not-disarmed": "{who} is not disarmed.",
    "on-guard": "{who} is not surprised.",
    "only-a-reminder": "That changes nothing. If you meant {item}, undo.",
    "out": "{who} is out< until join>.",
    "passes": "{who} passes.",
    "pause-off": "Standing orders will not wait for rulings.",
    "pause-on": "After anything that is left to the Storyteller, standing orders will wait.",
    "power-lost": "{who}'s power finds no target, and is lost.",
    "prone": "{who} is prone.",
    "releases": "{who} lets go of {target}.",
    "reloading": "{who} works at reloading the {item}[: {amount} more to go].",
    "reloads": "{who} reloads the {item}[: {amount} in it].",
    "removed": "{who} leaves the table.",
    "renamed": "{who} is now called {item}.",
    "resist-fails": "{who} cannot shake it off.",
    "revealed": "{who}'s sheet is open to the players.",
    "roused": "{who} rises from torpor.",
    "scene-over": "The scene is over.",
    "searches": "{who} looks for the unseen.",
    "sets-aside": "{who} gets ready to {item}[, with a pool of {amount}].",
    "shift-fails": "{who} cannot reach {item}[, which takes {amount}].",
    "skipped": "{who} has no go until turn {item} is over.",
    "sleeps-on": "{who} lies in torpor[; nights to go: {amount}].",
    "spills": "{who} is full, and spills it.",
    "spots": "{who} spots {target}.",
    "staked": "{who} is staked through the heart.",
    "rage-wasted": "Moving takes the whole turn, so {who} loses the actions that Rage bought.",
    "stands": "{who} stands up.",
    "starves": "{who} has no blood to wake on.",
    "still-stunned": "{who} is stunned, and loses the turn.",
    "struggles": "{who} struggles against {target}.",
    "stunned": "{who} is stunned for this turn and the next.",
    "sunproof": "Sunlight does {who} no harm.",
    "table-full": "The table has room for no more.",
    "unharmed": "It does {who} no harm.",
    "unskipped": "{who} is skipped no longer.",
    "untested": "{who} is passed over.",
    "vanishes": "{who} is gone.",
    "withdrawn": "The attack is withdrawn.",
    "yields": "{who} yields.",
    "yields-again": "{who} yields again, and loses the go.",
}
# Notes that are told once for all whom they befall together.
NOTES_OF_SEVERAL = {
    "on-guard": "are not surprised",
    "untested": "are passed over",
    "vanishes": "are gone",
}
_OPTIONAL = re.compile(r"\[(.*?)\]")
_FIELD = re.compile(r"\{(\w+)\}")


def note(event: Event) -> Line:
    template = _OPTIONAL.sub("" if event["amount"] is None else r"\1", NOTES.get(event["what"], ""))
    before, _, rest = template.partition("<")
    advice, _, after = rest.partition(">")
    typing = [to_type(span.text) for span in _filled(advice, event)]
    return _filled(before, event) + typing + _filled(after, event)


def _filled(template: str, event: Event) -> Line:
    # Splitting leaves the fields' names at the odd places.
    return [
        Span(str(event.get(piece, "")), "name" if piece in ("who", "target") else "plain")
        if index % 2
        else Span(piece)
        for index, piece in enumerate(_FIELD.split(template))
        if piece
    ]


def notes(events: list[Event]) -> Line:
    if len(events) == 1:
        return note(events[0])
    return spans(names([e["who"] for e in events]), f" {NOTES_OF_SEVERAL[events[0]['what']]}.")
