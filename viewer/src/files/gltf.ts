// A glTF file as a show: the importer makes its bodies, and three.js draws its meshes.
import type { AnimationClip, Object3D, WebGLRenderer } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { solid } from "../physics.js";
import { WorldGame } from "../play/game.js";
import { LiveSession } from "../play/live_session.js";
import type { Look, Show } from "../show.js";
import { isCompressed, jsonOf, urisOf, type GltfJson } from "./gltf_json.js";
import { withGltf } from "./gltf_scene.js";
import { Importer, type Imported } from "./importer.js";
import { find, isEmbedded, pathOf } from "./links.js";
import { bytesOf, type Source } from "./sources.js";

const ADVICE = "Open the whole folder, or the file together with those that it names.";

/** A file's meshes, and the node of each body by its number. */
interface Meshes {
  scene: Object3D;
  nodes: Map<number, Object3D>;
  animations: AnimationClip[];
}

async function putBuffers(importer: Importer, json: GltfJson, main: Source, sources: Source[]): Promise<void> {
  for (const uri of urisOf(json.buffers).filter((each) => !isEmbedded(each))) {
    const source = find(uri, main, sources);
    const marks = json.buffers?.find((buffer) => buffer?.uri === uri)?.extensions ?? {};
    if (source !== undefined) importer.put(pathOf(uri, main), await bytesOf(source));
    else if (!Object.values(marks).some(({ fallback }) => fallback)) throw new Error(`it needs ${uri}. ${ADVICE}`);
  }
}

/** The importer lacks the libraries of Draco and meshopt, and takes what three.js has decoded. */
function readCompressed(importer: Importer, gltf: GLTF | null): Promise<Imported> {
  if (gltf === null)
    throw new Error("its compressed data cannot be read. Export it again, or ask `cairn info` for the cause.");
  return importer.readParsed(gltf.parser);
}

async function meshesOf({ scene, parser, animations }: GLTF, { names }: Imported): Promise<Meshes> {
  const count = (parser.json as { nodes?: object[] }).nodes?.length ?? 0;
  // The importer adds nodes of its own to some files.
  const numbers = Object.keys(names)
    .map(Number)
    .filter((node) => node < count);
  const nodes = await Promise.all(numbers.map((node) => parser.getDependency("node", node) as Promise<Object3D>));
  return { scene, animations, nodes: new Map(numbers.map((node, i) => [node, nodes[i]])) };
}

/** A file that has no meshes is drawn by its colliders. */
function lookOf(world: solid.World, meshes: Meshes | null): Look {
  if (meshes?.scene.getObjectByProperty("isMesh", true) === undefined) return {};
  const carried = world.bodies().flatMap((body) => {
    const node = meshes.nodes.get(world.bodyUserData(body));
    return node === undefined || world.bodyDef(body).kind === "fixed" ? [] : [[body, node] as const];
  });
  return { authored: { ...meshes, nodes: new Map(carried) } };
}

function showOf(title: string, imported: Imported, meshes: Meshes | null, warnings: string[]): Show {
  const world = new solid.World();
  world.load(imported.save);
  const session = new LiveSession(new WorldGame(world, imported.animate(world)));
  return { title, description: "A glTF scene", session, look: lookOf(world, meshes), names: imported.names, warnings };
}

export async function readGltf(main: Source, sources: Source[], renderer: WebGLRenderer): Promise<() => Show> {
  const [bytes, importer] = await Promise.all([bytesOf(main), Importer.create()]);
  const json = jsonOf(bytes);
  importer.put(main.path, bytes);
  await putBuffers(importer, json, main, sources);
  const lost = urisOf(json.images).filter((uri) => !isEmbedded(uri) && find(uri, main, sources) === undefined);
  const warnings = lost.length > 0 ? [`It is drawn without ${lost.join(", ")}. ${ADVICE}`] : [];

  return withGltf(bytes.buffer, [main, sources], renderer, async (loading) => {
    const gltf = await loading.catch((error: unknown) => {
      warnings.push(`Its meshes cannot be drawn, so these are its colliders: ${String(error)}`);
      return null;
    });
    const imported = isCompressed(json) ? await readCompressed(importer, gltf) : importer.read(main.path);
    const meshes = gltf && (await meshesOf(gltf, imported));
    return () => showOf(main.file.name, imported, meshes, [...warnings, ...imported.warnings]);
  });
}
