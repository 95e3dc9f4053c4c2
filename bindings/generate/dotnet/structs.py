"""Enums, structs and variants."""

from __future__ import annotations

from api import ApiError, Field
from c.header import default_note
from c.layout import BITS_64, UNION_OFFSET, layout
from c.model import CType, count_name

from .model import Model, array_type, has_default, has_defaults, is_bool, is_mirrored, public_type, raw_type, reached
from .text import block, camel, member_name, pascal, summary, value_of, words
from .values import equality, struct_text, text, variant_text

SEQUENTIAL = "[StructLayout(LayoutKind.Sequential)]\n"


def comment(field: Field[CType]) -> str:
    doc = field.doc or words(field.name)
    if field.doc == field.unit != "":
        doc = f"{words(field.name).removesuffix('.')}, in {field.unit}"
    note = default_note(field).replace("CAIRN_UNLIMITED", "unlimited")
    note = "Default: all bits set." if note.endswith("_MAX`.") else note
    if field.type.kind == "enum" and field.has_default:
        note = f"Default: `{field.default}`."
    elif has_default(field) and field.has_default and (field.type.kind == "vector" or field.form == "array"):
        parts = field.default if field.form else field.default.values()
        if not any(isinstance(each, dict) for each in parts):
            note = f"Default: ({', '.join(f'{each:g}' for each in parts)})."
    return summary(f"{doc.removesuffix('.')}. {note}".strip())


def head(of: CType) -> str:
    return summary(of.doc or words(of.name))


def enum(name: str, members: list[Field[CType]]) -> str:
    return block(
        f"public enum {name}", (f"{summary(each.doc or words(each.name))}{pascal(each.name)}," for each in members)
    )


# ---- Layouts


def keeps_room(of: CType) -> bool:
    """Whether C leaves room after a field, so that the offsets have to be stated."""
    return any(each.type.is_record and each.type.room and each.form != "list" for each in of.fields)


def at(of: CType, c_name: str) -> str:
    return f"[FieldOffset({layout(of, BITS_64).offsets[c_name]})] " if keeps_room(of) else ""


def laid_out(of: CType, declaration: str, members: list[str]) -> str:
    if of.sized:
        members = [f"{at(of, 'struct_size')}internal uint StructSize;", *members]
    if not keeps_room(of):
        return block(SEQUENTIAL + declaration, members)
    attribute = f"[StructLayout(LayoutKind.Explicit, Size = {layout(of, BITS_64).size})]\n"
    return block(attribute + declaration, ["[FieldOffset(0)] private readonly long _alignment;", *members])


# ---- Members


def needs_constructor(of: CType) -> bool:
    return has_defaults(of) or any(each.sized for each in (of, *reached(of.fields)))


def constructor(of: CType) -> str:
    """C# 9 cannot declare such a constructor, but calls one."""
    lines = ["this = default;", *[f"StructSize = (uint)sizeof({raw_type(of)});"] * of.sized]
    for each in of.fields:
        if has_default(each) or (each.form in ("", "array") and needs_constructor(each.type)):
            lines.append(f"{member_name(each, of)} = {value_of(each, each.default)};")
    return summary("Has the engine's defaults.") + block(f"public {public_type(of)}()", lines)


def blittable_member(field: Field[CType], of: CType) -> str:
    name, kind, stored = member_name(field, of), public_type(field.type), f"_{pascal(field.name)}"
    place = at(of, field.name)
    if field.form == "function":
        return f"{summary(f'{field.doc} The address of a C function.'.strip())}public IntPtr {name};"
    if field.form == "array":
        return f"{comment(field)}{place}public {array_type(field)} {name};"
    if field.form != "optional" and not is_bool(field.type):
        return f"{comment(field)}{place}public {kind} {name};"
    value = "value.GetValueOrDefault()" if field.form else "value"
    read, written = (f"{stored} != 0", f"ToC({value})") if is_bool(field.type) else (stored, value)
    storage, write = f"{place}private {raw_type(field.type)} {stored};\n", f"{stored} = {written};"
    if field.form:
        storage, kind = f"{at(of, f'has_{field.name}')}private byte _has{name};\n{storage}", f"{kind}?"
        read, write = f"_has{name} != 0 ? {read} : null", f"_has{name} = ToC(value.HasValue); {write}"
    return f"{storage}{comment(field)}public {kind} {name} {{ readonly get => {read}; set {{ {write} }} }}"


def managed_member(field: Field[CType], of: CType, is_input: bool) -> str:
    name, kind = member_name(field, of), public_type(field.type)
    if field.form == "list" and not is_input:
        span = f"public readonly ReadOnlySpan<{kind}> {name} => _{name}.Span;"
        return f"internal ReadOnlyMemory<{kind}> _{name};\n{comment(field)}{span}"
    if field.type.name == "GeometryRef":
        return f"{comment(field)}public {kind} {name} {{ get; internal set; }}"
    forms = {"list": f"ReadOnlyMemory<{kind}>", "optional": f"{kind}?", "array": array_type(field)}
    return f"{comment(field)}public {forms.get(field.form, kind)} {name};"


