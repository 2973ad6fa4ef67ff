"""Seeded random characters, in every format: what is read is what was written."""

import csv
import io
import json
import random
import zipfile

import pytest
import yaml

from tests.rules.test_random_fights import FIGHTS
from tests.sheets.files import ods, pdf, ticks, xlsx
from tests.sheets.support import fighter
from tests.sheets.test_read import PIECES, is_read_or_refused

NAMES = ("Mara", "Zoë d'Arc", "李小龙", "No", "Null", "Dr. Ash-Grey", "Max", "Blood", "Ярослав 2")
NAMES += (
    "Will Power",
    "Dex",
    "Clan Mother",
    "Seven",
    "007",
    "Ghoul",
    "Sire",
    "O",
    "X",
    "Rose (Red)",
)
GROUPS = {
    "Attributes": ("Strength", "Dexterity", "Stamina", "Wits", "Perception", "Charisma"),
    "Abilities": ("Brawl", "Melee", "Firearms", "Alertness", "Animal Ken", "Occult"),
    "Disciplines": ("Celerity", "Potence", "Obtenebration", "Auspex"),
}
# Where the V20 form has each, by its first box.
BOXES = {"Strength": 1, "Dexterity": 9, "Stamina": 17, "Charisma": 25, "Perception": 49, "Wits": 65}
BOXES |= {"Alertness": 73, "Brawl": 97, "Animal Ken": 153, "Firearms": 185, "Melee": 201}
BOXES |= {"Occult": 281}


def character(rng):
    dots = {
        group: {
            trait: rng.randint(2 * (group == "Attributes"), 5)
            for trait in rng.sample(traits, len(traits))
        }
        for group, traits in GROUPS.items()
    }
    return {"Name": rng.choice(NAMES), "Generation": rng.randint(8, 13), **dots}


def flat(sheet):
    traits = {trait: dots for group in GROUPS for trait, dots in sheet[group].items()}
    return {"Name": sheet["Name"], "Generation": sheet["Generation"], **traits}


def rows(sheet, rng):
    pairs = [list(pair) for pair in flat(sheet).items()]
    return pairs if rng.random() < 0.5 else [list(each) for each in zip(*pairs, strict=True)]


def as_tree(sheet, rng):
    listed = {"Disciplines": [{"name": k, "dots": v} for k, v in sheet["Disciplines"].items()]}
    return rng.choice([sheet, flat(sheet), sheet | listed, {"character": sheet}, [sheet]])


def as_yaml(sheet, rng):
    style = {"default_flow_style": rng.choice([False, None]), "sort_keys": rng.random() < 0.5}
    text = yaml.safe_dump(as_tree(sheet, rng), allow_unicode=rng.random() < 0.5, **style)
    return rng.choice(["{}", "---\n{}---\nSome notes.\n", "```yaml\n{}```\n"]).format(text)


def as_csv(sheet, rng):
    csv.writer(file := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(rows(sheet, rng))
    return file.getvalue()


def as_markdown(sheet, rng):
    head, *rest = rows(sheet, rng)
    return "".join(
        f"| {' | '.join(map(str, row))} |\n" for row in (head, ["---"] * len(head), *rest)
    )


def as_roll20(sheet, rng):
    values = {key: value for key, value in flat(sheet).items() if key not in sheet["Disciplines"]}
    for number, (name, dots) in enumerate(sheet["Disciplines"].items(), 1):
        values |= {f"Discipline{number}Name": name, f"Discipline{number}": dots}
    attribs = [{"name": k.replace(" ", ""), "current": v, "max": ""} for k, v in values.items()]
    return json.dumps({"name": sheet["Name"], "attribs": rng.sample(attribs, len(attribs))})


def as_pdf(sheet, rng):
    fields = {"name": sheet["Name"], "gen": f"{sheet['Generation']}{rng.choice(['', 'th'])}"}
    for trait, first in BOXES.items():
        fields |= ticks("dot", first, flat(sheet)[trait])
    for line, (name, dots) in enumerate(sheet["Disciplines"].items()):
        fields |= {f"disciplines{line + 1}": name} | ticks("dot", 313 + 8 * line, dots)
    return pdf(fields)


FORMATS = {
    "json": lambda sheet, rng: json.dumps(as_tree(sheet, rng), indent=rng.choice([None, 2])),
    "yaml": as_yaml,
    "csv": as_csv,
    "markdown": as_markdown,
    "roll20": as_roll20,
    "pdf": as_pdf,
    "xlsx": lambda sheet, rng: xlsx({"Sheet1": rows(sheet, rng)}),
    "ods": lambda sheet, rng: ods({"Sheet1": rows(sheet, rng)}),
}
seeds = pytest.mark.parametrize("seed", range(10 * FIGHTS))


def written(seed):
    rng = random.Random(seed)
    content = list(FORMATS.values())[seed % len(FORMATS)](sheet := character(rng), rng)
    print(ascii(content)[:2000])
    return flat(sheet), content, rng


@seeds
def test_a_character_is_read_as_it_was_written(seed):
    sheet, content, _ = written(seed)
    one = fighter(content)
    assert (one.name, one.generation) == (sheet.pop("Name"), sheet.pop("Generation"))
    assert {trait: one.traits.get(trait.lower(), 0) for trait in sheet} == sheet


def spoilt(content, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(content) + 1)
        patch = rng.choice([*PIECES, "0", "9" * 12, "<", "&", "*a", "!!", "{"])
        content = content[:at] + patch.encode(errors="replace") + content[at + rng.randint(0, 6) :]
    return content


def spoilt_inside(book, rng):
    """Damage to the packed file itself seldom gets past its checksums."""
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            parts = old.read(name).split(b'"')
            if name.endswith(("sheet1.xml", "content.xml", "workbook.xml")) and rng.random() < 0.7:
                values = (
                    "",
                    "-1",
                    "0",
                    "A0",
                    "s",
                    "d",
                    "b",
                    "date",
                    "ZZZZ1",
                    "4294967296",
                    "1e999",
                )
                parts[rng.randrange(1, len(parts), 2)] = rng.choice(values).encode()
            new.writestr(name, b'"'.join(parts))
    return file.getvalue()


@seeds
def test_a_spoilt_one_is_read_or_refused(seed):
    _, content, rng = written(seed)
    content = content if isinstance(content, bytes) else content.encode()
    for _ in range(5):
        is_read_or_refused((spoilt_inside if content[:2] == b"PK" else spoilt)(content, rng))
