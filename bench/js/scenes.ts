// The scenes, as data that every engine builds alike.
export type Space = 2 | 3;
export type Triple = [x: number, y: number, z: number];

export type Shape =
  | { type: "box"; half: Triple }
  | { type: "ball"; radius: number }
  | { type: "capsule"; halfHeight: number; radius: number }
  | { type: "hull"; points: Float32Array }
  /** In 2D a line through the points, from left to right. */
  | { type: "ground"; points: Float32Array; indices: Uint32Array };

export interface Body {
  shape: Shape;
  at: Triple;
  isFixed?: boolean;
  /** Bodies that are ghosts pass through each other. */
  isGhost?: boolean;
}

/** A ball joint, or a hinge in 2D. Its two bodies do not collide. */
export interface Pin {
  a: number;
  b: number;
  at: Triple;
}

export interface Scene {
  bodies: Body[];
  pins: Pin[];
}

export interface Run {
  step(): void;
  heights(): number[];
  free(): void;
}

export const STEP_SECONDS = 1 / 60;
export const GRAVITY = { x: 0, y: -9.81, z: 0 };
export const FRICTION = 0.6;

export function vector([x, y, z]: Triple): { x: number; y: number; z: number } {
  return { x, y, z };
}

export function offset(to: Triple, from: Triple): Triple {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

const floor: Body = { shape: { type: "box", half: [100, 1, 100] }, at: [0, -1, 0], isFixed: true };

function grid<T>(across: number, deep: number, high: number, make: (x: number, y: number, z: number) => T): T[] {
  return Array.from({ length: across * deep * high }, (_, i) =>
    make(
      (i % across) - (across - 1) / 2,
      Math.floor(i / across / deep),
      (Math.floor(i / across) % deep) - (deep - 1) / 2,
    ),
  );
}

function pyramid(space: Space): Scene {
  const base = space === 3 ? 40 : 60;
  const shape: Shape = { type: "box", half: [0.5, 0.5, 0.5] };
  const rows = Array.from({ length: base }, (_, y) =>
    grid(base - y, 1, 1, (x): Body => ({ shape, at: [x, y + 0.5, 0] })),
  );
  return { bodies: [floor, ...rows.flat()], pins: [] };
}

function hullPile(space: Space): Scene {
  const count = space === 3 ? 16 : 7;
  const points = Array.from({ length: count }, (_, i) => {
    const [height, angle] = space === 3 ? [1 - (2 * i + 1) / count, 2.4 * i] : [0, 0.85 * i];
    const radius = 0.6 * Math.sqrt(1 - height * height);
    return [radius * Math.cos(angle), 0.8 * radius * Math.sin(angle), 0.5 * height].slice(0, space);
  });
  const shape: Shape = { type: "hull", points: new Float32Array(points.flat()) };
  const reach = space === 3 ? 8 : 28;
  const walls = [-reach, reach].flatMap((side): Body[] => [
    { shape: { type: "box", half: [1, 40, reach] }, at: [side, 40, 0], isFixed: true },
    ...(space === 3
      ? [{ shape: { type: "box", half: [reach, 40, 1] }, at: [0, 40, side], isFixed: true } satisfies Body]
      : []),
  ]);
  const place = (x: number, y: number, z: number): Body => ({
    shape,
    at: [1.3 * x + 0.3 * (y % 2), 1 + 1.3 * y, 1.3 * z + (space === 3 ? 0.1 * (y % 3) : 0)],
  });
  return { bodies: [floor, ...walls, ...(space === 3 ? grid(10, 10, 10, place) : grid(40, 1, 50, place))], pins: [] };
}

function hills(space: Space): Body {
  const side = space === 3 ? 61 : 241;
  const points = grid(side, space === 3 ? side : 1, 1, (x, _, z) =>
    [x, 0.5 * Math.sin(0.7 * x) * Math.cos(0.5 * z), z].slice(0, space),
  );
  const cells = Array.from({ length: space === 3 ? side * (side - 1) : 0 }, (_, i) => i).filter(
    (i) => i % side < side - 1,
  );
  const indices = cells.flatMap((i) => [i, i + side, i + 1, i + 1, i + side, i + side + 1]);
  return {
    shape: { type: "ground", points: new Float32Array(points.flat()), indices: new Uint32Array(indices) },
    at: [0, 0, 0],
    isFixed: true,
  };
}

/** Each limb has its parent, its place, its half height and its radius. It is pinned at its end nearer the parent. */
const LIMBS = [
  [-1, 0, 1.05, 0.03, 0.12],
  [0, 0, 1.4, 0.06, 0.13],
  [1, 0, 1.74, 0.02, 0.11],
  ...[-1, 1].flatMap((side, i) => [
    [1, 0.22 * side, 1.36, 0.1, 0.05],
    [3 + 4 * i, 0.22 * side, 1.04, 0.1, 0.05],
    [0, 0.1 * side, 0.68, 0.14, 0.07],
    [5 + 4 * i, 0.1 * side, 0.24, 0.14, 0.06],
  ]),
];

function ragdolls(space: Space): Scene {
  const scene: Scene = { bodies: [hills(space)], pins: [] };
  const add = (x: number, y: number, z: number): void => {
    const first = scene.bodies.length;
    for (const [parent, across, up, halfHeight, radius] of LIMBS) {
      const at: Triple = [2.1 * x + across, 1 + 2.2 * y + up, 2.1 * z];
      const end = parent >= 0 ? Math.sign(LIMBS[parent][2] - up) * (halfHeight + radius) : 0;
      if (parent >= 0) scene.pins.push({ a: first + parent, b: scene.bodies.length, at: [at[0], at[1] + end, at[2]] });
      scene.bodies.push({ shape: { type: "capsule", halfHeight, radius }, at });
    }
  };
  grid(space === 3 ? 8 : 64, space === 3 ? 8 : 1, 2, add);
  return scene;
}

function jointGrid(space: Space): Scene {
  const side = space === 3 ? 40 : 60;
  const shape: Shape = { type: "ball", radius: 0.4 };
  const bodies = grid(side, 1, side, (x, y): Body => ({
    shape,
    at: [x, -y, 0],
    isFixed: y === 0 && Math.abs(x) < side / 4,
    isGhost: true,
  }));
  const pins = bodies.flatMap(({ at, isFixed }, b) => {
    const others = [...(b % side > 0 ? [b - 1] : []), ...(b >= side ? [b - side] : [])];
    const loose = others.filter((a) => !(isFixed === true && bodies[a].isFixed === true));
    return loose.map((a): Pin => ({ a, b, at: [(at[0] + bodies[a].at[0]) / 2, (at[1] + bodies[a].at[1]) / 2, 0] }));
  });
  return { bodies, pins };
}

export const SCENES = { pyramid, hull_pile: hullPile, ragdolls, joint_grid: jointGrid };
