// The file that the importer is given: the one that GLTFLoader read, without its images, and with what was compressed
// as the loader has decoded it.
import type { BufferGeometry, Vector3 } from "three";
import { indicesOf } from "./geometry.js";
import type { Importer } from "./importer.js";

export interface GltfParser {
  json: unknown;
  getDependency(type: string, index: number): Promise<unknown>;
  loadGeometries(primitives: never[]): Promise<unknown>;
}

interface View {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number | undefined;
  extensions?: object;
}

interface Accessor {
  bufferView?: number;
  componentType: number;
  count: number;
  type: string;
  sparse?: Partial<Record<"indices" | "values", { bufferView?: number }>>;
}

interface Primitive {
  attributes?: Record<string, number>;
  indices?: number;
  mode?: number;
  extensions?: { KHR_draco_mesh_compression?: { attributes?: object } };
}

/** As much of it as is looked at here. */
interface Json {
  buffers?: { uri?: string; extensions?: Record<string, { fallback?: boolean }> }[];
  bufferViews?: View[];
  accessors?: Accessor[];
  meshes?: { primitives: Primitive[] }[];
  nodes?: object[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
}

const TRIANGLES = 4;
const UNSIGNED_INT = 5125;
const FLOAT = 5126;
const THREE_NAMES: Partial<Record<string, string>> = { JOINTS_0: "skinIndex", WEIGHTS_0: "skinWeight" };

/** Views and accessors into one new buffer. */
class Packer {
  readonly views: View[] = [];
  readonly #chunks: Uint8Array[] = [];
  #length = 0;

  constructor(readonly accessors: Accessor[]) {}

  addView(bytes: Uint8Array, byteStride?: number): number {
    this.#chunks.push(bytes);
    const byteOffset = this.#length;
    this.#length += bytes.length;
    return this.views.push({ buffer: 0, byteOffset, byteLength: bytes.length, byteStride }) - 1;
  }

  addAccessor(numbers: Float32Array | Uint32Array, width: number): number {
    const accessor = {
      bufferView: this.addView(new Uint8Array(numbers.buffer)),
      componentType: numbers instanceof Float32Array ? FLOAT : UNSIGNED_INT,
      count: numbers.length / width,
      type: width === 1 ? "SCALAR" : `VEC${String(width)}`,
    };
    return this.accessors.push(accessor) - 1;
  }

  bytes(): Uint8Array {
    const all = new Uint8Array(this.#length);
    this.#chunks.forEach((chunk, i) => {
      all.set(chunk, this.views[i].byteOffset);
    });
    return all;
  }
}

/** A plain view is cut from its buffer, since the loader's copy of it is also that of a geometry, which it edits. */
async function bytesOf(parser: GltfParser, view: View, index: number): Promise<Uint8Array> {
  const buffer = (parser.json as Json).buffers?.at(view.buffer);
  const isShipped =
    buffer?.uri !== undefined && !Object.values(buffer.extensions ?? {}).some(({ fallback }) => fallback);
  if (!isShipped && Object.keys(view.extensions ?? {}).some((name) => name.endsWith("_meshopt_compression")))
    return new Uint8Array((await parser.getDependency("bufferView", index)) as ArrayBuffer);
  const { byteOffset = 0, byteLength } = view;
  const bytes = new Uint8Array((await parser.getDependency("buffer", view.buffer)) as ArrayBuffer);
  return bytes.subarray(byteOffset, byteOffset + byteLength);
}

/** Each view keeps its index. One that no accessor reads is left empty. */
async function packViews(parser: GltfParser, packer: Packer): Promise<void> {
  const { bufferViews = [] } = parser.json as Json;
  const places = packer.accessors.flatMap((accessor) => [accessor, accessor.sparse?.indices, accessor.sparse?.values]);
  const used = new Set(places.map((place) => place?.bufferView));
  const chunks = await Promise.all(
    bufferViews.map(async (view, i) => (used.has(i) ? bytesOf(parser, view, i) : new Uint8Array())),
  );
  chunks.forEach((chunk, i) => packer.addView(chunk, bufferViews[i].byteStride));
}

async function withoutDraco(parser: GltfParser, primitive: Primitive, packer: Packer): Promise<Primitive> {
  const draco = primitive.extensions?.KHR_draco_mesh_compression;
  const attributes = { ...primitive.attributes };
  const isPlain = packer.accessors.at(attributes.POSITION)?.bufferView !== undefined;
  if (!draco || isPlain || (primitive.mode ?? TRIANGLES) < TRIANGLES) return primitive;
  const [geometry] = (await parser.loadGeometries([primitive as never])) as BufferGeometry[];
  for (const name of Object.keys(draco.attributes ?? {}).filter((key) => /^(POSITION|JOINTS_|WEIGHTS_)/.test(key))) {
    const attribute = geometry.getAttribute(THREE_NAMES[name] ?? name.toLowerCase());
    const width = name === "POSITION" ? 3 : 4;
    const numbers = new Float32Array(width * attribute.count).map((_, i) =>
      attribute.getComponent(Math.floor(i / width), i % width),
    );
    attributes[name] = packer.addAccessor(numbers, width);
  }
  return {
    ...primitive,
    attributes,
    indices: packer.addAccessor(indicesOf(geometry), 1),
    mode: TRIANGLES,
    extensions: {},
  };
}

/** A new node above all that the scene shows. The others keep their indices. */
function scaled({ nodes = [], scenes = [], scene = 0 }: Json, scale: Vector3): Json {
  const root = { scale: scale.toArray(), children: scenes.at(scene)?.nodes };
  return { nodes: [...nodes, root], scenes: [{ nodes: [nodes.length] }], scene: 0 };
}

/** JSON.stringify drops the sign of a zero, which the hash would show. */
function textOf(json: unknown): string {
  const text = JSON.stringify(json, (_, value: unknown) => (Object.is(value, -0) ? "\0-0" : value));
  return text.replaceAll('"\\u0000-0"', "-0.0");
}

/** Writes `/scene.gltf` and its buffer. */
export async function writeScene(parser: GltfParser, scale: Vector3 | null, files: Importer["FS"]): Promise<void> {
  const json = parser.json as Json;
  const packer = new Packer([...(json.accessors ?? [])]);
  await packViews(parser, packer);
  const meshes = [];
  for (const mesh of json.meshes ?? []) {
    const primitives = [];
    for (const primitive of mesh.primitives) primitives.push(await withoutDraco(parser, primitive, packer));
    meshes.push({ ...mesh, primitives });
  }
  const bytes = packer.bytes();
  const buffers = [{ uri: "scene.bin", byteLength: bytes.length }];
  const data = { buffers, bufferViews: packer.views, accessors: packer.accessors, meshes };
  files.writeFile("/scene.bin", bytes);
  files.writeFile("/scene.gltf", textOf({ ...json, ...data, ...(scale && scaled(json, scale)) }));
}
