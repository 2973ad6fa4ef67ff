"""The traits of a character sheet, by their full lower-case names."""

from functools import lru_cache

from nightfight.rules.model.names import fold, nearest
from nightfight.rules.model.refusal import unknown_word

PHYSICAL = ("strength", "dexterity", "stamina")
ATTRIBUTES = (
    *PHYSICAL,
    *("charisma", "manipulation", "appearance", "perception", "intelligence", "wits"),
)
COMBAT_ABILITIES = ("alertness", "athletics", "brawl", "dodge", "firearms", "melee")
COMBAT_DISCIPLINES = ("celerity", "fortitude", "potence", "protean")
ABILITIES = (
    *COMBAT_ABILITIES,
    *("academics", "acting", "animal ken", "archery", "awareness", "bureaucracy", "computer"),
    *("crafts", "drive", "empathy", "etiquette", "expression", "finance", "intimidation"),
    *("investigation", "larceny", "law", "leadership", "linguistics", "medicine", "music"),
    *("occult", "performance", "politics", "repair", "ride", "science", "security", "stealth"),
    *("streetwise", "subterfuge", "survival", "technology", "throwing"),
)
DISCIPLINES = (
    *COMBAT_DISCIPLINES,
    *("animalism", "auspex", "chimerstry", "dementation", "dominate", "necromancy", "obfuscate"),
    *("obtenebration", "presence", "quietus", "serpentis", "thaumaturgy", "vicissitude"),
)
# These are not Attributes, Abilities or Disciplines, so generation does not limit them.
UNLIMITED = (
    *("willpower", "humanity", "path", "conscience", "conviction", "self-control", "instinct"),
    *("courage", "allies", "contacts", "fame", "herd", "influence", "mentor", "resources"),
    *("retainers", "status"),
)
# Each of a pair stands for the other, on a sheet that has only one.
VIRTUES = (("conscience", "conviction"), ("self-control", "instinct"), ("courage",))
MORALITY = ("humanity", "path")
# Wounds take nothing from a roll of these alone.
UNWOUNDED = frozenset((*(virtue for pair in VIRTUES for virtue in pair), *MORALITY, "willpower"))
KNOWN = (*ATTRIBUTES, *ABILITIES, *DISCIPLINES, *UNLIMITED)

SHORT_FORMS = {
    "str": "strength",
    "dex": "dexterity",
    "sta": "stamina",
    "stam": "stamina",
    "cha": "charisma",
    "man": "manipulation",
    "manip": "manipulation",
    "app": "appearance",
    "per": "perception",
    "perc": "perception",
    "int": "intelligence",
    "wit": "wits",
    "alert": "alertness",
    "ath": "athletics",
    "firearm": "firearms",
    "cel": "celerity",
    "fort": "fortitude",
    "pot": "potence",
    "wp": "willpower",
    "self control": "self-control",
}
_LABELS = {"strength": "Str", "dexterity": "Dex", "stamina": "Sta", "perception": "Per"}
_NEAR_MISS = 0.8


def known_trait(word: str) -> str | None:
    """The full name of a known trait, given that or a short form."""
    name = SHORT_FORMS.get(fold(word), fold(word))
    return name if name in KNOWN else None


def slip_for(word: str, others: tuple[str, ...] = ()) -> str | None:
    """The trait, or the other word, that this one is probably a misspelling of."""
    return nearest(word, (*KNOWN, *others), _NEAR_MISS)


def trait_name(word: str, others: tuple[str, ...] = ()) -> str:
    """The name under which a trait is kept. A table may invent one, but not by a slip."""
    if name := known_trait(word):
        return name
    if likely := slip_for(word, others):
        raise unknown_word(f'There is no trait "{word}".', likely)
    return fold(word)


@lru_cache(maxsize=512)
def label(trait: str) -> str:
    """A trait as it appears in a pool's arithmetic."""
    return _LABELS.get(trait) or trait.title()
