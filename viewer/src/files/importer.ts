// The importer of the command line, which makes a save of a glTF file. Each has a module of its own, which takes its
// memory with it.
import create from "@importer";
import { writeScene, type GltfParser } from "../../../bindings/js/three/gltf_file.js";
import { STEP_SECONDS, type solid } from "../physics.js";

export interface Imported {
  save: Uint8Array;
  /** Of bodies, by their nodes. */
  names: Record<string, string>;
  warnings: string[];
  /** Returns what to call before each step, to move the bodies that the file animates. */
  animate(world: solid.World): () => void;
}

type Report = Pick<Imported, "names" | "warnings"> & { isAnimated: boolean; error?: string };
type Target = solid.Pose & { node: number; leaps: boolean };

export class Importer {
  private constructor(private readonly module: Awaited<ReturnType<typeof create>>) {}

  static async create(): Promise<Importer> {
    return new Importer(await create());
  }

  put(path: string, content: Uint8Array): void {
    this.module.FS.mkdirTree(`/in/${path}`.replace(/[^/]*$/, ""));
    this.module.FS.writeFile(`/in/${path}`, content);
  }

  /** One that was `put` there. */
  read(path: string): Imported {
    return this.#import(`/in/${path}`);
  }

  async readParsed(parser: GltfParser): Promise<Imported> {
    await writeScene(parser, null, this.module.FS);
    return this.#import("/scene.gltf");
  }

  #import(path: string): Imported {
    const { module } = this;
    const text = module.ccall("import_gltf", "string", ["string", "string", "number"], [path, "/save", 1]);
    const { names, warnings, isAnimated, error } = JSON.parse(text) as Report;
    if (error !== undefined) throw new Error(`${error}. Mend that in the file, or export it again.`);
    const animate = (world: solid.World): (() => void) => (isAnimated ? this.#animator(world) : (): void => undefined);
    return { save: module.FS.readFile("/save"), names, warnings, animate };
  }

  #animator(world: solid.World): () => void {
    const bodies = new Map(world.bodies().map((body) => [world.bodyUserData(body), body]));
    const seconds = Math.fround(STEP_SECONDS); // as the engine takes it
    return () => {
      const times = [world.stepCount() * seconds, (world.stepCount() + 1) * seconds];
      const text = this.module.ccall("targets_between", "string", ["number", "number"], times);
      for (const { node, leaps, ...pose } of JSON.parse(text) as Target[]) {
        const body = bodies.get(node);
        if (body !== undefined) world[leaps ? "teleport" : "moveTo"](body, pose);
      }
    };
  }
}
