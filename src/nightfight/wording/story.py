"""A run of events as lines: which sentence goes where, and how much of each roll to show."""

from collections.abc import Iterable

from nightfight.wording.effects import begins, ends
from nightfight.wording.notes import NOTES_OF_SEVERAL, notes
from nightfight.wording.places import placed
from nightfight.wording.powers import in_context, summoned_initiative
from nightfight.wording.reports import REPORTS
from nightfight.wording.rolls import Event, arithmetic, faces_of
from nightfight.wording.sentences import (
    SENTENCES,
    added,
    does,
    edited,
    headline,
    health,
    moved,
    next_up,
    spent,
    wounds_edited,
)
from nightfight.wording.spans import Line, Span, joined, name, plain, spans, to_type

# Notes that start something, rather than follow from what went before.
_FRESH_NOTES = (
    "passes",
    "yields",
    "yields-again",
    "sets-aside",
    "acts",
    "aims",
    "joins",
    "searches",
    "lurks",
    "lurks-worst",
    "douses",
    "diablerizes",
)
_FRESH = (
    "threat",
    "hazard",
    "split",
    "declared",
    "order",
    "no-counterpart",
    "use",
    "obeys",
    "beast",
    "night",
)
# What happens alike to several fighters is told once.
_GATHERED = {
    "added": added,
    "edited": edited,
    "placed": placed,
    "move": moved,
    "blood": spent,
    "effect": begins,
    "effect-over": ends,
    "summoned-initiative": summoned_initiative,
}
_ROLL_LABELS = {"damage": "Damage", "soak": "Soak", "knockdown": "Balance"}
_MOST_FACES_IN_ORDER = 40
_MOST_LISTED_AT_THE_END = 5


def describe(events: Iterable[Event]) -> str:
    """Events as plain text. Types that it does not know are left out."""
    return "\n".join(map(plain, story(events)))


def story(
    events: Iterable[Event], *, compact: bool = False, every_die: bool = False, sign: str = ""
) -> list[Line]:
    """Events as styled lines; `compact` makes as few as a chat needs.

    That tells an attack made under a standing order by its results alone, unless `every_die`.
    The `sign` is what a chat's commands start with.
    """
    signed = [{**event, "sign": sign} if sign else event for event in events]
    teller = _Teller(in_context(signed, compact), compact, every_die)
    for index, event in enumerate(teller.events):
        teller.tell(index, event)
    return [line for line in teller.lines if line]


def tells(kind: str) -> bool:
    """Whether there are words for events of this type."""
    return kind in (*_GATHERED, *REPORTS, *SENTENCES) or hasattr(_Teller, _method(kind))


def _method(kind: str) -> str:
    return f"_on_{kind}".replace("-", "_")


def echo(speaker: str, text: str | None) -> Line:
    """A line as it was said, to stand above its result."""
    return [Span(f"{speaker}> {'(a secret)' if text is None else text}", "dim")]


