"""The public surface as the program has it, in the form in which docs/public.md lists it."""

import inspect
import textwrap
from dataclasses import fields

import click
from fastapi import FastAPI

import nightfight
from nightfight import odds
from nightfight.cli.main import app
from nightfight.language.parse import CHAPTERS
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
