"""The calls on arrays, of a world and of a batch."""

import copy

import cairn
import numpy as np
import pytest
from pytest import approx


@pytest.fixture
def balls(world):
    """Of 2 kg and 0.2 kg·m², in a row."""
    definitions = [cairn.BodyDef(position=(3 * i, 5, 0), mass=cairn.MassDef(mass=2), user_data=i) for i in range(4)]
    return [world.add_body(each, cairn.ColliderDef(cairn.Sphere(0.5))) for each in definitions]


def test_forces_and_torques_accelerate(world, balls):
    pushes = np.arange(12.0).reshape(3, 4).T
    world.apply_forces(balls, pushes)
    world.apply_torques(balls, (0, 0, 1))
    world.apply_impulses(balls[1], (2, 0, 0))
    world.step(0.01)
    linear, angular = world.read_velocities(balls)
    assert linear == approx((pushes / 2 - (0, 10, 0)) * 0.01 + np.outer([0, 1, 0, 0], (1, 0, 0)), abs=1e-6)
    assert angular == approx(np.tile((0, 0, 0.05), (4, 1)), abs=1e-6)


def test_what_is_set_reads_back_one_by_one(world, balls):
    values = np.arange(12).reshape(4, 3)
    world.set_poses(balls, rotations=(0, 1, 0, 0))
    world.set_poses(balls, values)
    world.set_linear_velocities(balls, -values)
    world.set_angular_velocities(balls, 2 * values)
    for ball, row in zip(balls, values, strict=True):
        assert world.pose(ball) == cairn.Pose(row, (0, 1, 0, 0))
        assert world.velocity(ball) == cairn.Velocity(-row, 2 * row)
    assert (world.read_poses(balls).position == values).all()
    assert [world.read_poses(each).rotation.shape for each in (balls[0], [], balls)] == [(4,), (0, 4), (4, 4)]


def test_rays_hit_and_miss(world, balls):
    origins = [(0, 9.5, 0), (1.5, 9.5, 0), (3, 9.5, 0), (6, 9.5, 0)]
    found = world.read_rays(origins, (0, -8, 0), cairn.QueryFilter(ignore=balls[2]))
    assert found.hit.tolist() == [True, False, True, False]
    assert found.fraction == approx([0.5, 1, 0.5, 1])
    assert found.point[:, 1] == approx([5.5, 1.5, 5.5, 1.5])
    assert found.normal[:, 1] == approx([1, 0, 1, 0])
    assert (found.body_index[2], found.body_user_data[2]) == (balls[1].index, 1)
    assert world.read_rays(np.empty((0, 3)), (0, 1, 0)).hit.shape == (0,)


def test_motors_turn_each_world_at_its_own_speed():
    world = cairn.World2D(gravity=(0, 0))
    wheels = [world.add_body(cairn.BodyDef2D(position=(x, 0)), cairn.ColliderDef2D(density=1)) for x in (0, 5)]
    axles = [world.add_joint(cairn.hinge_joint(world.ends_at(None, each, world.pose(each)))) for each in wheels]
    batch, speeds = cairn.Batch(world, 3), np.array([[1, 2], [-1, 0.5], [0.25, -2]])
    batch.set_motors(axles, "angular_x", max_force=1e4, speed=speeds)
    batch.step(1 / 60, steps=30)
    assert batch.read_velocities(wheels).angular == approx(speeds, abs=1e-3)
    assert batch.read_coordinates(axles, "angular_x") == approx(speeds / 2, abs=0.01)
    batch.set_motors(axles, "angular_x", max_force=1e4, position=[0.3, -0.3])
    batch.step(1 / 60, steps=60)
    assert batch.read_coordinates(axles[1], "angular_x") == approx([-0.3] * 3, abs=0.01)


