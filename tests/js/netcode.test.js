import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, DT, inFullSpaces, near, run } from "./spaces.js";

inFullSpaces("A client", (cairn) => {
  it("is sent a character and a hinged crate, and then their motion", () => {
    const [server, client] = [new cairn.World(), new cairn.World()];
    addFloor(server);
    const hero = server.addCharacter(at(5, 0), { userData: 1 });
    const crate = server.addBody({ position: at(1, 9), userData: 2 ** 40 }, { shape: box() });
    const hinge = server.addJoint(cairn.hingeJoint(server.endsAt(null, crate, { position: at(1, 9) })));
    server.setJointState(hinge, { twist: 4 * Math.PI });
    const added = client.addBodies(server.saveBodies([hero, crate]));
    addFloor(client);
    assert.equal(added.bodies[1].body, client.findBody(2 ** 40));
    near(client.readJoint(added.joints[0]).angular[0], 4 * Math.PI, 1e-4);

    const acknowledged = server.checkpoint();
    server.addBody({ position: at(-5, 9), userData: 3 }, { shape: box() });
    server.walk(hero, at(3, 0));
    run(server, 20);
    const packet = server.changesIn(at(-99, -99, -99), at(99, 99, 99), acknowledged);
    assert.deepEqual(client.applyChanges(packet).missing, [3]);
    near(client.pose(client.findBody(1)).position.x, 6, 0.002);
    assert.notEqual(client.ground(client.findBody(1)), null);
    assert.throws(() => client.applyChanges(packet.subarray(1)), /checksum/);
  });

  it("joins late on its own terrain, with the server's hash", () => {
    const [server, client] = [new cairn.World(), new cairn.World()];
    const tile = (world, x) =>
      world.addBody({ kind: "fixed", position: at(x, -1), outsideRollback: true }, { shape: box(8, 1, 8) });
    for (const x of [-8, 8]) tile(server, x);
    for (const x of [500, 8, -8]) tile(client, x);
    server.addBody({ position: at(0.1, 1) }, { shape: box() });
    run(server, 25);
    client.loadKeepingTerrain(server.saveWithoutTerrain());
    for (const world of [server, client]) run(world, 10);
    assert.equal(client.hash(), server.hash());
  });

  it("has its shot judged in the past", () => {
    const world = new cairn.World();
    const crate = world.addBody({ linearVelocity: at(60, 0), gravityScale: 0 }, { shape: box(0.1) });
    const checkpoint = world.checkpoint();
    run(world, 1);
    const later = world.checkpoint();
    run(world, 9);
    const ray = { origin: at(0.5, 5), travel: at(0, -10) };
    assert.equal(world.castRay(ray, { past: { checkpoint, later, fraction: 0.5 } }).body, crate);
    assert.equal(world.castRay(ray, { past: { checkpoint } }), null);
  });

  it("draws a correction without a jump", () => {
    const world = new cairn.World();
    const crate = world.addBody({ gravityScale: 0 }, { shape: box() });
    const driver = new cairn.Driver(world, { blendSeconds: 4 * DT });
    world.setState(crate, { pose: { position: at(1, 0) } });
    driver.step(DT);
    near(driver.interpolatedPose(crate).position.x, 0.25, 1e-5);
  });
});
