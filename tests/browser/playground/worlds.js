// Worlds and files for the playground to open, and the command line to check it against.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { addFloor, at, box, solid } from "../../js/spaces.js";

const folder = mkdtempSync(join(tmpdir(), "cairn-"));
after(() => rmSync(folder, { recursive: true }));

/** Returns its path. */
export function put(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function native(...words) {
  return JSON.parse(spawnSync("build/bin/cairn", [...words, "--json"], { encoding: "utf8" }).stdout);
}

export const hashOf = (world) => world.hash().toString(16).padStart(16, "0");

export function loaded(save, cairn = solid) {
  const world = new cairn.World();
  world.load(save);
  return world;
}

export function oneCube(height = 0.5) {
  const world = new solid.World();
  addFloor(world);
  world.addBody({ position: at(0, height) }, { shape: box() });
  return world;
}

const PHYSICS = "KHR_physics_rigid_bodies";

/** Each node may have a `physics`. Shape 0 is a cube of 1 m, and shape 1 a slab. */
export function gltf(nodes, rest = {}) {
  const shapes = [
    [1, 1, 1],
    [20, 1, 20],
  ].map((size) => ({ type: "box", box: { size } }));
  return JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: [PHYSICS, "KHR_implicit_shapes"],
    extensions: { KHR_implicit_shapes: { shapes } },
    scenes: [{ nodes: [...nodes.keys()].filter((i) => !nodes.some(({ children }) => children?.includes(i))) }],
    nodes: nodes.map(({ physics, ...node }) => ({ ...node, extensions: physics && { [PHYSICS]: physics } })),
    ...rest,
  });
}

export const CUBE = { geometry: { shape: 0 } };
export const SLAB = { translation: [0, -0.5, 0], physics: { collider: { geometry: { shape: 1 } } } };
export const SIGN_BYTES = Buffer.from(new Float32Array([-1, 0, 0.6, 1, 0, 0.6, 0, 1.5, 0.6]).buffer);

/** Mesh 0: a green triangle that faces the camera. */
export function sign(uri = `data:application/octet-stream;base64,${SIGN_BYTES.toString("base64")}`) {
  return {
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: 3, min: [-1, 0, 0.6], max: [1, 1.5, 0.6] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 }, doubleSided: true }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  };
}
