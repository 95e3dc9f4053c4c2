"""Many copies of a world, stepped together."""

from __future__ import annotations

import copy
import operator
import os
from collections.abc import Iterator, Sequence
from typing import Any, Generic, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._api import StaleHandleError, World, World2D
from ._arrays import Arrays, fill, records

AnyWorld = TypeVar("AnyWorld", World, World2D)
Place: TypeAlias = int | np.integer[Any]
Selection: TypeAlias = slice | Sequence[int] | Sequence[bool] | NDArray[Any]

MAX_THREADS = 64


class Batch(Arrays, Generic[AnyWorld]):
    """Copies of a world that step on all cores, and that each can go back to a checkpoint of its own.

    The handles of the original serve in every copy. A batch has a world's calls on arrays, with one more axis in front.
    A copy or a pickle has worlds of its own, which go on and reset with the same bits.
    """

    def __init__(self, world: AnyWorld, count: int, threads: int | None = None) -> None:
        """Makes `count` copies, and takes a checkpoint of each. `threads` changes no bit."""
        if not isinstance(world, (World, World2D)):
            raise TypeError(f"Batch: expected World or World2D, not {type(world).__name__}")
        if operator.index(count) < 1:
            raise ValueError("Batch: count must be at least 1")
        if threads is not None and not 1 <= operator.index(threads) <= MAX_THREADS:
            raise ValueError(f"Batch: threads must be from 1 to {MAX_THREADS}")

        self._copies: tuple[AnyWorld, ...] = world._twins(count, threads=1)
        self._dimensions: int = world.dimensions
        self._threads: int | None = threads
        self._begin([world.save_without_terrain()] * count)
        self._each("Batch", "checkpoint", 1, self._checkpoints)

    def _begin(self, saves: list[bytes]) -> None:
        """Makes what a pickle lacks. The checkpoints are not yet live."""
        count = len(self._copies)
        self._pool = _native.pool(operator.index(self._threads or min(os.cpu_count() or 1, MAX_THREADS, count or 1)))
        self._world_axes = (count,)
        self._places = np.arange(count)
        # A part of a batch shares these with the whole. A save stands in for a checkpoint that is not live.
        self._checkpoints = records(self.dimensions, "Checkpoint", (count,))
        self._saves = saves

    @property
    def dimensions(self) -> int:
        return self._dimensions

    @property
    def _worlds(self) -> tuple[AnyWorld, ...]:
        return self._copies

    def __len__(self) -> int:
        return len(self._copies)

    def __iter__(self) -> Iterator[AnyWorld]:
        return iter(self._copies)

    @overload
    def __getitem__(self, which: Place) -> AnyWorld: ...
    @overload
    def __getitem__(self, which: Selection) -> Self: ...
    def __getitem__(self, which: Place | Selection) -> AnyWorld | Self:
        """One world, or for a slice, a mask or a list of numbers, a batch that shares those worlds."""
        if isinstance(which, (int, np.integer)):
            return self._copies[which]
        chosen = np.arange(len(self))[which,]
        numbers = chosen.tolist()
        if chosen.ndim != 1 or len(set(numbers)) != len(numbers):
            raise ValueError("choose worlds by a slice, a mask or a flat list of numbers, and none twice")
        part = object.__new__(type(self))
        vars(part).update(vars(self))
        part._copies = tuple(self._copies[each] for each in numbers)
        part._places = self._places[chosen]
        part._world_axes = (len(numbers),)
        return part

    def step(self, seconds: float, steps: int = 1) -> None:
        """Takes that many steps of this length in each world. Forces last for the first."""
        if operator.index(steps) < 1:
            raise ValueError("step: steps must be at least 1")
        length = np.empty((), np.float32)
        fill(length, 0, seconds, "step: seconds")
        if refusals := self._try_each("step", operator.index(steps), length):
            raise self._error("step", refusals[0])

    def checkpoint(self) -> None:
        """Makes this the moment that `reset` goes back to. It costs a save of each world."""
        saves = [each.save_without_terrain() for each in self._copies]
        self._renew_checkpoints()
        for place, save in zip(self._places, saves, strict=True):
            self._saves[place] = save

    def _renew_checkpoints(self) -> None:
        earlier, now = self._checkpoints[self._places], records(self.dimensions, "Checkpoint", (len(self),))
        self._each("checkpoint", "checkpoint", 1, now)
        self._checkpoints[self._places] = now
        self._try_each("release_checkpoint", 1, earlier)  # refused where one is not live

    def reset(self, which: Place | Selection | None = None) -> None:
        """Takes the chosen worlds, or all, back to their checkpoints."""
        part = self if which is None else self[np.array([which]) if isinstance(which, (int, np.integer)) else which]
        refusals = part._try_each("restore", 1, self._checkpoints[part._places], None)
        if not refusals:
            return
        errors = (part._error("reset", each) for each in refusals)
        if error := next((each for each in errors if not isinstance(each, StaleHandleError)), None):
            raise error
        lost = part[[world for world, *_ in refusals]]
        for world, place in zip(lost, lost._places, strict=True):
            world.load_keeping_terrain(self._saves[place])
        lost._renew_checkpoints()

    def hashes(self) -> NDArray[np.uint64]:
        """That of each world."""
        found = np.empty(len(self), np.uint64)
        self._each("hashes", "hash", 1, found)
        return found

    def __getstate__(self) -> tuple[dict[str, Any], list[bytes]]:
        made_anew = ("_pool", "_world_axes", "_places", "_checkpoints", "_saves")
        attributes = {name: value for name, value in vars(self).items() if name not in made_anew}
        return attributes, [self._saves[place] for place in self._places]

    def __setstate__(self, state: tuple[dict[str, Any], list[bytes]]) -> None:
        attributes, saves = state
        vars(self).update(attributes)
        self._begin(saves)

    def __copy__(self) -> Self:
        attributes, saves = self.__getstate__()
        twin = object.__new__(type(self))
        twin.__setstate__((attributes | {"_copies": tuple(map(copy.copy, self._copies))}, saves))
        return twin
