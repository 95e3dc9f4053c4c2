// The renderer, the light and the sky.
import {
  Color,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Fog,
  Group,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Object3D,
} from "three";
import type { Show } from "../show.js";
import { originNear, type Rig } from "./rig.js";
import type { Viewport } from "./viewports.js";

const SKY = new Color(0xdfe8ef);
const EARTH = new Color(0x9c8f7d);
const SUNWARD = new Vector3(-0.45, 0.8, 0.55);

function rendererFor(canvas: HTMLCanvasElement): WebGLRenderer {
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (context === null)
    throw new Error("The playground needs WebGL 2. Turn on hardware acceleration in this browser, or try another.");
  return new WebGLRenderer({ canvas, context });
}

/** The sky over the earth, for metals to mirror. */
function surroundings(): DataTexture {
  const [width, height] = [64, 32];
  const texels = Array.from({ length: width * height }, (_, i) => [
    ...new Color().lerpColors(EARTH, SKY, i / (width * height)).multiplyScalar(255),
    255,
  ]);
  const texture = new DataTexture(new Uint8Array(texels.flat()), width, height);
  return Object.assign(texture, { mapping: EquirectangularReflectionMapping, needsUpdate: true });
}

export class Stage {
  readonly renderer: WebGLRenderer;
  readonly #scene = new Scene();
  /** These two are shifted, so that the GPU's origin is near the focus. */
  readonly #world = new Group();
  readonly #camera = new PerspectiveCamera();
  readonly #sun = new DirectionalLight(0xfff1dc, 2.4);
  readonly #sky = new HemisphereLight(0xdcebff, EARTH);
  readonly #surroundings = surroundings();
  readonly #fog = new Fog(SKY);

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = rendererFor(canvas);
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.radius = 2;
    this.#scene.background = SKY;
    this.#scene.environmentIntensity = 0.7;
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#world.add(this.#sun, this.#sun.target), this.#sky);
  }

  /** Each of `contents` goes into its viewport. */
  render(contents: Object3D[], viewports: Viewport[], rig: Rig, show: Show): void {
    const { renderer, canvas } = this;
    const { clientWidth, clientHeight } = canvas;
    if (!renderer.getSize(new Vector2()).equals(new Vector2(clientWidth, clientHeight)))
      renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.#light(rig.focus, rig.distance, show);
    this.#world.position.copy(originNear(rig.focus)).negate();
    renderer.setScissorTest(true);
    contents.forEach((content, i) => {
      const { x, bottom, width, height } = viewports[i].whole;
      renderer.setViewport(x, clientHeight - bottom, width, height);
      renderer.setScissor(x, clientHeight - bottom, width, height);
      this.#world.add(content);
      this.#camera.copy(rig.through(viewports[i])).position.add(this.#world.position);
      renderer.render(this.#scene, this.#camera);
      content.removeFromParent();
    });
  }

  /** Everything scales with the distance, so that a pebble and a landscape are lit alike. */
  #light(focus: Vector3, distance: number, { look, shot }: Show): void {
    const hasMetals = look.authored !== undefined;
    this.#scene.environment = hasMetals ? this.#surroundings : null;
    this.#sky.intensity = hasMetals ? 0 : 1.5;
    Object.assign(this.#fog, { near: 1.6 * distance, far: 7 * distance });
    this.#sun.target.position.copy(focus);
    this.#sun.position.copy(focus).addScaledVector((shot?.sun ?? SUNWARD).clone().normalize(), 2 * distance);
    const { shadow } = this.#sun;
    const reach = 0.9 * distance;
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 4 * distance,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = distance / 500;
  }
}
