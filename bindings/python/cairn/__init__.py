"""Deterministic physics with rollback, in 3D and 2D.

>>> world = cairn.World()
>>> crate = world.add_body(cairn.BodyDef(position=(0, 5, 0)), cairn.ColliderDef(cairn.Box()))
>>> world.step(1 / 60)
>>> height = world.pose(crate).position.y
"""

import numpy as _np

from . import _api, _arguments, _native
from ._api import *  # noqa: F403
from ._arrays import PoseArrays as PoseArrays
from ._arrays import RayHits as RayHits
from ._arrays import VelocityArrays as VelocityArrays
from ._batch import Batch as Batch
from ._errors import CairnError as CairnError
from ._geometry import Geometry as Geometry
from ._gltf import GltfError as GltfError
from ._gltf import GltfScene as GltfScene
from ._gltf import GltfWarning as GltfWarning
from ._gltf import load_gltf as load_gltf
from ._values import DrawSink as DrawSink
from ._values import Ragdoll as Ragdoll

__version__ = _native.version()

_native.bind(
    vars(_api)
    | {
        "bool": _np.bool_,
        "as_array": _arguments.as_array,
        "new_array": _arguments.new_array,
        "error_for": lambda code, message: _api.ERRORS[code](message),
    }
)

# Tracebacks and pickles then give the public names.
for _value in list(globals().values()):
    if isinstance(_value, type):
        _value.__module__ = __name__
