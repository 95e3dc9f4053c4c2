"""To and from the structs that C is given. `_scope` holds what they point to, until the call returns."""

from __future__ import annotations

from api import Field
from c.model import CType

from .model import Model, has_defaults, is_bool, is_converted, is_mirrored, public_type, raw_type
from .text import block, member_name, pascal


def to_c(of: CType, value: str) -> str:
    if is_mirrored(of):
        return f"ToC({value}, _scope)"
    return f"ToC({value})" if of.sized or is_bool(of) else value


def from_c(of: CType, value: str, owned: str = "owned", lists: str = "lists") -> str:
    if is_mirrored(of):
        return f"FromC({value}, {owned}, {lists})"
    return f"{value} != 0" if is_bool(of) else value


def field_to_c(field: Field[CType], name: str) -> str:
    of = field.type
    if field.form == "list":
        items = f"ListToC(x.{name}.Span, _scope)" if is_converted(of) else f"_scope.Pin(x.{name})"
        return f"c.{name} = {items};\nc._countOf{name} = (nuint)x.{name}.Length;"
    if field.form == "optional":
        return f"if (x.{name} is {{ }} given{name}) {{ c._has{name} = 1; c.{name} = {to_c(of, f'given{name}')}; }}"
    return f"c.{name} = {f'x.{name}' if field.form else to_c(of, f'x.{name}')};"


def sized_to_c(field: Field[CType], name: str) -> str:
    """A field of a struct that is otherwise passed as it is."""
    if field.form == "optional":
        return f"if (x.{name} is {{ }} given{name}) c.{name} = ToC(given{name});"
    if field.form == "array":
        return f"for (int i = 0; i < {field.count}; i++) c.{name}[i] = ToC(c.{name}[i]);"
    return f"c.{name} = ToC(x.{name});"


def field_from_c(field: Field[CType], name: str, is_input: bool) -> str:
    of = field.type
    if field.form == "list":
        given = f"({raw_type(of)}*)c.{name}, checked((int)c._countOf{name})"
        items = f"ListFromC({given}, owned)" if is_mirrored(of) else f"Lists.Copy({given}, lists)"
        return f"x.{'_' * (not is_input)}{name} = {items};"
    value = f"c.{name}" if field.form == "array" else from_c(of, f"c.{name}")
    return f"if (c._has{name} != 0) " * (field.form == "optional") + f"x.{name} = {value};"


def mirrored_members(variant: CType) -> list[tuple[str, CType]]:
    return [(pascal(each.name), each.type) for each in variant.fields if is_mirrored(each.type)]


def writer(of: CType) -> str:
    name, raw = public_type(of), raw_type(of)
    lines = [f'if (x.StructSize == 0) throw WithoutDefaults("{name}");'] * (of.sized and has_defaults(of))
    if of.kind == "variant":
        lines.append(f"{raw} c = x.Raw;")
        for member, held in mirrored_members(of):
            lines.append(f"if (c.Type == {name}Type.{member}) c.{member} = {to_c(held, f'x._{member}')};")
    elif is_mirrored(of):
        lines += [f"{raw} c = default;", *(field_to_c(each, member_name(each, of)) for each in of.fields)]
    else:
        lines += [f"{raw} c = x;", *(sized_to_c(each, member_name(each, of)) for each in of.fields if each.type.sized)]
    lines += [f"c.StructSize = (uint)sizeof({raw});"] * of.sized
    return block(f"public static {raw} ToC(in {name} x{', Scope _scope' * is_mirrored(of)})", [*lines, "return c;"])


def reader(of: CType, is_input: bool) -> str:
    name = public_type(of)
    if of.kind == "variant":
        lines = ["x.Raw = c;"]
        for member, held in mirrored_members(of):
            lines.append(f"if (c.Type == {name}Type.{member}) x._{member} = {from_c(held, f'c.{member}')};")
    else:
        lines = [f"x.StructSize = (uint)sizeof({raw_type(of)});"] * of.sized
        lines += [field_from_c(each, member_name(each, of), is_input) for each in of.fields]
    head = f"public static {name} FromC(in {raw_type(of)} c, bool owned, Lists? lists)"
    return block(head, [f"{name} x = default;", *lines, "return x;"])


def list_writer(of: CType) -> str:
    return block(
        f"public static void* ListToC(ReadOnlySpan<{public_type(of)}> items, Scope _scope)",
        [
            f"var c = _scope.Allocate<{raw_type(of)}>(items.Length);",
            f"for (int i = 0; i < items.Length; i++) c[i] = {to_c(of, 'items[i]')};",
            "return c;",
        ],
    )


def list_reader(of: CType) -> str:
    return block(
        f"public static {public_type(of)}[] ListFromC({raw_type(of)}* c, int count, bool owned)",
        [
            f"var items = new {public_type(of)}[count];",
            f"for (int i = 0; i < count; i++) items[i] = {from_c(of, 'c[i]', lists='null')};",
            "return items;",
        ],
    )


def declarations(model: Model) -> list[str]:
    fields = [each for of in model.types for each in of.fields]
    fields += [each for function in model.functions for each in (*function.call.parameters, function.call.result)]
    listed = {each.type for each in fields if each.form == "list"}
    made = []
    for of in model.types:
        if of in model.inputs and is_converted(of):
            made += [writer(of), *[list_writer(of)] * (of in listed)]
        if of in model.outputs and is_mirrored(of):
            made += [reader(of, of in model.inputs), *[list_reader(of)] * (of in listed)]
    return [block("internal static unsafe partial class Conversions", made)]
