// What the playground itself reads of a glTF file. The importer is the one that checks it.

export interface GltfJson {
  buffers?: ({ uri?: string; extensions?: Record<string, { fallback?: boolean }> } | null)[];
  bufferViews?: unknown;
  meshes?: unknown;
  images?: { uri?: string }[];
}

/** Empty if it cannot be read. */
export function jsonOf(bytes: Uint8Array): GltfJson {
  const decoder = new TextDecoder();
  try {
    const isBinary = decoder.decode(bytes.subarray(0, 4)) === "glTF";
    const text = isBinary ? bytes.subarray(20, 20 + new DataView(bytes.buffer).getUint32(12, true)) : bytes;
    return Object(JSON.parse(decoder.decode(text))) as GltfJson;
  } catch {
    return {};
  }
}

/** Those of a list that may be anything. */
export function urisOf(list: unknown): string[] {
  const uris = Array.isArray(list) ? list.map((item: { uri?: unknown } | null) => item?.uri) : [];
  return uris.filter((uri) => typeof uri === "string");
}

export function isCompressed({ bufferViews, meshes }: GltfJson): boolean {
  return /"(KHR_draco_mesh|\w+_meshopt)_compression":/.test(JSON.stringify([bufferViews, meshes]));
}
