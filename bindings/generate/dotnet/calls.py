"""The classes with their methods, and the C functions that those call."""

from __future__ import annotations

import re

from api import SHARED, SPACES, ApiError, Call, Field
from c.model import CType, Function, is_by_value

from .conversions import from_c, to_c
from .model import Model, is_converted, is_mirrored, public_type, raw_type, reached
from .text import block, camel, literal, pascal, summary, words

# Parameters that may be left out, though C has no default for them.
NULL_BY_DEFAULT = {"Simulation.init.def", "Simulation.step.before_step", "Driver.step.before_step"}

# ---- Imports


def raw_parameters(call: Call[CType]) -> list[str]:
    found = ["IntPtr"] if call.owner else []
    for each in call.parameters:
        if each.form == "list":
            found += ["void*", "nuint"]
        elif each.type.kind == "class":
            found.append("IntPtr")
        elif each.form != "buffer":
            found.append(raw_type(each.type) if is_by_value(each) else "void*")
    output = call.output
    if output.form in ("buffer", "list"):
        return [*found, "void*", "nuint", *["nuint*"] * call.counts]
    return [*found, *["byte*"] * (output.form == "optional"), *["void*"] * (output.type.name != "void")]


def imports(model: Model) -> str:
    def declaration(function: Function) -> str:
        parameters = ", ".join(f"{each} p{i}" for i, each in enumerate(raw_parameters(function.call)))
        return (
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n"
            f"public static extern Status {function.linked_name}({parameters});"
        )

    return block("internal static unsafe partial class Native", map(declaration, model.functions))


# ---- Signatures


def plain_type(field: Field[CType]) -> str:
    """Of a parameter or a result, where a count is an `int`."""
    return ("int" if field.type.name == "size" else public_type(field.type)) + "?" * (field.form == "optional")


def parameter(field: Field[CType], may_be_left_out: bool) -> str:
    of, name = field.type, camel(field.name)
    if field.form in ("list", "buffer"):
        span = "Span" if field.form == "buffer" else "ReadOnlySpan"
        return f"{span}<{public_type(of)}> {name}{' = default' * may_be_left_out}"
    if not may_be_left_out:
        return f"{'in ' * (of.kind in ('struct', 'variant') and not field.form)}{plain_type(field)} {name}"
    if of.kind in ("scalar", "flag", "enum") and not field.form:
        return f"{plain_type(field)} {name} = {literal(of, field.default)}"
    return f"{plain_type(field).removesuffix('?')}? {name} = null"


def optional_names(call: Call[CType]) -> set[str]:
    """Only those at the end can be left out."""
    names = set()
    for each in reversed(call.parameters):
        if not each.has_default and f"{call.full_name}.{each.name}" not in NULL_BY_DEFAULT:
            break
        names.add(each.name)
    return names


def method_name(call: Call[CType]) -> str:
    """Overloads have the name that they share in C++."""
    name = re.sub(r"<.*", "", call.cpp).rpartition("::")[2]
    return pascal(name if set(name.split("_")) <= set(call.name.split("_")) else call.name)


def made_class(call: Call[CType]) -> CType | None:
    return call.result.type if call.result.type.kind == "class" and not call.owner else None


def is_property(call: Call[CType]) -> bool:
    result = call.result
    is_cheap = call.is_const and not (call.can_fail or result.form or result.bits)
    return bool(call.owner) and not call.parameters and (is_cheap or result.type.kind == "class")


# ---- Bodies


