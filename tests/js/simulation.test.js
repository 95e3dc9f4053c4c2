import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, DT, G, inBothSpaces, near } from "./spaces.js";

inBothSpaces("A simulation", (cairn) => {
  it("asks for init first, and inits once", async () => {
    const { simulation } = cairn;
    assert.deepEqual([simulation.isReady(), simulation.step(1), simulation.getLastStepCount()], [false, 0, 0]);
    simulation.rebuild();
    assert.throws(() => simulation.getWorld(), /init/);
    assert.throws(() => simulation.getEventQueue(), /init/);
    await Promise.all([simulation.init(), simulation.init({ gravity: at(5, 5) })]);
    near(simulation.getWorld().gravity().y, cairn.DIMENSIONS === 3 ? -G : 0, 1e-6);
    assert.equal(simulation.FIXED_DT, DT);
    near(simulation.step(2.25 * DT), 0.25, 1e-6);
    assert.equal(simulation.getLastStepCount(), 2);
    simulation.resetAccumulator();
    near(simulation.step(0.5 * DT), 0.5, 1e-6);
    simulation.cleanup();
    assert.equal(simulation.isReady(), false);
  });

  it("is cleaned up by the disposal of its world, and takes the epoch that it is given", async () => {
    const simulation = new cairn.Simulation();
    await simulation.init();
    const first = simulation.getWorld().addBody({});
    simulation.getWorld().dispose();
    assert.equal(simulation.isReady(), false);
    await simulation.init({ epoch: 0 });
    assert.equal(simulation.getWorld().addBody({}), first);
    await assert.rejects(cairn.init({ gravity: {} }), /no field "gravity"/);
  });

  it("gives a held force the same effect at any frame rate", async () => {
    for (const rate of [30, 60, 144, 240]) {
      const simulation = new cairn.Simulation();
      await simulation.init({ gravity: at(0, 0) });
      const world = simulation.getWorld();
      const body = world.addBody({ mass: { mass: 1 } });
      for (let frame = 0; frame < rate; frame++) {
        world.applyForce(body, at(10, 0));
        simulation.step(1 / rate);
      }
      near(world.velocity(body).linear.x, 10, 0.2);
    }
  });

  it("is rebuilt at once from a handler or a hook, and refuses old handles", async () => {
    const simulation = new cairn.Simulation();
    await simulation.init({ gravity: at(0, -5) });
    const queue = simulation.getEventQueue();
    const fill = () => {
      addFloor(simulation.getWorld());
      return [0, 2].map((x) => simulation.getWorld().addBody({ position: at(x, 0.5) }, { shape: box() }))[0];
    };
    const old = fill();
    simulation.step(DT * 1.5);
    assert.equal(queue.size, 2);
    let handled = 0;
    queue.drain(() => (handled++, simulation.rebuild()));
    assert.deepEqual([handled, simulation.getWorld().bodyCount(), simulation.getWorld().gravity().y], [1, 0, -5]);
    fill();
    assert.throws(() => simulation.getWorld().pose(old), { code: "staleHandle" });
    simulation.step(DT * 1.5);
    assert.deepEqual(
      [...queue].map(({ type, kind }) => `${type} ${kind}`),
      ["contact begin", "contact begin"],
    );
    simulation.step(5 * DT, () => (handled++, simulation.rebuild()));
    assert.deepEqual([handled, simulation.getWorld().stepCount()], [2, 0]);
  });
});
