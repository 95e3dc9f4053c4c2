"""The extension. A number is a place in its table of the C API's functions."""

from collections.abc import Callable, Mapping
from typing import Any

class Object:
    def close(self) -> None:
        """Frees it now, and not when the last reference goes. Later calls are refused."""
    def _contact_filter(self) -> Callable[..., Any] | None: ...

def bind(names: Mapping[str, object], /) -> None:
    """Gives it the classes and the helpers, once."""

def call(number: int, /, *values: object) -> Any: ...
def create(number: int, blank: Object, /, *values: object) -> None: ...
def each(
    number: int, worlds: tuple[Object, ...], pool: object, rows: int, /, *arrays: object
) -> list[tuple[int, int, int, str]]:
    """Calls a function `rows` times on each world. The arrays hold C's values, by world and row, and are trusted.

    It gives the world, the row, the code and the message of each world's first refusal.
    """

def pack(call: str, type_name: str, values: object, /) -> bytearray:
    """One struct or handle, or a list of them, as C lays them out."""

def pool(threads: int, /) -> object: ...
def version() -> str: ...
