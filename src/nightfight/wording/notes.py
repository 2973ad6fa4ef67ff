"""The sentences for `note` events. A part in [brackets] is left out if its amount is secret."""

import re

from nightfight.wording.rolls import Event
from nightfight.wording.spans import Line, Span

NOTES = {
    "abort-fails": "{who} cannot abort in time.",
    "aborts": "{who} aborts.",
    "aborts-by-will": "{who} spends Willpower to abort.",
    "acts": "{who} acts.",
    "aims": "{who} aims at {target}[: +{amount} to the shot].",
    "all-yield": "Everyone has yielded, so nothing happens.",
    "answered": "{who} answers: {item}.",
    "auto-off": "Each turn now waits for inits.",
    "auto-on": "Each later turn will roll its own initiative.",
    "away": "{who} is away, and will roll, dodge and pass unasked.",
    "back": "{who} is back.",
    "back-up": "{who} is up at once, with next turn's initiative {item} lower.",
    "boosted": "{who}'s {item} rises[ to {amount}].",
    "celerity": "{who} speeds up[: +{amount} to this turn's actions].",
    "celerity-always": "{who} will pay for Celerity as each turn starts.",
    "celerity-next": "{who} will speed up next turn[: +{amount} to its actions].",
    "celerity-off": "{who} will pay for Celerity only when told.",
    "claws": "{who} grows claws.",
    "cornered": "{who} tries to flee, and cannot get away.",
    "cover": "{who}'s cover is now: {item}.",
    "defend-always": "{who} will dodge whenever able.",
    "defend-ask": "{who} will be asked about each attack.",
    "defend-dice": "{who} will keep dice for dodging[: {amount} a turn].",
    "defend-never": "{who} will not dodge.",
    "dice-cleared": "The entered dice are cleared.",
    "disarmed": "{who} loses the {item}.",
    "drops": "{who} drops the {item}.",
    "feeds": "{who} feeds on {target}[: {amount} blood].",
    "flees": "{who} flees the fight.",
    "freed": "{who} is free.",
    "gives": "{who} gives {target} the {item}.",
    "heart-missed": "The stake stops short of {who}'s heart.",
    "hidden": "{who}'s sheet is hidden from the players.",
    "holds": "{who} holds {target}.",
    "immobilized": "{who} is immobilized.",
    "initiative-called": "Initiative is called: finish or strike any post, then type inits.",
    "joins": "{who} joins.",
    "keeps-hold": "{who} keeps hold of {target}.",
    "knocked-down": "{who} is knocked down.",
    "loses-hold": "{target} breaks free of {who}.",
    "loses-turn": "{who} botched, and loses the turn.",
    "no-hold": "{who} gets no hold on {target}.",
    "no-order": "{who}'s standing order is dropped.",
    "not-disarmed": "{who} is not disarmed.",
    "out": "{who} is out until join.",
    "passes": "{who} passes.",
    "prone": "{who} is prone.",
    "releases": "{who} lets go of {target}.",
    "reloading": "{who} works at reloading the {item}[: {amount} more to go].",
    "reloads": "{who} reloads the {item}[: {amount} in it].",
    "removed": "{who} leaves the table.",
    "renamed": "{who} is now called {item}.",
    "revealed": "{who}'s sheet is open to the players.",
    "sets-aside": "{who} gets ready to {item}[, with a pool of {amount}].",
    "skipped": "{who} has no go until turn {item} is over.",
    "staked": "{who} is staked through the heart.",
    "stands": "{who} stands up.",
    "still-stunned": "{who} is stunned, and loses the turn.",
    "struggles": "{who} struggles against {target}.",
    "stunned": "{who} is stunned for this turn and the next.",
    "sunproof": "Sunlight does {who} no harm.",
    "unskipped": "{who} is skipped no longer.",
    "withdrawn": "The attack is withdrawn.",
    "yields": "{who} yields.",
    "yields-again": "{who} yields again, and loses the go.",
}
_OPTIONAL = re.compile(r"\[(.*?)\]")
_FIELD = re.compile(r"\{(\w+)\}")


def note(event: Event) -> Line:
    template = _OPTIONAL.sub("" if event["amount"] is None else r"\1", NOTES.get(event["what"], ""))
    # Splitting leaves the fields' names at the odd places.
    return [
        Span(str(event[piece]), "name" if piece in ("who", "target") else "plain")
        if index % 2
        else Span(piece)
        for index, piece in enumerate(_FIELD.split(template))
        if piece
    ]
