"""The generated parts of cairn.h."""

import re

import table
from model import count_name, layout, prefix_of, snake

TITLES = {0: "both spaces share", 3: "3D has", 2: "2D has"}


def comment(doc):
    return f"/// {doc}\n" if doc else ""


def constant(of, member):
    return f"{prefix_of(of.space)}{snake(of.name)}_{member.name}".upper()


def initialiser(struct):
    return f"{prefix_of(struct.space)}init_{snake(struct.name)}"


def has_initialiser(of):
    return of.kind == "struct" and bool(of.fields) and not of.is_vector


def is_by_value(parameter):
    of = parameter.type
    return of.kind in ("scalar", "enum", "by_hand", "struct") and not (parameter.by_reference or of.grows)


def pointer_to(of):
    return f"{'const ' if of.is_const else ''}{of.c}*"


def gives_list(function):
    return function.result.kind == "span" or (function.room is not None and function.result.kind != "void")


def parameters_of(function):
    found = [f"{pointer_to(function.owner)} {snake(function.owner.name)}"] if function.owner else []
    for each in function.parameters:
        of = each.type
        if of.kind == "span":
            found += [f"const {of.item.c}* {each.name}", f"size_t {count_name(each.name)}"]
        elif of.kind == "object":
            found.append(f"{pointer_to(of)} {each.name}")
        elif of.kind != "room":
            found.append(f"{of.c} {each.name}" if is_by_value(each) else f"const {(of.item or of).c}* {each.name}")
    result = function.room.type if function.room else function.result
    if result.kind in ("room", "span"):
        return found + [f"{result.item.c}* out", "size_t capacity"] + ["size_t* count"] * gives_list(function)
    if result.kind == "optional":
        return found + ["bool* found", f"{result.item.c}* result"]
    if result.kind == "void":
        return found
    return found + [f"{pointer_to(result) if result.kind == 'object' else result.c}* result"]


def prototype(function):
    return f"CairnStatus {function.c}({', '.join(parameters_of(function))})"


def field_lines(each):
    of = each.type.item if each.type.kind == "optional" else each.type
    default = re.fullmatch(r"(-?[\d.]+)F?|(true)", each.default or "")
    note = f" Default: {default[1] or default[2]}." if default and each.default != "0" else ""
    lines = [f"bool has_{each.name};"] if of is not each.type else []
    stop = "." * bool(note and each.doc and not each.doc.endswith("."))
    head = comment((each.doc + stop + note).strip())
    if of.kind == "span":
        return [f"{head}const {of.item.c}* {each.name};", f"size_t {count_name(each.name)};"]
    if of.kind == "array":
        return [f"{head}{of.item.c} {each.name}[{of.count}];"]
    if of.grows:
        room = f"uint8_t {each.name}_room[{table.ROOM[of.name]} - sizeof({of.c})];"
        return lines + [f"{head}CAIRN_ALIGNED {of.c} {each.name};", room]
    return lines + [f"{head}{of.c} {each.name};"]


def constants(of):
    lines = [f"{comment(each.doc)}{constant(of, each)} = {i}," for i, each in enumerate(of.fields)]
    return "enum {\n" + "\n".join(lines) + "\n};"


def definition(of):
    if of.kind == "object":
        return f"typedef struct {of.c} {of.c};"
    if of.kind == "enum":
        return f"typedef int32_t {of.c};\n{constants(of)}"
    if of.kind == "variant":
        members = [f"{each.type.c} {each.name};" for each in of.fields if each.type.fields]
        lines = ["int32_t type;", "union {", *members, f"CAIRN_ALIGNED uint8_t room[{table.ROOM[of.name]}];", "};"]
    else:
        lines = ["uint32_t struct_size;"] * of.grows + [line for each in of.fields for line in field_lines(each)]
    text = f"typedef struct {of.c} {{\n" + "\n".join(lines) + f"\n}} {of.c};"
    if of.kind == "variant":
        return f"{text}\n{constants(of)}"
    if has_initialiser(of):
        maker = initialiser(of).replace("init_", "default_")
        text += f"\nCAIRN_API void {initialiser(of)}({of.c}* value, size_t size);"
        text += f"\nCAIRN_DEFAULT({of.c}, {maker}, {initialiser(of)})"
    return text


def header(api, space):
    types = [each for each in api.types_in(space) if each.fields or each.kind == "object"]
    return "\n\n".join(
        [
            f"// The part of the C API that {TITLES[space]}. `make bindings` writes this file from the C++ headers.\n"
            "#pragma once",
            f'#include "cairn/c/{"shared" if space else "basics"}.h"',
            "// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C\nCAIRN_BEGIN",
            *(comment(each.doc) + definition(each) for each in types),
            "\n".join(f"{comment(each.doc)}CAIRN_API {prototype(each)};" for each in api.functions_in(space)),
            "CAIRN_END\n// NOLINTEND(modernize-*,readability-identifier-naming)\n",
        ]
    )


def promises(api):
    """What a compiled program depends on, a fact to a line, with 64-bit pointers."""
    lines = []
    for of in api.types.values():
        if of.kind in ("enum", "variant"):
            lines += [f"{constant(of, each)} = {i}" for i, each in enumerate(of.fields)]
        if of.kind == "struct" and of.fields:
            offsets, size, _ = layout(of, 8)
            types = {each.name: (each.type.item or each.type).c for each in of.fields}
            fields = " ".join(f"{name}:{types.get(name, '')}@{offset}" for name, offset in offsets.items())
            lines.append(f"{of.c} {size}{'+' if of.grows else ''} {fields}")
    return lines + [re.sub(r" \w+(?=[,)])", "", prototype(each)).removeprefix("CairnStatus ") for each in api.functions]


def broken_promises(api, released):
    """A growing struct keeps its promise if its new fields begin where it used to end."""
    now = {line.split()[0].split("(")[0]: line for line in promises(api)}

    def is_kept(line):
        name, *rest = line.split()
        new = now.get(name.split("(")[0], "")
        if new == line or not (new and rest and rest[0].endswith("+")):
            return new == line
        fields = new.split()[2:]
        added = fields[len(rest) - 1 :]
        return fields[: len(rest) - 1] == rest[1:] and int(added[0].split("@")[1]) >= int(rest[0][:-1])

    return [line for line in released if not is_kept(line)]