def raw_member(field: Field[CType], of: CType) -> str:
    name, place = member_name(field, of), at(of, field.name)
    if field.form == "list":
        return f"{place}public void* {name};\n{at(of, count_name(field.name))}public nuint _countOf{name};"
    flag = f"{at(of, f'has_{field.name}')}public byte _has{name};\n" if field.form == "optional" else ""
    return f"{flag}{place}public {array_type(field) if field.form == 'array' else raw_type(field.type)} {name};"


def full_constructor(of: CType) -> str:
    parameters = ", ".join(f"{public_type(each.type)} {camel(each.name)}" for each in of.fields)
    lines = [f"{member_name(each, of)} = {camel(each.name)};" for each in of.fields]
    return summary("From its parts.") + block(f"public {public_type(of)}({parameters})", lines)


# ---- Types


def blittable(of: CType) -> str:
    members = [blittable_member(each, of) for each in of.fields]
    members += [constructor(of)] * needs_constructor(of)
    members += [full_constructor(of)] * (of.kind in ("vector", "handle"))  # no others keep their fields for good
    name = public_type(of)
    members += [*equality(name, [member_name(each, of) for each in of.fields]), struct_text(of)]
    return head(of) + laid_out(of, f"public unsafe partial struct {name} : IEquatable<{name}>", members)


def mirrored(of: CType, is_input: bool) -> str:
    size = ["internal uint StructSize;"] * of.sized
    members = [*size, *(managed_member(each, of, is_input) for each in of.fields), constructor(of), struct_text(of)]
    raw = laid_out(of, f"internal unsafe struct {raw_type(of)}", [raw_member(each, of) for each in of.fields])
    return head(of) + block(f"public unsafe partial struct {public_type(of)}", members) + f"\n\n{raw}"


def variant(of: CType) -> str:
    """It keeps its blittable members in C's union, and each of the others in a field."""
    name, tags = public_type(of), f"{public_type(of)}Type"
    members = [
        f"internal {raw_type(of)} Raw;",
        f"{summary('Holds the first of its types.')}public {name}() => this = new {public_type(of.fields[0].type)}();",
        f"{summary('Which of its types it holds.')}public readonly {tags} Type => Raw.Type;",
        variant_text(of),
    ]
    union = [f"[FieldOffset(0)] public {tags} Type;", f"[FieldOffset({UNION_OFFSET})] public long Alignment;"]
    for each in of.fields:
        kind, member = public_type(each.type), pascal(each.name)
        place = f"_{member}" if is_mirrored(each.type) else f"Raw.{member}" if each.type.fields else ""
        members += [f"internal {kind} {place};"] * is_mirrored(each.type)
        union += [f"[FieldOffset({UNION_OFFSET})] public {raw_type(each.type)} {member};"] * bool(place)
        made = [f"{name} made = default;", f"made.Raw.Type = {tags}.{member};", place and f"made.{place} = value;"]
        found = f"Type == {tags}.{member}"
        taken = [f"value = {f'{found} ? {place} : ' * bool(place)}default;", f"return {found};"]
        members += [
            summary("Holds the value.")
            + block(f"public static implicit operator {name}({kind} value)", [*made, "return made;"]),
            summary(f"Gives its `{kind}`, if it holds one.")
            + block(f"public readonly bool TryGet(out {kind} value)", taken),
        ]
    attribute = f"[StructLayout(LayoutKind.Explicit, Size = {UNION_OFFSET + of.room})]\n"
    return "\n\n".join(
        [
            summary(f"What a `{name}` may hold.") + enum(tags, of.fields),
            head(of) + block(f"public partial struct {name}", members),
            block(f"{attribute}internal struct {raw_type(of)}", union),
        ]
    )


def array(field: Field[CType]) -> str:
    if is_mirrored(field.type) or is_bool(field.type):
        raise ApiError(f"C# has no array of {field.type.name}, which {field.name} is.")
    name, kind, places = array_type(field), public_type(field.type), range(field.count)
    members = [
        *(f"{summary(f'The item at {i}.')}public {kind} Item{i};" for i in places),  # which serialisers can see
        summary("Each item has its defaults.")
        + f"public {name}() : this({', '.join([f'new {kind}()'] * field.count)}) {{ }}",
        summary("From its items.")
        + block(
            f"public {name}({', '.join(f'{kind} item{i}' for i in places)})", (f"Item{i} = item{i};" for i in places)
        ),
        f"{summary('How many items it has.')}public readonly int Length => {field.count};",
        summary("An item, in place.")
        + f"public ref {kind} this[int index] => ref MemoryMarshal.CreateSpan(ref Item0, {field.count})[index];",
        *equality(name, [f"Item{i}" for i in places]),
        text([f"{{Item{i}}}" for i in places]),
    ]
    declaration = f"{SEQUENTIAL}public struct {name} : IEquatable<{name}>"
    return summary(f"A list of {field.count}, held by value.") + block(declaration, members)


def declarations(model: Model) -> list[str]:
    arrays = {array_type(each): each for of in model.types for each in of.fields if each.form == "array"}
    made = [array(each) for each in arrays.values()]
    for of in model.types:
        if of.kind == "enum":
            made.append(head(of) + enum(public_type(of), of.fields))
        elif of.kind == "variant":
            made.append(variant(of))
        elif of.kind in ("struct", "vector", "handle", "callbacks"):
            made.append(mirrored(of, of in model.inputs) if is_mirrored(of) else blittable(of))
    return made
