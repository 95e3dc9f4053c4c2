"""The extension that reads glTF. Both functions raise ValueError for a file's faults."""

def read(
    path: bytes, meshes: str | None, /
) -> tuple[bytes, list[tuple[int, str]], list[tuple[int, str]], list[str], object]:
    """A save, the nodes and names of bodies and of joints, warnings, and animations or None."""

def targets(
    animations: object, start: float, end: float, /
) -> list[tuple[int, bool, tuple[float, ...], tuple[float, ...]]]:
    """For each body that moves between two times: its node, whether it leaps, its position and its rotation."""
