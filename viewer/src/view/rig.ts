// The camera. It looks at its focus, which it keeps in the middle of what the controls leave clear.
import {
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Spherical,
  Vector2,
  Vector3,
  type Box3,
  type Ray,
  type Vector2Like,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { middleOf, type Viewport } from "./viewports.js";

/** The share of the clearing that a box is given. */
const FILL = 0.9;

/** In px. It gives a field of view of about 40 degrees, whatever the shape of the screen. */
function focalLengthFor({ width, height }: DOMRect): number {
  return 1.4 * Math.sqrt(Math.max(width * height, 1));
}

/** The GPU works in floats, so what is drawn is measured from here, and a place far away keeps its detail. */
export function originNear(focus: Vector3): Vector3 {
  return focus.clone().divideScalar(1024).round().multiplyScalar(1024);
}

export class Rig {
  readonly controls: OrbitControls;
  readonly #camera = new PerspectiveCamera();

  constructor(canvas: HTMLCanvasElement) {
    this.controls = new OrbitControls(this.#camera, canvas);
    this.controls.minDistance = 1e-3;
  }

  get focus(): Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  /** Of unit length, from the focus to the camera. */
  get back(): Vector3 {
    return this.#camera.position.clone().sub(this.focus).normalize();
  }

  place(focus: Vector3, distance = this.distance, back = this.back): void {
    this.focus.copy(focus);
    this.#camera.position.copy(focus).addScaledVector(back, distance);
    this.controls.update();
  }

  /** In rad. */
  orbit(right: number, up: number): void {
    const angles = new Spherical().setFromVector3(this.back);
    angles.set(1, angles.phi - up, angles.theta + right).makeSafe();
    this.place(this.focus, this.distance, new Vector3().setFromSpherical(angles));
  }

  /** In distances. */
  pan(right: number, up: number): void {
    const shift = new Vector3(right, up, 0).applyQuaternion(this.#camera.quaternion).multiplyScalar(this.distance);
    this.place(shift.add(this.focus));
  }

  /** How far from the middle of the box it must be, to see all of that in the clearing. */
  distanceFor(box: Box3, { clear }: Viewport): number {
    const slope = FILL / (2 * focalLengthFor(clear));
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const inward = this.#camera.quaternion.clone().invert();
    const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
      const { x, y, z } = new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)
        .multiply(half)
        .applyQuaternion(inward);
      return z + Math.max(Math.abs(x) / Math.max(clear.width, 1), Math.abs(y) / Math.max(clear.height, 1)) / slope;
    });
    return Math.max(...distances);
  }

  /** The camera, set to draw into this viewport. */
  through({ whole, clear }: Viewport): PerspectiveCamera {
    const fov = MathUtils.radToDeg(2 * Math.atan(whole.height / (2 * focalLengthFor(clear))));
    const camera = Object.assign(this.#camera, { fov, near: this.distance / 50, far: 12 * this.distance });
    const [own, wanted] = [middleOf(whole), middleOf(clear)];
    camera.setViewOffset(whole.width, whole.height, own.x - wanted.x, own.y - wanted.y, whole.width, whole.height);
    camera.updateMatrixWorld();
    return camera;
  }

  /** The point is in the page. */
  rayAt({ x, y }: Vector2Like, viewport: Viewport): Ray {
    const { left, top, width, height } = viewport.whole;
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height),
      this.through(viewport),
    );
    return caster.ray;
  }
}
