// A soft body on the screen: its triangles, or a rod for each of its segments.
import {
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Mesh,
  Object3D,
  Vector3,
  type Color,
} from "three";
import { release, type Figure } from "./figure.js";
import { matte } from "./materials.js";
import { DEPTH } from "./models.js";
import { flat, lift, solid, type BodyId, type ReadonlyWorld, type Space } from "../physics.js";

/** m. A thinner rod would vanish between pixels. */
const LEAST_RADIUS = 0.015;
const UP = new Vector3(0, 1, 0);

/** In 2D the triangles are the front of a slab. These are its sides, over a second set of points at its back. */
function sidesOf(faces: Uint32Array, count: number): number[] {
  const next = (i: number): number => faces[i - (i % 3) + ((i + 1) % 3)];
  const edges = new Set(Array.from(faces, (a, i) => a * count + next(i)));
  return [...faces].flatMap((a, i) => {
    const b = next(i);
    return edges.has(b * count + a) ? [] : [a, a + count, b + count, a, b + count, b];
  });
}

export class SoftFigure extends Group implements Figure {
  readonly #material = Object.assign(matte(), { vertexColors: false });
  readonly #space: Space;
  readonly #hasSegments: boolean;
  readonly #radius: number;
  #faces: Uint32Array = new Uint32Array();
  #points: Float32Array = new Float32Array();
  #mesh: Mesh | null = null;

  constructor(
    private readonly world: ReadonlyWorld,
    space: Space,
    private readonly body: BodyId,
    private readonly color: Color,
  ) {
    super();
    const kind = world.softKind(body);
    const { shape } = world.colliderDef(world.colliders(body)[0]);
    this.#space = space;
    this.#hasSegments = kind === "rope" || (kind === "shell" && space === 2);
    this.#radius = Math.max("radius" in shape ? shape.radius : 0, LEAST_RADIUS);
    this.#material.flatShading = space === 2;
  }

  update(tint: Color | undefined): void {
    const { world, body } = this;
    this.visible = world.softKind(body) !== null; // A rollback can give its handle to another body.
    if (!this.visible) return;
    this.#material.color.copy(tint ?? this.color);
    this.position.copy(lift(world.position(body)));
    const points = world.softPositions(body, { origin: this.position });
    // Only a tear changes its mesh, and each adds points.
    if (this.#mesh === null || points.length !== this.#points.length) this.#mesh = this.#build(points.length);
    else if (points.every((number, i) => number === this.#points[i])) return;
    this.#points = points;
    if (this.#mesh instanceof InstancedMesh) this.#placeRods(this.#mesh as InstancedMesh);
    else this.#placeVertices(this.#mesh.geometry);
  }

  #point(i: number, z = 0): Vector3 {
    const at = this.#space * i;
    return new Vector3(this.#points[at], this.#points[at + 1], this.#space === 3 ? this.#points[at + 2] : z);
  }

  #build(numbers: number): Mesh {
    if (this.#mesh !== null) release(this.#mesh);
    this.#faces = (this.#space === 3 ? solid : flat).readSoftFaces(this.world.softMesh(this.body));
    const mesh = this.#hasSegments
      ? new InstancedMesh(new CylinderGeometry(1, 1, 1, 8), this.#material, this.#faces.length / 2)
      : new Mesh(this.#surface(numbers / this.#space), this.#material);
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = true;
    this.add(mesh);
    return mesh;
  }

  #surface(count: number): BufferGeometry {
    const isFlat = this.#space === 2;
    const attribute = (): BufferAttribute => new BufferAttribute(new Float32Array((isFlat ? 6 : 3) * count), 3);
    const geometry = new BufferGeometry().setAttribute("position", attribute());
    if (isFlat) return geometry.setIndex([...this.#faces, ...sidesOf(this.#faces, count)]);
    return geometry.setAttribute("normal", attribute()).setIndex(new BufferAttribute(this.#faces, 1));
  }

  #placeVertices(geometry: BufferGeometry): void {
    const position = geometry.getAttribute("position");
    position.needsUpdate = true;
    if (this.#space === 3) {
      const normal = geometry.getAttribute("normal");
      position.array.set(this.#points);
      this.world.softNormals(this.body, undefined, normal.array as Float32Array);
      normal.needsUpdate = true;
      return;
    }
    const count = position.count / 2;
    for (let i = 0; i < position.count; i++)
      this.#point(i % count, i < count ? DEPTH.moving : -DEPTH.moving).toArray(position.array, 3 * i);
  }

  #placeRods(rods: InstancedMesh): void {
    const rod = new Object3D();
    for (let i = 0; i < rods.count; i++) {
      const from = this.#point(this.#faces[2 * i]);
      const along = this.#point(this.#faces[2 * i + 1]).sub(from);
      rod.position.copy(from).addScaledVector(along, 0.5);
      rod.scale.set(this.#radius, along.length() + this.#radius, this.#space === 3 ? this.#radius : DEPTH.moving);
      if (this.#space === 3) rod.quaternion.setFromUnitVectors(UP, along.normalize());
      else rod.rotation.set(0, 0, Math.atan2(-along.x, along.y));
      rod.updateMatrix();
      rods.setMatrixAt(i, rod.matrix);
    }
    rods.instanceMatrix.needsUpdate = true;
  }
}
