"""Copies, pickles, memory and threads."""

import copy
import multiprocessing
import pickle
import resource
import subprocess
import sys
import threading

import cairn
import numpy as np
import pytest


class Level(cairn.World):
    def __init__(self, boxes):
        super().__init__(epoch=5, y_down=True, units_per_meter=2)
        self.add_body(cairn.BodyDef(kind="fixed"), cairn.ColliderDef(cairn.Plane()))
        places = [(0.1 * i, 0.5 + i, 0) for i in range(boxes)]
        self.boxes = [self.add_body(cairn.BodyDef(position=each), cairn.ColliderDef(cairn.Box())) for each in places]


def spare_odd_pairs(a, b):
    return "ignore" if a.body.index % 2 and b.body.index % 2 else "collide"


def played(level):
    hero = level.add_character((9, 5, 0))
    for _ in range(120):
        level.step(1 / 60)
    return level.hash(), level.pose(level.boxes[-1]), level.character_def(hero)


def level_in_motion():
    level = Level(10)
    level.set_contact_filter(spare_odd_pairs)
    for _ in range(20):
        level.step(1 / 60)
    level.apply_force(level.boxes[-1], (1e4, 0, 0))
    return level


def pickled(value):
    return pickle.loads(pickle.dumps(value))


each_way_to_copy = pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled])


@each_way_to_copy
def test_a_copy_goes_on_with_the_same_bits(duplicate):
    level = level_in_motion()
    twin = duplicate(level)
    assert played(twin) == played(level)


def test_so_does_one_in_another_process():
    level = level_in_motion()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(played, (level,)) == played(level)


class Trapdoor(cairn.World):
    def __init__(self):
        super().__init__()
        self.is_open = False
        self.add_body(cairn.BodyDef(kind="fixed"), cairn.ColliderDef(cairn.Box()))
        self.ball = self.add_body(cairn.BodyDef(position=(0, 3, 0)), cairn.ColliderDef())
        self.set_contact_filter(self.decide)

    def decide(self, a, b):
        return "ignore" if self.is_open else "collide"


@each_way_to_copy
def test_a_filter_that_is_a_method_reads_its_own_copy(duplicate):
    batch = duplicate(cairn.Batch(Trapdoor(), 2))
    batch[1].is_open = True
    batch.step(1 / 60, 90)
    assert (batch.read_poses(batch[0].ball).position[:, 1] > 0).tolist() == [True, False]


@each_way_to_copy
def test_a_copy_of_a_batch_goes_on_and_resets_with_the_same_bits(duplicate):
    level = level_in_motion()
    batch = cairn.Batch(level, 4, threads=2)
    batch.apply_impulses(level.boxes[-1], np.outer(range(4), (500, 0, 0)))
    batch.step(1 / 60, 5)
    batch[2:].checkpoint()
    batch.step(1 / 60, 5)
    twin, part = duplicate(batch), duplicate(batch[[3, 0]])

    def history(each):
        seen = []
        for which in ([], [0, 2], None, None):
            each.reset(which)
            each.step(1 / 60, 10)
            seen.append(each.hashes().tolist())
        return seen

    assert history(twin) == history(batch)
    part.reset()
    assert [each.step_count() for each in part] == [25, 20]


CORNERS = np.vstack([np.eye(3), np.zeros(3)])
ICE = [cairn.Material(), cairn.Material(friction=0.01)]
SHAPES_3D = [
    cairn.make_hull(CORNERS),
    cairn.make_triangle(*np.eye(3)),
    cairn.make_mesh(CORNERS, [(0, 1, 2), (0, 3, 1)], cairn.MeshOptions(ICE, [1, 0])),
    cairn.make_height_field(np.arange(12), 4),
    cairn.with_box(cairn.make_voxels((4, 3, 2), [1] * 24), cairn.CellBox((1, 1, 1), (2, 1, 1)), 0),
    cairn.make_cloth_grid(1, 2, 3, 4),
]
SHAPES = [
    *SHAPES_3D,
    cairn.make_polygon(CORNERS[:, :2], cairn.PolygonOptions(radius=0.1)),
    cairn.make_chain(CORNERS[:3, :2]),
    cairn.make_tiles((2, 2), [1, 0, 1, 1], cairn.TileOptions((0.5, 2))),
    cairn.make_soft_ring(1, 0.5),
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda each: type(each).__name__)
def test_geometry_pickles_alone(shape):
    def make(name, *values):
        return getattr(cairn, name + "2D" * (shape not in SHAPES_3D))(*values)

    def saved(each):
        world = make("World")
        if isinstance(each, (cairn.SoftMesh, cairn.SoftMesh2D)):
            world.add_soft_body(make("SoftBodyDef", each))
        else:
            world.add_body(make("BodyDef", "fixed"), make("ColliderDef", each))
        return world.save()

    assert saved(pickled(shape)) == saved(shape)
    assert [each.geometry == pickled(shape.geometry) for each in SHAPES] == [each is shape for each in SHAPES]


