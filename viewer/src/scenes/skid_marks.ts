// Rubber on the ground, wherever a car's tyres have slid in the last few seconds.
import { InstancedMesh, MeshBasicMaterial, Object3D, PlaneGeometry } from "three";
import { lift, STEP_SECONDS, type BodyId, type solid } from "../physics.js";

const STEPS = 900;
const WHEELS = 4;
/** m/s over the ground. */
const LEAST_SLIP = 3;

export class SkidMarks extends InstancedMesh {
  /** The step at which each mark was made. */
  readonly #steps = new Float64Array(STEPS * WHEELS).fill(Infinity);
  readonly #mark = new Object3D();

  constructor(
    private readonly world: solid.World,
    private readonly car: BodyId,
  ) {
    const rubber = new MeshBasicMaterial({ color: 0x14171c, transparent: true, opacity: 0.3, depthWrite: false });
    super(new PlaneGeometry().rotateX(-Math.PI / 2), rubber, STEPS * WHEELS);
    this.frustumCulled = false;
  }

  /** In each step. */
  note(): void {
    const { world, car } = this;
    const mark = this.#mark;
    world.readWheels(car).forEach(({ ground, slip, sideSlip }, wheel) => {
      const slot = WHEELS * (world.stepCount() % STEPS) + wheel;
      const slides = ground !== null && Math.hypot(slip, sideSlip) > LEAST_SLIP;
      this.#steps[slot] = slides ? world.stepCount() : Infinity;
      if (!slides) return;
      const { x, z } = world.velocityAt(car, ground.point);
      mark.position.copy(lift(ground.point)).y += 0.01;
      mark.rotation.y = Math.atan2(x, z);
      mark.scale.set(0.24, 1, STEP_SECONDS * Math.hypot(x, z));
      mark.updateMatrix();
      this.setMatrixAt(slot, mark.matrix);
    });
  }

  /** Wipes out those that a rewind has left in the future. */
  update(): void {
    const now = this.world.stepCount();
    this.#steps.forEach((step, slot) => {
      if (step >= now) this.instanceMatrix.array.fill(0, 16 * slot, 16 * slot + 15);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
