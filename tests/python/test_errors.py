"""Bad input gives an ordinary error, and the world goes on."""

import copy
import gc
import re
import threading
import weakref

import cairn
import numpy as np
import pytest

DOWN = cairn.Ray((0, 9, 0), (0, -20, 0))
HULL = cairn.make_hull(np.vstack([np.eye(3), np.zeros(3)]))
BodyDef, ColliderDef = cairn.BodyDef, cairn.ColliderDef

MISTAKES = [
    (lambda w, b: w.pose(cairn.BodyId(b.index, b.generation + 2, 0)), cairn.StaleHandleError, "pose: "),
    (lambda w, b: w.pose(w.colliders(b)[0]), TypeError, "pose: body: expected BodyId, not ColliderId"),
    (lambda w, b: w.pose(None), TypeError, "not NoneType"),
    (lambda w, b: w.step(-1), cairn.InvalidArgumentError, "step: "),
    (lambda w, b: w.step("1"), TypeError, "step: seconds: "),
    (lambda w, b: w.apply_force(b, (1, 2)), ValueError, "force: expected 3 numbers"),
    (lambda w, b: w.apply_force(b, (np.nan, 0, 0)), cairn.InvalidArgumentError, "finite"),
    (lambda w, b: w.set_kind(b, "static"), ValueError, "'static' is none of fixed, kinematic, dynamic"),
    (lambda w, b: w.set_dominance(b, 128), ValueError, "128 is out of the range of int8"),
    (lambda w, b: w.set_body_user_data(b, -1), ValueError, "-1 is out of the range of uint64"),
    (lambda w, b: w.add_body(cairn.BodyDef2D()), TypeError, "expected BodyDef, not BodyDef2D"),
    (lambda w, b: w.add_body(BodyDef(), cairn.Box()), TypeError, "expected ColliderDef or a list of them, not Box"),
    (lambda w, b: w.add_body(BodyDef(), ColliderDef(), ColliderDef()), TypeError, "wake: expected True or False"),
    (lambda w, b: w.add_body(BodyDef(), [ColliderDef(cairn.Sphere("x"))]), TypeError, "colliders[0].shape.radius: "),
    (lambda w, b: w.add_body(BodyDef(), ColliderDef(cairn.Mesh(HULL.geometry))), TypeError, "not of a Mesh"),
    (lambda w, b: w.add_body(BodyDef(), ColliderDef(cairn.Hull())), cairn.CairnError, "add_body: "),
    (lambda w, b: w.add_joint(cairn.JointDef(linear=[])), ValueError, "joint.linear: expected 3 items, not 0"),
    (lambda w, b: w.load(b"nonsense"), cairn.DamagedDataError, "load: "),
    (lambda w, b: w.load("path"), TypeError, "load: save: "),
    (lambda w, b: w.set_contact_filter(3), TypeError, "expected a function or None"),
    (lambda w, b: w.cast_ray(DOWN, cairn.QueryFilter(accept=lambda side: None)), TypeError, "predicate's result"),
    (lambda w, b: w.cast_ray(DOWN, cairn.QueryFilter(accept=lambda side: w.close())), cairn.WorldLockedError, "close"),
    (lambda w, b: w.__init__(), TypeError, "made already"),
    (lambda w, b: setattr(BodyDef(), "postion", 1), AttributeError, "postion"),
    (lambda w, b: BodyDef(linear_velocity=(1, 2)), ValueError, "BodyDef: linear_velocity: expected 3 numbers"),
    (lambda w, b: BodyDef("static"), ValueError, "BodyDef: kind: 'static' is no BodyKind"),
    (lambda w, b: cairn.MeshOptions(materials=3), TypeError, "MeshOptions: materials: "),
    (lambda w, b: w.read_rays((0, np.nan, 0), (1, 0, 0)), cairn.InvalidArgumentError, "read_rays: "),
    (lambda w, b: cairn.make_hull(np.zeros((6, 2))), ValueError, "shape (n, 3), not (6, 2)"),
    (lambda w, b: cairn.make_mesh(np.eye(3), [0, 1, -2]), ValueError, "out of the range of uint32"),
    (lambda w, b: cairn.make_mesh(np.eye(3), [0, 1, 2.5]), TypeError, "not float64"),
    (lambda w, b: cairn.make_mesh(np.eye(3), np.zeros((3, 4), int)), ValueError, "shape (n, 3), not (3, 4)"),
    (lambda w, b: cairn.make_voxels((2, 3, 4), np.ones((2, 3, 4), int)), ValueError, "shape (4, 3, 2)"),
    (lambda w, b: w.apply_forces([b, b], np.ones((3, 3))), ValueError, "shape (2, 3)"),
    (lambda w, b: w.apply_forces([b, b], np.ones((2, 1))), ValueError, "not (2, 1)"),
    (lambda w, b: w.apply_impulses([b, b], [(1, 0, 0), (np.inf, 0, 0)]), cairn.InvalidArgumentError, "finite"),
    (lambda w, b: w.apply_impulses([b, b], [(1, 0, 0), (1e60, 0, 0)]), cairn.InvalidArgumentError, "finite"),
    (lambda w, b: w.apply_impulses([b, cairn.BodyId(9, 1, 0)], (1, 0, 0)), cairn.StaleHandleError, "item 1"),
    (lambda w, b: w.set_poses([b, b], (1, 1, 1), [(0, 0, 0, 1), (0, 0, 0, 0)]), ValueError, "length"),
    (lambda w, b: w.read_rays(np.ones((2, 3)), np.ones((5, 3))), ValueError, "(5, 3)"),
    (lambda w, b: w.read_rays((0, 0, 0), (1, 0, 0), cairn.QueryFilter(accept=bool)), ValueError, "no predicate"),
]


