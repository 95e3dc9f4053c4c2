// The mesh of a body, from its colliders.
import {
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Matrix4,
  SphereGeometry,
  Vector3,
  type Color,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { lift, liftRotation, newWorld, type ColliderDef, type Space } from "../physics.js";

/** m, each way. 2D shapes are drawn as slabs. */
export const DEPTH = { moving: 0.3, fixed: 0.9 };
/** How far each way a shape is drawn that cannot be drawn whole. */
const NEAR_REACH = 200;
const TRIANGLES = { smoothed: 100_000, most: 2_000_000 };

export interface Setting {
  space: Space;
  isFixed: boolean;
  /** Among thousands of bodies, each is small on the screen, and gets fewer triangles. */
  isCrowded: boolean;
}

function bevelled(half: Vector3): BufferGeometry {
  return new RoundedBoxGeometry(2 * half.x, 2 * half.y, 2 * half.z, 1, Math.min(0.08 * Math.min(...half), 0.04));
}

/** The front of a 2D shape, or the sides that its outline gives it, as the corners of triangles. */
function slabOf(points: Float64Array, depth: number, isOutline: boolean): number[] {
  const corner = (i: number, z: number): number[] => [points[2 * i], points[2 * i + 1], z];
  const indices = [...Array(points.length / 2).keys()];
  if (!isOutline) return indices.flatMap((i) => corner(i, depth));
  const side = [
    [0, 1],
    [0, -1],
    [1, -1],
    [0, 1],
    [1, -1],
    [1, 1],
  ];
  return indices.flatMap((i) => (i % 2 === 0 ? side.flatMap(([end, z]) => corner(i + end, z * depth)) : []));
}

/** As the engine itself draws it, within this reach of its origin. Null if that has too many triangles. */
function cornersOf(collider: ColliderDef, space: Space, depth: number, reach: number): Float32Array | null {
  const parts: ArrayLike<number>[] = [];
  let length = 0;
  const add = (numbers: ArrayLike<number>): void => {
    length += numbers.length;
    if (length <= 9 * TRIANGLES.most) parts.push(numbers);
  };
  const region = { low: new Vector3().setScalar(-reach), high: new Vector3().setScalar(reach) };
  const world = newWorld(space);
  try {
    world.addBody({ kind: "fixed" }, { shape: collider.shape as never });
    world.debugDraw(
      { ...region, outlines: space === 2 },
      {
        triangles(points) {
          add(space === 3 ? points : slabOf(points, depth, false));
        },
        lines(points) {
          add(slabOf(points, depth, true));
        },
      },
    );
  } finally {
    world.dispose();
  }
  if (length > 9 * TRIANGLES.most) return null;
  const corners = new Float32Array(length);
  let start = 0;
  for (const part of parts) {
    corners.set(part, start);
    start += part.length;
  }
  return corners;
}

/** Of a plane or a huge mesh, only the part near its origin. */
function drawn(collider: ColliderDef, space: Space, depth: number): BufferGeometry {
  let corners = collider.shape.type === "plane" ? null : cornersOf(collider, space, depth, 1e12);
  for (let reach = NEAR_REACH; corners === null && reach > 0.1; reach /= 4)
    corners = cornersOf(collider, space, depth, reach);
  corners ??= new Float32Array();
  const surface = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
  if (corners.length <= 9 * TRIANGLES.smoothed)
    return toCreasedNormals(surface, space === 2 || collider.shape.type !== "hull" ? 0.6 : 0.2);
  surface.computeVertexNormals();
  return surface;
}

/** `sides` are of what is round. */
function surfaceOf(collider: ColliderDef, space: Space, depth: number, sides: number): BufferGeometry {
  const { shape } = collider;
  if (shape.type === "box")
    return bevelled(space === 3 ? lift(shape.halfExtents) : lift(shape.halfExtents).setZ(depth));
  if (shape.type === "sphere") return new SphereGeometry(shape.radius, sides, (2 * sides) / 3);
  if (shape.type === "circle")
    return new CylinderGeometry(shape.radius, shape.radius, 2 * depth, sides).rotateX(Math.PI / 2);
  if (shape.type === "cylinder") return new CylinderGeometry(shape.radius, shape.radius, 2 * shape.halfHeight, 32);
  if (shape.type === "capsule" && space === 3)
    return new CapsuleGeometry(shape.radius, 2 * shape.halfHeight, sides / 6, sides);
  return drawn(collider, space, depth);
}

/** Its index and its texture coordinates are dropped, so that any two can be merged. */
export function painted(surface: BufferGeometry, { r, g, b }: Color): BufferGeometry {
  const part = (surface.index === null ? surface : surface.toNonIndexed()).deleteAttribute("uv");
  const { count } = part.getAttribute("position");
  const paint = new Float32BufferAttribute(3 * count, 3);
  for (let corner = 0; corner < count; corner++) paint.setXYZ(corner, r, g, b);
  return part.setAttribute("color", paint);
}

/** `colors` are of the colliders. */
export function modelOf(
  colliders: ColliderDef[],
  colors: Color[],
  { space, isFixed, isCrowded }: Setting,
): BufferGeometry {
  const parts = colliders.map((collider, i) => {
    const surface = surfaceOf(collider, space, isFixed ? DEPTH.fixed : DEPTH.moving, isCrowded ? 12 : 24);
    const frame = new Matrix4().compose(lift(collider.position), liftRotation(collider.rotation), new Vector3(1, 1, 1));
    return painted(surface, colors[i]).applyMatrix4(frame);
  });
  return mergeGeometries(parts);
}
