import assert from "node:assert/strict";
import { it } from "node:test";
import { addFloor, at, box, flat, fullFlat, G, inFullSpaces, near, run } from "./spaces.js";

inFullSpaces("A game", (cairn) => {
  it("drives a default car, and keeps the input that it leaves out", () => {
    const world = new cairn.World();
    addFloor(world);
    const car = world.addVehicle({ mass: 1000 });
    world.setVehicle(car, { ...world.vehicleDef(car), drag: 0 });
    world.setVehicleInput(car, { gear: 0, brake: 0.25 });
    world.setLinearVelocity(car, at(20, 0));
    world.setVehicleInput(car, { steering: 0 });
    run(world, 30);
    const before = world.velocity(car).linear.x;
    run(world, 60);
    near(before - world.velocity(car).linear.x, (0.25 * 1.3 + 0.015) * G, 0.15);
    assert.equal(world.vehicleState(car).gear, 0);
  });

  it("gives a pair a bounce from its contact filter", () => {
    const world = new cairn.World({ gravity: at(0, 0) });
    addFloor(world);
    const crate = world.addBody({ position: at(0, 1), linearVelocity: at(0, -4) }, { shape: box() });
    world.setContactFilter(() => {
      world.setContactSurface({ restitution: 0.5 });
      return "collide";
    });
    run(world, 30);
    near(world.velocityAt(crate, at(0, 0)).y, 2, 0.05);
    near(cairn.length(at(3, 4)), 5, 0);
  });

  it("poses a ragdoll from a finer skeleton", () => {
    const pose = [{ position: at(0, 0) }, { position: at(0, 1) }];
    const skeleton = cairn.mapSkeleton([{ body: 0 }, { parent: 0 }], pose, [{ position: at(0, 0.5) }]);
    assert.equal(cairn.poseForRagdoll(skeleton, pose).length, 1);
    near(cairn.poseFromRagdoll(skeleton, pose, [{ position: at(4, 0.5) }], 0.5)[1].position.x, 2, 1e-6);
  });
});

it("has the same hash in both 2D entry points, and the lean one refuses a save with an engine", () => {
  const [lean, full] = [flat, fullFlat].map((cairn) => {
    const world = new cairn.World();
    addFloor(world);
    world.applyImpulse(world.addCharacter(at(0, 0)), at(200, 200));
    world.setWheels(world.addBody({ position: at(9, 1) }, { shape: box() }), [{ position: at(0, -0.5) }]);
    run(world, 60);
    return world;
  });
  assert.equal(lean.hash(), full.hash());
  lean.load(full.save());
  full.addVehicle({ position: at(-9, 0) });
  assert.throws(() => lean.load(full.save()), /2d-full/);
});
