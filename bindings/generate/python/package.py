"""The generated files of the Python package."""

from __future__ import annotations

import re

from api import Api, Field
from c.abi import Abi
from c.model import CType

from . import calls, values
from .names import as_float32, docstring, literal, prose
from .table import IN_ARRAYS
from .tables import Tables

PREAMBLE = '''"""All that the C++ headers declare. It is generated from bindings/api.json."""

# mypy: disable-error-code="no-any-return, overload-cannot-match, overload-overlap"
from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import amended, as_array, as_bits, cell_count, converted, first_that_fits, listed, padded
from ._arguments import reusable, shaped
from ._errors import CairnError
from ._geometry import Geometry
from ._native import call as _call
from ._native import create as _create
from ._objects import Owned, PrefabBase, WorldBase
from ._values import DEFAULT, NO_HANDLE, DrawSink, Enumeration, Ragdoll, Struct
from ._values import Numbers, Turn, Vector, VectorLike
'''


def constant(field: Field[CType]) -> list[str]:
    is_float = field.type.name == "float"
    value = repr(as_float32(field.default)) if is_float else literal(field.type, field.default)
    return [f"{field.name} = {value}", *docstring(prose(field.doc))]


def api_module(types: list[CType], constants: list[Field[CType]], bindings: list[calls.Binding]) -> str:
    codes = next(each for each in types if each.name == "ErrorCode").fields[1:]
    parts = [
        *(constant(each) for each in constants if each.type.kind == "scalar"),
        *(values.DEFINITIONS[each.kind](each) for each in types if each.kind in values.DEFINITIONS),
        *(constant(each) for each in constants if each.type.kind != "scalar"),
        *map(values.error, codes),
        *calls.definitions([each for each in bindings if not each.call.owner and not each.made_class]),
        *(calls.owner(each, bindings) for each in types if each.kind == "class"),
    ]
    body = "\n\n\n".join("\n".join(each).rstrip() for each in parts)
    public = dict.fromkeys(
        re.findall(r"^(?:class |def )?([A-Za-z]\w*)(?:\(|:$|: TypeAlias| =)", strip_docs(body), re.MULTILINE)
    )
    errors = ", ".join(values.error_name(each.name) for each in codes)
    by_code = f"ERRORS: tuple[type[CairnError], ...] = (CairnError, {errors})"
    return f"{PREAMBLE}\n__all__ = {list(public)!r}\n\n{body}\n\n\n{by_code}\n"


def strip_docs(source: str) -> str:
    return re.sub(r'""".*?"""', "", source, flags=re.DOTALL)


def layouts_module(types: list[CType], bindings: list[calls.Binding]) -> str:
    lines = [
        '"""What the calls on arrays need to know of C, for each space. It is generated from bindings/api.json."""'
    ]
    numbers, formats = {}, {}
    for space in (3, 2):
        numbers[space] = {
            b.name: b.number for b in bindings if b.call.owner and (b.call.owner.name, b.call.space) == ("World", space)
        }
        formats[space] = {
            t.name: values.numpy_format(t) for t in types if t.name in IN_ARRAYS and t.space in (0, space)
        }
    lines += [
        "from typing import Any",
        f"NUMBERS: dict[int, dict[str, int]] = {numbers!r}",
        f"FORMATS: dict[int, dict[str, Any]] = {formats!r}",
    ]
    return "\n\n".join(lines) + "\n"


def files(api: Api, abi: Abi) -> dict[str, str]:
    bindings = calls.bind(abi.functions)
    constants = [abi.bound(each) for each in api.constants]
    types = [history[-1] for history in abi.histories.values()]
    return {
        "tables.cpp": Tables(types, bindings).source(),
        "_api.py": api_module(types, constants, bindings),
        "_layouts.py": layouts_module(types, bindings),
    }