@pytest.mark.parametrize(("mistake", "kind", "words"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(world, ball, mistake, kind, words):
    untouched = copy.copy(world)
    with pytest.raises(kind, match=re.escape(words)):
        mistake(world, ball)
    for each in (world, untouched):
        each.step(1 / 60)
    assert world.first_difference(untouched).field is None


def fail(*_):
    raise KeyError("from a callback")


def test_a_filter_that_raises_lets_its_pair_collide(world, ground, ball):
    world.teleport(ball, cairn.Pose((0, 0.5, 0)))
    unfiltered = copy.copy(world)
    world.set_contact_filter(fail)
    with pytest.raises(KeyError, match="from a callback"):
        world.step(1 / 60)
    world.step(1 / 60)
    for _ in range(2):
        unfiltered.step(1 / 60)
    assert world.velocity(ball) == unfiltered.velocity(ball)


def test_a_filter_may_read_but_not_change(world, ground, ball):
    def decide(a, b):
        with pytest.raises(cairn.WorldLockedError):
            world.remove_body(ball)
        return "ignore" if world.contains(a.body) else "collide"

    world.set_contact_filter(decide)
    for _ in range(90):
        world.step(1 / 60)
    assert world.pose(ball).position.y < -5


def test_other_callbacks_may_raise(world, ball):
    for call in (
        lambda: world.cast_ray(DOWN, cairn.QueryFilter(accept=fail)),
        lambda: world.debug_draw(cairn.DrawOptions(), cairn.DrawSink(fail)),
        lambda: cairn.Driver(world).step(1 / 50, fail),
    ):
        with pytest.raises(KeyError):
            call()
    assert world.cast_ray(DOWN).body == ball


def test_a_predicate_may_read_from_the_worlds_threads():
    world = cairn.World(threads=4)
    ball = world.add_body(BodyDef(), ColliderDef())
    hits = world.cast_rays([DOWN] * 2000, cairn.QueryFilter(accept=lambda side: world.contains(side.body)))
    assert {each.body for each in hits} == {ball}


def test_another_thread_is_refused_during_a_step(world, ground, ball):
    errors = []

    def intrude():
        for call in (world.hash, world.close):
            try:
                call()
            except cairn.CairnError as error:
                errors.append(error.code)

    def decide(a, b):
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()
        return "collide"

    world.teleport(ball, cairn.Pose((0, 0.5, 0)))
    world.set_contact_filter(decide)
    world.step(1 / 60)
    assert errors == ["world_locked"] * 2


def test_what_is_closed_refuses(world):
    driver = cairn.Driver(world)
    world.close()
    world.close()
    for call in (world.hash, lambda: driver.step(1), lambda: world.read_poses([])):
        with pytest.raises(cairn.NotReadyError, match="closed"):
            call()


def test_a_world_that_its_own_filter_holds_is_freed():
    world = cairn.World()
    world.set_contact_filter(lambda a, b, world=world: "collide")
    watch = weakref.ref(world)
    del world
    gc.collect()
    assert watch() is None