def test_every_kind_of_geometry_is_tried():
    kinds = {each for each in vars(cairn).values() if isinstance(each, type) and hasattr(each, "geometry")}
    assert kinds == set(map(type, SHAPES))


@each_way_to_copy
def test_a_prefab_is_copied(world, duplicate):
    saved = bytearray(world.save_body(world.add_body(cairn.BodyDef(), cairn.ColliderDef(SHAPES[0]))))
    prefab = cairn.Prefab.load(saved)
    saved.clear()
    assert duplicate(prefab).colliders() == [world.collider_def(*world.colliders(*world.bodies()))]


def output_of(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120)


PILE = """
import cairn, os, signal, threading, time
world = cairn.World(threads=4, settings=cairn.Settings(allow_sleep=False))
for i in range(900):
    world.add_body(cairn.BodyDef(position=(i % 30, i // 30, 0)), cairn.ColliderDef())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_fork_uses_and_frees_what_had_threads():
    program = """
batch = cairn.Batch(world, 8, threads=4)
time.sleep(0.1)  # until the threads wait
if is_child := os.fork() == 0:
    signal.alarm(100)
else:
    assert os.wait()[1] == 0
for each in (world, batch):
    each.step(1 / 60)
world.load(world.save())
print(world.hash(), *batch.hashes(), flush=True)
del world, batch, each
"""
    hashes = output_of(PILE + program).split()
    assert hashes == [hashes[0]] * 18


@pytest.mark.parametrize("work", ["world.step(1 / 60)", "world.cast_rays(rays, cairn.QueryFilter(accept=bool))"])
def test_a_program_ends_well_while_a_daemon_thread_is_in_a_call(work):
    program = f"""
import sys
rays, has_begun = [cairn.Ray((-5, 0, 0), (50, 0, 0))] * 500, threading.Event()
def run():
    while True:
        {work}
        has_begun.set()
class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
sys.modules["slow to go"] = SlowToGo()
threading.Thread(target=run, daemon=True).start()
has_begun.wait()
print("ended")
"""
    assert output_of(PILE + program) == "ended\n"


def test_a_copy_of_a_simulations_world_takes_its_handles():
    simulation = cairn.Simulation()
    simulation.init()
    simulation.rebuild()
    body = simulation.world().add_body(cairn.BodyDef())
    assert copy.copy(simulation.world()).contains(body)


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of ru_maxrss differs")
def test_worlds_geometry_and_saves_free_themselves():
    def peak_kb_after(rounds):
        for _ in range(rounds):
            world = cairn.World()
            field = cairn.make_height_field(np.random.default_rng(0).random((256, 256)), 256)
            body = world.add_body(cairn.BodyDef(kind="fixed"), cairn.ColliderDef(field))
            world.collider_def(world.colliders(body)[0])
            assert len(world.save()) > 100_000
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    assert -peak_kb_after(10) + peak_kb_after(300) < 10_000


def test_a_step_releases_the_interpreter():
    """With no switches by time, the other thread can run only while this one has let go."""
    level, go, has_run = Level(100), threading.Event(), []
    thread = threading.Thread(target=lambda: (go.wait(), has_run.append(True)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e3)
    try:
        thread.start()
        go.set()
        while not has_run and level.step_count() < 1_000_000:
            level.step(1 / 60)
        assert has_run
    finally:
        sys.setswitchinterval(interval)
        thread.join()
