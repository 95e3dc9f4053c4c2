import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const inTests = "console document process structuredClone DataTransfer File TextEncoder URL".split(" ");
const inPages = "window Buffer DragEvent Event".split(" ");
const globalsOf = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default defineConfig(
  { ignores: ["build", "build-python"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globalsOf(inTests) } },
  { files: ["tests/browser/**"], languageOptions: { globals: globalsOf(inPages) } },
);
