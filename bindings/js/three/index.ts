// Everything that `cairn-physics/three` exports.
export type { ColliderOptions, Fit } from "./colliders.js";
export { DebugView, type DebugOptions } from "./debug_view.js";
export type { Engine } from "./engine.js";
export type { GltfScene, LoadedGltf } from "./gltf.js";
export type { Drawn } from "./mounts.js";
export { PhysicsScene } from "./physics_scene.js";
export type { SoftOptions } from "./soft.js";
