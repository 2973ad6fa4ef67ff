"""A refusal for someone who points at buttons, and has no use for a command to type.

A message gives its commands last, after a colon, as in "The gun is empty: reload."
"""

import re

from nightfight.language.parse import VERBS

# What brings in a command, whatever comes next.
_INTRODUCTION = re.compile(r"(, as in|, or add|\bUsage|(?<=\. )Storyteller)$")
# Perhaps a fighter's name, then a word and the rest of its sentence.
_COMMAND = re.compile(r"(?:[^:.]+: )?(?P<verb>\w+)(?P<rest>[ ,][^.]*|\.?$|\. )")
# A sentence that only starts with a word of the language, as "cover must be a list" does.
_STATEMENT = re.compile(r"\b(is|are|has|must|cannot)\b")
_LAST_SENTENCE = re.compile(r"(?P<before>.*[.?] )?(?P<last>.*)")
# "To start one" says nothing without its command, but "To bite, Mara must hold Hugo" does.
_ONLY_LEADS_UP = re.compile(r"(To|For|Or|On|At|First|See|Storyteller|Usage)\b(?!.* (must|takes) )")
_LOOSE_END = re.compile(r", (as in|or|or add)$")


def without_commands(message: str) -> str:
    return "\n".join(map(_cut, message.split("\n")))


def _cut(line: str) -> str:
    for colon in re.finditer(": ", line):
        before, after = line[: colon.start()], line[colon.end() :]
        if not _ends_in_brackets(before) and (_INTRODUCTION.search(before) or _is_command(after)):
            return _rounded_off(before)
    return line


def _ends_in_brackets(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count('"') % 2 == 1


def _is_command(text: str) -> bool:
    found = _COMMAND.match(text)
    return bool(found and found["verb"] in VERBS and not _STATEMENT.search(found["rest"]))


def _rounded_off(text: str) -> str:
    parts = _LAST_SENTENCE.match(text)
    assert parts
    if parts["before"] and _ONLY_LEADS_UP.match(parts["last"]):
        return parts["before"].rstrip()
    return _LOOSE_END.sub("", text) + "."
