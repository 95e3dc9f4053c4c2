"""The bases of the generated classes."""

from __future__ import annotations

from types import MethodType
from typing import Any, ClassVar, Self

from . import _native
from ._arrays import Arrays


class Owned(_native.Object):
    """It frees itself with its last reference, or else at `close` or at the end of a `with`."""

    dimensions: ClassVar[int]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied, though a world can")


class PrefabBase(Owned):
    _saved: bytes

    def _loaded_from(self, saved: bytes | bytearray | memoryview) -> Self:
        self._saved = bytes(saved)
        return self

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return type(self).load, (self._saved,)


class WorldBase(Owned, Arrays):
    """A pickle or a copy has the same bits, the same handles and the contact filter, but no checkpoints."""

    _definition: Any = None  # a world that belongs to a simulation or a replay has none

    @property
    def _worlds(self) -> tuple[_native.Object, ...]:
        return (self,)

    def __reduce__(self: Any) -> tuple[Any, ...]:
        fields = self._definition._items() if self._definition else {"epoch": next((b.epoch for b in self.bodies()), 0)}
        fields.pop("simd", None)  # another machine may lack it, and it changes no bit
        attributes = {name: value for name, value in vars(self).items() if name != "_definition"}
        return empty_world, (type(self), fields), (self.save(), self._contact_filter(), attributes)

    def __setstate__(self: Any, state: tuple[bytes, Any, dict[str, Any]]) -> None:
        save, contact_filter, attributes = state
        self.load(save)
        self.set_contact_filter(contact_filter)
        vars(self).update(attributes)

    def __copy__(self) -> Self:
        return self._twins(1)[0]

    def _twins(self, count: int, **changed: object) -> tuple[Self, ...]:
        """Shallow copies. A contact filter that is a method of this world becomes one of each copy."""
        make, (kind, fields), (save, decide, attributes) = self.__reduce__()
        is_own = isinstance(decide, MethodType) and decide.__self__ is self
        twins = tuple(make(kind, fields | changed) for _ in range(count))
        for twin in twins:
            twin.__setstate__((save, MethodType(decide.__func__, twin) if is_own else decide, attributes))
        return twins


def empty_world(kind: type[WorldBase], fields: dict[str, Any]) -> WorldBase:
    """Passes over the `__init__` of a program's own subclass."""
    world = kind.__new__(kind)
    generated: Any = next(each for each in kind.__mro__ if WorldBase in each.__bases__)
    generated.__init__(world, **fields)
    return world
