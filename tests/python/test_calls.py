"""Each form of argument and of result."""

import math

import cairn
import numpy as np
import pytest
from pytest import approx

CORNERS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]


def test_a_ball_falls_and_takes_an_impulse(world, ball):
    world.apply_impulse(body=ball, impulse=np.array([4, 0, 0]))
    for _ in range(30):
        world.step(seconds=1 / 60)
    assert world.velocity(ball).linear == approx((2, -5, 0), rel=1e-5)
    assert world.pose(ball).position == approx((1, 3.75, 0), abs=0.02)
    assert world.moves()[0].user_data == 7


def test_a_definition_reads_back(world):
    definition = cairn.BodyDef("kinematic", (1e7 + 0.001, 2, 3), dominance=-128, sleep_speed=0.25, user_data=2**64 - 1)
    assert world.body_def(world.add_body(definition)) == definition


def test_defaults_and_copies_share_nothing():
    first = cairn.JointDef()
    first.linear[0].motor.speed = 3
    second = first.replace(collide=True)
    second.linear[0].motor.speed = 4
    assert [each.motor.speed for each in (*first.linear[:2], cairn.JointDef().linear[0])] == [3, 0, 0]


def test_vectors_have_arithmetic():
    assert (1, 1, 1) + 2 * cairn.Vec3(1, 2, 3) - (0, 0, 1) == (3, 5, 6)
    assert (cairn.Vec3(1, 2, 3) - np.eye(3))[1].tolist() == [1, 1, 3]
    assert cairn.Pose2D(rotation=math.pi / 2).rotation == approx((0, 1), abs=1e-6)


def test_overloads_go_by_their_arguments(world, ball):
    (collider,) = world.colliders(ball)
    world.set_user_data(collider, 9)
    assert (world.user_data(ball), world.user_data(collider)) == (7, 9)
    world.apply_impulse(ball, (0, 0, 1), point=(1, 5, 0))
    assert world.velocity(ball).angular.y == approx(-1 / (0.4 * 2 * 0.5**2))
    assert (cairn.cross((1, 0), (0, 2)), cairn.cross((1, 0, 0), (0, 2, 0))) == (2, (0, 0, 2))


def test_a_later_overload_gets_all_of_an_iterator():
    boxes = (cairn.ColliderDef2D(cairn.Box2D(), position=(x, 0)) for x in range(3))
    assert len(cairn.find_bonds(boxes, ground=[])) == 2


def test_a_mask_may_be_a_complement(world, ball):
    down = cairn.Ray((0, 9, 0), (0, -9, 0))
    assert [world.cast_ray_any(down, cairn.QueryFilter(mask=~bit)) for bit in (1, 2)] == [False, True]


def test_long_lists_come_whole(world):
    bodies = [world.add_body(cairn.BodyDef(position=(2 * i, 0, 0)), cairn.ColliderDef()) for i in range(100)]
    assert world.bodies() == bodies
    assert [each.body for each in world.cast_ray_all(cairn.Ray((-5, 0, 0), (500, 0, 0)))] == bodies
    assert [each.position.x for each in world.poses(bodies)] == list(range(0, 200, 2))
    hit, miss = world.cast_rays([cairn.Ray((0, 5, 0), (0, -9, 0)), cairn.Ray((0, 5, 0), (0, 9, 0))])
    assert (hit.fraction, miss) == (approx(0.5), None)


def test_geometry_outlasts_its_world():
    with cairn.World() as first:
        body = first.add_body(cairn.BodyDef(), cairn.ColliderDef(cairn.make_hull(CORNERS)))
        collider = first.collider_def(first.colliders(body)[0])
    second = cairn.World()
    assert second.mass_properties(second.add_body(cairn.BodyDef(), collider)).mass == approx(8000)


def test_an_outline_splits_into_polygons_of_its_area():
    world = cairn.World2D()
    polygons = cairn.split_outline([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)])
    body = world.add_body(cairn.BodyDef2D(), (cairn.ColliderDef2D(each, density=1) for each in polygons))
    assert world.mass_properties(body).mass == approx(3)


