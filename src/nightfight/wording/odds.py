"""Odds for people: percentages and a small bar chart."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from nightfight.wording.spans import Line, Span

_BAR_WIDTH = 20
_CHART_ROWS = 12
_CHAT_ROWS = 10
_CHAT_ATTACKS = 4
# A tail with less than this chance shares its neighbour's row.
_FAINT = 0.001

# What an attack may be for, beyond its hit, by the key of that chance.
AIMS = {"stakes": "stake", "holds": "hold", "disarms": "disarm"}

_Chances = dict[int, float]


def percent(chance: float | Fraction) -> str:
    """A chance that is shown as none or as certain only if it is."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def bar(chance: float) -> str:
    halves = round(chance * _BAR_WIDTH * 2)
    return ("█" * (halves // 2) + ("▌" if halves % 2 else "")).ljust(_BAR_WIDTH)


def odds_lines(event: dict[str, Any], compact: bool) -> list[Line]:
    """The odds of a pool or of an attack; in at most three lines if `compact`."""
    if "successes" in event:
        return _pool(event, compact)
    lines = _power(event, compact) if "power" in event else _attack(event, compact)
    if left_out := event.get("left_out"):
        note = Span(f"Left out: {'; '.join(left_out)}.", "dim")
        lines = [*lines[:-1], [*lines[-1], Span(" "), note]] if compact else [*lines, [note]]
    return lines


def ranking_lines(event: dict[str, Any], compact: bool) -> list[Line]:
    """A fighter's attacks on one target, best first; in at most three lines if `compact`."""
    attacks = event["attacks"]
    who, target = Span(event["who"], "name"), Span(event["target"], "name")
    lines = [[who, Span("'s attacks on "), target, Span(", by mean levels dealt:")]]
    cases = ["undodged", "dodged"] if any(row["dodged"] for row in attacks) else ["undodged"]
    # What cannot be dodged is the same both ways.
    attacks = [row | {"dodged": row["dodged"] or row["undodged"]} for row in attacks]
    if compact:
        best = attacks[:_CHAT_ATTACKS]
        for case in cases:
            said = "; ".join(f"{row['attack']} {_brief(row[case])}" for row in best)
            lines.append([Span(f"{case.title()}: ", "strong"), Span(said + ".")])
        if powers := [row for row in attacks[_CHAT_ATTACKS:] if "power" in row][:_CHAT_ROWS]:
            said = "; ".join(f"{row['power']} {_percent(row['undodged']['hit'])}" for row in powers)
            lines[-1] += [Span(" Powers: ", "strong"), Span(f"{said}.")]
        return lines
    titles = _columns("hit", "mean", "down")
    lines.append([Span("".join(f"   {c:<{len(titles) - 3}}" for c in cases).rstrip(), "dim")])
    lines.append([Span(titles * len(cases), "dim")])
    for row in attacks:
        figures = "".join(_figures(row[case]) for case in cases)
        lines.append([Span(f"{figures}  "), Span(row["attack"], "strong")])
    if any("power" in row for row in attacks):
        lines.append(
            [Span("A power's hit is its chance to work. Only harm at once is ranked.", "dim")]
        )
    return lines


def _pool(event: dict[str, Any], compact: bool) -> list[Line]:
    chances = _chances(event["successes"])
    succeeds = 1 - Fraction(event["successes"].get("0", 0))
    heading = [Span(event["who"], "name"), Span(": ")] if event["who"] else []
    heading += [
        Span(f"{_roll(event)}: "),
        Span(f"{percent(succeeds)} to succeed", "strong"),
        Span(f", {_percent(event['botch'])} to botch, {_mean(event)} successes on average."),
    ]
    if compact:
        return [heading, [Span(f"Successes {_in_a_line(chances)}.")]]
    return [heading, *_chart("successes", {"": chances})]


def _attack(event: dict[str, Any], compact: bool) -> list[Line]:
    rolls, cases = event["rolls"], _cases(event)
    heading = [Span(event["who"], "name"), Span(f": {event['attack']}")]
    if event.get("several"):
        heading += [Span(", for "), Span(event["target"], "name")]
    if rolls["attack"]:
        heading.append(Span(f". {_roll(rolls['attack'])}, {_percent(event['botch'])} to botch."))
    else:
        heading.append(Span(". It hits without a roll."))
    lines = [heading]
    if not compact and (rest := _after_the_attack(event)):
        lines.append([Span(rest, "dim")])
    for case in cases:
        said = _outcome(event[case], wounds=bool(rolls["soak"]))
        if compact and rolls["soak"]:
            said += f" Levels {_in_a_line(_chances(event[case]['levels']))}."
        lines.append([Span(f"{case.title()}: ", "strong"), Span(said)])
    if not compact and rolls["soak"]:
        lines += _chart("levels", {case: _chances(event[case]["levels"]) for case in cases})
    return lines


def _power(event: dict[str, Any], compact: bool) -> list[Line]:
    heading = [Span(event["who"], "name"), Span(f": {event['attack']}")]
    if event["several"]:
        heading += [Span(", for "), Span(event["target"], "name")]
    rolls = [f"{key.title()} {_roll(roll)}." for key, roll in event["rolls"].items() if roll]
    botch = f" {_percent(event['botch'])} to botch." if event["rolls"]["power"] else ""
    lines = [[*heading, Span(f". {' '.join(rolls) or 'It takes no roll.'}{botch}")]]
    cases = _cases(event)
    harms = event["undodged"]["mean"] != "0"
    for case in cases:
        title = [Span(f"{case.title()}: ", "strong")] if len(cases) > 1 else []
        lines.append([*title, Span(_outcome(event[case], wounds=harms, aim="work"))])
    if harms and not compact:
        lines += _chart("levels", {case: _chances(event[case]["levels"]) for case in cases})
    return lines


def _cases(odds: dict[str, Any]) -> list[str]:
    return [case for case in ("undodged", "dodged") if odds[case]]


def _after_the_attack(event: dict[str, Any]) -> str:
    rolls = event["rolls"]
    said = [
        f"{key.title()} {_roll(rolls[key])}." for key in rolls if key != "attack" and rolls[key]
    ]
    if event["damage_type"]:
        said.append(event["damage_type"].title() + (", halved." if event["halved"] else "."))
    return " ".join(said)


def _outcome(odds: dict[str, Any], *, wounds: bool, aim: str = "hit") -> str:
    said = [f"{_percent(odds['hit'])} to {aim}"]
    if wounds:
        said.append(f"{_mean(odds)} levels on average")
    said += (f"{_percent(odds[key])} to {verb}" for key, verb in AIMS.items() if odds.get(key))
    if wounds and odds["down"] is not None:
        said.append(f"{_percent(odds['down'])} to put down")
    return ", ".join(said) + "."


def _roll(roll: dict[str, Any]) -> str:
    dice = f"{roll['pool']} {'die' if roll['pool'] == 1 else 'dice'}"
    said = f"{dice}{_terms(roll['pool_parts'], least=1)}"
    if roll["pool"]:
        said += f" at {roll['difficulty']}{_terms(roll['difficulty_parts'], least=2)}"
    said += " with a specialty" if roll["specialty"] else ""
    return said + "".join(f", +{count} for {why}" for why, count in roll["automatic"].items())


def _terms(parts: dict[str, int], least: int) -> str:
    """The sum behind a figure, unless it would only say the figure again."""
    if len(parts) < least or list(parts) == ["dice"]:
        return ""
    terms = (f"{'-' if n < 0 else '+'} {why} {abs(n)}" for why, n in parts.items())
    return f" ({' '.join(terms).removeprefix('+ ')})"


def _brief(odds: dict[str, Any]) -> str:
    down = f", {_percent(odds['down'])} down" if odds["down"] not in (None, "0") else ""
    return f"{_mean(odds)} ({_percent(odds['hit'])} hit{down})"


def _figures(odds: dict[str, Any]) -> str:
    down = "-" if odds["down"] is None else _percent(odds["down"])
    return _columns(_percent(odds["hit"]), _mean(odds), down)


def _columns(hit: str, mean: str, down: str) -> str:
    return f"{hit:>8}{mean:>6}{down:>7}"


def _chart(counted: str, columns: dict[str, _Chances]) -> list[Line]:
    width = len(counted) + 2
    titles = "".join(f"  {title:<{_BAR_WIDTH + 7}}" for title in columns)
    lines = [[Span(f"{counted:>{width}}{titles}".rstrip(), "dim")]]
    for label, counts in _rows(list(columns.values()), _CHART_ROWS):
        line = [Span(f"{label:>{width}}")]
        for chances in columns.values():
            chance = _within(chances, counts)
            line += [Span(f"  {percent(chance):>6} "), Span(bar(chance), "success")]
        line[-1] = line[-1]._replace(text=line[-1].text.rstrip())
        lines.append(line)
    return lines


def _in_a_line(chances: _Chances) -> str:
    rows = _rows([chances], _CHAT_ROWS)
    return ", ".join(f"{label}: {percent(_within(chances, counts))}" for label, counts in rows)


def _within(chances: _Chances, counts: range) -> float:
    return sum(chances.get(count, 0) for count in counts)


def _rows(columns: Sequence[_Chances], most: int) -> list[tuple[str, range]]:
    """At most that many labelled runs of counts, which between them hold every outcome."""
    possible = {count for chances in columns for count in chances}
    seen = [count for chances in columns for count in chances if chances[count] >= _FAINT]
    low, high = min(seen), max(seen)
    step = (high - low) // most + 1
    starts = [min(possible), *range(low + step, high + 1, step)]
    # A miss is worth its own row, however the rest are grouped.
    if low == 0 and step > 1:
        starts = [0, *range(1, high + 1, (high - 1) // (most - 1) + 1)]
    rows = []
    for start, stop in zip(starts, [*starts[1:], max(possible) + 1], strict=True):
        open_ended = f"{start}+" if stop > max(possible) else f"{start}-{stop - 1}"
        rows.append((str(start) if stop == start + 1 else open_ended, range(start, stop)))
    return rows


def _chances(fractions: dict[str, str]) -> _Chances:
    return {int(count): float(Fraction(chance)) for count, chance in fractions.items()}


def _percent(fraction: str) -> str:
    return percent(Fraction(fraction))


def _mean(odds: dict[str, Any]) -> str:
    return f"{float(Fraction(odds['mean'])):.2f}"
