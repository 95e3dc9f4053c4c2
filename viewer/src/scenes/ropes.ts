// Joints drawn as ropes from one end to the other.
import { CylinderGeometry, Group, Mesh, MeshStandardMaterial, type Vector3 } from "three";
import { lift, liftRotation, type solid, type World } from "../physics.js";
import { PAINT } from "./kit.js";

export class Ropes extends Group {
  constructor(
    private readonly world: World,
    private readonly joints: solid.JointId[],
  ) {
    super();
    const cord = new CylinderGeometry(0.02, 0.02, 1, 6).translate(0, 0.5, 0).rotateX(Math.PI / 2);
    const material = new MeshStandardMaterial({ color: PAINT.iron });
    this.add(...joints.map(() => new Mesh(cord, material)));
  }

  update(): void {
    this.children.forEach((rope, i) => {
      const { a, b } = this.world.jointDef(this.joints[i]).ends;
      const [from, to] = [a, b].map(({ body, frame }) => this.#placeOf(body, lift(frame.position)));
      rope.position.copy(from);
      rope.scale.z = from.distanceTo(to);
      rope.lookAt(to);
    });
  }

  #placeOf(body: solid.BodyId | null, point: Vector3): Vector3 {
    if (body === null) return point;
    const { position, rotation } = this.world.pose(body);
    return point.applyQuaternion(liftRotation(rotation)).add(lift(position));
  }
}