def test_grids_keep_their_axes(world):
    heights = np.arange(12.0).reshape(3, 4)
    field = cairn.make_height_field(heights, 4, cairn.HeightFieldOptions(materials=[cairn.Material(friction=0.1)]))
    assert cairn.read_heights(field, cairn.GridRegion(1, 1, 3, 2)) == approx(heights[1:, 1:], abs=1e-3)
    cells = np.zeros((4, 3, 2), int)
    cells[3, 2, 1] = 1
    voxels = cairn.make_voxels((2, 3, 4), cells)
    assert cairn.summary_of(voxels).solid.first == (1, 2, 3)
    assert (cairn.read_cells(voxels, cairn.CellBox(size=(2, 3, 4))) == cells).all()


def test_a_cloth_gives_arrays(world):
    mesh = cairn.make_cloth_grid(2, 2, 9, 9)
    cloth = world.add_soft_body(cairn.SoftBodyDef(mesh, position=(0, 3, 0)))
    assert world.soft_positions(cloth) == approx(cairn.read_soft_mesh(mesh) + np.array([0, 3, 0]))
    assert cairn.read_soft_faces(mesh).shape == (8 * 8 * 2 * 3,)


def test_a_ragdoll_comes_and_goes(world):
    ragdoll = world.add_ragdoll(cairn.humanoid(mass=80))
    assert sum(world.mass_properties(each).mass for each in ragdoll.bodies) == approx(80)
    assert ragdoll.joints.count(None) == 1
    world.remove_ragdoll(ragdoll)
    assert world.body_count() == 0


def test_a_shattered_box_keeps_its_mass(world):
    pieces = cairn.shatter(cairn.ColliderDef(cairn.Box((1, 1, 1))), cairn.ShatterOptions(pieces=40))
    body = world.add_breakable(cairn.BodyDef(), pieces)
    assert world.mass_properties(body).mass == approx(8000, rel=1e-3)
    assert len(world.bonds(body)) == len(world.bond_loads(body)) >= len(pieces) - 1


def test_a_gearbox_has_as_many_gears_as_are_given(world):
    car = world.add_vehicle()
    world.set_vehicle(car, world.vehicle_def(car).replace(gearbox=cairn.Gearbox(ratios=[3, 2, 1])))
    assert world.vehicle_def(car).gearbox.ratios == [3, 2, 1] + [0] * 9
    assert cairn.SkinnedPoint(bones=[2], weights=[1]) == cairn.SkinnedPoint(bones=[2, 0, 0, 0])


def test_a_restore_reports(world, ball):
    start = world.checkpoint()
    world.remove_body(ball)
    assert world.restore(start).returned == [cairn.BodyRef(ball, 7)]


def test_a_replay_and_a_prefab(world, ball):
    world.start_recording()
    world.step(1 / 60)
    replay = cairn.Replay(world.recording())
    assert replay.next().recorded_hash == replay.world().hash() == world.hash()
    replay.seek(0)
    assert replay.next().recorded_hash == world.hash()
    with pytest.raises(cairn.WorldLockedError, match="only be read"):
        replay.world().step(1 / 60)
    assert cairn.Prefab.load(world.save_body(ball)).colliders()[0].shape == cairn.Sphere(0.5)


def test_a_simulation_runs_its_hook_and_queues_events():
    simulation = cairn.Simulation2D()
    simulation.init()
    world, driver = simulation.world(), simulation.driver()
    del simulation
    for _ in range(2):
        world.add_body(cairn.BodyDef2D(), cairn.ColliderDef2D(reporting=cairn.Reporting(touches=True)))
    steps = []
    driver.step(0.04, lambda: steps.append(world.step_count()))
    assert steps == [0, 1]
    assert driver.pop_event().kind is cairn.ContactEventKind.begin


@pytest.mark.parametrize(
    ("kind", "body", "collider"),
    [(cairn.World, cairn.BodyDef, cairn.ColliderDef), (cairn.World2D, cairn.BodyDef2D, cairn.ColliderDef2D)],
)
def test_debug_drawing_gives_points_on_the_shape(kind, body, collider):
    world, drawn = kind(), []
    world.add_body(body(), collider())
    options = cairn.DrawOptions() if kind is cairn.World else cairn.DrawOptions2D()
    world.debug_draw(options, cairn.DrawSink(lines=lambda points, label: drawn.append(points)))
    assert np.linalg.norm(np.concatenate(drawn), axis=1).max() == approx(0.5)
    assert drawn[0].shape[1] == world.dimensions
