"""The classes of enums, vectors, handles and structs, and their layouts for NumPy."""

from __future__ import annotations

from api import Field
from c.layout import BITS_64, layout
from c.model import CType

from .names import (
    annotation,
    block,
    class_name,
    docstring,
    dtype_of,
    identifier,
    is_mutable,
    item_annotation,
    literal,
    prose,
    shown,
    value_of,
)
from .table import ERROR_BASES, PADDED


def described(of: CType, title: str) -> list[str]:
    notes = [f"    {identifier(each.name)}: {prose(each.doc)}" for each in shown(of.fields) if prose(each.doc)]
    return docstring(prose(of.doc), "\n".join([f"{title}:", *notes]) if notes else "")


def enumeration(of: CType) -> list[str]:
    members = [f'{identifier(each.name)} = "{each.name}"' for each in of.fields]
    return block(f"class {class_name(of)}(Enumeration):", [*described(of, "Members"), *members])


def vector(of: CType) -> list[str]:
    name = class_name(of)
    number = item_annotation(of.fields[0].type, is_given=False)
    fields = [f"{each.name}: {number} = {literal(each.type, each.default)}" for each in of.fields]
    base = {"Quat": "Numbers", "Rot2": "Turn"}.get(of.name, "Vector")
    return [
        *block(f"class _{name}(NamedTuple):", fields),
        *block(f"class {name}({base}, _{name}):  # type: ignore[misc]", [*docstring(prose(of.doc)), "__slots__ = ()"]),
    ]


def handle(of: CType) -> list[str]:
    lines = [*described(of, "Fields"), *(f"{each.name}: int" for each in of.fields)]
    return ["@dataclass(frozen=True, slots=True, order=True)", *block(f"class {class_name(of)}:", lines)]


def stored(field: Field[CType], owner: CType) -> str:
    """What a struct keeps of an argument, so that it reads back as one from the engine would."""
    name, of = identifier(field.name), field.type

    def by(function: str, *more: object) -> str:
        return f'converted("{class_name(owner)}: {name}", {", ".join(map(str, (function, name, *more)))})'

    if field.form == "array":
        return by("padded", field.count) if f"{owner.name}.{name}" in PADDED else by("list")
    if field.form == "list":
        return by("as_array", f'"{dtype_of(of)}"', len(of.fields)) if dtype_of(of) else by("listed", class_name(of))
    if field.bits:
        return f"as_bits({name})"
    if of.kind not in ("vector", "enum"):
        return name
    return by(f"{class_name(of)}.of") + f" if {name} is not None else None" * (field.form == "optional")


def struct(of: CType) -> list[str]:
    """Its fields are in C's order, so that those of later releases come last."""
    fields = shown(of.fields)
    names = tuple(identifier(each.name) for each in fields)
    lines = [*described(of, "Fields"), f"__slots__ = {names!r}", f"__match_args__ = {names!r}"]
    parameters, body = ["this"], []  # a field may be named `self`
    for name, each in zip(names, fields):
        lines += [f"{name}: {annotation(each, is_given=False)}", *docstring(prose(each.doc))]
        default, kept = value_of(each, each.default), stored(each, of)
        if is_mutable(each, default):
            default, kept = "DEFAULT", f"{default} if {name} is DEFAULT else {kept}"
        elif default == "None" and not annotation(each, is_given=True).endswith("None"):
            default = "NO_HANDLE"
        parameters.append(f"{name}: {annotation(each, is_given=True)} = {default}")
        body.append(f"this.{name} = {kept}")
    lines += block(f"def __init__({', '.join(parameters)}) -> None:", body or ["pass"])
    return block(f"class {class_name(of)}(Struct):", lines)


def variant(of: CType) -> list[str]:
    return [f"{class_name(of)}: TypeAlias = {' | '.join(class_name(each.type) for each in of.fields)}"]


DEFINITIONS = {"enum": enumeration, "vector": vector, "handle": handle, "struct": struct, "variant": variant}


def error_name(code: str) -> str:
    return code.title().replace("_", "") + "Error"


def error(code: Field[CType]) -> list[str]:
    bases = ["CairnError", *([ERROR_BASES[code.name]] if code.name in ERROR_BASES else [])]
    lines = [*docstring(prose(code.doc)), f"code = ErrorCode.{code.name}"]
    return block(f"class {error_name(code.name)}({', '.join(bases)}):", lines)


def numpy_format(of: CType) -> object:
    if of.kind == "vector":
        return dtype_of(of), (len(of.fields),)
    if of.kind not in ("struct", "handle"):
        return {"enum": "int32", "flag": "bool"}.get(of.kind) or dtype_of(of)
    size, _, offsets = layout(of, BITS_64)
    offsets = offsets or {each.name: 4 * i for i, each in enumerate(of.fields)}
    formats: dict[str, object] = {"struct_size": "uint32", **{f"has_{each.name}": "bool" for each in of.fields}}
    for each in of.fields:
        formats[each.name] = (numpy_format(each.type), (each.count,)) if each.count else numpy_format(each.type)
    return {
        "names": list(offsets),
        "formats": [formats[name] for name in offsets],
        "offsets": list(offsets.values()),
        "itemsize": size,
    }
