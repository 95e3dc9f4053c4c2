"""A call on arrays is refused just when a call on one of its items would be, and has then changed nothing."""

import copy
import itertools
from types import SimpleNamespace

import cairn
import numpy as np
import pytest

AMOUNTS = [0, 1, -1, 3e7, 7e8, 2e9, 2e24, np.inf, np.nan]
SINGLE_CALLS = {
    "set_linear_velocities": "set_linear_velocity",
    "set_angular_velocities": "set_angular_velocity",
    "apply_forces": "apply_force",
    "apply_torques": "apply_torque",
    "apply_impulses": "apply_impulse",
}


@pytest.fixture(params=["", "2D"], ids=["3D", "2D"])
def zoo(request):
    """A world with each sort of body and of joint. The first of each is an ordinary one."""

    def make(name, *values, **named):
        return getattr(cairn, name + request.param)(*values, **named)

    world = make("World")
    along = np.eye(world.dimensions)[0]
    sorts = [{}, {"kind": "fixed"}, {"kind": "kinematic"}, {"asleep": True}, {"enabled": False}, {}]
    sorts += [{"locks": make("AxisLocks", linear_x=True)}, {"kind": "fixed", "outside_rollback": True}]
    bodies = [
        world.add_body(make("BodyDef", position=3 * i * along, mass=make("MassDef", 1), **each), make("ColliderDef"))
        for i, each in enumerate(sorts)
    ]
    bodies += [world.add_character(-5 * along)]
    bodies += [world.add_soft_body(make("SoftBodyDef", cairn.make_rope([40 * along, 41 * along])))]
    ends = world.ends_at(None, bodies[0], make("Pose"))
    kinds = [cairn.hinge_joint(ends), cairn.path_joint(ends), cairn.weld_joint(ends), cairn.rope_joint(ends, 1)]
    kinds += [make("JointDef", ends, distance_weights=0 * along), make("JointDef", ends)]
    joints = [world.add_joint(each) for each in kinds]
    world.remove_body(bodies[5])
    world.remove_joint(joints[5])
    return SimpleNamespace(world=world, bodies=bodies, joints=joints, along=along, make=make)


def refusal_of(call, *values, **named):
    try:
        call(*values, **named)
    except cairn.CairnError as error:
        return error.code, str(error).rpartition(": ")[2]
    return None


def compare(world, name, values, named, single_name, singles):
    """Gives the refusal."""
    whole, one_by_one = copy.copy(world), copy.copy(world)
    before = whole.save()
    expected = next(filter(None, (refusal_of(getattr(one_by_one, single_name), *each) for each in singles)), None)
    assert refusal_of(getattr(whole, name), *values, **named) == expected, singles
    assert whole.save() == (before if expected else one_by_one.save()), singles
    return expected


@pytest.mark.parametrize("name", SINGLE_CALLS)
def test_velocities_and_forces(zoo, name):
    unit = 1 if zoo.world.dimensions == 2 and ("angular" in name or "torque" in name) else None
    refusals = set()
    for body, amount in itertools.product(zoo.bodies, AMOUNTS):
        bodies = [zoo.bodies[0], body, body]  # impulses add up
        values = [each if unit else np.where(zoo.along, each, 0) for each in (1, amount, amount)]
        singles = list(zip(bodies, values, strict=True))
        refusals.add(compare(zoo.world, name, (bodies, values), {}, SINGLE_CALLS[name], singles))
    assert None in refusals
    assert len(refusals) >= 3


def test_poses(zoo):
    unturned = np.array(zoo.make("Pose").rotation)
    refusals = set()
    for body, place, length in itertools.product(zoo.bodies, [9, 2e12, np.nan], [0.4, 0.5, 2, 2.1, np.nan]):
        bodies, positions, rotations = (
            [zoo.bodies[0], body],
            np.outer([1, place], zoo.along),
            np.outer([1, length], unturned),
        )
        singles = [(each, zoo.make("Pose", *pose)) for each, *pose in zip(bodies, positions, rotations, strict=True)]
        if zoo.world.contains(body):
            refusals.add(compare(zoo.world, "set_poses", (bodies, positions, rotations), {}, "teleport", singles))
    assert len(refusals) == 3


def test_motors(zoo):
    motors = [(0, 0, 0), (1, 1, 1), (-1, 0, 0), (np.inf, 0, 0), (1, 2e9, 0), (1, 0, 2e7), (0, np.nan, 0)]
    refusals = set()
    for joint, axis, motor in itertools.product(zoo.joints, cairn.JointCoordinate, motors):
        joints, both = [zoo.joints[0], joint], [(1, 1, 0), motor]
        named = dict(zip(("max_force", "speed", "position"), np.transpose(both), strict=True))
        singles = [(each, axis, cairn.Motor(*its)) for each, its in zip(joints, both, strict=True)]
        refusals.add(compare(zoo.world, "set_motors", (joints, axis), named, "set_motor", singles))
    assert len(refusals) >= 8


def test_one_worlds_refusal_leaves_all_as_they_were(world, ball):
    batch = cairn.Batch(world, 40, threads=4)
    batch[37].set_kind(ball, "fixed")
    before = batch.hashes()
    with pytest.raises(cairn.WrongBodyKindError, match="set_linear_velocities: world 37: a fixed"):
        batch.set_linear_velocities(ball, (1, 0, 0))
    assert (batch.hashes() == before).all()


def test_so_does_one_that_is_locked(world, ball):
    batch = cairn.Batch(world, 3)
    batch.step(1 / 60)
    before = batch.hashes()
    for change in (batch.reset, batch.checkpoint, lambda: batch.step(1 / 60)):
        with pytest.raises(cairn.WorldLockedError, match="world 2"):
            batch[2].cast_ray(cairn.Ray((0, 9, 0), (0, -9, 0)), cairn.QueryFilter(accept=lambda _, f=change: f()))
        assert (batch.hashes() == before).all()
    batch.reset()
    assert batch.hashes().tolist() == [world.hash()] * 3
