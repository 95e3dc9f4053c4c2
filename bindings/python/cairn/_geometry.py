"""The geometry that shapes share. A pickle has it as a saved body, so later releases open it as they open saves."""

from __future__ import annotations

from typing import Any, Self, get_args

from ._values import api


class Geometry:
    """What a hull, a mesh or the like is made of. It never changes, is shared by copies, and frees itself."""

    __slots__ = ("_capsule", "_content_hash", "_kind")

    def __init__(self, capsule: object, kind: str, content_hash: int) -> None:
        self._capsule = capsule
        self._kind = kind
        self._content_hash = content_hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Geometry) and (self._kind, self._content_hash) == (other._kind, other._content_hash)

    def __hash__(self) -> int:
        return self._content_hash

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        world, shape = beside(self._kind, "World")(), getattr(api(), self._kind)(self)
        if is_soft(self._kind):
            saved = world.save_bodies(world.add_soft_body(beside(self._kind, "SoftBodyDef")(shape)))
        else:
            body, collider = beside(self._kind, "BodyDef")("fixed"), beside(self._kind, "ColliderDef")(shape)
            saved = world.save_body(world.add_body(body, collider))
        return load_geometry, (self._kind, saved)

    def __repr__(self) -> str:
        return f"<Geometry {self._content_hash:016x}>"


def load_geometry(kind: str, saved: bytes) -> Any:
    if not is_soft(kind):
        return beside(kind, "Prefab").load(saved).colliders()[0].shape.geometry
    world = beside(kind, "World")()
    return world.soft_mesh(world.add_bodies(saved).bodies[0].body).geometry


def is_soft(kind: str) -> bool:
    return kind.startswith("SoftMesh")


def beside(kind: str, name: str) -> Any:
    """The class of this name in the space of that kind of shape."""
    is_2d = getattr(api(), kind) in (*get_args(api().Shape2D), api().SoftMesh2D)
    return getattr(api(), name + "2D" * is_2d)
