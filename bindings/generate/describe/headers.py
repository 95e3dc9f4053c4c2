"""Has libclang parse the headers, and reads comments and expressions from its cursors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index, TranslationUnit

from api import ApiError

EXTRAS = "extras.hpp"
NAMESPACES = ("cairn", "c", "extras", "math")


def declarations(root: Path) -> list[Cursor]:
    """The public ones and those of extras.hpp, which includes them. They are in order of header and line."""
    extras = root / "bindings" / "c" / EXTRAS
    includes = [f"-I{folder}" for folder in (root, root / "include", root / "src")]
    # What is generated from the description must not be needed to make it.
    generated = [(str(root / f"include/cairn/c/{each}.h"), '#include "cairn/c/basics.h"') for each in ("3d", "2d")]
    options = ["-xc++-header", "-std=c++20", *includes]
    unit = Index.create().parse(str(extras), options, generated, TranslationUnit.PARSE_SKIP_FUNCTION_BODIES)
    if errors := [str(each) for each in unit.diagnostics if each.severity >= Diagnostic.Error]:
        raise ApiError("The headers do not compile:\n" + "\n".join(errors))
    public = [
        each
        for each in within(unit.cursor)
        if path_of(each) == extras or path_of(each).parent == root / "include/cairn"
    ]
    return sorted(public, key=lambda each: (header_of(each) == EXTRAS, header_of(each), each.location.offset))


def within(scope: Cursor) -> Iterator[Cursor]:
    for each in scope.get_children():
        if each.kind == CursorKind.NAMESPACE:
            if each.spelling in NAMESPACES:
                yield from within(each)
        elif scope.kind == CursorKind.NAMESPACE:
            yield each


def path_of(cursor: Cursor) -> Path:
    return Path(cursor.location.file.name)


def header_of(cursor: Cursor) -> str:
    return path_of(cursor).name


def children(cursor: Cursor, kind: CursorKind) -> list[Cursor]:
    """Those that are public."""
    hidden = (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED)
    return [each for each in cursor.get_children() if each.kind == kind and each.access_specifier not in hidden]


def is_over_space(cursor: Cursor) -> bool:
    return [each.spelling for each in children(cursor, CursorKind.TEMPLATE_TYPE_PARAMETER)] == ["Space"]


def cpp_name(cursor: Cursor) -> str:
    name: str = cursor.spelling
    scope = {EXTRAS: "extras::", "math.hpp": "math::"}.get(header_of(cursor), "")
    return scope + name + "<Space>" * is_over_space(cursor)


def source_of(cursor: Cursor) -> bytes:
    return path_of(cursor).read_bytes()


def doc_of(cursor: Cursor) -> str:
    """clang keeps one comment for each declaration, and drops the one above a field that has another beside it."""
    lines = (cursor.raw_comment or "").splitlines()
    if lines and lines[0].startswith("///<"):
        above = source_of(cursor)[: cursor.extent.start.offset].decode().splitlines()[:-1]
        while above[-1].lstrip().startswith("/// "):
            lines.insert(0, above.pop())
    return " ".join(" ".join(re.sub(r"^\s*///<?", "", each) for each in lines).split())


def initialiser_of(parameter: Cursor) -> str:
    """Its default as it is written, if it has one."""
    equals = next((each for each in parameter.get_tokens() if each.spelling == "="), None)
    return (
        source_of(parameter)[equals.extent.end.offset : parameter.extent.end.offset].decode().strip() if equals else ""
    )
