"""What `rule TOPIC` says: topics.toml, filled in from the ruleset in force."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib import resources
from typing import Any, get_args

from nightfight.rules import (
    FORMS,
    MAX_NAME,
    Refusal,
    Ruleset,
    Settings,
    State,
    Weapon,
    WeaponEffect,
    find,
    fold,
    label,
    listed,
    nearest,
    power_tags,
    unknown_word,
)
from nightfight.rulesets.document import RECORDS, TRAIT_KEYS, file_key, row_document
from nightfight.rulesets.format_1 import LATER_WEAPONS
from nightfight.rulesets.load import BUNDLED, bundled
from nightfight.rulesets.rows import ROWS, effect_of, shifts, use_of

MARKS = {
    "C": "the channel's written rule",
    "B": "the books, as fan references report them",
    "O": "our ruling",
    "H": "a house rule",
}
_LINE = re.compile(r"(.*?) ?\[([CBO])\] (.*)")
_CONDITION = re.compile(r"(\S+?)(!?)=(\S+)")
_PLACE = re.compile(r"\{([a-z*-]+)(:\+)?\}")


@dataclass(frozen=True)
class Topic:
    chapter: str
    lines: list[str]
    also: tuple[str, ...]
    rows: str | None


@cache
def all_topics() -> dict[str, Topic]:
    source = resources.files(__package__).joinpath("topics.toml").read_text(encoding="utf-8")
    return {
        name: Topic(chapter, own["lines"], tuple(own.get("also", ())), own.get("rows"))
        for chapter, content in tomllib.loads(source).items()
        for name, own in content.items()
    }


def topics(state: State) -> list[str]:
    """Every word that `explain` knows, but for the aliases of rows."""
    words = [word for name, topic in all_topics().items() for word in (name, *topic.also)]
    rows = [name for table in ROWS if table != "generations" for name in _table(state, table)]
    return list(dict.fromkeys([*words, *RECORDS, *rows, *_keyed(state.rules)]))


def explain(state: State, topic: str) -> list[str]:
    """A few lines on a rule, a row, a setting or a number, each marked with its origin."""
    # A key of `rules set`, such as weapons.knife.damage, stands for its row.
    table, _, rest = fold(topic).partition(".")
    word = rest.partition(".")[0] if rest and table in (*ROWS, *RECORDS) else fold(topic)
    if not word:
        return _index()
    lines = _record(state.rules, word) if word in RECORDS else _lookup(state, word)
    if not lines:
        likely = nearest(word, topics(state))
        problem = f'There is no rule on "{topic[:MAX_NAME]}".'
        raise unknown_word(problem, likely, "Type rule for the topics.")
    used = [mark for mark in MARKS if any(line.startswith(f"[{mark}]") for line in lines)]
    key = "; ".join(f"[{mark}] is {MARKS[mark]}" for mark in used)
    return [*lines, f"Key: {key}."] if used else lines


def _index() -> list[str]:
    chapters: dict[str, list[str]] = {}
    for name, topic in all_topics().items():
        chapters.setdefault(topic.chapter, []).append(name)
    return [
        *(f"{chapter.capitalize()}: {', '.join(names)}" for chapter, names in chapters.items()),
        "Type rule TOPIC. It also takes settings, numbers, or any one weapon, maneuver or key.",
    ]


def _lookup(state: State, word: str) -> list[str]:
    """Everything that goes by this word: a stake is a weapon and a rule, and a botch a setting."""
    rules, lines, names = state.rules, [], [_topic_named(word)]
    for table in ROWS:
        rows = _table(state, table)
        if table != "generations" and (name := find(rows, word)):
            lines += [_row(state, table, name), *_more_on(rules, table, name)]
            if isinstance(row := rows[name], Weapon):
                names += [row.effect, "bite" if row.needs == "hold" else ""]
    said = [name for name in dict.fromkeys(names) if name in all_topics()]
    told = [line for name in said for line in topic_lines(state, name)]
    lines += told or ([] if lines or not said else [f"These rules have no {said[0]}."])
    key = word.replace(" ", "-").replace("_", "-")
    if key in _keyed(rules):
        lines += [_setting(rules, key), *([] if told else _using(rules, key))]
    return list(dict.fromkeys(lines))


def _more_on(rules: Ruleset, table: str, name: str) -> list[str]:
    if table == "powers":

        def read(each: Ruleset) -> str | None:
            return f"{effect_of(each.powers[name])}." if name in each.powers else None

        return [_marked(rules, "O", read), f"Type: {use_of(rules, name)}"]
    if table == "disciplines":
        own = [
            f"{p.level} {key}" for key, p in rules.powers.items() if name in power_tags(rules, p)
        ]
        return [f"Powers: {', '.join(own) or 'none'}."]
    return []


def _topic_named(word: str) -> str:
    plain = word.replace("-", " ").replace("armour", "armor")
    for name, topic in all_topics().items():
        if plain in (each.replace("-", " ") for each in (name, *topic.also)):
            return name
    return ""


def topic_lines(state: State, name: str) -> list[str]:
    topic = all_topics()[name]
    rows = [_row(state, topic.rows, row) for row in _table(state, topic.rows)] if topic.rows else []
    return _lines(state.rules, topic.lines) + rows


def _marked(rules: Ruleset, origin: str, read: Callable[[Ruleset], str | None]) -> str:
    """A text, marked as the channel's only if it reads the same under the channel's rules."""
    text = read(rules)
    first = next((name for name in BUNDLED if read(bundled(name)) == text), None)
    return f"[{origin if first == BUNDLED[0] else 'B' if first else 'H'}] {text}"


def _lines(rules: Ruleset, templates: list[str]) -> list[str]:
    return [_line(rules, template) for template in templates if _fill(rules, template)]


def _line(rules: Ruleset, template: str) -> str:
    return _marked(rules, _LINE.findall(template)[0][1], lambda each: _fill(each, template))


def _fill(rules: Ruleset, template: str) -> str | None:
    conditions, _, text = _LINE.findall(template)[0]
    for key, negated, value in _CONDITION.findall(conditions):
        if (_shown(_value(rules, key)) == value) == bool(negated):
            return None
    return _PLACE.sub(lambda place: _in_words(rules, place[1], signed=bool(place[2])), text)


def _value(rules: Ruleset, key: str) -> Any:
    if (effect := key.removeprefix("has-")) in get_args(WeaponEffect):
        return any(row.effect == effect for row in (rules.weapons | rules.maneuvers).values())
    field = key.replace("-", "_")
    return getattr(rules.settings if hasattr(rules.settings, field) else rules.numbers, field)


def _in_words(rules: Ruleset, key: str, signed: bool) -> str:
    if key == "locations":
        return ", ".join(f"{face} {place}" for face, place in enumerate(rules.locations, 1))
    if key == "health":
        *able, last = rules.health
        return ", ".join([*(f"{h.name} {h.penalty}" for h in able), f"{last.name} (cannot act)"])
    if key == "forms":
        return "; ".join(f"`{form.pattern}`" for form in FORMS.values())
    if key.endswith("*"):
        return shifts(*((_value(rules, key[:-1] + what), what) for what in ("dice", "difficulty")))
    value = _value(rules, key)
    if key in TRAIT_KEYS:
        traits = [value] if isinstance(value, str) else value
        return (" or " if key == "unskilled" else " + ").join(map(label, traits))
    return f"{value:+}" if signed else _shown(value)


def _shown(value: Any) -> str:
    """A value as `rules set` takes it."""
    return (
        (", ".join(map(str, value)) or "none") if isinstance(value, tuple) else str(value).lower()
    )


def _table(state: State, table: str) -> dict[str, Any]:
    return state.weapons if table == "weapons" else getattr(state.rules, table)


def _row(state: State, table: str, name: str) -> str:
    origin, words = ROWS[table]
    # The channel's charts are older than these.
    origin = "O" if table == "weapons" and name in LATER_WEAPONS else origin

    def read(rules: Ruleset) -> str | None:
        rows = _table(state, table) if rules is state.rules else getattr(rules, table)
        return f"{name}: {words(rows[name])}." if name in rows else None

    if table == "weapons" and name in state.own_weapons:
        return f"[H] {read(state.rules)}"
    return _marked(state.rules, origin, read)


def _keyed(rules: Ruleset) -> list[str]:
    return [key for record in RECORDS for key in row_document(getattr(rules, record))]


def _record(rules: Ruleset, record: str) -> list[str]:
    return [_setting(rules, key) for key in row_document(getattr(rules, record))]


def _templates(key: str) -> list[str]:
    """The lines that a key decides or fills."""
    pair = re.sub(r"-(dice|difficulty)$", "-*", key)
    mention = re.compile(rf"(^| ){key}!?=|\{{({key}|{re.escape(pair)})[:}}]")
    return [line for topic in all_topics().values() for line in topic.lines if mention.search(line)]


def _setting(rules: Ruleset, key: str) -> str:
    # The line that says it under the channel's rules knows its origin; without one it is unused.
    own = [line for line in _templates(key) if _fill(bundled(BUNDLED[0]), line)]
    origin = _LINE.findall(own[0])[0][1] if own else "B"
    line = _marked(rules, origin, lambda each: f"{key} = {_shown(_value(each, key))}")
    others = [choice for choice in _choices(key) if choice != _shown(_value(rules, key))]
    return f"{line} (or {listed(others, 'or')})" if others else line


def _choices(key: str) -> list[str]:
    for field in fields(Settings):
        if file_key(field.name) == key:
            named = [each for each in get_args(field.type) if isinstance(each, str)]
            return ["true", "false"] if field.type is bool else named
    return []


def meanings(rules: Ruleset, key: str) -> dict[str, Any]:
    """For a form: what a setting or a number does now, and what each of its choices would."""
    if key not in _keyed(rules):
        raise Refusal(f'There is no setting "{key[:MAX_NAME]}".', "syntax")

    def choosing(choice: str) -> Ruleset:
        value: Any = {"true": True, "false": False}.get(choice, choice)
        return replace(rules, settings=replace(rules.settings, **{key.replace("-", "_"): value}))

    choices = {choice: _meaning(choosing(choice), key) for choice in _choices(key)}
    return {"now": _meaning(rules, key), "choices": choices}


def _meaning(rules: Ruleset, key: str) -> str:
    lines = [line for template in _templates(key) if (line := _fill(rules, template))]
    without_commands = [line for line in lines if "`" not in line]
    return " ".join(without_commands or lines).replace("`", "")


def _using(rules: Ruleset, key: str) -> list[str]:
    return _lines(rules, _templates(key)) or ["As these rules stand, it changes nothing."]
