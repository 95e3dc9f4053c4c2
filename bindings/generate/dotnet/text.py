"""Names, values, comments and blocks, as C# writes them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from textwrap import indent
from typing import Any
from xml.sax.saxutils import escape

from api import ApiError, Field
from c.header import LARGEST_FLOAT
from c.model import CType

from .model import array_type, is_bool, public_type

# Those of C#'s keywords that C++ allows as names.
KEYWORDS = {
    *("abstract", "as", "base", "byte", "checked", "decimal", "delegate", "event", "finally", "fixed", "foreach"),
    *("implicit", "in", "interface", "internal", "is", "lock", "null", "object", "override", "params", "readonly"),
    *("ref", "sealed", "string", "typeof", "unchecked", "unsafe"),
}

# What the comments say of C++ or C, and what holds here.
REWORDED = {
    "The pointer lasts": "It lasts",
    "`const` calls": "calls that only read",
    "The driver follows it if it is moved, and refuses every call once it is gone.": "The driver is disposed with it.",
    "One without a function removes it.": "Null removes it.",
    "`HeightField::hole`": "`Cairn3D::hole`",
}


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    return "results" if name == "out" else "@" * (name in KEYWORDS) + name[0] + pascal(name)[1:]


def member_name(field: Field[CType], of: CType) -> str:
    """No member may have the name of its type."""
    return pascal(field.name) + "Value" * (pascal(field.name) == public_type(of))


def block(head: str, lines: Iterable[str]) -> str:
    return f"{head}\n{{\n" + "".join(indent(each, "    ") + "\n" for each in lines if each) + "}"


def summary(doc: str, parameters: Mapping[str, str] | None = None) -> str:
    def code(found: re.Match[str]) -> str:
        if parameters and found[1] in parameters:
            return f'<paramref name="{parameters[found[1]].removeprefix("@")}"/>'
        is_name = re.fullmatch(r"[\w:\[\]]+", found[1])
        return f"<c>{'.'.join(map(pascal, found[1].split('::'))) if is_name else found[1]}</c>"

    for theirs, ours in REWORDED.items():
        doc = doc.replace(theirs, ours)
    return f"/// <summary>{re.sub(r'`([^`]+)`', code, escape(doc))}</summary>\n"


def words(name: str) -> str:
    """The comment of what C++ leaves to its name."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).capitalize() + "."


def literal(of: CType, value: Any) -> str:
    if is_bool(of):
        return "true" if value else "false"
    if of.kind == "enum":
        return f"Cairn.{public_type(of)}.{pascal(value)}"
    if of.name == "float":
        return f"{'-' * (value < 0)}float.MaxValue" if abs(value) == LARGEST_FLOAT else f"{value}F"
    if of.kind == "scalar":
        return str(value)
    if not value:
        return f"new {public_type(of)}()"
    if not of.is_record:
        raise ApiError(f"C# has no way to write the default {value} of a {of.name}.")
    given = [
        f"{member_name(each, of)} = {value_of(each, value[each.name])}" for each in of.fields if each.name in value
    ]
    return f"new {public_type(of)} {{ {', '.join(given)} }}"


def value_of(field: Field[CType], value: Any) -> str:
    if field.form == "array":
        return f"new {array_type(field)}({', '.join(literal(field.type, each) for each in value or [])})"
    return "null" if field.form == "optional" and value is None else literal(field.type, value)
