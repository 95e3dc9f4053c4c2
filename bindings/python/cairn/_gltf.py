"""Worlds from glTF files."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NoReturn, Self, TypeVar

import numpy as np

from ._api import BodyId, JointId, Pose, UnsupportedError, World

Handle = TypeVar("Handle")

# A world refuses any other step, and then no animation may have moved it.
SHORTEST_STEP, LONGEST_STEP = np.float32(1e-6), 1


class GltfError(ValueError):
    """A file is damaged, or asks for what cannot be done. The message names the node."""


class GltfWarning(UserWarning):
    """Something in a file is passed over, or only approximated."""


class Animations:
    """They never change, so copies of a scene share them."""

    def __init__(self, capsule: object) -> None:
        self._capsule = capsule

    def targets(self, start: float, end: float) -> list[tuple[int, bool, tuple[float, ...], tuple[float, ...]]]:
        from . import _importer  # noqa: PLC0415 (a package may be built without it)

        return _importer.targets(self._capsule, start, end)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a scene with animations cannot be pickled: load its file again, and then a save of its world")


@dataclass
class GltfScene:
    """A file's world. The user data of each body, collider and joint is its node."""

    world: World
    bodies: dict[str, BodyId]
    """By name. A missing name, or one that several share, has `#` and the node after it."""
    joints: dict[str, JointId]
    """Likewise. Where a node needs several joints, this has the first."""
    _by_node: dict[int, BodyId] = field(repr=False)
    _animations: Animations | None = field(repr=False)

    def step(self, seconds: float) -> None:
        """Steps the world, with its kinematic bodies following the file's animations. Keep to one length of step."""
        if self._animations is not None and SHORTEST_STEP <= np.float32(seconds) <= LONGEST_STEP:
            steps = self.world.step_count()
            for node, leaps, position, rotation in self._animations.targets(steps * seconds, (steps + 1) * seconds):
                if self._is_animated(body := self._by_node[node]):
                    (self.world.teleport if leaps else self.world.move_to)(body, Pose(position, rotation))
        self.world.step(seconds)

    def _is_animated(self, body: BodyId) -> bool:
        """A program may remove a body, disable it or give it another kind."""
        return self.world.contains_body(body) and (now := self.world.body_def(body)).enabled and now.kind == "kinematic"


def by_name(names: Iterable[tuple[int, str]], handles: dict[int, Handle]) -> dict[str, Handle]:
    nodes = dict(names)
    uses = Counter(nodes.values())
    return {name if name and uses[name] == 1 else f"{name}#{node}": handles[node] for node, name in nodes.items()}


def load_gltf(
    path: str | os.PathLike[str], *, meshes: Literal["fixed", "dynamic"] | None = None, threads: int = 1
) -> GltfScene:
    """Makes a world of a .gltf or .glb file. `meshes` makes bodies of that kind of the meshes that have no physics."""
    try:
        from . import _importer  # noqa: PLC0415 (a package may be built without it)
    except ImportError as error:
        needs = (
            "load_gltf: this needs nlohmann-json, Draco and meshoptimizer. Install those, and then the package again"
        )
        raise UnsupportedError(needs) from error
    if meshes not in (None, "fixed", "dynamic"):
        raise ValueError(f"load_gltf: meshes must be 'fixed', 'dynamic' or None, not {meshes!r}")
    Path(path).open("rb").close()  # for the usual OSError
    try:
        save, body_names, joint_names, notes, capsule = _importer.read(os.fsencode(path), meshes)
    except ValueError as error:
        raise GltfError(f"{path}: {error}") from None
    for note in notes:
        warnings.warn(f"{path}: {note}", GltfWarning, stacklevel=2)

    world = World(threads=threads)
    world.load(save)
    bodies = {world.body_user_data(each): each for each in world.bodies()}
    joints = {world.joint_def(each).user_data: each for each in reversed(world.joints())}
    animations = None if capsule is None else Animations(capsule)
    return GltfScene(world, by_name(body_names, bodies), by_name(joint_names, joints), bodies, animations)