class Method:
    """The statements of one call. Its own variables have an underscore, which no parameter has."""

    def __init__(self, function: Function) -> None:
        self.call = call = function.call
        self.symbol = function.linked_name
        self.optional = optional_names(call)
        self.owned = "true" if call.output.ownership == "owned" else "false"
        self.fields: list[str] = []  # that its class needs for it
        self.accesses: list[str] = []
        self.before: list[str] = []
        self.pins: list[str] = []
        self.arguments: list[str] = []
        if call.owner:
            self.pass_object("_self", "this", call.is_const or is_property(call))
        for each in call.parameters:
            if each.form != "buffer":
                self.pass_on(each)

    def pass_object(self, local: str, given: str, only_reads: bool) -> None:
        self.accesses.append(f"using Access {local} = Access.{'ToRead' if only_reads else 'ToChange'}({given});")
        self.arguments.append(f"{local}.Address")

    def pass_on(self, field: Field[CType]) -> None:
        of, name = field.type, camel(field.name)
        local = f"{name}_"
        if field.form == "list":
            if is_converted(of):
                self.before.append(f"void* {local} = ListToC({name}, _scope);")
            else:
                self.pins.append(f"fixed (void* {local} = {name})")
            self.arguments += [local, f"(nuint){name}.Length"]
        elif of.kind == "class":
            self.pass_object(local, f"{name} ?? throw new ArgumentNullException(nameof({name}))", field.is_const)
        elif field.form == "optional":
            self.before.append(f"var {local} = {name}.HasValue ? {to_c(of, f'{name}.Value')} : default;")
            self.arguments.append(f"{name}.HasValue ? &{local} : null")
        else:
            if field.has_default and field.name in self.optional and of.kind not in ("scalar", "flag", "enum"):
                name = f"{name} ?? {literal(of, field.default)}"
            value = f"checked((nuint){name})" if of.name == "size" else to_c(of, name)
            if field.ownership == "retained" and of.name == "ContactFilter":
                value = f"Offer({name})"
            elif of.name == "StepHook":
                value = f"Callbacks.OfHook({name}, Gate, _scope)"
            self.before.append(f"var {local} = {value};")
            self.arguments.append("&" * (not is_by_value(field)) + local)

    def invocation(self, *outputs: str, pin: str = "") -> list[str]:
        made = f"Native.{self.symbol}({', '.join([*self.arguments, *outputs])})"
        if any(each.type.name == "ContactFilter" for each in self.call.parameters):
            made = f"Settle({made})"
        lines = [*self.pins, pin, f"{made}.Check();"]
        inputs = reached(each for each in self.call.parameters if each.form != "buffer")
        return lines + ["_scope.Rethrow();"] * any(each.name == "QueryPredicate" for each in inputs)

    def filling(self, items: str, length: str) -> list[str]:
        """Has C write to a span, or to memory of the scope if its items are mirrored."""
        of = self.call.output.type
        outputs = ["_out", f"(nuint){length}", *["&_count"] * self.call.counts]
        first = f"{'_out' if is_mirrored(of) else items}[0]"
        stamp = [f"if ({length} > 0) {first}.StructSize = (uint)sizeof({raw_type(of)});"] * of.sized
        if is_mirrored(of):
            return [f"var _out = _scope.Allocate<{raw_type(of)}>({length});", *stamp, *self.invocation(*outputs)]
        return [*stamp, *self.invocation(*outputs, pin=f"fixed (void* _out = {items})")]

    def into_buffer(self) -> tuple[str, list[str]]:
        of, name, counts = self.call.output.type, camel(self.call.output.name), self.call.counts
        lines = [*["nuint _count = 0;"] * counts, *self.filling(name, f"{name}.Length")]
        if is_mirrored(of):
            written = f"Math.Min((int)_count, {name}.Length)" if counts else f"{name}.Length"
            item = from_c(of, "_out[_i]", self.owned, "null")
            lines.append(f"for (int _i = 0; _i < {written}; _i++) {name}[_i] = {item};")
        return ("int", [*lines, "return checked((int)_count);"]) if counts else ("void", lines)

    def as_list(self) -> tuple[str, list[str]]:
        call, of = self.call, self.call.result.type
        if call.owner and not call.is_const:
            raise ApiError(f"C# asks for a list twice, so {call.full_name} must be const.")
        kind = public_type(of)
        lines = ["nuint _count = 0;", *self.invocation("null", "0", "&_count"), "int _length = checked((int)_count);"]
        if is_mirrored(of):
            result = f"return ListFromC(_out, _length, {self.owned});"
            return f"{kind}[]", [*lines, *self.filling("", "_length"), result]
        if not call.owner:
            lines.append(f"var _items = new {kind}[_length];")
            return f"{kind}[]", [*lines, *self.filling("_items", "_length"), "return _items;"]
        self.fields.append(f"private {kind}[]? _{call.name};")
        lines += ["if (_length == 0) return default;", f"var _items = Lists.Room(ref _{call.name}, _length);"]
        return f"ReadOnlySpan<{kind}>", [*lines, *self.filling("_items", "_length"), "return _items;"]

    def as_object(self) -> tuple[str, list[str]]:
        call, kind = self.call, public_type(self.call.result.type)
        lines = ["IntPtr _result = default;", *self.invocation("&_result")]
        if call.result.ownership == "borrowed":
            self.fields.append(f"private {kind}? _{call.name};")
            lent = f"new {kind}(_result, this, isReadOnly: {str(call.result.is_const).lower()})"
            kept = f"if (_{call.name} is null || _{call.name}.IsClosed) _{call.name} = {lent};"
            return kind, [*lines, kept, f"return _{call.name};"]
        if call.name.endswith("_create"):
            needed = [camel(each.name) for each in call.parameters if each.type.kind == "class" and each.ownership]
            return "", [*lines, "SetHandle(_result);", *(f"DependOn({each});" for each in needed)]
        return kind, [*lines, f"return new {kind}(_result, null, isReadOnly: false);"]

    def as_value(self, last: str = "") -> tuple[str, list[str]]:
        call, result, of = self.call, self.call.result, self.call.result.type
        if of.name == "void":
            return "void", self.invocation()
        lines = [
            f"{raw_type(of)} _result = default;",
            *[f"_result.StructSize = (uint)sizeof({raw_type(of)});"] * of.sized,
        ]
        lists = "null"
        if call.owner and not call.is_const and any(each.form == "list" for each in of.fields):
            self.fields.append(f"private readonly Lists _{call.name} = new Lists();")
            lists = f"_{call.name}.Reused()"
        value = "checked((int)_result)" if of.name == "size" else from_c(of, "_result", self.owned, lists)
        if result.form == "optional":
            lines += ["byte _found = 0;", *self.invocation("&_found", "&_result")]
            return plain_type(result), [*lines, f"return _found != 0 ? {value} : null;"]
        return plain_type(result), [*lines, *self.invocation("&_result"), last or f"return {value};"]

    def declared(self, kind: str, lines: list[str], doc: str, extra: str = "") -> str:
        call, made = self.call, made_class(self.call)
        lines = [*self.before, *lines]
        scope = ["using Scope _scope = Scope.Enter();"] * any("_scope" in each for each in lines)
        lines = [*self.accesses, *scope, *lines]
        name = method_name(call).removeprefix(made.name if made else "")
        head = summary(doc, {each.name: camel(each.name) for each in call.parameters})
        if is_property(call):
            return head + block(f"public {kind} {name}", [block("get", lines)])
        parameters = [parameter(each, each.name in self.optional) for each in call.parameters]
        if extra:
            parameters.insert(len(parameters) - len(self.optional), extra)
        title = public_type(made) if made and not kind else f"{'static ' * (not call.owner)}{kind} {name}"
        return head + block(f"public {title}({', '.join(parameters)})", lines)

    def members(self) -> list[str]:
        call = self.call
        doc = call.doc
        if call.buffer:
            kind, lines = self.into_buffer()
        elif call.result.form == "list":
            kind, lines = self.as_list()
        else:
            kind, lines = self.as_object() if call.result.type.kind == "class" else self.as_value()
        doc += " The next call of this method writes over the result." * bool(
            self.fields and call.result.type.kind != "class"
        )
        made = [self.declared(kind, lines, doc)]
        if call.result.type.name == "Bytes":
            _, lines = self.as_value("Append(_result, destination);")
            check = "if (destination is null) throw new ArgumentNullException(nameof(destination));"
            doc += " This form appends to a buffer that the game can use again."
            made.append(self.declared("void", [check, *lines], doc, "IBufferWriter<byte> destination"))
        return self.fields + made


