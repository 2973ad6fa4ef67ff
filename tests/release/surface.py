"""The public surface as the program has it, in the form in which docs/public.md lists it."""

import inspect
import textwrap
from dataclasses import fields
from typing import Literal, get_args, get_origin, get_type_hints

import click
from fastapi import FastAPI

import nightfight
from nightfight import odds
from nightfight.cli.main import app
from nightfight.language.parse import CHAPTERS
from nightfight.rules import HealthLevel, Step
from nightfight.rules.effects.vocabulary import TAGS
from nightfight.rules.model.changes import FORMS
from nightfight.rulesets.document import RECORDS, TABLES, file_key, to_document
from nightfight.rulesets.load import BUNDLED, bundled
from nightfight.web import api


def _call(name, function):
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}"


def python():
    for name in nightfight.__all__:
        if callable(thing := getattr(nightfight, name)):
            yield _call(f"nightfight.{name}", thing)
        if inspect.isclass(thing):
            for member in (each for each in dir(thing) if not each.startswith("_")):
                yield _call(f"nightfight.{name}.{member}", getattr(thing, member))
    for name in odds.__all__:
        yield _call(f"nightfight.odds.{name}", function := getattr(odds, name))
        result = inspect.signature(function).return_annotation
        yield f"    -> {', '.join(field.name for field in fields(result))}"


def command_line(command=app, path="nightfight"):
    words = [
        "|".join(each.opts) if isinstance(each, click.Option) else each.name.upper()
        for each in command.params
    ]
    yield " ".join([path, *words])
    for name, below in sorted(getattr(command, "commands", {}).items()):
        yield from command_line(below, f"{path} {name}")


def verbs():
    names = {name for chapter in CHAPTERS for verb in chapter.verbs for name in verb.names}
    return textwrap.wrap(" ".join(sorted(names)), 96)


def routes():
    described = FastAPI()
    described.include_router(api.router)
    for path, methods in described.openapi()["paths"].items():
        for method, operation in methods.items():
            takes = sorted(each["name"] for each in operation.get("parameters", ()))
            yield " ".join([method.upper(), path, *takes])


LISTS = {"python": python, "command-line": command_line, "verbs": verbs, "routes": routes}


def _options(command=app, path="nightfight"):
    yield path
    for each in command.params:
        yield from (f"{path} {name}" for name in each.opts)
    for name, below in getattr(command, "commands", {}).items():
        yield from _options(below, f"{path} {name}")


def _words_of(kind):
    """The words that a column of this type may hold."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [word for inner in get_args(kind) for word in _words_of(inner)]


def _house_rules():
    for table, row in (RECORDS | TABLES | {"health": HealthLevel, "steps": Step}).items():
        for column, kind in get_type_hints(row).items():
            yield (key := f"{table}.{file_key(column)}")
            yield from (f"{key} = {word}" for word in _words_of(kind))


def words():
    """Each word that a user's script or house-rule file may rely on."""
    yield from _options()
    yield from (f"verb {name}" for line in verbs() for name in line.split())
    yield from (f"column {each}" for each in _house_rules())
    for form in FORMS.values():
        yield from (f"change {form.pattern.replace('WORD', w)}" for w in form.words or ["WORD"])
    yield from (f"tag {tag}" for tag in TAGS)
    for edition in BUNDLED:
        document = to_document(bundled(edition))
        for table in TABLES:
            # What the editions share is listed once.
            shared = () if edition == BUNDLED[0] else getattr(bundled(BUNDLED[0]), table)
            yield from (f"{edition} {table}.{row}" for row in document[table] if row not in shared)
