"""The calls on NumPy arrays, which a world and a batch of worlds both have."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import as_numbers, converted
from ._errors import CairnError
from ._layouts import FORMATS, NUMBERS
from ._values import api

if TYPE_CHECKING:
    from ._api import BodyId, JointCoordinate, JointId, QueryFilter

Bodies: TypeAlias = "BodyId | Iterable[BodyId]"
Joints: TypeAlias = "JointId | Iterable[JointId]"
Array: TypeAlias = NDArray[Any]
Refusal: TypeAlias = tuple[int, int, int, str]

HANDLE = np.dtype("V12")


class PoseArrays(NamedTuple):
    position: NDArray[np.float64]
    rotation: NDArray[np.float32]
    """x, y, z and w. In 2D, the cosine and the sine."""


class VelocityArrays(NamedTuple):
    linear: NDArray[np.float32]
    angular: NDArray[np.float32]


class RayHits(NamedTuple):
    """Each ray's first hit. A miss has a `fraction` of 1, its end as its `point`, and zeros for the rest."""

    hit: NDArray[np.bool_]
    fraction: NDArray[np.float32]
    point: NDArray[np.float64]
    normal: NDArray[np.float32]
    body_index: NDArray[np.uint32]
    """The `index` of the body's handle."""
    body_user_data: NDArray[np.uint64]
    collider_user_data: NDArray[np.uint64]


class Handles(NamedTuple):
    """As C has them."""

    items: Array
    shape: tuple[int, ...]
    """Of a result with one number for each of them in each world."""


@cache
def dtype_of(dimensions: int, name: str) -> np.dtype[Any]:
    made: np.dtype[Any] = np.dtype(FORMATS[dimensions][name])
    return made


def records(dimensions: int, name: str, shape: tuple[int, ...]) -> Array:
    """Structs for C to write to."""
    made = np.zeros(shape, dtype_of(dimensions, name))
    if "struct_size" in (made.dtype.names or ()):
        made["struct_size"] = made.itemsize
    return made


def fill(to: Array, item_axes: int, values: ArrayLike, name: str) -> None:
    """Broadcasts all but the last `item_axes`."""
    numbers = converted(name, as_numbers, values, to.dtype)
    item = to.shape[to.ndim - item_axes :]
    fits = all(has in (1, want) for has, want in zip(numbers.shape[::-1], to.shape[::-1], strict=False))
    if not fits or numbers.ndim > to.ndim or numbers.shape[numbers.ndim - item_axes :] != item:
        raise ValueError(
            f"{name}: expected an array of shape {to.shape}, or one that broadcasts to it, not {numbers.shape}"
        )
    to[...] = numbers


def flag(wake: bool) -> Array:
    if not isinstance(wake, (bool, np.bool_)):
        raise TypeError(f"wake: expected True or False, not {type(wake).__name__}")
    return np.array(wake)


