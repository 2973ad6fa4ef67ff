"""Reading a sheet that somebody typed, a line at a time."""

import re
from collections import deque

from nightfight.rules.names import fold
from nightfight.rules.traits import DISCIPLINES, PHYSICAL
from nightfight.sheets.draft import MAX_CELLS, Draft, Item, check_count, excerpt, too_long, unclear
from nightfight.sheets.entries import Entry, entries, is_prose
from nightfight.sheets.markup import Cell, cells, plain
from nightfight.sheets.ratings import rating
from nightfight.sheets.titles import lead, tidy, title
from nightfight.sheets.vocabulary import (
    CLANS,
    KIND_WORDS,
    OTHER_CREATURES,
    VITAL,
    Meaning,
    meaning,
    misspelt,
    number_key,
    words_of,
)

_LONGEST_LINE = 4_000
_HEAD = re.compile(r"([^:=]{1,60}?) ?(?:[:=]| [-–—](?= |$)) ?(.*)")
# Sheets of online tabletops keep a Discipline as discipline1_name and discipline1_value.
_SLOT = re.compile(r"([a-z]{3,20})[ _]?\d{1,2}(?:[ _]?(name|value|dots|level|rating))?", re.I)
_NOTHING = re.compile(r"[\W_]*|n/?a|none|null|nil|no|false", re.IGNORECASE)
_FACETS = {
    ("willpower", "current"): "willpower left",
    ("willpower", "max"): "willpower",
    ("blood", "current"): "blood",
    ("blood", "max"): "pool",
}
_STORY = Meaning("story", "story")
_UNKNOWN = Meaning("detail", "unknown")
_MOST_BACKGROUND = 5


