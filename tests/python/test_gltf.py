import base64
import copy
import json
import pickle

import cairn
import numpy as np
import pytest
from pytest import approx

PHYSICS = "KHR_physics_rigid_bodies"


def node(name, height, **physics):
    return {
        "name": name,
        "translation": [0, height, 0],
        "extensions": {PHYSICS: {"collider": {"geometry": {"shape": 0}}, **physics}},
    }


def write(folder, nodes, **more):
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": [PHYSICS, "KHR_implicit_shapes"],
        "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [1, 1, 1]}}]}},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
    }
    (folder / "scène.gltf").write_text(json.dumps(document | more))
    return folder / "scène.gltf"


def test_crates_land_on_a_block(tmp_path):
    scene = cairn.load_gltf(
        write(tmp_path, [node("Block", 0), node("Crate", 2, motion={}), node("Crate", 4, motion={})])
    )
    scene = pickle.loads(pickle.dumps(scene))
    for _ in range(120):
        scene.step(1 / 60)
    heights = {name: scene.world.pose(body).position.y for name, body in scene.bodies.items()}
    assert heights == approx({"Block": 0, "Crate#1": 1, "Crate#2": 2}, abs=0.01)


@pytest.fixture
def lift(tmp_path):
    """It rises 3 m in a second."""
    numbers = base64.b64encode(np.array([0, 1, 0, 0, 0, 0, 3, 0], "<f4").tobytes()).decode()
    path = write(
        tmp_path,
        [node("Lift", 0, motion={"isKinematic": True})],
        buffers=[{"byteLength": 32, "uri": f"data:application/octet-stream;base64,{numbers}"}],
        bufferViews=[{"buffer": 0, "byteLength": 32}],
        accessors=[
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
        ],
        animations=[
            {
                "samplers": [{"input": 0, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
    )
    return cairn.load_gltf(path)


def height_after(scene, steps):
    for _ in range(steps):
        scene.step(1 / 60)
    return scene.world.pose(scene.bodies["Lift"]).position.y


def test_a_lift_follows_its_animation_and_so_does_a_copy(lift):
    assert height_after(lift, 10) == approx(0.5)
    assert [height_after(each, 20) for each in (copy.deepcopy(lift), lift)] == approx([1.5, 1.5])
    with pytest.raises(TypeError, match="animations"):
        pickle.dumps(lift)


def test_a_step_that_is_refused_moves_no_lift(lift):
    before = lift.world.save()
    with pytest.raises(cairn.InvalidArgumentError):
        lift.step(1.5)
    assert lift.world.save() == before


def test_a_lift_that_is_made_dynamic_falls(lift):
    lift.world.set_kind(lift.bodies["Lift"], "dynamic")
    assert height_after(lift, 60) == approx(-9.81 / 2, abs=0.05)


def test_faults_are_named(tmp_path):
    with pytest.raises(FileNotFoundError):
        cairn.load_gltf(tmp_path / "missing.glb")
    with pytest.raises(cairn.GltfError, match=r"Crate.*mass"):
        cairn.load_gltf(write(tmp_path, [node("Crate", 0, motion={"mass": -1})]))
    with pytest.raises(cairn.GltfError, match="no physics"):
        cairn.load_gltf(write(tmp_path, [{}]))
    with pytest.warns(cairn.GltfWarning, match="Gone"):
        cairn.load_gltf(write(tmp_path, [node("Block", 0), node("Gone", 2, motion={}) | {"scale": [0, 0, 0]}]))
