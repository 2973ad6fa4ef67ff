"""Building blocks for saying how a value is stored as JSON, and for checking it on the way back."""

from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from dataclasses import fields as dataclass_fields
from functools import lru_cache
from operator import attrgetter
from typing import Any


class Malformed(ValueError):
    """Stored data is not in the shape that its format promises."""


@dataclass(frozen=True)
class Shape:
    """`write` is None for a value that is JSON already. A record leaves out a `blank` field."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any] | None = None
    blank: Callable[[], Any] | None = None
    # What it looks like stored, for the test that notices a new format.
    outline: Any = None

    def dump(self, value: Any) -> Any:
        return self.write(value) if self.write else value


def _exactly(*types: type) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) not in types:
            raise Malformed(f"expected {types[0].__name__}, found {type(value).__name__}")
        return value

    return read


NUMBER = Shape(_exactly(int), blank=int, outline="number")
FLAG = Shape(_exactly(bool), blank=bool, outline="flag")
TEXT = Shape(_exactly(str), outline="text")
NUMBER_OR_TEXT = Shape(_exactly(int, str), outline="number or text")
_list, _dict = _exactly(list), _exactly(dict)


def one_of(*choices: str, or_number: bool = False) -> Shape:
    def read(value: Any) -> Any:
        if value not in choices and not (or_number and type(value) is int):
            raise Malformed(f"expected one of {', '.join(choices)}")
        return value

    return Shape(read, outline=" | ".join(choices))


def optional(shape: Shape) -> Shape:
    write = shape.write
    return Shape(
        lambda value: None if value is None else shape.read(value),
        write and (lambda value: None if value is None else write(value)),
        lambda: None,
        shape.outline,
    )


def sequence(shape: Shape, kind: type = tuple) -> Shape:
    write = shape.write
    return Shape(
        lambda values: kind(shape.read(value) for value in _list(values)),
        list if write is None else lambda values: list(map(write, values)),
        kind,
        [shape.outline],
    )


def mapping(shape: Shape, key: Callable[[str], Any] = str) -> Shape:
    """A dictionary, whose keys JSON turns into text."""
    write = shape.write
    return Shape(
        lambda values: {key(name): shape.read(value) for name, value in _dict(values).items()},
        write and (lambda values: {name: write(value) for name, value in values.items()}),
        dict,
        {"*": shape.outline},
    )


def record(kind: type, fields: dict[str, Shape]) -> Shape:
    """A dataclass or a named tuple. A field is "stored-key", or else "stored-key=attribute"."""
    layout = [
        (key, attribute or key.replace("-", "_"), shape)
        for name, shape in fields.items()
        for key, _, attribute in [name.partition("=")]
    ]
    # A field that is left out of comparisons is worked out from the others.
    own = [f.name for f in dataclass_fields(kind) if f.compare] if is_dataclass(kind) else []
    if lost := {*own, *getattr(kind, "_fields", ())} - {a for _, a, _ in layout}:
        raise TypeError(f"{kind.__name__} has fields that would not be stored: {sorted(lost)}")
    absent, keys = object(), {key for key, _, _ in layout}
    writers = [
        (key, shape.write, shape.blank() if shape.blank else absent) for key, _, shape in layout
    ]
    values_of = attrgetter(*(attribute for _, attribute, _ in layout))

    def write(value: Any) -> dict[str, Any]:
        return {
            key: dump(field) if dump else field
            for (key, dump, blank), field in zip(writers, values_of(value), strict=True)
            if field != blank
        }

    def read(stored: Any) -> Any:
        values, stored = {}, _dict(stored)
        # Dropping them would erase what a newer nightfight had stored.
        if not keys.issuperset(stored):
            raise Malformed(f"{min(stored.keys() - keys)} is unknown")
        for key, attribute, shape in layout:
            if key in stored:
                values[attribute] = shape.read(stored[key])
            elif shape.blank:
                values[attribute] = shape.blank()
            else:
                raise Malformed(f"{key} is missing")
        return kind(**values)

    return Shape(read, write, outline={key: shape.outline for key, _, shape in layout})


def remembered(shape: Shape) -> Shape:
    """For frozen values that are stored again on line after line."""
    return replace(shape, write=lru_cache(maxsize=2048)(shape.dump))


def either(**shapes: tuple[type, Shape]) -> Shape:
    """One of several records, stored under the name of its kind."""

    def write(value: Any) -> dict[str, Any]:
        return {
            tag: shape.dump(value) for tag, (kind, shape) in shapes.items() if type(value) is kind
        }

    def read(stored: Any) -> Any:
        for tag, value in _dict(stored).items():
            if tag in shapes:
                return shapes[tag][1].read(value)
        raise Malformed(f"expected one of {', '.join(shapes)}")

    return Shape(read, write, outline={tag: shape.outline for tag, (_, shape) in shapes.items()})
