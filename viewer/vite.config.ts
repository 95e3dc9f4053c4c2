import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

function built(path: string): string {
  return fileURLToPath(new URL(`../build/${path}`, import.meta.url));
}

export default defineConfig({
  base: "./",
  resolve: {
    alias: {
      "cairn-physics/3d-full": built("package/3d-full/index.js"),
      "cairn-physics/2d-full": built("package/2d-full/index.js"),
      "cairn-physics/three": built("package/three/index.js"),
      "@importer": built("package/three/importer.js"),
      "@modules": built("wasm/viewer"),
    },
  },
  build: { outDir: built("viewer"), emptyOutDir: true, chunkSizeWarningLimit: 4000 },
  preview: { host: "127.0.0.1" },
});
