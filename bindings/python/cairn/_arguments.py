"""What the generated functions and the extension do to arguments."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import CairnError
from ._values import DEFAULT, Struct

Item = TypeVar("Item")
AnyStruct = TypeVar("AnyStruct", bound=Struct)


def as_numbers(values: ArrayLike, dtype: Any) -> NDArray[Any]:
    """Refuses what would lose more than precision."""
    given, wanted = np.asarray(values), np.dtype(dtype)
    if given.dtype == wanted or given.size == 0:
        return given.astype(wanted, copy=False)
    if given.dtype.kind not in ("biuf" if wanted.kind == "f" else "biu"):
        raise TypeError(f"expected numbers that fit {wanted}, not {given.dtype}")
    if wanted.kind != "f" and not np.iinfo(wanted).min <= given.min() <= given.max() <= np.iinfo(wanted).max:
        raise ValueError(f"a number is out of the range of {wanted}")
    with np.errstate(over="ignore"):  # what becomes infinite is refused later
        return given.astype(wanted)


def as_array(values: ArrayLike, dtype: str, width: int) -> NDArray[Any]:
    """With `width` numbers to a row, or of any shape if that is zero."""
    array = as_numbers(values, dtype)
    if array.ndim == 0 or (width and array.shape != (0,) and array.shape[1:] != (width,)):
        raise ValueError(f"expected an array of shape {f'(n, {width})' if width else '(n,)'}, not {array.shape}")
    return np.ascontiguousarray(array)


def new_array(count: int, dtype: str, width: int) -> NDArray[Any]:
    return np.empty((count, width) if width else count, dtype)


def shaped(name: str, values: ArrayLike, shape: Any) -> NDArray[Any]:
    """Refuses an array that is neither flat nor of this shape, in which -1 stands for any length."""
    array = np.asarray(values)
    fits = array.ndim == len(shape) and all(want in (-1, has) for want, has in zip(shape, array.shape, strict=True))
    if array.ndim != 1 and not fits:
        wanted = ", ".join("n" if each == -1 else str(each) for each in shape)
        raise ValueError(f"{name}: expected a flat array or one of shape ({wanted}), not {array.shape}")
    return array


def as_bits(bits: int) -> int:
    """Lets `~1` be all but the lowest of 64."""
    return bits + 2**64 if isinstance(bits, int) and -(2**64) <= bits < 0 else bits


def cell_count(size: Sequence[float]) -> int:
    return math.prod(max(int(each), 0) for each in size)


def listed(values: Item | Iterable[Item], item: type[Item]) -> list[Item]:
    return [values] if isinstance(values, item) else list(values)  # type: ignore[arg-type]


def padded(values: Iterable[float], count: int) -> list[Any]:
    given = list(values)
    return given + [0] * (count - len(given))


def converted(name: str, convert: Callable[..., Any], *values: object) -> Any:
    """What `convert` gives. If it refuses, the error has the name."""
    try:
        return convert(*values)
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{name}: {error}") from None


def amended(definition: AnyStruct, kind: type[AnyStruct], /, **fields: object) -> AnyStruct:
    """A copy, with the fields that are given."""
    if not isinstance(definition, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(definition).__name__}")
    return definition.replace(**{name: value for name, value in fields.items() if value is not DEFAULT})


def reusable(values: tuple[Any, ...], named: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Makes lists of iterators, which an overload that does not fit would use up."""

    def kept(value: object) -> object:
        return list(value) if isinstance(value, Iterator) else value

    return tuple(map(kept, values)), {name: kept(value) for name, value in named.items()}


def first_that_fits(
    name: str, forms: Sequence[Callable[..., Any]], values: tuple[Any, ...], named: dict[str, Any]
) -> Any:
    """Calls the first overload that takes these arguments. One that does not has done nothing."""
    reasons = []
    kind: type[Exception] = TypeError
    for form in forms:
        try:
            return form(*values, **named)
        except CairnError:
            raise
        except (TypeError, ValueError) as error:
            reasons.append(str(error))
            kind = ValueError if isinstance(error, ValueError) else kind
    raise kind(f"no form of {name} takes these arguments:\n  " + "\n  ".join(reasons))
