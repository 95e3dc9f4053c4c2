// The camera, the light and the sky.
import {
  Box3,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Ray,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Space } from "./physics.js";

const SKY = new Color(0xdfe8ef);
const SUNWARD = new Vector3(-0.45, 0.8, 0.55).normalize();
const VIEWS = { 3: new Vector3(0.45, 0.45, 1).normalize(), 2: new Vector3(0, 0.12, 1).normalize() };

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(38);
  readonly controls: OrbitControls;
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xfff1dc, 2.4);
  readonly #fog = new Fog(SKY);

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    this.controls = new OrbitControls(this.camera, canvas);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.radius = 2;
    this.scene.background = SKY;
    this.scene.fog = this.#fog;
    this.scene.add(this.#sun, this.#sun.target, new HemisphereLight(0xdcebff, 0x9c8f7d, 1.5));
  }

  get focus(): Vector3 {
    return this.controls.target;
  }

  frame(box: Box3, space: Space, view = VIEWS[space]): void {
    const size = box.isEmpty() ? 10 : Math.max(box.getSize(new Vector3()).length(), 4);
    box.getCenter(this.focus);
    this.camera.position.copy(this.focus).addScaledVector(view, 1.35 * size);
  }

  /** Takes the camera along. */
  follow(point: Vector3, share: number): void {
    const shift = point.clone().sub(this.focus).multiplyScalar(share);
    this.focus.add(shift);
    this.camera.position.add(shift);
  }

  rayAt({ clientX, clientY }: PointerEvent): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * clientX) / this.canvas.clientWidth - 1, 1 - (2 * clientY) / this.canvas.clientHeight),
      this.camera,
    );
    return caster.ray;
  }

  render(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const size = this.#renderer.getSize(new Vector2());
    if (size.x !== clientWidth || size.y !== clientHeight) {
      this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    }
    this.controls.update();
    // Everything scales with the distance, so that a pebble and a landscape are lit alike.
    const distance = this.controls.getDistance();
    Object.assign(this.camera, { aspect: clientWidth / clientHeight, near: distance / 50, far: 12 * distance });
    this.camera.updateProjectionMatrix();
    Object.assign(this.#fog, { near: 1.6 * distance, far: 7 * distance });
    this.#sun.target.position.copy(this.focus);
    this.#sun.position.copy(this.focus).addScaledVector(SUNWARD, 2 * distance);
    const reach = 0.9 * distance;
    Object.assign(this.#sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: 4 * distance,
    });
    this.#sun.shadow.camera.updateProjectionMatrix();
    this.#sun.shadow.normalBias = distance / 500;
    this.#renderer.render(this.scene, this.camera);
  }
}