class Typed:
    """Gathers drafts from lines. Every format that is made of labels and values ends up here."""

    def __init__(self) -> None:
        self.drafts = [Draft()]
        self._cells_left = MAX_CELLS
        self._where = ""
        # The heading on an earlier line, and the label that governs the rest of this one.
        self._heading: Meaning | None = None
        self._inline: Meaning | None = None
        # Labels whose ratings may follow on the next line.
        self._waiting: list[str] = []
        self._subject = ""

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    def start(self, draft: Draft) -> None:
        """Begin another character, or begin in earnest if only a preamble came before."""
        if not self.draft.has_body and not self.draft.fields.get("name"):
            self.drafts.pop()
        self.drafts.append(draft)
        check_count(len(self.drafts))
        self._heading, self._waiting, self._subject = None, [], ""

    def spend(self, count: int) -> None:
        self._cells_left -= count
        if self._cells_left < 0:
            raise too_long()

    def line(self, text: str, where: str) -> None:
        self._where, self._inline = where, None
        if len(text) > _LONGEST_LINE:
            self.draft.ignored.append(f"{where}, which is too long")
            return
        self.spend(len(text) // 10)
        text = plain(text)
        if not text:
            if self._heading == _STORY and not self._subject:
                self._heading = None
            return
        if self._heading == _STORY:
            self._subject = ""
        row = cells(self._without_lead(text))
        self.spend(len(row))
        if not self._answer(row):
            self._read(deque(row))

    def pair(self, label: str, value: str, where: str) -> None:
        """Read a label and its value, from a format that keeps them apart."""
        if meaning(label) == ("field", "name") and not self.draft.fields.get("name"):
            self.draft.note("name", value)
        elif value:
            self.line(f"{label.rstrip(': ')}: {' '.join(value.splitlines())}", where)

    def _without_lead(self, text: str) -> str:
        """Take the name off a sheet that is all on one line."""
        draft = self.draft
        fresh = not draft.claims and not draft.fields.get("name")
        if not (fresh or draft.form == "one line") or not (found := lead(text)):
            return text
        self.start(Draft("one line", {"name": found[0]}))
        return found[1]

    def _answer(self, row: list[Cell]) -> bool:
        """Read a line of bare ratings against the labels on the line above."""
        labels, texts = self._waiting, [cell.text for cell in row]
        if not row:
            return True
        if len(texts) == 1 < len(labels):
            texts = texts[0].split()
        self._waiting = []
        if len(labels) != len(texts) or not all(map(rating, texts)):
            return False
        for label, text in zip(labels, texts, strict=True):
            self._cell(f"{label}: {text}")
        return True

    def _read(self, row: deque[Cell]) -> None:
        headings = [meaning(cell.text) for cell in row]
        while row:
            text, starts_column = row.popleft()
            if starts_column and self._inline and self._inline.role != "section":
                self._inline = None
            if self._inline == _STORY:
                self.draft.ignore(text, self._where)
                continue
            while row and self._belongs(text, row[0].text):
                text = _joined(text, row.popleft().text)
            self._cell(text)
        # Columns side by side: whatever comes below may be under any of their headings.
        for role, key in (("section", "traits"), ("section", "backgrounds")):
            if (role, key) in headings:
                self._heading = Meaning("section", key)

    def _belongs(self, text: str, following: str) -> bool:
        """Whether a cell is the value of the label in the cell before."""
        if following[0] in ":=" or (following[0] == "(" and not text.endswith(":")):
            return True
        label = text.rstrip(":=-–— ")
        if ":" in label:
            return False
        known = meaning(label)
        if known and known.role in ("field", "detail", "story", "gear", "foreign"):
            head = _HEAD.match(following)
            other = meaning(head[1] if head else following)
            is_entry = any(number_key(entry.label) for entry in entries(following)[0])
            return known.key not in ("claws", "scope") and not other and not is_entry
        if entries(text)[0]:
            return False
        found, _ = entries(f"label: {following}")
        return (bool(found) and not entries(following)[0]) or (
            bool(known) and re.match(r"[-+]?\d\S*$", following) is not None
        )

    def _cell(self, text: str) -> None:
        text = text.replace('"', "").strip("'") if _is_quoted_pair(text) else text
        head = _HEAD.match(text)
        label, value = (head[1].strip(), head[2].strip()) if head else (text, "")
        if head and (slot := _SLOT.fullmatch(label)) and self._slot(slot, value):
            return
        known = meaning(label, exactly=not head and any(map(str.isdigit, label)))
        if known and known.role != "number" and self._labelled(known, label, value):
            return
        if known and (_NOTHING.fullmatch(value) and not rating(value)) and not entries(text)[0]:
            self._waiting.append(label)
            self._subject = label
            if known.key in VITAL and not head:
                self.draft.mentions.setdefault(known.key, self._where)
            return
        found, rest = entries(text)
        if self._context.role == "gear" and not any(number_key(e.label) for e in found):
            self.draft.gear.append(Item(text, self._context.key))
        elif found:
            self._entries(found, rest, text)
        else:
            self._unrated(text, known, label, value)

    @property
    def _context(self) -> Meaning:
        return self._inline or self._heading or Meaning("detail", "none")

    def _slot(self, slot: re.Match[str], value: str) -> bool:
        section = meaning(slot[1]) or meaning(f"{slot[1]}s")
        if slot[1].lower() == "background":
            section = meaning("backgrounds")
        if not section or section.role != "section":
            return False
        self._inline = section
        if not rating(value):
            self._subject = value
            self._cell(value or "-")
        elif self._subject:
            self._cell(f"{self._subject}: {value}")
        return True

    def _labelled(self, known: Meaning, label: str, value: str) -> bool:
        """Read whatever is not a trait. False if it turns out not to be such a label after all."""
        if known.role in ("section", "gear", "story"):
            self._open(known, label, value)
        elif known.role == "field":
            self._field(known.key, value)
        elif known.role == "facet":
            key = number_key(self._subject) or ""
            if subject := self._subject if known.key == "value" else _FACETS.get((key, known.key)):
                self._facet(subject, value)
        elif value and not _NOTHING.fullmatch(value):
            if known.role == "foreign":
                self._foreign(known, label, (found := rating(value)) is None or found.amount > 0)
            self.draft.ignored.append(excerpt(label))
        return True

    def _facet(self, subject: str, value: str) -> None:
        named = self._subject
        if subject == "pool" and (found := rating(value)):
            self.draft.claim("pool", found, self._where)
        elif value:
            self._cell(f"{subject}: {value}")
        self._subject = named

    def _foreign(self, known: Meaning, label: str, present: bool) -> None:
        if present:
            self.draft.foreign[fold(label)] = known.key

    def _open(self, known: Meaning, label: str, value: str) -> None:
        if words_of(label) == ["background"] and (not value or entries(value)[0]):
            known = Meaning("section", "backgrounds")
        if not value:
            self._heading, self._subject = known, label if known == _STORY else ""
            return
        self._inline = known
        if known.role == "story":
            self.draft.ignore(f"{label}: {value}", self._where)
            return
        self._heading = None if self._heading == _STORY else self._heading
        if not _NOTHING.fullmatch(value):
            self._cell(value)

    def _field(self, key: str, value: str) -> None:
        draft = self.draft
        if key == "name" and self._heading and number_key(value):
            self._subject = value
            return
        if key == "name" and value and draft.has_body and draft.fields.get("name"):
            if words_of(value) != words_of(draft.fields["name"]):
                self.start(Draft(fields={"name": tidy(value)}))
        elif key in ("claws", "scope"):
            draft.note(key, "" if (value and _NOTHING.fullmatch(value)) or value == "0" else "yes")
        else:
            draft.note(key, "" if _NOTHING.fullmatch(value) and key != "name" else tidy(value))

    def _entries(self, found: list[Entry], rest: str, text: str) -> None:
        self.spend(len(found))
        kept = [self._entry(entry) for entry in found]
        if not any(kept):
            self._unrated(text, None, text, "")
        elif rest and found[-1].described:
            self.draft.ignored.append(excerpt(rest))
        elif rest:
            self._cell(rest)

    def _entry(self, entry: Entry) -> bool:
        draft, context, known = self.draft, self._context, meaning(entry.label)
        if known and known.role != "number":
            amount = str(entry.rating.amount)
            return known.role != "field" and self._labelled(known, entry.label, amount)
        key = known.key if known else self._unlisted(entry.label)
        if not key:
            return False
        among_backgrounds = context.key == "backgrounds" and entry.rating.style != "ordinal"
        if key == "generation" and among_backgrounds and entry.rating.amount <= _MOST_BACKGROUND:
            key = "generation dots"
        doubtful = context in (_STORY, _UNKNOWN) or (entry.described and key in DISCIPLINES)
        draft.claim(key, entry.rating, self._where, doubtful=doubtful)
        self._subject = entry.label if context != _STORY else ""
        for remark in entry.remarks:
            self._remark(key, entry.label, remark)
        return True

    def _unlisted(self, label: str) -> str | None:
        """The trait for an unknown label: one that it misspells, or one of the table's own."""
        if key := misspelt(label):
            self.draft.assumed.append(f'"{label}" is {key.title()}')
            return key
        words, context = words_of(label), self._context
        if context.role != "section" or context.key == "state" or is_prose(label):
            return None
        # "Base Strength" is no new trait, and may or may not be the old one.
        return None if {*words} & {*VITAL} else fold(re.split(r"[(\[]", label)[0])

    def _remark(self, key: str, label: str, remark: str) -> None:
        """Read "(2 per turn)" or "(current 4)"; a specialty has no place on a fighter."""
        inner = remark.strip("()[]")
        words = {*words_of(inner)} & {"turn", "current", "max", "left"}
        numbers = re.findall(r"\d+", inner)
        if key in ("blood", "willpower") and len(words) == len(numbers) == 1:
            facet = "current" if words == {"left"} else words.pop()
            figure = "rate" if facet == "turn" else _FACETS[key, facet]
            if (found := rating(numbers[0])) and figure != key:
                self.draft.claim(figure, found, self._where)
                return
        self.draft.ignored.append(excerpt(f"{remark} after {label}"))

    def _unrated(self, text: str, known: Meaning | None, label: str, value: str) -> None:
        """Make what can be made of a cell that is no entry."""
        draft, words = self.draft, words_of(text)
        first, _, others = text.partition(" ")
        opener = meaning(first, exactly=True)
        if _garbled(known, value) or (not value and _garbled(opener, others, strictly=True)):
            if self._context != _STORY:
                raise unclear(f'{self._where}: "{excerpt(text)}" is not a rating. Give one number.')
        elif not words:
            return
        elif self._is_descriptor(words):
            draft.note("clan" if CLANS.issuperset(words) else "kind", text)
            return
        elif not value and opener and opener.role != "number" and self._opens(opener, others):
            self._labelled(opener, first, others)
            return
        elif value and not known and any(number_key(e.label) for e in entries(value)[0]):
            self._inline = _UNKNOWN
            self._cell(value)
            return
        self._stray(text, bool(value))

    def _is_descriptor(self, words: list[str]) -> bool:
        """Whether a cell such as "Brujah ghoul" says what the character is."""
        return self._context.role == "detail" and all(
            word in CLANS or word in KIND_WORDS or word in OTHER_CREATURES for word in words
        )

    def _opens(self, opener: Meaning, others: str) -> bool:
        """Whether a label without a colon is one, as in "Clan Brujah" or "Talents Brawl 2"."""
        if opener.role == "section":
            return bool(entries(others)[0])
        if opener.key == "name" and not title(f"{others}"):
            return False
        return opener.role in ("field", "gear") and not is_prose(others)

    def _stray(self, text: str, labelled: bool) -> None:
        draft = self.draft
        early = not draft.claims and not draft.fields and not self._heading and not self._inline
        if early and not labelled and (name := title(text)):
            draft.titles.append(name)
            self._inline = Meaning("detail", "title")
        elif early and labelled and (name := title(text.partition(" - ")[0])) and " - " in text:
            draft.titles.append(name)
        else:
            draft.ignore(text, self._where)
            if is_prose(text) and not (self._inline and self._inline.role == "section"):
                self._inline = _STORY


def _joined(text: str, following: str) -> str:
    apart = following[0] in ":=(" or text.endswith((":", "="))
    return f"{text} {following}" if apart else f"{text.rstrip('-–— ')}: {following}"


def _is_quoted_pair(text: str) -> bool:
    """Whether the quotation marks are YAML's, as in strength: "4"."""
    label, _, value = text.partition(":")
    return label.startswith('"') or bool(rating(value.strip(" \"'")) and '"' in value)


def _garbled(known: Meaning | None, value: str, *, strictly: bool = False) -> bool:
    """Whether a trait of the fight has a value that was meant as a rating, but is not one."""
    if not known or known.key not in VITAL or not value:
        return False
    if re.match(r"[-+−]?\d", value):
        return not is_prose(re.sub(r"[\d\W]+", " ", value)) and len(value.split()) <= 3
    return not strictly and known.key in PHYSICAL and " " not in value
