// A vehicle's wheels, which are no bodies.
import { BoxGeometry, Color, CylinderGeometry, Group, Mesh } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { lift, liftRotation, type BodyId, type ReadonlyWorld } from "../physics.js";
import type { Figure } from "./figure.js";
import { RUBBER } from "./materials.js";
import { DEPTH, painted } from "./models.js";

/** With a spoke, by which it is seen to turn. */
const WHEEL = mergeGeometries([
  painted(new CylinderGeometry(1, 1, 1, 20), new Color(0x23272f)),
  painted(new CylinderGeometry(0.58, 0.58, 1.04, 12), new Color(0xc9ced6)),
  painted(new BoxGeometry(1.1, 1.08, 0.2), new Color(0x3d4451)),
]).rotateX(Math.PI / 2);

export class Wheels extends Group implements Figure {
  constructor(
    private readonly world: ReadonlyWorld,
    private readonly chassis: BodyId,
  ) {
    super();
    for (const { radius, width, position } of world.wheelDefs(chassis)) {
      const wheel = Object.assign(new Mesh(WHEEL, RUBBER), { castShadow: true });
      wheel.scale.set(radius, radius, "z" in position ? 1.3 * width : 2.6 * DEPTH.moving);
      this.add(wheel);
    }
  }

  update(): void {
    const readings = this.world.readWheels(this.chassis);
    readings.slice(0, this.children.length).forEach(({ pose }, i) => {
      this.children[i].position.copy(lift(pose.position));
      this.children[i].quaternion.copy(liftRotation(pose.rotation));
    });
  }
}
