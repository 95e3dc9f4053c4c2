// A glTF file as three.js reads it, to be drawn.
import { LoadingManager, type WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTF, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { find, isEmbedded } from "./links.js";
import type { Source } from "./sources.js";

const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG).setWorkerLimit(2);

/** A file without scenes is shown whole, as the importer takes it. */
function withScene({ json }: GLTFParser): GLTFLoaderPlugin {
  const file = json as { nodes?: { children?: number[] }[]; scenes?: object[] };
  const children = new Set(file.nodes?.flatMap((node) => node.children ?? []));
  if (!file.scenes?.length) file.scenes = [{ nodes: [...(file.nodes ?? []).keys()].filter((i) => !children.has(i)) }];
  return { name: "with_scene" };
}

/** `use` may ask the parser for more. */
export async function withGltf<T>(
  bytes: ArrayBuffer,
  [main, sources]: [Source, Source[]],
  renderer: WebGLRenderer,
  use: (loading: Promise<GLTF>) => Promise<T>,
): Promise<T> {
  const urls: string[] = [];
  const manager = new LoadingManager().setURLModifier((uri) => {
    // The decoder of textures is the page's own.
    if (isEmbedded(uri) || uri.startsWith(import.meta.url.replace(/[^/]*$/, ""))) return uri;
    urls.push(URL.createObjectURL(find(uri, main, sources)?.file ?? new Blob()));
    return urls[urls.length - 1];
  });
  const textures = new KTX2Loader(manager).detectSupport(renderer);
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setKTX2Loader(textures)
    .setMeshoptDecoder(MeshoptDecoder);
  try {
    return await use(loader.register(withScene).parseAsync(bytes, ""));
  } finally {
    textures.dispose();
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