class _Teller:
    def __init__(self, events: list[Event], compact: bool, every_die: bool) -> None:
        self.events, self.compact, self.every_die = events, compact, every_die
        self.lines: list[Line] = [[]]
        # Whether the attack in hand is told by its results alone.
        self.brief = False
        self.targets_told = 0
        self.initiative: dict[str, Event] = {}
        self.ties: dict[str, list[int]] = {}
        self.alike: list[Event] = []
        self.last_turn = max((i for i, e in enumerate(events) if e["type"] == "turn"), default=-1)

    def say(self, *pieces: str | Span | Line) -> None:
        self.lines[-1] += spans(" " if self.lines[-1] else "", *pieces)

    def start_line(self, *, even_in_chat: bool = False) -> None:
        if self.lines[-1] and (even_in_chat or not self.compact):
            self.lines.append([])

    def block(self, lines: list[Line]) -> None:
        self.lines += [*lines, []]

    def tell(self, index: int, event: Event) -> None:
        kind = event["type"]
        if index and event.get("line") != self.events[index - 1].get("line"):
            self.start_line(even_in_chat=True)
        if kind in _GATHERED or (kind == "note" and event["what"] in NOTES_OF_SEVERAL):
            self._gather(index, event)
        elif kind in REPORTS:
            self.block(REPORTS[kind](event, self.compact))
        elif kind == "wound" and index and _lands_whole(self.events[index - 1], event):
            self.say(health(event))
        elif kind in SENTENCES:
            if kind in _FRESH or event.get("what") in _FRESH_NOTES:
                self.brief = False
                self.start_line()
            self.say(SENTENCES[kind](event))
        elif method := getattr(self, _method(kind), None):
            method(index, event)

    def _on_understood(self, index: int, event: Event) -> None:
        self.say(Span(f"[{event['text']}]", "dim"))
        self.start_line()

    def _on_description(self, index: int, event: Event) -> None:
        self.say(Span(f"“{event['text']}”", "dim"))
        self.start_line()

    def _gather(self, index: int, event: Event) -> None:
        self.alike.append(event)
        later = (self.events[at] for at in range(index + 1, len(self.events)))
        # Each of the summoned has a roll before its initiative.
        skipped = "roll" if event["type"] == "summoned-initiative" else None
        following = next((each for each in later if each["type"] != skipped), None)
        if following is None or _gist(following) != _gist(event):
            # The others follow on from whatever caused them.
            if event["type"] in ("added", "edited", "placed", "move") and not event.get("summoned"):
                self.brief = False
                self.start_line()
            if event["type"] == "effect-over" and self._ends_scene(index):
                self.say("The scene's effects end.")
            else:
                self.say(_GATHERED.get(event["type"], notes)(self.alike))
            self.alike = []

    def _ends_scene(self, index: int) -> bool:
        """Whether the effects in hand are a crowd that go with the fight."""
        if len(self.alike) <= _MOST_LISTED_AT_THE_END:
            return False
        before = reversed(self.events[: index + 1 - len(self.alike)])
        cause = next((e for e in before if e.get("what") != "vanishes"), None)
        return cause is not None and cause["type"] == "fight-over"

    def _on_attack(self, index: int, event: Event) -> None:
        self.brief = self.compact and event["ordered"] and not self.every_die
        self.targets_told = 0
        self.start_line(even_in_chat=index > 1 or self.brief)
        self.say(headline(event))
        if not event["rolled"]:
            self.say("It needs no roll.")

    def _on_outcome(self, index: int, event: Event) -> None:
        target, defence, net = name(event["target"]), event["defence"], event["net"]
        if defence in ("take", "cannot"):
            self._turn_to_next_target()
        self.targets_told += 1
        if not self.brief and event["dealt"] and defence in ("take", "cannot"):
            self.say(target, " does not dodge." if defence == "take" else " cannot dodge.")
        if not event["hit"]:
            stopped = event["dealt"] and not net
            missed = spans(target, " is missed.") if self.targets_told > 1 else "Miss."
            self.say(spans(target, " escapes.") if stopped else "Not enough." if net else missed)
        else:
            self.say(Span("Hit", "strong"), "." if self.brief else f", net {net}.")
        if event.get("could_split"):
            advice = to_type(f"; “split punch and {defence}” beforehand would have kept it")
            self.say(f"The {defence} costs ", target, "'s go", advice, ".")
        elif event.get("cost_go") and not self.brief:
            self.say(f"The {defence} costs ", target, "'s go.")
        elif not (event["dealt"] or self.brief or defence in ("take", "cannot")):
            self.say(target, f"'s {defence} is spent all the same.")
        if event["hit"] and not self.brief:
            self.start_line(even_in_chat=len(self.lines) < 2)

    def _turn_to_next_target(self) -> None:
        if self.targets_told and not self.brief:
            self.start_line()

    def _on_roll(self, index: int, roll: Event) -> None:
        purpose, who = roll["purpose"], roll["who"]
        if purpose == "dodge":
            self._turn_to_next_target()
        if purpose == "tiebreak":
            self.ties.setdefault(who, []).append(roll["successes"])
        elif purpose == "initiative":
            self.initiative[who] = roll
        elif purpose == "location":
            entered = ", entered" if roll["entered"] else ""
            face = "" if self.brief else f" ({roll['successes']}{entered})"
            self.say(f"In the {roll['location']}{face}.")
        elif roll["successes"] is None:
            # Even its result is a secret. Whether it worked comes next.
            return
        elif self.brief and purpose in ("damage", "soak"):
            entered = " (entered)" if roll["entered"] else ""
            self.say(f"{_ROLL_LABELS[purpose]} {roll['successes']}{entered}.")
        else:
            reason = f" ({roll['reason']})" if roll.get("reason") else ""
            sums = arithmetic(
                roll, brief=self.brief or (roll.get("brief", False) and not self.every_die)
            )
            lead = _lead(roll) or ("Attack: " if self.brief or roll["faces"] is None else "")
            self.say(lead, sums, reason, ".")

    def _on_initiative(self, index: int, event: Event) -> None:
        self.brief = False
        roll = self.initiative.get(event["who"])
        if event["given"]:
            self.initiative.pop(event["who"], None)
        elif not (self.compact and index < self.last_turn):
            self.start_line()
            lost = f" Knocked down, less {event['lost']}: {event['result']}."
            sums = arithmetic(roll) if roll else "no dice"
            self.say(
                name(event["who"]), "'s initiative: ", sums, ".", lost if event["lost"] else ""
            )

    def _on_turn(self, index: int, event: Event) -> None:
        rolls = [self.initiative.get(who) for who in event["order"]]
        faces = sum(len(roll["faces"] or ()) for roll in rolls if roll)
        places = []
        for who, result, roll in zip(event["order"], event["results"], rolls, strict=True):
            shown = self.compact and faces <= _MOST_FACES_IN_ORDER and roll and roll["faces"]
            dice = spans(faces_of(roll), " = ") if roll and shown else ""
            entered = ", entered" if self.compact and roll and roll["entered"] else ""
            tie = "/".join(map(str, self.ties.get(who, ()))) if not self.compact else ""
            after = entered + (tie and f", roll-off {tie}")
            # In brackets, as a name may end in a number.
            places.append(spans(name(who), " (", dice, f"{result}{after})"))
        self.initiative, self.ties = {}, {}
        self.start_line(even_in_chat=index > len(places) * 4 + 2)
        self.say(Span(f"Turn {event['turn']}: ", "strong"), joined(", ", places), ".")
        self.start_line()

    def _on_turn_over(self, index: int, event: Event) -> None:
        self.brief = False
        self.start_line()
        if index > self.last_turn:
            self.say(f"Turn {event['turn']} is over.")

    def _on_next(self, index: int, event: Event) -> None:
        if not index or self.events[index - 1]["type"] != "turn-over":
            self.start_line()
        self.say(next_up(event))
        if _takes_again(self.events[:index], event):
            self.lines[-1].append(
                to_type(f" To stop being asked: {event.get('sign', '')}defend never.")
            )

    def _on_log(self, index: int, event: Event) -> None:
        if not event["entries"]:
            self.block([spans("Nothing has been played yet.")])
        for entry in event["entries"]:
            told = [each for each in entry["events"] if each["type"] != "next"]
            lines = story(told, compact=self.compact, every_die=self.every_die)
            self.block([echo(entry["speaker"], entry["text"]), *lines])


