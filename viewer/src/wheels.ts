// A car's wheels, which are no bodies.
import { CylinderGeometry, Group, Mesh, MeshStandardMaterial } from "three";
import { lift, liftRotation, type BodyId, type ReadonlyWorld } from "./physics.js";

const TYRE = new CylinderGeometry(1, 1, 1, 14).rotateX(Math.PI / 2);
const RUBBER = new MeshStandardMaterial({ color: 0x2b303a, roughness: 0.9, flatShading: true });

export class Wheels extends Group {
  update(world: ReadonlyWorld, car: BodyId | undefined): void {
    this.clear();
    if (car === undefined) return;
    const defs = world.wheelDefs(car);
    world.readWheels(car).forEach(({ pose }, i) => {
      const wheel = new Mesh(TYRE, RUBBER);
      wheel.position.copy(lift(pose.position));
      wheel.quaternion.copy(liftRotation(pose.rotation));
      wheel.scale.set(defs[i].radius, defs[i].radius, "z" in pose.position ? 1.5 * defs[i].width : 0.8);
      wheel.castShadow = true;
      this.add(wheel);
    });
  }
}