# ---- Classes


def native_class(of: CType, functions: list[Function]) -> str:
    name = public_type(of)
    members = [f"internal {name}(IntPtr at, NativeObject? owner, bool isReadOnly) : base(at, owner, isReadOnly) {{ }}"]
    for each in functions:
        if each.call.name == "destroy":
            members.append(f"private protected override Status Destroy() => Native.{each.linked_name}(handle);")
        else:
            members += Method(each).members()
    head = summary(of.doc or words(of.name))
    return head + block(f"public sealed unsafe partial class {name} : NativeObject", members)


def constant(field: Field[CType]) -> str:
    form = "const" if field.type.kind == "scalar" else "static readonly"
    declaration = f"public {form} {plain_type(field)} {pascal(field.name)} = {literal(field.type, field.default)};"
    return summary(field.doc or words(field.name)) + declaration


def declarations(model: Model, constants: list[Field[CType]]) -> list[str]:
    def functions_of(owner: CType | None) -> list[Function]:
        return [each for each in model.functions if (each.call.owner or made_class(each.call)) is owner]

    made = [native_class(each, functions_of(each)) for each in model.types if each.kind == "class"]
    for space in SPACES:
        free = [each for each in functions_of(None) if each.call.space in (space, SHARED)]
        members = [*map(constant, constants), *(member for each in free for member in Method(each).members())]
        head = summary(f"The constants and functions of {space}D, and those that serve both spaces.")
        made.append(head + block(f"public static unsafe partial class Cairn{space}D", members))
    return made
