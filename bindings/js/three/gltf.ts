// The physics of a glTF scene that GLTFLoader has read. The importer of `cairn run` makes a save of it, from which the
// bodies and joints are copied into the game's world.
import type { BodyId, ColliderId, JointDef, JointId, Pose, World } from "cairn-physics/3d-full";
import { Matrix3, Matrix4, type Object3D } from "three";
import { assemble, type Assembly, type Share } from "./assembly.js";
import { refuse, type Cairn } from "./engine.js";
import { writeScene, type GltfParser } from "./gltf_file.js";
import { Placement } from "./gltf_placement.js";
import type { Importer } from "./importer.js";

/** What `GLTFLoader` gives. */
export interface LoadedGltf {
  scene: Object3D;
  parser: GltfParser;
}

/** The user data of each body, collider and joint is the index of its node. */
export interface GltfScene {
  readonly bodies: readonly BodyId[];
  readonly joints: readonly JointId[];
  /** What was approximated or left out. */
  readonly warnings: readonly string[];
}

interface Report {
  error?: string;
  warnings: string[];
  stretches: Record<string, number[]>;
  isAnimated: boolean;
}

export interface Imported extends Report {
  importer: Importer;
  placement: Placement;
  /** By the node of each body. */
  objects: Map<number, Object3D>;
  /** By each node that has physics, and is still in the scene. */
  nodes: Map<number, Object3D>;
}

/** For each object of a scene, what is in its place in a clone. */
function twinsOf(
  object: Object3D,
  twin: Object3D | undefined,
  twins = new Map<Object3D, Object3D>(),
): Map<Object3D, Object3D> {
  if (twin === undefined) return twins;
  object.children.forEach((child, i) => twinsOf(child, twin.children.at(i), twins));
  return twins.set(object, twin);
}

/** Each import has a module of its own, which takes its memory with it. */
export async function importGltf(cairn: Cairn, gltf: LoadedGltf, root: Object3D): Promise<Imported> {
  const placement = new Placement(cairn, root.matrixWorld);
  const importer = await (await import("./importer.js")).default();
  await writeScene(gltf.parser, placement.scale, importer.FS);
  const text = importer.ccall("import_gltf", "string", ["string", "string", "number"], ["/scene.gltf", "/save", 0]);
  const report = JSON.parse(text) as Report;
  if (report.error !== undefined) refuse(cairn, report.error);
  const twins = twinsOf(gltf.scene, root);
  const [objects, nodes] = [new Map<number, Object3D>(), new Map<number, Object3D>()];
  const { nodes: listed = [] } = gltf.parser.json as { nodes?: { extensions?: object }[] };
  for (const [node, { extensions }] of listed.entries()) {
    const isBody = node in report.stretches;
    if (!isBody && !extensions) continue;
    const original = (await gltf.parser.getDependency("node", node)) as Object3D;
    const object = twins.get(original);
    if (object?.name === original.name) {
      nodes.set(node, object);
      if (isBody) objects.set(node, object);
    } else if (isBody) {
      refuse(cairn, `node ${String(node)} "${original.name}" is not in its place in the scene`);
    }
  }
  if (objects.size === 0)
    refuse(cairn, 'the file has no physics: use add(gltf.scene, { kind: "fixed" }) for its meshes');
  return { ...report, importer, placement, objects, nodes };
}

export interface AddedGltf extends GltfScene {
  assemblies: Assembly[];
  /** Gives the bodies that the file animates their targets for a step of this length, if their objects still follow them. */
  animate: ((stepSeconds: number, isKept: (assembly: Assembly) => boolean) => void) | null;
}

function animator(
  world: World,
  { importer, placement }: Imported,
  byNode: Map<number, Assembly>,
): AddedGltf["animate"] {
  const start = world.stepCount();
  return (stepSeconds, isKept) => {
    const steps = world.stepCount() - start;
    const times = [steps * stepSeconds, (steps + 1) * stepSeconds];
    const text = importer.ccall("targets_between", "string", ["number", "number"], times);
    for (const { node, leaps, ...pose } of JSON.parse(text) as (Pose & { node: number; leaps: boolean })[]) {
      const assembly = byNode.get(node);
      if (!assembly || !isKept(assembly)) continue;
      const [{ home, isValid }] = assembly.root.mounts;
      if (isValid && world.containsBody(home)) world[leaps ? "teleport" : "moveTo"](home, placement.pose(pose));
    }
  };
}

/** From the frame of an object to that of one above it. It is null if that is not above it. */
function matrixWithin(object: Object3D | null | undefined, above: Object3D): Matrix4 | null {
  if (object === above) return new Matrix4();
  return object ? (matrixWithin(object.parent, above)?.multiply(object.matrix) ?? null) : null;
}

/** Each node goes with its colliders. */
function assemblyOf(
  world: World,
  { nodes, stretches }: Imported,
  node: number,
  object: Object3D,
  body: BodyId,
): Assembly {
  const stretch = new Matrix4().setFromMatrix3(new Matrix3().fromArray(stretches[node]));
  const shares = new Map<Object3D, Share>();
  const shareOf = (collider: ColliderId): Share | undefined => {
    const part = nodes.get(world.colliderUserData(collider));
    const matrix = matrixWithin(part, object)?.premultiply(stretch);
    if (part && matrix && !shares.has(part)) shares.set(part, { object: part, instance: null, matrix, colliders: [] });
    return part && shares.get(part);
  };
  for (const collider of world.colliders(body)) shareOf(collider)?.colliders.push(collider);
  return assemble(world, object, body, stretch, [...shares.values()]);
}

export function addImported(cairn: Cairn, world: World, imported: Imported): AddedGltf {
  const { placement } = imported;
  const bodies = new Map<number, BodyId>();
  const source = new cairn.World();
  const endOf = (end: JointDef["ends"]["a"]): typeof end =>
    end.body === null
      ? { ...end, frame: placement.pose(end.frame) }
      : { ...end, body: bodies.get(source.bodyUserData(end.body)) ?? null };
  try {
    source.load(imported.importer.FS.readFile("/save"));
    for (const body of source.bodies()) {
      const def = source.bodyDef(body);
      const colliders = source.colliders(body).map((collider) => source.colliderDef(collider));
      bodies.set(def.userData, world.addBody(placement.body(def), colliders));
    }
    const defs = source.joints().map((joint) => source.jointDef(joint));
    const joints = defs.map((def) =>
      world.addJoint({ ...placement.joint(def), ends: { a: endOf(def.ends.a), b: endOf(def.ends.b) } }),
    );
    const byNode = new Map<number, Assembly>();
    for (const [node, object] of imported.objects)
      byNode.set(node, assemblyOf(world, imported, node, object, bodies.get(node) as BodyId));
    return {
      bodies: [...bodies.values()],
      joints,
      warnings: [...imported.warnings, ...placement.warningsFor(defs)],
      assemblies: [...byNode.values()],
      animate: imported.isAnimated ? animator(world, imported, byNode) : null,
    };
  } catch (error) {
    for (const body of bodies.values()) world.removeBody(body);
    throw error;
  } finally {
    source.dispose();
  }
}
