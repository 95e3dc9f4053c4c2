"""The API as types and functions, read from the C++ headers, with the layout of each struct."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import declarations
import table

ROOT = Path(__file__).resolve().parent.parent.parent
FIELD = re.compile(r"(?P<type>.+?) (?P<name>\w+)(?: = (?P<value>.+)|(?P<braces>\{.*\}))?$")
FUNCTION = re.compile(r"(?:static )?(?P<type>.+?) (?P<name>\w+)\((?P<parameters>.*)\)(?P<const> const)?$")
HEAD = re.compile(r"(?P<key>enum class|struct|class) (?P<name>\w+)(?: : (?P<base>\S+))?$")
VARIANT = re.compile(r"using (?P<name>\w+) = std::variant<(?P<members>.*)>$")


@dataclass(eq=False)
class Type:
    """Its kind is scalar, by_hand, enum, struct, variant, object, optional, array, span, room or void."""

    kind: str
    name: str = ""  # the same in both spaces
    space: int = 0  # 2, 3, or 0 if it serves both
    cpp: str = ""
    doc: str = ""
    fields: list = field(default_factory=list)  # of a struct; the members of a variant or an enum
    item: "Type" = None
    count: int = 0
    is_const: bool = False
    tag: str = ""  # what it is called in a variant

    @property
    def c(self):
        if self.kind in ("scalar", "by_hand"):
            return (table.SCALARS if self.kind == "scalar" else table.BY_HAND)[self.name][0]
        return f"Cairn{self.name}{'2D' if self.space == 2 and not self.name.endswith('2') else ''}"

    @property
    def grows(self):
        return self.kind == "struct" and self.name not in table.FROZEN

    @property
    def is_vector(self):
        return self.name in ("Vec3", "Vec2", "Position", "Quat", "Rot2")

    @property
    def is_plain(self):
        """Whether C and C++ lay it out alike."""
        if self.kind == "struct":
            return not self.grows and all(each.type.is_plain for each in self.fields)
        return self.kind == "scalar" or self.name.endswith("Id")


@dataclass
class Field:
    """Also a parameter, and a member of an enum."""

    name: str
    type: Type = None
    doc: str = ""
    default: str = None
    by_reference: bool = False


@dataclass
class Function:
    name: str
    space: int
    callee: str  # in C++
    owner: Type  # the object that it is called on, if any
    parameters: list
    result: Type
    doc: str
    is_member: bool

    @property
    def c(self):
        return prefix_of(self.space) + (f"{snake(self.owner.name)}_" if self.owner else "") + self.name

    @property
    def room(self):
        """The parameter that it writes a list to."""
        return next((each for each in self.parameters if each.type.kind == "room"), None)

    @property
    def gives_geometry(self):
        made = self.room.type.item if self.room else self.result
        return made.kind == "struct" and any(each.type.name == "GeometryRef" for each in made.fields)

    def is_among(self, names):
        owner = self.owner.name if self.owner else ""
        return any(name in names for name in (self.name, owner, f"{owner}.{self.name}"))


def snake(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def prefix_of(space):
    return "cairn2d_" if space == 2 else "cairn_"


def bare(name):
    return re.sub(r"^Basic|2D$|Object$", "", name)


def aligned(offset, alignment):
    return -(-offset // alignment) * alignment


def extent(of, pointer=4):
    """The size and the alignment of a type in C."""
    if of.kind == "scalar":
        size = pointer if of.name in ("size_t", "char") else table.SCALARS[of.name][1]
        return size, size
    if of.kind == "by_hand":
        _, words, pointers = table.BY_HAND[of.name]
        return 4 * words + pointer * pointers, pointer if pointers else 4
    if of.kind == "array":
        size, alignment = extent(of.item, pointer)
        return size * of.count, alignment
    if of.kind == "variant":
        return 8 + table.ROOM[of.name], 8
    if of.kind == "struct":
        return layout(of, pointer)[1:]
    return (4, 4) if of.kind == "enum" else (pointer, pointer)


def count_name(name):
    irregular = {
        "indices": "index_count",
        "vertices": "vertex_count",
        "bodies": "body_count",
        "bytes": "size",
        "save": "size",
        "recording": "size",
    }
    return irregular.get(name, name.removesuffix("s") + "_count")


def layout(struct, pointer=4):
    """The offset of each C field by its name, the size and the alignment."""
    offsets, end, widest = {}, 0, 1

    def place(name, size, alignment):
        nonlocal end, widest
        offsets[name] = aligned(end, alignment)
        end, widest = offsets[name] + size, max(widest, alignment)

    if struct.grows:
        place("struct_size", 4, 4)
    for each in struct.fields:
        value = each.type.item if each.type.kind == "optional" else each.type
        if value is not each.type:
            place(f"has_{each.name}", 1, 1)
        size, alignment = extent(value, pointer)
        place(each.name, *((table.ROOM[value.name], 8) if value.grows else (size, alignment)))
        if value.kind == "span":
            place(count_name(each.name), pointer, pointer)
    return offsets, aligned(end, widest), widest


class Api:
    def __init__(self):
        self.declared = {}  # by name and space
        self.types = {}  # the same, each after those that it holds
        self.functions = []
        sources = [(ROOT / "include" / "cairn" / f"{name}.hpp", table.ONLY_IN.get(name)) for name in table.HEADERS]
        sources.append((ROOT / "bindings" / "c" / "extras.hpp", None))
        found = [(each, space, "") for space, text in table.VECTORS.items() for each in declarations.read(text)]
        for path, space in sources:
            scope = "extras::" if path.stem == "extras" else ""
            found += [(each, space, scope) for each in declarations.read(path.read_text())]
        for declaration, space, _ in found:
            self.declare(declaration, space)
        for name, space in self.declared:
            self.named(name, space)
        for declaration, space, scope in found:
            self.add_functions(declaration, space, scope)
        names = [function.c for function in self.functions]
        if repeated := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"these overloads need names in table.py: {repeated}")

    def declare(self, declaration, space):
        head = VARIANT.match(declaration.text) or (declaration.members is not None and HEAD.match(declaration.text))
        name = bare(head["name"]) if head else None
        if name is None or name in (*table.LEFT_OUT, *table.BY_HAND, *table.SCALARS):
            return
        if head["name"].endswith("2D"):
            space = 2
        for each in (3, 2) if declaration.is_template else (space or 0,):
            self.declared[name, each] = declaration, head

    def named(self, name, space):
        name = table.IN_SPACE.get(space, {}).get(bare(name), bare(name))
        if name in table.SCALARS:
            return Type("scalar", name, cpp=f"std::{name}" if name.endswith("_t") or name == "byte" else name)
        if name in table.BY_HAND:
            return Type("by_hand", name, cpp=name)
        key = (name, space) if (name, space) in self.declared else (name, 0)
        if key not in self.types:
            self.types[key] = self.define(*key)
        return self.types[key]

    def define(self, name, space):
        declaration, head = self.declared[name, space]
        cpp = head["name"] + (f"<Space{space}>" if declaration.is_template else "")
        if head.re is VARIANT:
            members = [self.resolve(each, space) for each in declarations.split(head["members"])]
            for member in members:
                member.tag = snake(member.name.removesuffix("Event"))
            scope = "extras::" if declaration.is_template else ""
            return Type(
                "variant", name, space, scope + cpp, declaration.doc, [Field(each.tag, each) for each in members]
            )
        if head["key"] == "class":
            return Type("object", name, space, f"{name}Object<Space{space}>", declaration.doc)
        if head["key"] == "enum class":
            members = [Field(each.text, doc=each.doc) for each in declaration.members]
            return Type("enum", name, space, cpp, declaration.doc, members)
        fields = list(self.resolve(head["base"], space).fields) if head["base"] else []
        for member in declaration.members:
            if not member.text.startswith(("friend ", "static ", "using ")):
                fields.append(self.field(member.text, space, member.doc))
        return Type("struct", name, space, cpp, declaration.doc, fields)

    def field(self, text, space, doc=""):
        parts = FIELD.match(text)
        default = parts["value"] or parts["braces"]
        return Field(parts["name"], self.resolve(parts["type"], space), doc, default, parts["type"].endswith("&"))

    def resolve(self, text, space):
        is_const = text.startswith("const ")
        text = re.sub(r"^const |typename |\w+::|[&*]$", "", text)
        name, _, rest = text.partition("<")
        arguments = declarations.split(rest[:-1])
        if name in ("Status", "void"):
            return Type("void")
        if name == "Result":
            return self.resolve(arguments[0], space)
        if name == "HitSink":
            return Type("room", item=self.named("QueryHit", space))
        if name in ("optional", "span"):
            kind = "room" if name == "span" and not arguments[0].startswith("const ") else name
            return Type(kind, item=self.resolve(arguments[0], space))
        if name == "array":
            return Type("span", item=self.resolve(arguments[0], space))
        if name in ("PerLinearAxis", "PerAngularAxis"):
            count = space if name == "PerLinearAxis" else 2 * space - 3
            return Type("array", item=self.resolve(arguments[1], space), count=count)
        found = self.named(name, space)
        return Type(**{**vars(found), "is_const": is_const}) if found.kind == "object" else found

    def add_functions(self, declaration, space, scope):
        head = declaration.members is not None and HEAD.match(declaration.text)
        if head and bare(head["name"]) in table.OBJECTS:
            for each in (3, 2):
                for member in declaration.members:
                    self.add_function(member, each, "", self.named(head["name"], each))
        elif declaration.is_template:
            for each in (3, 2):
                self.add_function(declaration, each, scope)
        else:
            self.add_function(declaration, 2 if re.search(r"2D|Rot2", declaration.text) else space or 3, scope)

    def add_function(self, declaration, space, scope, owner=None):
        text = declaration.text
        parts = FUNCTION.match(text)
        if not parts or not declarations.is_function(text) or re.search(r"\boperator\b|^explicit ", text):
            return
        name = callee = parts["name"]
        name = next((new for old, part, new in table.OVERLOADS if old == name and re.search(part, text)), name)
        if name is None or (not scope and (f"{owner.name}.{name}" if owner else name) in table.LEFT_OUT):
            return
        parameters = [self.field(each, space) for each in declarations.split(parts["parameters"])]
        result = self.resolve(parts["type"], space)
        is_member = owner is not None
        if is_member:
            owner = Type(**{**vars(owner), "is_const": parts["const"] is not None})
        elif parameters and parameters[0].type.kind == "object" and not name.endswith("_create"):
            owner = parameters.pop(0).type
        types = [each for each in (owner, result, *(parameter.type for parameter in parameters)) if each]
        if not any(each.space or (each.item and each.item.space) for each in types):
            space = 0
        callee = scope + callee + (f"<Space{space}>" if declaration.is_template else "")
        twin = next((each for each in self.functions if (each.name, each.space, each.owner) == (name, 3, owner)), None)
        doc = declaration.doc or (twin.doc if twin else "")  # a 2D overload follows the 3D one, under one comment
        if not doc:
            raise ValueError(f"this declaration needs a comment: {text}")
        self.functions.append(Function(name, space, callee, owner, parameters, result, doc, is_member))

    def types_in(self, *spaces):
        return [each for each in self.types.values() if each.space in spaces]

    def functions_in(self, *spaces):
        return [each for each in self.functions if each.space in spaces]
