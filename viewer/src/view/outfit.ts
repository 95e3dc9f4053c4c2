// How a body is to be drawn, as its colliders now are.
import { Color, type BufferGeometry, type Material } from "three";
import { indexOf, type BodyId, type ColliderDef, type ReadonlyWorld, type Space } from "../physics.js";
import type { Look } from "../show.js";
import type { Figure } from "./figure.js";
import { GridFigure, isGrid } from "./grid_figure.js";
import { CLEAR, FIXED, SOLID } from "./materials.js";
import { modelOf, type Setting } from "./models.js";
import { SoftFigure } from "./soft_figure.js";
import { Wheels } from "./wheels.js";

/** Colliders that are drawn as one instance. Those with the same key look alike, but for their colour. */
export interface Model {
  key: string;
  color: Color;
  material: Material;
  make(): BufferGeometry;
}

export interface Outfit {
  /** It changes when anything else here does. */
  key: string;
  colliderCount: number;
  models: Model[];
  makeFigures(): Figure[];
}

const CROWD = 900;
const WHITE = new Color(0xffffff);
const GROUND = new Color(0xd9d2c5);
const PALETTE = [0x27587a, 0x2a9d8f, 0xe9c46a, 0xf4a261, 0xdd5540].map((color) => new Color(color));

const numbers = new WeakMap<object, number>();
let geometries = 0;

function keyOf(value: unknown): string {
  return JSON.stringify(value, (name, part: object) => {
    if (name !== "geometry") return part;
    if (!numbers.has(part)) numbers.set(part, geometries++);
    return numbers.get(part);
  });
}

function modelFor(colliders: ColliderDef[], colors: Color[], material: Material, setting: Setting): Model {
  const isPlain = colors.every((color) => color.equals(colors[0]));
  const paint = isPlain ? colors.map(() => WHITE) : colors;
  return {
    key: keyOf([
      material.uuid,
      setting.isFixed,
      paint,
      colliders.map(({ shape, position, rotation }) => [shape, position, rotation]),
    ]),
    color: isPlain ? colors[0] : WHITE,
    material,
    make: () => modelOf(colliders, paint, setting),
  };
}

export function outfitOf(world: ReadonlyWorld, space: Space, body: BodyId, look: Look): Outfit {
  const { kind, enabled } = world.bodyDef(body);
  const ids = world.colliders(body);
  const colliders = ids.map((id): ColliderDef & { id: typeof id } => ({ ...world.colliderDef(id), id }));
  const shown = colliders.filter((collider) => enabled && collider.enabled);
  const stock = kind === "fixed" ? GROUND : PALETTE[indexOf(body) % PALETTE.length];
  const colorOf = ({ userData }: ColliderDef): Color => (look.isPainted ? new Color(userData) : stock);
  if (shown.length > 0 && world.softKind(body) !== null) {
    const makeFigures = (): Figure[] => [new SoftFigure(world, space, body, colorOf(shown[0]))];
    return { key: "soft", colliderCount: 1, models: [], makeFigures };
  }

  const setting = { space, isFixed: kind === "fixed", isCrowded: world.bodyCount() > CROWD };
  const opaque = setting.isFixed ? FIXED : SOLID;
  const materialOf = ({ sensor }: ColliderDef): Material => (sensor || look.isSeenThrough?.(body) ? CLEAR : opaque);
  const models = [opaque, CLEAR].flatMap((material) => {
    const own = shown.filter((collider) => !isGrid(collider) && materialOf(collider) === material);
    return own.length > 0 ? modelFor(own, own.map(colorOf), material, setting) : [];
  });
  const grids = shown.filter(isGrid).map(({ id }) => id);
  const wheels = enabled ? world.wheelDefs(body).map(({ radius }) => radius) : [];
  return {
    key: keyOf([models.map(({ key, color }) => [key, color]), grids.map(String), wheels]),
    colliderCount: ids.length,
    models,
    makeFigures: () => [
      ...grids.map((id) => new GridFigure(world, id)),
      ...(wheels.length > 0 ? [new Wheels(world, body)] : []),
    ],
  };
}
