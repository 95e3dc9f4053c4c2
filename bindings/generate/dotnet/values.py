"""Equality, hash codes and text. Those that a struct inherits would allocate, see its padding, or say nothing."""

from __future__ import annotations

from api import Field
from c.model import CType

from .model import public_type
from .text import block, member_name, pascal, summary

INHERITED = "/// <inheritdoc/>\n"
TO_STRING = f"{INHERITED}public override readonly string ToString()"


def equality(kind: str, names: list[str]) -> list[str]:
    equal = " && ".join(f"{each} == other.{each}" for each in names) or "true"
    mixing = [f"hash = HashCodes.Mix(hash, {each}.GetHashCode());" for each in names]
    return [
        f"{INHERITED}public readonly bool Equals({kind} other) => {equal};",
        f"{INHERITED}public override readonly bool Equals(object? obj) => obj is {kind} other && Equals(other);",
        block(f"{INHERITED}public override readonly int GetHashCode()", ["int hash = 1;", *mixing, "return hash;"]),
        f"{summary('Whether all fields are equal.')}public static bool operator ==({kind} a, {kind} b) => a.Equals(b);",
        f"{summary('Whether any field differs.')}public static bool operator !=({kind} a, {kind} b) => !a.Equals(b);",
    ]


def text(parts: list[str]) -> str:
    return f'{TO_STRING} => FormattableString.Invariant($"({", ".join(parts)})");'


def shown(field: Field[CType], name: str) -> str:
    if field.form == "list":
        return f"[{{{name}.Length}} items]"
    may_be_null = field.form == "optional" or public_type(field.type).endswith("?")
    return f'{{(object?){name} ?? "null"}}' if may_be_null else f"{{{name}}}"


def struct_text(of: CType) -> str:
    named = [(each, member_name(each, of)) for each in of.fields]
    return text([f"{name} = " * (of.kind != "vector") + shown(each, name) for each, name in named])


def variant_text(of: CType) -> str:
    cases = [
        f'if (TryGet(out {public_type(each.type)} held{i})) return $"{pascal(each.name)} {{held{i}}}";'
        for i, each in enumerate(of.fields)
    ]
    return block(TO_STRING, [*cases, "return Type.ToString();"])