@pytest.mark.parametrize("threads", [1, 4])
def test_a_batch_has_the_bits_of_worlds_stepped_alone(world, ground, balls, threads):
    batch, alone = cairn.Batch(world, 50, threads), [copy.copy(world) for _ in range(50)]
    forces = np.random.default_rng(0).normal(0, 300, (50, 4, 3))
    for _ in range(60):
        batch.apply_forces(balls, forces)
        batch.step(1 / 60)
        for each, its_forces in zip(alone, forces, strict=True):
            for ball, force in zip(balls, its_forces, strict=True):
                each.apply_force(ball, force)
            each.step(1 / 60)
    assert batch.hashes().tolist() == [each.hash() for each in alone]
    assert len(set(batch.hashes())) == 50


def test_any_world_goes_back_to_its_own_checkpoint(world, balls):
    batch = cairn.Batch(world, 5)
    batch.step(1 / 60, 2)
    batch[3:].checkpoint()
    batch.step(1 / 60, 3)
    batch.reset([])
    batch.reset(np.array([True, False, False, False, True]))
    batch[1:].reset(2)
    assert [each.step_count() for each in batch] == [0, 5, 5, 2, 2]
    assert batch[0].hash() == world.hash()
    batch.reset()
    assert [each.step_count() for each in batch] == [0, 0, 0, 2, 2]


def test_a_world_that_was_loaded_resets_like_the_others(world, balls):
    batch, start = cairn.Batch(world, 3), world.hash()
    world.step(1 / 60)
    batch[1].load(world.save())
    tiles = [each.add_body(cairn.BodyDef("fixed", outside_rollback=True)) for each in batch]
    for _ in range(2):
        batch.step(1 / 60)
        batch.reset()
        assert batch.hashes().tolist() == [start] * 3
    assert all(each.contains(tile) for each, tile in zip(batch, tiles, strict=True))


def test_rays_are_shared_or_by_world(world, ground):
    batch = cairn.Batch(world, 3)
    assert batch.read_rays([[(0, 1, 0), (0, 2, 0)]], (0, -4, 0)).fraction == approx(np.tile([0.25, 0.5], (3, 1)))
    assert batch.read_rays([[(0, y, 0)] for y in (1, 2, 3)], (0, -4, 0)).fraction == approx(
        np.array([[0.25], [0.5], [0.75]])
    )


def test_a_ray_from_each_worlds_own_body_is_cast_in_that_world_alone(world, ground, ball):
    batch = cairn.Batch(world, 3)
    batch.set_poses(ball, [(0, y, 0) for y in (1, 2, 3)])
    below = batch.read_rays(batch.read_poses(ball).position, (0, -4, 0), cairn.QueryFilter(ignore=ball))
    assert below.fraction.tolist() == approx([0.25, 0.5, 0.75])


def test_a_batch_goes_on_after_mistakes(world, ground, ball):
    batch = cairn.Batch(world, 8, threads=4)
    batch[5].remove_body(ball)
    before = batch.hashes()
    for mistake, kind, words in [
        (lambda: batch.apply_impulses(ball, (1, 0, 0)), cairn.StaleHandleError, "world 5"),
        (lambda: batch.read_poses([ground, ball]), cairn.StaleHandleError, "world 5: item 1"),
        (lambda: batch.apply_forces(ground, np.ones((7, 3))), ValueError, r"\(8, 3\)"),
        (lambda: batch.step(-1), cairn.InvalidArgumentError, "step"),
        (lambda: batch.reset([8]), IndexError, "8"),
        (lambda: batch[[1, 1]], ValueError, "twice"),
        (lambda: batch[4:].apply_torques(ball, (1, 0, 0)), cairn.StaleHandleError, "apply_torques: world 5"),
        (lambda: batch.step([0.01] * 8), ValueError, "step: seconds"),
        (lambda: batch.read_rays(np.ones((5, 3)), (0, 1, 0)), ValueError, "first axis is for the 8 worlds"),
    ]:
        with pytest.raises(kind, match=words):
            mistake()
    assert (batch.hashes() == before).all()

    for each in batch:
        each.set_contact_filter(lambda a, b, each=each: each.hash() / 0)
    with pytest.raises(ZeroDivisionError):
        batch.step(1 / 60, 90)
    batch.step(1 / 60)
    assert batch[:5].read_poses(ball).position[:, 1] == approx([0.5] * 5, abs=0.01)