class Arrays:
    """An array has an axis for the worlds of a batch, then one for the handles if they are a list, then the numbers.

    What is given is broadcast over all but the numbers. If any item is refused, nothing has changed in any world.
    """

    if TYPE_CHECKING:

        @property
        def dimensions(self) -> int: ...
        @property
        def _worlds(self) -> tuple[_native.Object, ...]: ...

    _pool: object = None
    _world_axes: tuple[int, ...] = ()
    _places: Array
    """Of each world of a batch, in the whole of which that may be a part."""

    # ---- Reading

    def read_poses(self, bodies: Bodies) -> PoseArrays:
        """The position and the rotation of each body."""
        poses = self._read("read_poses", "pose", "BodyId", bodies, "Pose")
        return PoseArrays(poses["position"].copy(), poses["rotation"].copy())

    def read_velocities(self, bodies: Bodies) -> VelocityArrays:
        """The linear and the angular velocity of each body."""
        velocities = self._read("read_velocities", "velocity", "BodyId", bodies, "Velocity")
        return VelocityArrays(velocities["linear"].copy(), velocities["angular"].copy())

    def read_coordinates(self, joints: Joints, coordinate: JointCoordinate | str) -> NDArray[np.float32]:
        """Where each joint is along one of its axes, in metres or radians."""
        kind, _, axis = api().JointCoordinate.of(coordinate).partition("_")
        found = self._read("read_coordinates", "read_joint", "JointId", joints, "JointReading")[kind]
        if axis and "xyz".index(axis) >= found.shape[-1]:
            raise ValueError(f"read_coordinates: a joint in 2D has no {coordinate}")
        return np.array(found[..., "xyz".index(axis)] if axis else found)

    def read_rays(self, origins: ArrayLike, travels: ArrayLike, filter: QueryFilter | None = None) -> RayHits:
        """Casts rays, whose origins and travels are broadcast against each other. The filter may have no predicate.

        In a batch, the first axis is for the worlds. Rays that all worlds share have the shape (1, n, 3).
        """
        try:
            shape = np.broadcast_shapes(np.shape(origins)[:-1], np.shape(travels)[:-1])
        except ValueError:
            raise ValueError(
                f"read_rays: origins of shape {np.shape(origins)} do not go with travels of shape {np.shape(travels)}"
            ) from None
        if self._world_axes:
            if shape[:1] not in ((), (1,), self._world_axes):
                raise ValueError(
                    f"read_rays: the first axis is for the {len(self._worlds)} worlds, but its length is {shape[0]}. "
                    "Rays that all worlds share have an axis of length 1 in front"
                )
            shape = self._world_axes + shape[1:]
        rays, hits = records(self.dimensions, "Ray", shape), records(self.dimensions, "QueryHit", shape)
        fill(rays["origin"], 1, origins, "read_rays: origins")
        fill(rays["travel"], 1, travels, "read_rays: travels")
        packed = (
            None
            if filter is None
            else np.frombuffer(_native.pack("read_rays", "QueryFilter", [filter]), np.uint8)[None, None]
        )
        count = np.array(rays.size // max(len(self._worlds), 1), np.uint64)
        self._each("read_rays", "cast_rays", 1, self._by_world(rays), count, packed, self._by_world(hits), count)
        hit = hits["collider"]["generation"] != 0
        return RayHits(
            hit,
            np.where(hit, hits["fraction"], np.float32(1)),
            np.where(hit[..., None], hits["point"], rays["origin"] + rays["travel"]),
            hits["normal"].copy(),
            hits["body"]["index"].copy(),
            hits["body_user_data"].copy(),
            hits["collider_user_data"].copy(),
        )

    # ---- Changing

    def set_poses(
        self, bodies: Bodies, positions: ArrayLike | None = None, rotations: ArrayLike | None = None, wake: bool = True
    ) -> None:
        """Teleports each body. What is not given stays. A rotation in 2D is a cosine and a sine."""
        if positions is None and rotations is None:
            raise TypeError("set_poses: give positions, rotations or both")
        handles = self._handles("set_poses", "BodyId", bodies)
        poses = self._read_all("set_poses", "pose", handles, "Pose")
        if positions is not None:
            fill(poses["position"], 1, positions, "set_poses: positions")
        if rotations is not None:
            fill(poses["rotation"], 1, rotations, "set_poses: rotations")
        self._each("set_poses", "teleport", handles.items.size, handles.items, self._by_world(poses), flag(wake))

    def set_linear_velocities(self, bodies: Bodies, velocities: ArrayLike) -> None:
        """m/s, of each body's centre of mass."""
        self._give("set_linear_velocities", "set_linear_velocity", bodies, "linear", velocities)

    def set_angular_velocities(self, bodies: Bodies, velocities: ArrayLike) -> None:
        """rad/s. In 2D, each is one number."""
        self._give("set_angular_velocities", "set_angular_velocity", bodies, "angular", velocities)

    def apply_forces(self, bodies: Bodies, forces: ArrayLike) -> None:
        """N, at each body's centre of mass, for the next step."""
        self._give("apply_forces", "apply_force", bodies, "linear", forces)

    def apply_torques(self, bodies: Bodies, torques: ArrayLike) -> None:
        """N·m, for the next step. In 2D, each is one number."""
        self._give("apply_torques", "apply_torque", bodies, "angular", torques)

    def apply_impulses(self, bodies: Bodies, impulses: ArrayLike) -> None:
        """N·s, at each body's centre of mass, at once."""
        self._give("apply_impulses", "apply_impulse", bodies, "linear", impulses)

    def set_motors(
        self,
        joints: Joints,
        coordinate: JointCoordinate | str,
        *,
        max_force: ArrayLike,
        speed: ArrayLike = 0,
        position: ArrayLike | None = None,
        wake: bool = True,
    ) -> None:
        """Gives one axis of each joint a `Motor` with these fields."""
        coordinates = api().JointCoordinate
        number = np.array(list(coordinates).index(coordinates.of(coordinate)), np.int32)
        handles = self._handles("set_motors", "JointId", joints)
        motors = np.empty(handles.shape, dtype_of(self.dimensions, "Motor"))
        motors[...] = np.frombuffer(_native.pack("set_motors", "Motor", api().Motor()), motors.dtype)[0]
        fill(motors["max_force"], 0, max_force, "set_motors: max_force")
        fill(motors["speed"], 0, speed, "set_motors: speed")
        if position is not None:
            fill(motors["position"], 0, position, "set_motors: position")
            motors["has_position"] = True
        arguments = handles.items, number, self._by_world(motors), flag(wake)
        self._each("set_motors", "set_motor", handles.items.size, *arguments)

    # ---- The calls to C

    def _try_each(self, call: str, rows: int, *arrays: Array | None) -> list[Refusal]:
        return _native.each(NUMBERS[self.dimensions][call], self._worlds, self._pool, rows, *arrays)

    def _each(self, name: str, call: str, rows: int, *arrays: Array | None) -> None:
        if refusals := self._try_each(call, rows, *arrays):
            raise self._error(name, refusals[0], names_item=rows > 1)

    def _error(self, name: str, refusal: Refusal, *, names_item: bool = False) -> CairnError:
        world, item, code, message = refusal
        place = f"world {self._places[world]}: " if self._world_axes else ""
        error: CairnError = api().ERRORS[code](f"{name}: {place}{f'item {item}: ' * names_item}{message}")
        return error

    def _by_world(self, array: Array, *item: int) -> Array:
        """A view with one axis for the worlds and one for the rows."""
        return array.reshape(len(self._worlds), -1, *item) if array.size else array

    def _handles(self, name: str, kind: str, handles: object) -> Handles:
        items = np.frombuffer(_native.pack(name, kind, handles), HANDLE)[None]
        return Handles(items, self._world_axes + (() if type(handles).__name__ == kind else (items.size,)))

    def _read_all(self, name: str, call: str, handles: Handles, struct: str) -> Array:
        found = records(self.dimensions, struct, handles.shape)
        self._each(name, call, handles.items.size, handles.items, self._by_world(found))
        return found

    def _read(self, name: str, call: str, kind: str, handles: object, struct: str) -> Array:
        return self._read_all(name, call, self._handles(name, kind, handles), struct)

    def _give(self, name: str, call: str, bodies: Bodies, part: str, values: ArrayLike) -> None:
        """Each value has the form of that `part` of a velocity."""
        handles = self._handles(name, "BodyId", bodies)
        item = dtype_of(self.dimensions, "Velocity")[part].shape
        numbers = np.empty(handles.shape + item, np.float32)
        fill(numbers, len(item), values, name)
        self._each(name, call, handles.items.size, handles.items, self._by_world(numbers, *item))
