"""The bases of enums, vectors and structs, and the values that are written by hand."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._api import BodyId, DrawLabel, JointId

VectorLike: TypeAlias = Sequence[float] | NDArray[Any]


def api() -> Any:
    """The generated module."""
    from . import _api  # noqa: PLC0415 (that module imports this one)

    return _api


class _Default:
    def __repr__(self) -> str:
        return "..."


DEFAULT: Any = _Default()
"""Stands for a default that has to be made anew each time."""

NO_HANDLE: Any = None
"""The default of a handle that the engine always fills in."""


class Enumeration(StrEnum):
    @classmethod
    def of(cls, name: str) -> Self:
        """The member of this name."""
        try:
            return cls(name)
        except ValueError:
            raise ValueError(f"{name!r} is no {cls.__name__}: expected one of {', '.join(cls)}") from None

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Numbers(tuple[float, ...]):
    """A named tuple of numbers."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]]

    @classmethod
    def of(cls, numbers: VectorLike | float) -> Self:
        """From any sequence of the right length."""
        if type(numbers) is cls:
            return numbers
        given = numbers.tolist() if isinstance(numbers, np.ndarray) else numbers
        if not isinstance(given, (tuple, list, Sequence)) or isinstance(given, (str, bytes)):
            raise TypeError(f"expected {len(cls._fields)} numbers for a {cls.__name__}, not {type(given).__name__}")
        if len(given) != len(cls._fields):
            raise ValueError(f"expected {len(cls._fields)} numbers for a {cls.__name__}, not {len(given)}")
        return tuple.__new__(cls, given)

    def __add__(self, other: Any) -> Any:
        raise TypeError("rotations are not added or multiplied: use cairn.compose")

    __mul__ = __rmul__ = __add__


class Turn(Numbers):
    """A rotation in the plane, for which an angle may stand."""

    __slots__ = ()

    @classmethod
    def of(cls, numbers: VectorLike | float) -> Self:
        """From an angle in radians, or a cosine and a sine."""
        if isinstance(numbers, Real):
            return super().of(api().rotation_by(float(numbers)))
        return super().of(numbers)


class Vector(Numbers):
    """Its operators work on each number, in Python's precision."""

    __slots__ = ()

    def _made_of(self, numbers: Iterable[float]) -> Self:
        return tuple.__new__(type(self), numbers)

    def _paired(self, combine: Callable[[float, float], float], other: VectorLike) -> Self:
        if isinstance(other, np.ndarray) and other.ndim > 1:
            return NotImplemented  # type: ignore[no-any-return] # NumPy then broadcasts
        return self._made_of(map(combine, self, self.of(other)))

    def __add__(self, other: VectorLike) -> Self:  # type: ignore[override]
        return self._paired(operator.add, other)

    __radd__ = __add__

    def __sub__(self, other: VectorLike) -> Self:
        return self._paired(operator.sub, other)

    def __rsub__(self, other: VectorLike) -> Self:
        return self.of(other) - self

    def __mul__(self, factor: float) -> Self:  # type: ignore[override]
        if not isinstance(factor, Real):
            return NotImplemented
        return self._made_of(each * factor for each in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Self:
        return self._made_of(each / divisor for each in self)

    def __neg__(self) -> Self:
        return self._made_of(-each for each in self)


class Struct:
    """Plain data. One that a call returns is a copy, so changing it does not change the world."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]
    __hash__: ClassVar[None]  # type: ignore[assignment]

    def _items(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}

    def replace(self, /, **fields: Any) -> Self:
        """A copy with these fields changed."""
        return type(self)(
            **{
                name: copy.deepcopy(value) if isinstance(value, (Struct, list)) else value
                for name, value in self._items().items()
            }
            | fields
        )

    __replace__ = replace

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        pairs = zip(self._items().values(), other._items().values(), strict=True)
        return all(np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b for a, b in pairs)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._items().items())})"


@dataclass(slots=True)
class Ragdoll:
    """Only a list of handles, with one body and one joint for each bone. A root's joint is None."""

    bodies: list[BodyId]
    joints: list[JointId | None]


@dataclass(slots=True)
class DrawSink:
    """The functions that `debug_draw` calls, each with an array of points and a label. They may read the world."""

    lines: Callable[[NDArray[np.float64], DrawLabel], object] | None = None
    """Two points to a line."""
    triangles: Callable[[NDArray[np.float64], DrawLabel], object] | None = None
    """Three points to a triangle, counter-clockwise from outside."""

    def _draw(self, corners: int, points: NDArray[np.float64], label: DrawLabel) -> None:
        draw = self.lines if corners == 2 else self.triangles
        if draw is not None:
            draw(points, label)
