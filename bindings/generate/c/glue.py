"""The definitions of the C functions, over the helpers of bindings/c."""

from __future__ import annotations

from api import ApiError, Call, Field, in_space, snake

from .abi import Abi
from .header import initialiser_prototype, is_generated, prototype, struct
from .layout import BITS_32, BITS_64, Target, layout
from .model import CType, Function, Initialiser, Symbol, count_name, is_by_value

# extras.hpp takes and gives these in the form that C has.
AS_IN_C = ("ContactFilter", "StepHook", "DrawSink", "Ragdoll")
# The calls whose results have lists that are lent, and the member of their owner that keeps those that are converted.
LENDERS = {"World.restore": "restored", "World.add_bodies": "added", "World.apply_changes": "applied"}


def cpp_of(of: CType) -> str:
    if of.kind == "class":
        return f"{of.name}Object<Space{of.space}>"
    return of.c if of.name in AS_IN_C else in_space(of.cpp, of.space)


def block(head: str, lines: list[str]) -> str:
    return f"{head} {{\n" + "".join(f"  {line}\n" for line in lines) + "}"


# ---- Types


def link_of(field: Field[CType]) -> str:
    name = field.name
    if field.form == "optional":
        return f"link.optional(c.has_{name}, c.{name}, x.{name});"
    if field.form == "list":
        return f"link.{'view' if field.type.is_plain else 'list'}(c.{name}, c.{count_name(name)}, x.{name});"
    return f"link(c.{name}, x.{name});"


def links(of: CType, current: CType) -> str:
    if of.kind == "enum":
        return f"constexpr int count_of(const Link& /*link*/, {of.cpp} /*value*/) {{ return {len(of.fields)}; }}"
    if of.kind == "variant":
        present = {each.name for each in of.fields if each.type.fields}
        members = ", ".join(f"c.{each.name}" if each.name in present else "no_fields" for each in current.fields)
        lines = [f"link.variant(c.type, x, {members});"]
    else:
        lines = [link_of(each) for each in of.fields]
    return block(f"template <class Either>\nvoid link_fields(Either& link, {of.c}& c, {cpp_of(of)}& x)", lines)


def layout_checks(of: CType) -> str:
    """TypeScript and the record of the ABI rest on the generator's idea of the layout."""

    def facts(target: Target) -> str:
        size, _, offsets = layout(of, target)
        return " && ".join(
            [f"sizeof({of.c}) == {size}", *(f"offsetof({of.c}, {n}) == {at}" for n, at in offsets.items())]
        )

    lines = [f"static_assert(alignof(double) < 8 || (sizeof(void*) == 4 ? {facts(BITS_32)} : {facts(BITS_64)}));"]
    return "\n".join(lines + [f"static_assert(sizeof({of.c}) == sizeof({cpp_of(of)}));"] * of.is_plain)


def shared_header(abi: Abi) -> str:
    types = [each for each in abi.types if each.fields and is_generated(each)]
    current = {each.public_name: each for each in types if each.is_current}
    return "\n\n".join(
        [
            '#pragma once\n\n#include "bindings/c/call.hpp"\n#include "bindings/c/extras.hpp"\n\n// NOLINTBEGIN',
            *(struct(each) for each in types if not each.is_current),
            "namespace cairn::c {",
            *(links(each, current[each.public_name]) for each in types),
            *(layout_checks(each) for each in types if each.kind != "enum"),
            "}  // namespace cairn::c\n// NOLINTEND\n",
        ]
    )


# ---- Functions


def argument(parameter: Field[CType], target: str) -> tuple[str, str]:
    """The statement that prepares it, and the expression that is passed."""
    name, of, form, missing = parameter.name, parameter.type, parameter.form, f'"{parameter.name} is null"'
    cpp = cpp_of(of)
    if of.kind == "class":
        return f"auto* const {name}_ = call.object<{cpp}>({name}, {missing});", f"*{name}_{target}"
    if form in ("list", "buffer") and of.is_plain:
        given = f"{name}, {count_name(name)}, {missing}" if form == "list" else 'out, capacity, "out is null"'
        return f"const auto {name}_ = call.view<{cpp}>({given});", f"{name}_"
    if form == "list":
        return f"const auto {name}_ = call.list<{cpp}>({name}, {count_name(name)}, {missing});", f"{name}_.span()"
    if form == "buffer":
        return f"auto {name}_ = call.room<{cpp}>(out, capacity);", f"{name}_.span()"
    if form == "optional":
        return f"const auto {name}_ = call.optional<{cpp}>({name});", f"{name}_"
    given = f"&{name}" if is_by_value(parameter) else name
    needed = "" if is_by_value(parameter) or parameter.has_default else f", {missing}"
    return f"const auto {name}_ = call.read<{cpp}>({given}{needed});", f"{name}_"