def _takes_again(before: list[Event], prompt: Event) -> bool:
    """Whether a player who has just taken one blow from a gang is asked about the next."""
    if prompt["need"] != "answer" or not (before and before[-1].get("ordered")):
        return False
    took = {e["target"] for e in before if e["type"] == "outcome" and e["defence"] == "take"}
    return any(each["player"] and each["who"] in took for each in prompt["awaited"])


def _lands_whole(before: Event, wound: Event) -> bool:
    """Whether the sentence before has given this wound's levels already."""
    if before["type"] != "hazard" or before.get("dice") or not wound["levels"]:
        return False
    return (before["damage"], before["damage_type"]) == (wound["levels"], wound["damage_type"])


def _gist(event: Event) -> Event:
    if event["type"] in ("effect-over", "summoned-initiative"):
        return {"type": event["type"], "line": event.get("line")}
    if event["type"] == "blood":
        event = {**event, "blood": None}
    if event["type"] == "edited" and not wounds_edited(event):
        return {"changes": event["changes"], "line": event.get("line")}
    return event if event["type"] == "edited" else {**event, "who": "", "secrets": None}


def _lead(roll: Event) -> Line:
    """What comes before a roll's arithmetic."""
    purpose, who = roll["purpose"], roll["who"]
    if purpose in _ROLL_LABELS:
        return spans(f"{_ROLL_LABELS[purpose]}: ")
    if purpose == "attack" or who is None:
        return []
    if roll.get("follows"):
        return spans("Roll: ")
    verb = {"dodge": does(roll.get("defence") or "dodge"), "abort": "tries to abort"}
    return spans(name(who), f" {verb.get(purpose, 'rolls')}: ")