def gives_geometry(call: Call[CType]) -> bool:
    return call.output.ownership == "owned" and holds_geometry(call.output.type)


def holds_geometry(of: CType) -> bool:
    return of.name == "GeometryRef" or any(holds_geometry(each.type) for each in of.fields)


def has_converted_lists(of: CType) -> bool:
    return any((each.form == "list" and not each.type.is_plain) or has_converted_lists(each.type) for each in of.fields)


def ending(call: Call[CType], made: str) -> tuple[list[str], str]:
    """The statements that check where the results go, and the expression that makes the call and passes them on."""
    buffer, result = call.buffer, call.result
    if buffer:
        given = f"call.give_count({made}, count)" if call.counts else f"call.give({made})"
        return [], given if buffer.type.is_plain else f"call.fill({given}, {buffer.name}_, out)"
    if result.form == "list":
        return ["call.expect(out, capacity);"], f"call.give_list({made}, out, capacity, count)"
    if result.type.name == "void":
        return [], f"call.give({made})"
    return ["call.expect(result);"], f"call.give({made}, {'found, ' * (result.form == 'optional')}result)"


def head(symbol: Symbol, declaration: str) -> str:
    """The header declares only the current revision."""
    return declaration if symbol.is_current else f'extern "C" CAIRN_API {declaration}'


def definition(function: Function) -> str:
    call = function.call
    target = "" if call.cpp.startswith("extras::") else "->target"
    prepared = [argument(each, target) for each in call.parameters]
    lines = [f"Call call{'(Call::gives_geometry)' * gives_geometry(call)};"]
    arguments, callee = [passed for _, passed in prepared], in_space(call.cpp, call.space)
    if call.owner:
        name = snake(call.owner.name)
        lines.append(f'auto* const self = call.object<{cpp_of(call.owner)}>({name}, "{name} is null");')
        if callee.startswith(f"{call.owner.name}::"):
            callee = f"self->target->{callee.partition('::')[2]}"
        else:
            arguments.insert(0, f"*self{target}")
    checks, outcome = ending(call, f"{callee}({', '.join(arguments)})")
    if has_converted_lists(call.output.type):
        if call.full_name not in LENDERS:
            raise ApiError(f"{call.full_name} lends a list that C lays out otherwise, and so needs a row of LENDERS.")
        outcome = f"call.lend({outcome}, self->{LENDERS[call.full_name]})"
    refused = f'"{function.public_name}"' * (function.revision > 1)
    lines += [
        *(statement for statement, _ in prepared),
        *checks,
        f"return call.ok() ? {outcome} : call.refusal({refused});",
    ]
    return block(head(function, prototype(function, function.linked_name)), lines)


def initialiser_definition(each: Initialiser) -> str:
    declaration = head(each, initialiser_prototype(each, each.linked_name))
    return f"{declaration} {{ initialise<{cpp_of(each.type)}>(value, size); }}"


def source(abi: Abi, space: int) -> str:
    initialisers = [each for each in abi.initialisers if each.type.space == space]
    functions = [each for each in abi.functions if each.call.space == space]
    renamed = [each.public_name for each in (*initialisers, *functions) if each.is_current and each.revision > 1]
    return "\n\n".join(
        [
            '#include "links.hpp"' + "".join(f"\n#undef {name}" for name in renamed),
            "// NOLINTBEGIN\nusing namespace cairn;\nusing namespace cairn::c;",
            "\n".join(map(initialiser_definition, initialisers)),
            *map(definition, functions),
            "// NOLINTEND\n",
        ]
    )
